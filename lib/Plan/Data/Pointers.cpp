#include "Plan/Data/Pointers.h"

#include "Analysis/Loops/Dependences.h"
#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SmallPtrSet.h"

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

/// The variables through which Inside reaches memory; none if the launcher cannot see them all.
std::vector<const Variable *> findRoots(const RegionPlan &Plan, const Uses &Inside) {
  std::vector<const Variable *> Roots;
  if (Inside.ReadsUnknown || Inside.WritesUnknown || Inside.CallsUnseen || Inside.UsesSlots)
    return {};
  for (const auto &[Var, Each] : Plan.Variables) {
    if (!Inside.mentions(Var))
      continue;
    // What a second pointer leads to is not tested.
    if (holdsPointer(Var->Ty->isPointer() ? *Var->Ty->Element : *Var->Ty))
      return {};
    if (Var->Ty->isPointer() || Each.Mode == Passing::Mapped)
      Roots.push_back(Var);
  }
  return Roots;
}

bool isWritten(const Uses &Inside, const Variable *Var) {
  return Inside.WrittenThrough.contains(Var) || Inside.Written.contains(Var);
}

/// The pairs that the launcher tests for a kernel, in either order.
class TestedPairs {
public:
  explicit TestedPairs(const KernelPlan &Kernel) {
    for (const LaunchConditions *Tests : {&Kernel.Loops.Needs, &Kernel.Wants})
      for (const auto &[One, Other] : Tests->MustNotOverlap)
        add(One, Other);
  }
  bool add(const Variable *One, const Variable *Other) {
    return Pairs.insert(std::minmax(One, Other)).second;
  }
  bool contains(const Variable *One, const Variable *Other) const {
    return Pairs.contains(std::minmax(One, Other));
  }

private:
  llvm::DenseSet<std::pair<const Variable *, const Variable *>> Pairs;
};

/// Whether the launcher has the device address that the pointer Var keeps throughout the kernel.
bool isFixedPointer(const RegionPlan &Plan, const Uses &Inside, const Variable *Var) {
  Passing Mode = Plan.Variables.lookup(Var).Mode;
  return Var->Ty->isPointer() && (Mode == Passing::Pointer || Mode == Passing::Value) &&
         !Inside.Written.contains(Var);
}

void findExclusive(const RegionPlan &Plan, const Uses &Inside, KernelPlan &Kernel) {
  std::vector<const Variable *> Roots = findRoots(Plan, Inside);
  const TestedPairs Tested(Kernel);
  for (const Variable *Var : Roots)
    if (isFixedPointer(Plan, Inside, Var) && llvm::all_of(Roots, [&](const Variable *Other) {
          return Other == Var || (!isWritten(Inside, Var) && !isWritten(Inside, Other)) ||
                 Tested.contains(Var, Other);
        }))
      Kernel.Exclusive.insert(Var);
}

/// Finds a load that a thread must put off, or repeat, for fear of a store through another pointer.
class HeldUpLoads {
public:
  HeldUpLoads(const LoopContext &Within, const KernelPlan &Planned)
      : Context(Within), Kernel(Planned) {}

  bool areIn(const Stmt &Code) {
    auto Found = Kernel.Loops.Loops.find(&Code);
    if (Code.Kind == StmtKind::DoWhile ||
        (Found != Kernel.Loops.Loops.end() && !Found->second.isPartitioned()))
      noteStores(Context.Use.of(Code));
    for (const Expr *Part : expressionsOf(Code))
      if (areIn(*Part))
        return true;
    return llvm::any_of(childrenOf(Code), [&](const Stmt *Child) { return areIn(*Child); });
  }

private:
  bool mayAlias(const Variable *Var) const {
    return Var->Ty->isPointer() && !Var->Restrict && !Kernel.Exclusive.contains(Var);
  }

  void noteStores(const Uses &Own) { Stored.insert_range(Own.WrittenThrough); }

  bool areIn(const Expr &Value) {
    if (Value.Op == Operator::Comma)
      return areIn(Value.operand(0)) || areIn(Value.operand(1));
    Uses Own = Context.Use.of(Value);
    for (const Variable *Read : Own.ReadThrough)
      for (const Variable *Written : Stored)
        if (Read != Written && mayAlias(Read) && mayAlias(Written))
          return true;
    noteStores(Own);
    return false;
  }

  const LoopContext &Context;
  const KernelPlan &Kernel;
  VariableSet Stored;
};

} // namespace

bool mayPointIntoItself(const Type &Ty) {
  llvm::SmallPtrSet<const Type *, 4> Held, PointedTo;
  auto Visit = [&](auto &Self, const Type &Part) -> void {
    if (Part.isArray() || Part.isPointer())
      (Part.isArray() ? Held : PointedTo).insert(Part.Element);
    if (Part.isArray())
      Self(Self, *Part.Element);
    for (const Field &Member : Part.Fields)
      Self(Self, *Member.Ty);
  };
  Visit(Visit, Ty);
  return llvm::set_intersects(Held, PointedTo);
}

std::vector<uint64_t> pointersIn(const Type &Ty) {
  std::vector<uint64_t> Offsets;
  findPointers(Ty, 0, Offsets);
  return Offsets;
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

void planOverlapTest(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan,
                     KernelPlan &Kernel) {
  auto AddReaches = [&](const LaunchConditions &Needs) {
    for (const auto &[First, Second] : Needs.MustNotOverlap)
      for (const Variable *Var : {First, Second})
        addReach(Context, Host, Plan, *Var);
  };
  AddReaches(Kernel.Loops.Needs);
  for (const Variant &Each : Kernel.Variants)
    AddReaches(Each.Needs);
  if (!Kernel.Loops.Needs.MustNotOverlap.empty())
    findExclusive(Plan, Context.Use.of(*Kernel.Body), Kernel);
}

void wantArraysApart(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan,
                     KernelPlan &Kernel) {
  Uses Inside = Context.Use.of(*Kernel.Body);
  std::vector<const Variable *> Roots = findRoots(Plan, Inside);
  const size_t Written =
      llvm::count_if(Roots, [&](const Variable *Var) { return isWritten(Inside, Var); });
  const size_t Pairs = (Written * (Roots.size() - Written)) + (Written * (Written - 1) / 2);
  if (Inside.Atomic || Inside.Volatile || !Kernel.Histograms.empty() || Roots.size() < 2 ||
      Pairs > MostOverlapTests ||
      llvm::any_of(Roots,
                   [&](const Variable *Var) {
                     return Var->Ty->isPointer() && !isFixedPointer(Plan, Inside, Var);
                   }) ||
      !HeldUpLoads(Context, Kernel).areIn(*Kernel.Body))
    return;
  TestedPairs Tested(Kernel);
  for (const Variable *Var : Roots) {
    addReach(Context, Host, Plan, *Var);
    for (const Variable *Other : Roots)
      if (Other != Var && isWritten(Inside, Var) && Tested.add(Var, Other))
        Kernel.Wants.MustNotOverlap.emplace_back(Var, Other);
  }
  findExclusive(Plan, Inside, Kernel);
}

} // namespace gangway
