#include "Analysis/Memory/PointsTo.h"

#include "Analysis/Memory/AccessTypes.h"
#include "Analysis/Syntax.h"
#include "IR/Intrinsics.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

Places only(const Place &One) {
  Places Result;
  Result.insert(One);
  return Result;
}

bool mayCopyPointers(const Expr &Destination) {
  const Type &Ty = *stripCasts(Destination).Ty;
  return Ty.isPointer() && (Ty.Element->Size <= 1 || holdsPointer(*Ty.Element));
}

/// Whether an offset starts with a minus sign, as `-1`, `-k * n` and `0 - k` do.
bool looksNegative(const Expr &Offset) {
  const Expr &Value = stripCasts(Offset);
  if (const std::optional<int64_t> Number = constantValue(Value))
    return *Number < 0;
  if (Value.Kind != ExprKind::Binary)
    return Value.Op == Operator::Negate;
  return looksNegative(Value.operand()) ||
         (Value.Op == Operator::Multiply && looksNegative(Value.operand(1))) ||
         (Value.Op == Operator::Subtract && constantValue(Value.operand()) == 0);
}

/// Whether Node steps back from a pointer, or sets two pointers side by side.
bool suggestsEnd(const Expr &Node) {
  const auto IsPointer = [](const Expr *Operand) {
    return Operand->Ty->isPointer() && !constantValue(stripCasts(*Operand));
  };
  if (Node.Op != Operator::Add && Node.Op != Operator::Subtract && !isComparison(Node.Op))
    return false;
  return llvm::all_of(Node.Operands, IsPointer) ||
         (Node.Ty->isPointer() &&
          (Node.Op == Operator::Subtract || llvm::any_of(Node.Operands, [](const Expr *Operand) {
             return Operand->Ty->isInteger() && looksNegative(*Operand);
           })));
}

} // namespace

Places PointsTo::follow(const Places &Holders, const Field *Member) const {
  Places Targets;
  for (const Place &Holder : Holders) {
    if (Holder != Place::heap())
      Targets.insert(Holder.followed(Level == Detail::Full ? Member : nullptr));
    for (const MemorySummary *Code : {Outer, &Found})
      if (Code)
        if (const auto *Stored = Code->Holds.find(Holder.coarse()); Stored != Code->Holds.end())
          Targets.insert_range(Stored->second);
  }
  return Targets;
}

Places PointsTo::reachableFrom(Places Start) const {
  for (size_t Before = 0; Before != Start.size();) {
    Before = Start.size();
    Start.insert_range(follow(Start));
  }
  return Start;
}

void PointsTo::touch(References &List, const Places &Where, const Expr *Object) const {
  for (Place Each : Where)
    if (!std::exchange(Each.IsOnlyViewed, false) || &List != &Found.Written)
      List.insert({Each, Level == Detail::Full ? Object : nullptr});
}

void PointsTo::hold(const Places &Holders, const Places &Targets) {
  for (const Place &Holder : Holders)
    for (const Place &Target : Targets)
      LearnedTarget |= Found.Holds[Holder.coarse()].insert(Target);
}

void PointsTo::noteEnds(const Places &Targets, bool StepsBack) {
  if (Level == Detail::Coarse)
    return;
  Found.Ends.insert_range(Targets);
  if (StepsBack)
    Found.SteppedBack.insert_range(Targets);
}

void PointsTo::loseSightOf(const Places &Targets) {
  hold(only(Place::anywhere()), Targets);
  noteEnds(Targets);
}

/// Those of Where that are variables with pointers in them, if Object may be the bytes of one.
Places PointsTo::asBytes(const Expr &Object, const Places &Where) const {
  Places Punned;
  if (holdsPointer(*Object.Ty))
    return Punned;
  const bool IsPlainPart = containingVariable(Object) &&
                           !anyExpr(Object, [](const Expr &Part) { return Part.Ty->IsUnion; });
  if (IsPlainPart || (isTypedScalar(Object) && !Functions.M.TypesMayAlias))
    return Punned;
  for (const Place &Each : Where)
    if (Each.Root && Each.Hops == 0 && holdsPointer(*Each.Root->Ty))
      Punned.insert(Each);
  return Punned;
}

