#include "Plan/Data/Pointers.h"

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
Reach reachOf(const LoopContext &Context, const HostValues &Host, const Variable &Var) {
  const Reach Section = Var.Ty->isPointer() ? sectionOf(Context, Host, Var) : Reach();
  return Section.Length && Host.exact(*Section.Lower) && Host.exact(*Section.Length) ? Section
                                                                                     : Reach();
}

} // namespace

PointerOffsets findPointers(const Type &Ty, const Field *Member) {
  PointerOffsets Found;
  addPointers(Ty, 0, Member, Found);
  return Found;
}

Reach sectionOf(const LoopContext &Context, const HostValues &Host, const Variable &Var) {
  std::optional<InferredSection> Section = Context.Sections->sectionOf(Var);
  const Expr *Lower = Section ? Host.onEntry(*Section->Lower) : nullptr;
  const Expr *Length = Section ? Host.onEntry(*Section->Length) : nullptr;
  auto FollowsPointer = [](const Expr *Bound) {
    return anyExpr(*Bound, [](const Expr &E) {
      return E.Kind == ExprKind::Load && !containingVariable(E.operand());
    });
  };
  if (!Lower || !Length || FollowsPointer(Lower) || FollowsPointer(Length))
    return {};
  return {Lower, Length};
}

void planReaches(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan) {
  for (const Step *Launch : launchesIn(Plan.Steps))
    for (const Variant &Each : Launch->Variants)
      for (const auto &[First, Second] : Each.Conditions.MustNotOverlap)
        for (const Variable *Var : {First, Second})
          if (!Plan.Reaches.contains(Var))
            Plan.Reaches[Var] = reachOf(Context, Host, *Var);
}

} // namespace gangway
