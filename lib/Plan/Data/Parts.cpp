#include "Plan/Data/Parts.h"

#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Data/Captures.h"
#include "Plan/Data/Pointers.h"

namespace gangway {

using namespace ir;

namespace {

/// Whether pointers lie in the variable, or in what it points to.
bool leadsToPointers(const Variable &Var) {
  return Var.Ty->KnowsItsDerived || holdsPointer(Var.Ty->isPointer() ? *Var.Ty->Element : *Var.Ty);
}

std::optional<PartRoot> rootFor(const RegionPlan &Plan, const VariablePlan &Own) {
  const Variable &Var = *Own.Var;
  if (!Own.Source || !Own.Item || !(Var.Ty->isPointer() || leadsToPointers(Var)))
    return std::nullopt;
  const Region &Code = *Plan.Construct->Compute;
  const ItemPlan &Item = Plan.Items[*Own.Item];
  if (Item.Clause && Item.Clause->Action == DataAction::Deviceptr)
    return std::nullopt;
  const bool NeedsPresence = Code.Default == DefaultClause::Present;
  const PrivateItem *First = findItem(Code.Firstprivates, Var);
  if (First && First->Length)
    return std::nullopt;
  return PartRoot{.Var = &Var,
                  .IsByValue = Own.Mode != Passing::Mapped && !Item.PrefersDevice,
                  .MustBePresent = NeedsPresence && Var.Ty->Holds && !First,
                  .HasItem = Own.Mode == Passing::Pointer || Var.Ty->isRecord(),
                  .IsBare = Own.Mode == Passing::Pointer && !Item.Clause && !Item.Length &&
                            !Item.Silent && !NeedsPresence,
                  .IsConst = Own.Source->IsConst,
                  .IsCopiedByGangs = First && First->IsOriginal};
}

std::optional<PartRoot> rootFor(const Global &Shared, const Uses &All) {
  const Variable &Var = *Shared.Var;
  if (!All.mentions(&Var) || !holdsPointer(*Var.Ty) || Shared.Mode == Global::Kind::Resident ||
      Shared.Mode == Global::Kind::Deviceptr || Var.Ty->Size == 0)
    return std::nullopt;
  // The runtime translates an undeclared pointer by itself, but not those in a record.
  return PartRoot{.Var = &Var,
                  .IsCopied = Shared.Mode == Global::Kind::Undeclared && !Var.Ty->isPointer(),
                  .IsConst = Shared.IsConst};
}

/// Whether a clause of the construct names the part, or a visible one its variable's own data.
bool isNamedInClause(const RegionPlan &Plan, const Variable &Root, const Part &Each) {
  const Capture *Source = Plan.Variables.lookup(&Root).Source;
  if (Source && Source->VisibleClause && Each.What == Part::Kind::Container && Root.Ty->Holds)
    return true;
  llvm::StringRef Name = Each.Name;
  Name.consume_front("this->");
  return llvm::any_of(Plan.Construct->Data, [&](const DataItem &Item) {
    llvm::StringRef Text = Item.Text;
    Text.consume_front("this->");
    if (Item.Root != &Root)
      return false;
    // A section of several dimensions names its rows, and a container all that lies within.
    const llvm::StringRef Array = Text.take_until([](char Letter) { return Letter == '['; });
    return Array == Name || (((Item.Elements && !Item.IsShallow) || Item.Dimensions.size() > 1) &&
                             Name.starts_with(Array.str() + "["));
  });
}

/// The bounds of a row hold under a condition on its subscript, which only clutters a report.
const Expr &whereNotEmpty(const Expr &Length) {
  return Length.Kind == ExprKind::Conditional && constantValue(Length.operand(2)) == 0
             ? Length.operand(1)
             : Length;
}

std::string sectionOf(const Part &Each) {
  // A section of a Fortran component would be in offsets, which say nothing to its user.
  if (Each.What == Part::Kind::Container || Each.IsReference || llvm::is_contained(Each.Name, '%'))
    return Each.Name;
  if (Each.IsSingle)
    return Each.Name + "[:1]";
  const Expr &Length = whereNotEmpty(*Each.Length);
  const auto IsLong = [](const Expr &Node) {
    return Node.Kind == ExprKind::Conditional || Node.Kind == ExprKind::Call;
  };
  return anyExpr(*Each.Lower, IsLong) || anyExpr(Length, IsLong)
             ? Each.Name + "[...]"
             : sectionText(Each.Name, *Each.Lower, Length);
}

/// Calls Visit with each part that the region itself maps or needs present, and with its variable.
template <typename Visitor> void forEachImplicitPart(const RegionPlan &Plan, Visitor Visit) {
  const auto &Roots = Plan.Parts.Roots;
  const auto *Root = Roots.data();
  for (const auto [Number, Each] : llvm::enumerate(Plan.Parts.Table)) {
    if (Root != &Roots.back() && Root[1].second == Number)
      ++Root;
    if (Each.What != Part::Kind::Array && !Each.HasItem && !Each.IsOnlySized &&
        !isNamedInClause(Plan, *Root->first, Each))
      Visit(*Root->first, Each);
  }
}

/// An array of rows need not come back because the rows are written.
void spareUnwrittenHolders(RegionPlan &Plan) {
  for (const auto &[Var, Position] : Plan.Parts.Roots) {
    const VariablePlan Own = Plan.Variables.lookup(Var);
    if (Own.Mode != Passing::Pointer)
      continue;
    const Part &Pointer = Plan.Parts.Table[Plan.Parts.Table[Position].Inner.front()];
    ItemPlan &Item = Plan.Items[*Own.Item];
    if (Pointer.IsWritten || !Item.IsInferred || Item.Action != DataAction::Copy ||
        Item.MovesPointers)
      continue;
    Item.Action = DataAction::Copyin;
    Item.Reason = "inferred from the subscripts; the region only writes to what it leads to";
    Item.IsWritten = false;
    Item.IsNarrowed = true;
  }
}

} // namespace

std::vector<Remark> describeParts(const RegionPlan &Plan) {
  std::vector<Remark> Remarks;
  forEachImplicitPart(Plan, [&](const Variable &, const Part &Each) {
    const auto Add = [&](const std::string &Text, const char *Reason) {
      Remarks.push_back({Remark::Kind::Data, Plan.Construct->Loc.Line, Text, Reason});
    };
    const bool IsContainer = Each.What == Part::Kind::Container;
    if (Each.MustBePresent)
      return Add("Generating default present(" + Each.Name + ")", "");
    if (!IsContainer && !Each.Length)
      return Add("Generating implicit present(" + Each.Name + ")",
                 "its extent cannot be inferred, so its data must be present");
    static constexpr const char *Reasons[2][2] = {
        {"inferred from the subscripts; the region only reads it",
         "inferred from the subscripts; elements that are not written survive"},
        {"the region only reads its elements", "the region may write to its elements"}};
    Add((Each.IsWritten ? "Generating implicit copy(" : "Generating implicit copyin(") +
            sectionOf(Each) + ") [if not already present]",
        Reasons[IsContainer][Each.IsWritten]);
  });
  return Remarks;
}

void planParts(const LoopContext &Context, const Uses &All, RegionPlan &Plan) {
  std::vector<PartRoot> Roots;
  for (const auto &[Var, Own] : Plan.Variables)
    if (const std::optional<PartRoot> Root = rootFor(Plan, Own))
      Roots.push_back(*Root);
  for (const Global &Each : Context.M.Globals)
    if (const std::optional<PartRoot> Root = rootFor(Each, All))
      Roots.push_back(*Root);
  if (llvm::none_of(Roots, [](const PartRoot &Each) {
        return Each.IsBare || !Each.HasItem || leadsToPointers(*Each.Var);
      }))
    return;
  Plan.Parts = findReachedParts(Context.M, Context.Use, *Context.Aliases, *Plan.Construct, Roots);
  spareUnwrittenHolders(Plan);
  forEachImplicitPart(Plan, [&](const Variable &Root, const Part &Each) {
    const VariablePlan Own = Plan.Variables.lookup(&Root);
    if (!Own.Source || Each.What != Part::Kind::Pointer || !Each.Length || Each.Name != Root.Name)
      return;
    // The pointer's own item now only finds what its part has mapped.
    Plan.Items[*Own.Item].Silent |= Own.Mode == Passing::Pointer;
    Plan.Inferences.push_back({Own.Source->FirstUse, "the section '" + sectionOf(Each) +
                                                         "' is inferred unless it is present"});
  });
}

} // namespace gangway