void PointsTo::visit(const Stmt &Node) {
  Found.Rest.HasTargets |= Node.Kind == StmtKind::Label || Node.Kind == StmtKind::Case;
  if (Node.Count) {
    visit(*Node.Count);
    Allocated.insert(Node.Var);
  }
  if (Node.Init)
    visit(*Node.Init);
  const Places Value = Node.Value ? visit(*Node.Value) : Places();
  if (Node.Kind == StmtKind::Return)
    Found.Returned.insert_range(Value);
  if (Node.Kind == StmtKind::Declare) {
    Found.Rest.Declared.insert(Node.Var);
    if (Node.Value || Node.Count)
      touch(Found.Written, only({Node.Var}));
    hold(only({Node.Var}), Value);
  }
  for (const Stmt *Child : childrenOf(Node))
    if (Child != Node.Init)
      visit(*Child);
  if (Node.Step)
    visit(*Node.Step);
}

Places PointsTo::locate(const Expr &Object) {
  if (Object.Kind == ExprKind::Variable)
    return only({Object.Var});
  const Expr &Whole = Object.operand();
  Places Result = Whole.isLValue() ? locate(Whole) : visit(Whole, /*IsLent=*/true);
  if (Object.Kind == ExprKind::Index) {
    visit(Object.operand(1));
    if (looksNegative(Object.operand(1)))
      noteEnds(Result);
  }
  return Result;
}

/// Returns the places to which the pointers in Node's value may lead. IsLent says that the value is
/// used at once, in a way that the caller accounts for.
Places PointsTo::visit(const Expr &Node, bool IsLent) {
  Found.Rest.Volatile |= Node.Volatile;
  if (Node.isLValue())
    return read(Node);
  switch (Node.Kind) {
  case ExprKind::Load:
    return read(Node.operand());
  case ExprKind::AddressOf: {
    const Places Targets = takeAddress(Node.operand(), IsLent || Node.ReadOnly);
    const Variable *Viewed = Node.IsNeverWritten ? Node.operand().Var : nullptr;
    return Viewed ? only({.Root = Viewed, .IsOnlyViewed = true}) : Targets;
  }
  case ExprKind::Atomic:
    Found.Rest.Atomic = true;
    return Node.Operands.size() == 1 ? read(Node.operand()) : assign(Node);
  case ExprKind::Assign:
    return assign(Node);
  case ExprKind::Call:
    return Node.Callee->Body ? call(Node) : callUnseen(Node);
  case ExprKind::IndirectCall:
    return callUnseen(Node);
  case ExprKind::Builtin:
    return callBuiltin(Node);
  default:
    return combine(Node, IsLent);
  }
}

Places PointsTo::combine(const Expr &Node, bool IsLent) {
  const bool IsPointer = holdsPointer(*Node.Ty), IsCast = Node.Kind == ExprKind::Cast;
  Places Targets;
  for (const Expr *Operand : Node.Operands) {
    if (Node.Op == Operator::Comma)
      Targets.clear();
    Targets.insert_range(visit(*Operand, IsLent && IsPointer));
  }
  if (IsCast && Node.Ty->Kind == TypeKind::Integer)
    loseSightOf(Targets);
  if (!Targets.empty() && suggestsEnd(Node))
    noteEnds(Targets, /*StepsBack=*/IsPointer);
  if (!IsPointer)
    return {};
  if (Node.Kind == ExprKind::BuiltinValue ||
      (IsCast && Node.operand().Ty->isInteger() && constantValue(Node.operand()) != 0))
    Targets.insert(Place::anywhere());
  return Targets;
}

Places PointsTo::read(const Expr &Object) {
  const Places Where = locate(Object);
  touch(Found.Read, Where, &Object);
  loseSightOf(follow(asBytes(Object, Where)));
  if (!holdsPointer(*Object.Ty))
    return {};
  return follow(Where, Object.Ty->isPointer() ? fieldOf(Object) : nullptr);
}

Places PointsTo::takeAddress(const Expr &Object, bool IsHarmless) {
  if (const Variable *Var = containingVariable(Object)) {
    Found.Rest.AddressTaken.insert(Var);
    if (!IsHarmless)
      Exposed.insert(Var);
    if (Level == Detail::Coarse)
      touch(Found.Read, only({Var}));
  }
  return locate(Object);
}

Places PointsTo::assign(const Expr &Node) {
  const Expr &Object = Node.operand();
  Places Value = visit(Node.operand(1));
  const Places Where = locate(Object);
  touch(Found.Written, Where, &Object);
  hold(Where, Value);
  hold(asBytes(Object, Where), only(Place::anywhere()));
  if (Node.Op != Operator::None || Node.YieldsOld) {
    touch(Found.Read, Where, &Object);
    if (holdsPointer(*Node.Ty))
      Value.insert_range(follow(Where, Object.Ty->isPointer() ? fieldOf(Object) : nullptr));
    if (suggestsEnd(Node))
      noteEnds(Value, /*StepsBack=*/true);
  }
  return Value;
}

