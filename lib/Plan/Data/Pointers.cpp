#include "Plan/Data/Pointers.h"

#include "IR/Printer.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Pointers in longer arrays are not looked for when an object is copied implicitly.
constexpr uint64_t LongestPointerArray = 64;

void addPointers(const Type &Ty, uint64_t Offset, const Field *Wanted, PointerOffsets &Found) {
  if (!holdsPointer(Ty))
    return;
  if (Ty.isPointer()) {
    if (!Wanted && Ty.Element->Kind != TypeKind::Function)
      Found.List.push_back(Offset);
  } else if (Ty.IsUnion || (Ty.isArray() && (Ty.Count == 0 || Ty.Count > LongestPointerArray))) {
    Found.AreAll = false;
  } else if (Ty.isArray()) {
    for (uint64_t Position = 0; Position < Ty.Count; ++Position)
      addPointers(*Ty.Element, Offset + Position * Ty.Element->Size, Wanted, Found);
  } else {
    for (const Field &Member : Ty.Fields)
      addPointers(*Member.Ty, Offset + Member.BitOffset / 8, &Member == Wanted ? nullptr : Wanted,
                  Found);
  }
}

/// A section in terms of scalars whose device copies may differ is no bound for an overlap test.
InferredSection reachOf(const LoopContext &Context, const HostValues &Host, const Variable &Var) {
  const InferredSection Section = sectionOf(Context, Host, Var);
  const auto IsSure = [&](const Expr *Each) { return !Each || Host.exact(*Each); };
  return llvm::all_of(std::array{Section.Lower, Section.Length, Section.Holds}, IsSure)
             ? Section
             : InferredSection();
}

} // namespace

PointerOffsets findPointers(const Type &Ty, const Field *Member) {
  PointerOffsets Found;
  addPointers(Ty, 0, Member, Found);
  return Found;
}

InferredSection sectionOf(const LoopContext &Context, const HostValues &Host, const Variable &Var) {
  std::optional<InferredSection> Section = Context.Sections->sectionOf(Var);
  if (!Section)
    return {};
  const auto FollowsPointer = [](const Expr &Node) {
    return Node.Kind == ExprKind::Load && !containingVariable(Node.operand());
  };
  for (const Expr **Each : {&Section->Lower, &Section->Length, &Section->Holds})
    if (*Each && (!(*Each = Host.onEntry(**Each)) || anyExpr(**Each, FollowsPointer)))
      return {};
  return *Section;
}

std::string sectionText(const std::string &Name, const Expr &Lower, const Expr &Length) {
  std::string Text = Name + "[" + (constantValue(Lower) == 0 ? "" : toString(Lower)) + ":" +
                     toString(Length) + "]";
  llvm::erase(Text, ' ');
  constexpr size_t LongestReadable = 80;
  return Text.size() > LongestReadable ? Name + "[...]" : Text;
}

void planReaches(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan) {
  const auto Add = [&](const Variable *Var) {
    if (!Plan.Reaches.contains(Var))
      Plan.Reaches[Var] = reachOf(Context, Host, *Var);
  };
  for (const Step *Launch : launchesIn(Plan.Steps))
    for (const Variant &Each : Launch->Variants) {
      llvm::for_each(Each.Conditions.InBounds, Add);
      for (const auto &[First, Second] : Each.Conditions.MustNotOverlap)
        for (const Variable *Var : {First, Second})
          if (Var->Ty->isPointer())
            Add(Var);
    }
}

} // namespace gangway
