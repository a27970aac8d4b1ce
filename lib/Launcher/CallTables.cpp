#include "Launcher/CallTables.h"

#include "Launcher/Launchers.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {

namespace {

std::string tableSymbolOf(const std::string &Function) {
  return quoteForC("gangway_calls." + Function);
}

} // namespace

std::string CallTables::listCallees(const std::set<std::string> &Callees) {
  std::string Rows;
  for (const std::string &Symbol : Callees) {
    const auto [Entry, IsNew] = Numbers.try_emplace(Symbol, Numbers.size());
    if (IsNew)
      Definitions += llvm::formatv(
          "static void gangway_callee_{0}(void) __attribute__((__weakref__({1})));\n"
          "static gangway_calls gangway_calls_of_{0} __attribute__((__weakref__({2})));\n",
          Entry->second, quoteForC(Symbol), tableSymbolOf(Symbol));
    Rows += llvm::formatv("\n    {{gangway_callee_{0}, &gangway_calls_of_{0}},", Entry->second);
  }
  if (Rows.empty())
    return "0, 0, 0";
  Definitions +=
      llvm::formatv("static const gangway_callee gangway_callees_{0}[] = {{{1}};\n", Tables, Rows);
  return llvm::formatv("gangway_callees_{0}, {1}, 0", Tables, Callees.size());
}

std::string CallTables::addStretch(const std::set<std::string> &Callees) {
  const std::string Name = "gangway_stretch_" + std::to_string(++Tables);
  const std::string Fields = listCallees(Callees);
  Declarations += "static gangway_calls *" + Name + "(void);\n";
  Definitions += llvm::formatv("static gangway_calls *{0}(void) {{\n"
                               "  static gangway_calls gangway_own = {{0, {1}};\n"
                               "  return &gangway_own;\n}\n",
                               Name, Fields);
  return Name + "()";
}

void CallTables::addFunction(const std::string &Symbol, const std::set<std::string> &Callees) {
  ++Tables;
  const std::string Fields = listCallees(Callees);
  Definitions += llvm::formatv(
      "static void gangway_self_{0}(void) __attribute__((__{4}__({1})));\n"
      "__attribute__((__weak__, __visibility__(\"hidden\")))\n"
      "gangway_calls gangway_function_{0} __asm__({2}) = {{gangway_self_{0}, {3}};\n",
      Tables, quoteForC(Symbol), tableSymbolOf(Symbol), Fields, AreApart ? "weakref" : "alias");
}

} // namespace gangway
