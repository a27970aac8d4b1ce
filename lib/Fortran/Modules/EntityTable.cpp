#include "Fortran/Modules/EntityTable.h"

#include <utility>

using namespace llvm;

namespace gangway::fortran {

static std::string keyOf(const ModuleSymbol &Symbol) {
  if (Symbol.Module.empty())
    return Symbol.File->Name + " " + std::to_string(Symbol.Number);
  // Two modules may give one name to different constants of an intrinsic module.
  return (Symbol.Module + " " + Symbol.Name + " " + Symbol.flavor() + " " +
          Twine(Symbol.IntrinsicNumber))
      .str();
}

EntityTable::EntityTable(ArrayRef<std::unique_ptr<ModuleFile>> Files, const StringSet<> &Refused)
    : Refused(Refused) {
  StringSet<> Taken;
  for (const auto &File : Files)
    for (const auto &[Number, Symbol] : File->Symbols) {
      if (!Symbol.isType() || StringRef(Symbol.Name).starts_with("_") || !Symbol.parent())
        continue;
      const std::string Key = keyOf(*Symbol.parent());
      const std::string &Name = Symbol.Components[0].Name;
      if (!KeptNames.contains(Key) && Taken.insert(Name).second)
        KeptNames[Key] = Name;
    }
}

Entity &EntityTable::add(const std::string &Key, StringRef Name) {
  constexpr std::size_t LongestName = 63;
  Entity *&Known = ByKey[Key];
  if (!Known) {
    Known = &Entities.emplace_back();
    Known->Key = Key;
    Known->Name = KeptNames.lookup(Key);
    if (Known->Name.empty())
      Known->Name = ("gw" + Twine(Entities.size() - 1) + "_" + Name).str().substr(0, LongestName);
  }
  return *Known;
}

Entity &EntityTable::require(IntrinsicEntity Intrinsic) {
  Entity &Added = add((Intrinsic.Module + " " + Intrinsic.Name).str(), Intrinsic.Name);
  Added.Intrinsic = Intrinsic;
  return Added;
}

Entity *EntityTable::require(const ModuleSymbol *Symbol) {
  if (!Symbol)
    return nullptr;
  if (const std::optional<IntrinsicEntity> Intrinsic = findIntrinsicEntity(*Symbol))
    return &require(*Intrinsic);
  const std::string Key = keyOf(*Symbol);
  if (Refused.contains(Key))
    return nullptr;
  Entity &Added = add(Key, Symbol->Name);
  if (!Added.Symbol)
    Added.Symbol = Symbol;
  return &Added;
}

std::string DeclarationContext::fail() {
  HasFailed = true;
  return {};
}

std::string DeclarationContext::nameOf(int Number) {
  const ModuleSymbol *Symbol = File.find(Number);
  if (Symbol && Symbol->has("DUMMY")) {
    UsedDummies.push_back(Number);
    return Symbol->Name;
  }
  Entity *Needed = Table.require(Symbol);
  if (!Needed)
    return fail();
  Needs.push_back(Needed);
  return Needed->Name;
}

std::string DeclarationContext::nameOf(IntrinsicEntity Intrinsic) {
  return Table.require(Intrinsic).Name;
}

std::string DeclarationContext::attempt(function_ref<std::string()> Write) {
  const bool HadFailed = std::exchange(HasFailed, false);
  const std::string Text = Write();
  return std::exchange(HasFailed, HadFailed) ? std::string() : Text;
}

} // namespace gangway::fortran
