#include "Plan/Pointers.h"

#include "Analysis/Sections.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Pointers in longer arrays are not looked for when an object is copied implicitly.
constexpr uint64_t LongestPointerArray = 64;

void findPointers(const Type &Ty, uint64_t Offset, std::vector<uint64_t> &Offsets) {
  if (Ty.isPointer() && Ty.Element->Kind != TypeKind::Function)
    Offsets.push_back(Offset);
  else if (Ty.isArray() && Ty.Count <= LongestPointerArray)
    for (uint64_t Position = 0; Position < Ty.Count; ++Position)
      findPointers(*Ty.Element, Offset + Position * Ty.Element->Size, Offsets);
  else if (Ty.isRecord() && !Ty.IsUnion)
    for (const Field &Member : Ty.Fields)
      findPointers(*Member.Ty, Offset + Member.BitOffset / 8, Offsets);
}

/// A section in terms of scalars whose device copies may differ is no bound for an overlap test.
void addReach(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan,
              const Variable &Var) {
  if (Plan.Reaches.contains(&Var))
    return;
  Reach Section = Var.Ty->isPointer() ? sectionOf(Context, Host, Var) : Reach();
  if (Section.Length && (!Host.exact(*Section.Lower) || !Host.exact(*Section.Length)))
    Section = {};
  Plan.Reaches[&Var] = Section;
}

void findExclusive(const LoopContext &Context, const RegionPlan &Plan, KernelPlan &Kernel) {
  const auto &Tested = Kernel.Loops.Needs.MustNotOverlap;
  Uses Inside = Context.Use.of(*Kernel.Body);
  if (Inside.ReadsUnknown || Inside.WritesUnknown || Inside.CallsUnseen || Inside.UsesSlots)
    return;
  auto IsWritten = [&](const Variable *Var) {
    return Inside.WrittenThrough.contains(Var) || Inside.Written.contains(Var);
  };
  std::vector<const Variable *> InMemory;
  for (const auto &[Var, Each] : Plan.Variables) {
    if (!Inside.mentions(Var))
      continue;
    // What a second pointer leads to is not tested.
    if (holdsPointers(Var->Ty->isPointer() ? *Var->Ty->Element : *Var->Ty))
      return;
    if (Var->Ty->isPointer() || Each.Mode == Passing::Mapped)
      InMemory.push_back(Var);
  }
  for (const Variable *Var : InMemory)
    if (Plan.Variables.lookup(Var).Mode == Passing::Pointer && !Inside.Written.contains(Var) &&
        llvm::all_of(InMemory, [&](const Variable *Other) {
          return Other == Var || (!IsWritten(Var) && !IsWritten(Other)) ||
                 llvm::is_contained(Tested, std::pair(Var, Other)) ||
                 llvm::is_contained(Tested, std::pair(Other, Var));
        }))
      Kernel.Exclusive.insert(Var);
}

} // namespace

bool holdsPointers(const Type &Ty) {
  return Ty.isPointer() || (Ty.isArray() && holdsPointers(*Ty.Element)) ||
         (Ty.isRecord() &&
          llvm::any_of(Ty.Fields, [](const Field &Member) { return holdsPointers(*Member.Ty); }));
}

std::vector<uint64_t> pointersIn(const Type &Ty) {
  std::vector<uint64_t> Offsets;
  findPointers(Ty, 0, Offsets);
  return Offsets;
}

Reach sectionOf(const LoopContext &Context, const HostValues &Host, const Variable &Var) {
  std::optional<InferredSection> Section =
      inferSection(Context.M, Context.Use, *Context.Construct->Compute, Var);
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

void planOverlapTest(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan,
                     KernelPlan &Kernel) {
  const auto &Tested = Kernel.Loops.Needs.MustNotOverlap;
  for (const auto &[First, Second] : Tested)
    for (const Variable *Var : {First, Second})
      addReach(Context, Host, Plan, *Var);
  if (!Tested.empty())
    findExclusive(Context, Plan, Kernel);
}

} // namespace gangway
