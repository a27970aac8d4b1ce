#include "Launcher/StoredPointers.h"
#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "Launcher/Launchers.h"
#include "Launcher/ModuleText.h"
#include "Plan/Data/Pointers.h"
#include <set>

namespace gangway {

using namespace ir;

namespace {

/// Where the host has what the device reads.
struct Place {
  std::string Address;     ///< A gangway_word; empty for the thread's own storage.
  uint64_t Stride = 0;     ///< If not 0, it is any of the places that far apart.
  bool IsVariable = false; ///< It lies in a variable, so the host may read it.

  Place plus(int64_t Bytes) const {
    if (Address.empty() || Bytes == 0)
      return *this;
    return {llvm::formatv("({0} + {1})", Address, Bytes), Stride, IsVariable};
  }
};

/// What is known in a region, or in one call of a function.
struct Frame {
  explicit Frame(const Stmt &Body) : Code(Body) {}

  const Stmt &Code;
  llvm::DenseMap<const Variable *, Place> Targets; ///< Of pointer variables, at first.

  bool changes(const Variable &Var) const {
    return anyExpr(Code, [&](const Expr &E) {
      return (E.Kind == ExprKind::Assign || E.Kind == ExprKind::Atomic ||
              (E.Kind == ExprKind::AddressOf && !E.ReadOnly)) &&
             E.operand().Var == &Var;
    });
  }
};

class PointerFinder {
public:
  PointerFinder(const Module &Source, const RegionPlan &Planned) : M(Source), Plan(Planned) {}

  std::string run() {
    const Region &Region = *Plan.Construct->Compute;
    for (const Capture &Each : Region.Captures)
      if (!Each.IsValue)
        Captured[Each.Var] = inputWord(Each.Source);
    search(Frame(*Region.Body));
    return IsLost ? "0" : llvm::join(Tests, " &&\n          ");
  }

private:
  /// More than this take longer to test than a wait does.
  static constexpr size_t MostTests = 256;

  std::optional<Place> placeOf(const Variable &Var) const {
    if (const auto Found = Captured.find(&Var); Found != Captured.end())
      return Place{Found->second, 0, true};
    const Global *Shared = M.findGlobal(&Var);
    if (!Shared || (Shared->Mode == Global::Kind::Resident && Shared->IsConst))
      return Place{};
    if (Shared->Mode == Global::Kind::Resident)
      return std::nullopt;
    return Place{"(gangway_word)" + globalAddress(M, *Shared), 0, true};
  }

  std::optional<Place> placeOf(const Expr &Object, const Frame &Within) const {
    if (Object.Kind == ExprKind::Variable)
      return placeOf(*Object.Var);
    const Expr &Base = Object.operand();
    std::optional<Place> Outer =
        Base.Ty->isPointer() ? targetOf(Base, Within) : placeOf(Base, Within);
    if (!Outer || Outer->Address.empty() || Object.Kind == ExprKind::Dereference)
      return Outer;
    if (Object.Kind == ExprKind::Member)
      return Outer->plus(static_cast<int64_t>(Base.Ty->Fields[Object.Value].BitOffset / 8));
    if (const std::optional<int64_t> Position = constantValue(Object.operand(1)))
      return Outer->plus(*Position * static_cast<int64_t>(Object.Ty->Size));
    Outer->Stride = std::gcd(Outer->Stride, Object.Ty->Size);
    return Outer;
  }

  std::optional<Place> targetOf(const Expr &Pointer, const Frame &Within) const {
    if (Pointer.Kind == ExprKind::Cast && Pointer.operand().Ty->isPointer())
      return targetOf(Pointer.operand(), Within);
    if (Pointer.Kind == ExprKind::AddressOf)
      return placeOf(Pointer.operand(), Within);
    if (Pointer.Kind != ExprKind::Load)
      return std::nullopt;
    if (const Variable *Var = loadedVariable(Pointer)) {
      if (Within.changes(*Var))
        return std::nullopt;
      if (const auto Found = Within.Targets.find(Var); Found != Within.Targets.end())
        return Found->second;
    }
    const std::optional<Place> Slot = placeOf(Pointer.operand(), Within);
    if (!Slot || Slot->Address.empty() || Slot->Stride != 0)
      return std::nullopt;
    return Place{"*(gangway_word *)" + Slot->Address};
  }