Places PointsTo::call(const Expr &Node) {
  llvm::SmallDenseMap<const Variable *, Places> Arguments;
  for (auto [Number, Argument] : llvm::enumerate(Node.Operands)) {
    Places Targets = visit(*Argument, /*IsLent=*/true);
    if (Number < Node.Callee->Parameters.size())
      Arguments[Node.Callee->Parameters[Number]] = std::move(Targets);
  }
  const auto Translate = [&](const Place &InCallee) {
    const auto Argument = Arguments.find(InCallee.Root);
    if (Argument == Arguments.end())
      return only(Level == Detail::Full ? InCallee : InCallee.coarse());
    Places Here = Argument->second;
    if (InCallee.Hops == Place::ManyHops)
      Here = reachableFrom(Here);
    for (unsigned Hop = 2; Hop <= InCallee.Hops; ++Hop)
      Here = follow(Here, Hop == InCallee.Hops ? InCallee.Via : nullptr);
    return Here;
  };
  const auto TranslateAll = [&](const Places &InCallee) {
    Places Here;
    for (const Place &Each : InCallee)
      Here.insert_range(Translate(Each));
    return Here;
  };

  const MemorySummary &Callee = Functions.of(*Node.Callee);
  for (const auto &[Holder, Targets] : Callee.Holds)
    hold(Translate(Holder), TranslateAll(Targets));
  if (Level == Detail::Full) {
    noteEnds(TranslateAll(Callee.Ends));
    noteEnds(TranslateAll(Callee.SteppedBack), /*StepsBack=*/true);
  }
  for (const Reference &Each : Callee.Read)
    touch(Found.Read, Translate(Each.Where), Each.Object);
  for (const Reference &Each : Callee.Written)
    touch(Found.Written, Translate(Each.Where), Each.Object);
  for (const Variable *Var : Callee.Rest.AddressTaken) {
    Found.Rest.AddressTaken.insert(Var);
    if (Level == Detail::Coarse)
      touch(Found.Read, only({Var}));
  }
  for (bool Uses::*Flag : UseFlags)
    Found.Rest.*Flag |= Callee.Rest.*Flag;
  return TranslateAll(Callee.Returned);
}

Places PointsTo::callUnseen(const Expr &Node) {
  Found.Rest.CallsUnseen = true;
  if (Node.Kind == ExprKind::IndirectCall)
    Found.Rest.UsesSlots |= llvm::any_of(
        Functions.M.Globals, [](const Global &Candidate) { return !Candidate.Slot.empty(); });
  Places All = only(Place::anywhere());
  for (const Expr *Argument : Node.Operands) {
    const Places Targets = visit(*Argument, /*IsLent=*/true);
    const bool IsConst = stripCasts(*Argument).ReadOnly;
    touch(Found.Read, Targets);
    loseSightOf(Targets);
    All.insert_range(reachableFrom(IsConst ? follow(Targets) : Targets));
  }
  noteEnds(All);
  touch(Found.Read, All);
  touch(Found.Written, All);
  return holdsPointer(*Node.Ty) ? All : Places();
}

Places PointsTo::callBuiltin(const Expr &Node) {
  Found.Rest.UsesHeap |= Node.Does == Effect::Heap;
  Found.Rest.Prints |= Node.Does == Effect::Prints;
  Found.Rest.Stops |= Node.Does == Effect::Stops;
  Found.Rest.Atomic |= Node.Does == Effect::Atomic;
  Found.Rest.AsksPosition |= llvm::is_contained(
      {Intrinsic::GangIndex, Intrinsic::WorkerIndex, Intrinsic::LaneIndex}, Node.Which);
  Places All, Destinations, Sources;
  for (auto [Number, Argument] : llvm::enumerate(Node.Operands)) {
    const Places Targets = visit(*Argument, /*IsLent=*/true);
    All.insert_range(Targets);
    const PointerAccess Through = pointerAccess(Node, Number);
    if (Through.Reads)
      Sources.insert_range(Targets);
    if (Through.Writes)
      Destinations.insert_range(Targets);
  }
  if (Node.Does != Effect::None)
    touch(Found.Read, All);
  touch(Found.Written, Destinations);
  // What one thread frees, another may get back.
  if (Node.Does == Effect::Heap)
    touch(Found.Written, only(Place::heap()));
  if (!Destinations.empty() && mayCopyPointers(Node.operand()))
    hold(Destinations, follow(Sources));
  if (!holdsPointer(*Node.Ty))
    return {};
  if (Node.Does == Effect::Heap)
    return only(Place::heap());
  return All.empty() ? only(Place::anywhere()) : All;
}

} // namespace gangway
