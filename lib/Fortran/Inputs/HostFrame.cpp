#include "Fortran/Inputs/HostFrame.h"

#include "Launcher/Launchers.h"

namespace gangway::fortran {

Word HostFrame::result() {
  ++Passed;
  return Word(llvm::formatv("gangway_w[{0}]", Passed - 1), llvm::formatv("gangway_w({0})", Passed));
}

Word HostFrame::pass(const std::string &Expression, const std::string &Guard) {
  const auto [Entry, IsNew] = Known.try_emplace(Guard + "?" + Expression);
  if (!IsNew)
    return Entry->second;
  Entry->second = result();
  // gfortran clears a whole array with an instruction that takes longer than these stores.
  if (!Guard.empty())
    Statements.push_back(Entry->second.InFortran + " = 0");
  Statements.push_back((Guard.empty() ? "" : "if (" + Guard + ") ") + Entry->second.InFortran +
                       " = " + Expression);
  return Entry->second;
}

Word HostFrame::passLogical(const std::string &Expression, const std::string &Guard) {
  return pass("gangway_merge(1, 0, " + Expression + ")", Guard);
}

Word HostFrame::define(const std::string &Expression) {
  const auto [Entry, IsNew] =
      Known.try_emplace(Expression, "gangway_t" + std::to_string(Known.size()));
  if (IsNew)
    Definitions += "  const gangway_word " + Entry->second.Text + " = " + Expression + ";\n";
  return Entry->second;
}

Word HostFrame::add(const Word &Left, const Word &Right) {
  if (Left.Constant && Right.Constant)
    return *Left.Constant + *Right.Constant;
  return Left.Constant == 0    ? Right
         : Right.Constant == 0 ? Left
                               : compute("{0} + {1}", Left, Right);
}

Word HostFrame::subtract(const Word &Left, const Word &Right) {
  if (Left.Text == Right.Text)
    return 0;
  return Right.Constant ? add(Left, -*Right.Constant) : compute("{0} - {1}", Left, Right);
}

Word HostFrame::multiply(const Word &Left, const Word &Right) {
  if (Left.Constant == 0 || Right.Constant == 0 || (Left.Constant && Right.Constant))
    return Left.Constant.value_or(0) * Right.Constant.value_or(0);
  return Left.Constant == 1    ? Right
         : Right.Constant == 1 ? Left
                               : compute("{0} * {1}", Left, Right);
}

Word HostFrame::extent(const Word &First, const Word &Last) {
  if (First.Constant && Last.Constant)
    return std::max<int64_t>(*Last.Constant - *First.Constant + 1, 0);
  return First.Text == Last.Text ? Word(1) : compute("gangway_extent({0}, {1})", First, Last);
}

Word HostFrame::orStandIn(const Word &Address, uint64_t Bytes) {
  const auto [Entry, IsNew] =
      Known.try_emplace("absent " + Address.Text, "gangway_absent" + std::to_string(Known.size()));
  const Word StandIn = Entry->second;
  if (IsNew)
    Definitions += llvm::formatv("  static __attribute__((__aligned__(16))) char {0}[{1}];\n",
                                 StandIn.Text, std::max<uint64_t>(Bytes, 1));
  return compute("{0} ? {0} : (gangway_word){1}", Address, StandIn);
}

Word HostFrame::reserve(const Word &Bytes) {
  // The comment keeps two blocks of one size apart.
  const Word Start = compute("(gangway_word)__builtin_malloc((gangway_size){0} + 1) /* {1} */",
                             Bytes, static_cast<int64_t>(Known.size()));
  Cleanup += "  __builtin_free((void *)" + Start.Text + ");\n";
  return Start;
}

void HostFrame::require(const std::string &Condition, const Location &Where,
                        const llvm::Twine &Message) {
  if (Known.try_emplace("require " + Condition).second)
    Definitions += llvm::formatv("  if (!({0}))\n    gangway_f_fail({1}, {2}, {3});\n", Condition,
                                 quoteForC(Where.File), Where.Line, quoteForC(Message.str()));
}

ir::Input HostFrame::input(const Word &Value) {
  if (!llvm::is_contained(Inputs, Value.Text))
    Inputs.push_back(Value.Text);
  return llvm::find(Inputs, Value.Text) - Inputs.begin();
}

} // namespace gangway::fortran