  void search(Frame Within) {
    forEachStmt(Within.Code, [&](const Stmt &Each) {
      for (const Expr *Value : expressionsOf(Each))
        search(*Value, Within);
      if (Each.Kind == StmtKind::Declare && Each.Value && Each.Var->Ty->isPointer())
        if (const std::optional<Place> Target = targetOf(*Each.Value, Within))
          Within.Targets[Each.Var] = *Target;
    });
  }

  /// Operands come first, since the test of one pointer guards the address of the next.
  void search(const Expr &Value, const Frame &Within) {
    for (const Expr *Operand : Value.Operands)
      search(*Operand, Within);
    if (IsLost)
      return;
    if (Value.Kind == ExprKind::Load)
      noteLoad(Value.operand(), Within);
    else if (Value.Kind == ExprKind::Call)
      followCall(Value, Within);
    else
      IsLost = Value.Kind == ExprKind::IndirectCall ||
               (Value.Ty->isPointer() && makesPointer(Value)) || copiesPointerUnseen(Value);
  }

  static bool makesPointer(const Expr &Value) {
    return Value.Kind == ExprKind::Atomic ||
           (Value.Kind == ExprKind::Cast && Value.operand().Ty->isInteger() &&
            !constantValue(Value.operand()));
  }

  /// Whether Value may put a pointer somewhere with no load of one, as `memcpy` and a union can.
  static bool copiesPointerUnseen(const Expr &Value) {
    if (Value.Kind == ExprKind::Builtin && Value.Does == Effect::Writes)
      return llvm::any_of(Value.Operands, [](const Expr *Each) {
        const Type &Ty = *stripCasts(*Each).Ty;
        return Ty.isPointer() && holdsPointer(*Ty.Element);
      });
    if (Value.Kind == ExprKind::Member)
      return Value.operand().Ty->IsUnion && holdsPointer(*Value.Ty);
    const bool IsReinterpreted = Value.Kind == ExprKind::Cast && Value.Ty->isPointer() &&
                                 Value.operand().Kind == ExprKind::AddressOf;
    return IsReinterpreted && !Value.operand().ReadOnly &&
           Value.operand().operand().Ty->isPointer();
  }

  void noteLoad(const Expr &Object, const Frame &Within) {
    const auto [Offsets, AreAll] = findPointers(*Object.Ty);
    IsLost = !AreAll;
    if (Offsets.empty() || IsLost)
      return;
    if (const auto Found = Plan.Variables.find(Object.Var);
        Found != Plan.Variables.end() && Found->second.Mode != Passing::Value &&
        Found->second.Mode != Passing::Mapped && Object.Ty->isPointer())
      return;
    const std::optional<Place> Slot = placeOf(Object, Within);
    if (Slot && !Slot->Address.empty())
      for (const uint64_t Offset : Offsets)
        Tests.insert(llvm::formatv("gangway_leads_to_device({0}, {1}, {2})",
                                   Slot->plus(static_cast<int64_t>(Offset)).Address, Slot->Stride,
                                   static_cast<int>(Slot->IsVariable)));
    IsLost = !Slot || Tests.size() > MostTests;
  }

  void followCall(const Expr &Call, const Frame &Within) {
    const Function &Callee = *Call.Callee;
    IsLost = !Callee.Body;
    if (IsLost)
      return;
    // A function that calls itself is searched once more, knowing nothing of its arguments.
    const bool IsRecursive = llvm::is_contained(Callers, &Callee);
    Frame Inner(*Callee.Body);
    std::string Arguments;
    for (const auto [Parameter, Argument] : llvm::zip(Callee.Parameters, Call.Operands)) {
      const std::optional<Place> Target =
          Argument->Ty->isPointer() && !IsRecursive ? targetOf(*Argument, Within) : std::nullopt;
      if (Target)
        Inner.Targets[Parameter] = *Target;
      Arguments += Target ? Target->Address + "/" + std::to_string(Target->Stride) + "," : ",";
    }
    if (!Searched.emplace(&Callee, Arguments).second)
      return;
    Callers.push_back(&Callee);
    search(std::move(Inner));
    Callers.pop_back();
  }

  const Module &M;
  const RegionPlan &Plan;
  llvm::DenseMap<const Variable *, std::string> Captured;
  std::vector<const Function *> Callers;
  std::set<std::pair<const Function *, std::string>> Searched;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Tests;
  bool IsLost = false;
};

} // namespace

std::string storedPointersLeadToDevice(const Module &M, const RegionPlan &Region) {
  return PointerFinder(M, Region).run();
}

} // namespace gangway
