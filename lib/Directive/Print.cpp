#include "Directive/Print.h"
#include "Directive/Grammar.h"
#include "IR/Printer.h"
#include "clang/Basic/SourceManager.h"

namespace gangway {
namespace {

std::string textOf(const std::optional<ClauseExpr> &Value, llvm::StringRef Otherwise) {
  return Value ? Value->Text : Otherwise.str();
}

std::string textOf(const ClauseItem &Item) {
  std::string Text = Item.Base.Text;
  for (const Subscript &Each : Item.Subscripts)
    Text +=
        "[" + textOf(Each.Lower, "0") + ":" + textOf(Each.Length, Each.IsElement ? "1" : "") + "]";
  return Text;
}

/// What stands before the colon.
std::string prefixOf(const Clause &Printed) {
  if (Printed.Kind == ClauseKind::Reduction)
    return ir::spelling(Printed.Op).str();
  const ir::DataModifiers &Set = Printed.Modifiers;
  const std::pair<bool, llvm::StringRef> Flags[] = {
      {Printed.Force, "force"},   {Set.ReadOnly, "readonly"},   {Set.Zero, "zero"},
      {Set.AlwaysIn, "alwaysin"}, {Set.AlwaysOut, "alwaysout"}, {Set.Capture, "capture"}};
  std::vector<llvm::StringRef> Names;
  for (const auto &[IsSet, Name] : Flags)
    if (IsSet)
      Names.push_back(Name);
  return llvm::join(Names, ", ");
}

void print(const Clause &Printed, llvm::raw_ostream &Out) {
  std::vector<std::string> Parts = Printed.Names;
  for (const ClauseItem &Item : Printed.Items)
    Parts.push_back(textOf(Item));
  for (const ClauseArgument &Each : Printed.Arguments)
    Parts.push_back((Each.Label.empty() ? "" : Each.Label + ": ") + textOf(Each.Value, "*"));
  if (Parts.empty())
    return;
  const std::string Prefix = prefixOf(Printed);
  Out << '(' << Prefix << (Prefix.empty() ? "" : ": ") << llvm::join(Parts, ", ") << ')';
}

} // namespace

void print(const DirectiveTable &Table, const clang::SourceManager &Sources,
           llvm::raw_ostream &Out) {
  for (const Directive &Each : Table.Directives) {
    const clang::PresumedLoc Where = Sources.getPresumedLoc(Each.Loc);
    Out << llvm::sys::path::filename(Where.getFilename()) << ':' << Where.getLine() << ": "
        << spelling(Each.Kind);
    if (!Each.RoutineName.empty())
      Out << '(' << Each.RoutineName << ')';
    for (const Clause &Part : Each.Clauses) {
      // The argument of a wait or cache directive is kept as a clause of the same name.
      if (spelling(Part.Kind) != spelling(Each.Kind))
        Out << ' ' << spelling(Part.Kind);
      print(Part, Out);
    }
    Out << '\n';
  }
}

} // namespace gangway
