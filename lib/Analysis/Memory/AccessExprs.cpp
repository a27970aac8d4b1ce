// The interpreter's expressions. Scalar variables keep their symbolic values; what is stored
// anywhere else is forgotten.
#include "Analysis/Memory/AccessTypes.h"
#include "Analysis/Memory/EntryValues.h"
#include "Analysis/Memory/Interpreter.h"
#include "Analysis/Symbolic/Extremes.h"
#include "Analysis/Syntax.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gangway {
using namespace ir;

namespace {

/// Calls beyond these limits are only summarised.
constexpr unsigned MostCallsFollowed = 400;
constexpr unsigned DeepestCall = 12;

/// Whether Object is a variable, or a member of one.
bool isNamed(const Expr &Object) {
  return Object.Kind == ExprKind::Variable ||
         (Object.Kind == ExprKind::Member && isNamed(Object.operand()));
}

/// Whether subscripts of the array stay inside it. Programs do walk all of a matrix as `a[0][k]`,
/// and past the end of an array of one element that closes a record.
bool keepsInBounds(const Expr &Array) {
  if (!Array.Ty->isArray() || Array.Ty->Count <= 1)
    return false;
  return Array.Kind == ExprKind::Member ||
         (Array.Kind == ExprKind::Index && !constantValue(Array.operand(1)));
}

} // namespace

Polynomial Interpreter::evaluateNumber(const Expr &Node) {
  llvm::SaveAndRestore OuterSite(Math.Site, &Node);
  return Math.relyOn(*Node.Ty, evaluate(Node));
}

Value Interpreter::evaluate(const Expr &Node) {
  llvm::SaveAndRestore OuterSite(Math.Site, &Node);
  switch (Node.Kind) {
  case ExprKind::Integer:
  case ExprKind::Zero:
    return Node.Value == INT64_MIN ? Math.opaque(*Node.Ty, {}) : Math.constant(Node);
  case ExprKind::String:
    return {};
  case ExprKind::Variable:
  case ExprKind::Index:
  case ExprKind::Dereference:
  case ExprKind::Member:
    return load(Node, locate(Node));
  case ExprKind::Load:
    return load(Node.operand(), locate(Node.operand()));
  case ExprKind::AddressOf:
    return locate(Node.operand()).Address;
  case ExprKind::Unary:
    return Math.unary(Node.Op, *Node.Ty, evaluate(Node.operand()));
  case ExprKind::Binary:
    return evaluateBinary(Node);
  case ExprKind::Conditional:
    return evaluateConditional(Node);
  case ExprKind::Cast: {
    Value Operand = evaluate(Node.operand());
    if (Node.Ty->Kind == TypeKind::Integer)
      escape(Operand);
    if (Node.Fits) {
      Operand.AtEntry = nullptr;
      return Operand;
    }
    return Math.convert(*Node.operand().Ty, *Node.Ty, Operand);
  }
  case ExprKind::Assign:
  case ExprKind::Atomic:
    return evaluateAssign(Node);
  case ExprKind::Call:
  case ExprKind::IndirectCall:
    return evaluateCall(Node);
  case ExprKind::Builtin:
    return evaluateBuiltin(Node);
  case ExprKind::BuiltinValue:
    return unknown(*Node.Ty);
  default:
    return Math.opaque(*Node.Ty, llvm::map_to_vector<2>(Node.Operands, [&](const Expr *Operand) {
      return evaluate(*Operand);
    }));
  }
}

Value Interpreter::combine(Operator Op, const Type &LeftTy, const Type &RightTy, const Value &Left,
                           const Value &Right) {
  if (LeftTy.isPointer() && !RightTy.isPointer())
    return Math.advance(Left, Math.relyOn(RightTy, Right) * (Op == Operator::Add ? 1 : -1),
                        std::max<uint64_t>(LeftTy.Element->Size, 1));
  if (LeftTy.isPointer())
    noteComparison(Op, Left, Right);
  // The size of a vector is the difference of two pointers that the host can load too.
  if (Query.FollowsData && LeftTy.isPointer() && Op == Operator::Subtract &&
      Left.Target != Right.Target && isSupplied(Left.Target.Root) &&
      isSupplied(Right.Target.Root)) {
    const Expr *End = pointerOnEntry(B.M, Result.Symbols, Left, LeftTy);
    const Expr *Begin = pointerOnEntry(B.M, Result.Symbols, Right, LeftTy);
    if (End && Begin)
      return Math.fixed(*B.int64(), B.binary(Operator::Subtract, End, Begin));
  }
  return Math.binary(Op, LeftTy, Left, Right);
}

Value Interpreter::evaluateBinary(const Expr &Node) {
  Value Left = evaluate(Node.operand()), Right;
  auto EvaluateRight = [&] {
    Right = evaluate(Node.operand(1));
    return true;
  };
  auto Skip = [] { return true; };
  if (Node.Op == Operator::LogicalAnd)
    branch(Left, EvaluateRight, Skip);
  else if (Node.Op == Operator::LogicalOr)
    branch(Left, Skip, EvaluateRight);
  else
    EvaluateRight();
  if (Node.Op == Operator::Comma)
    return Right;
  return combine(Node.Op, *Node.operand().Ty, *Node.operand(1).Ty, Left, Right);
}

Value Interpreter::evaluateConditional(const Expr &Node) {
  Value Condition = evaluate(Node.operand());
  std::array<Value, 2> Arms;
  auto Arm = [&](unsigned Number) {
    Arms[Number] = evaluate(Node.operand(1 + Number));
    return true;
  };
  branch(Condition, [&] { return Arm(0); }, [&] { return Arm(1); });
  noteCopies(Arms);
  return choose(*Node.Ty, Condition, Arms[0], Arms[1]);
}

Value Interpreter::evaluateAssign(const Expr &Node) {
  const Expr &Object = Node.operand();
  if (Node.Operands.size() == 1) {
    load(Object, locate(Object));
    return unknown(*Node.Ty);
  }
  Value New = evaluate(Node.operand(1)), Old;
  Lvalue Where = locate(Object);
  if (Node.Op != Operator::None || Node.YieldsOld)
    Old = load(Object, Where);
  if (Node.Op != Operator::None) {
    const Type &Ty = *Object.Ty, &Given = *Node.operand(1).Ty;
    if (Ty.isPointer()) {
      New = combine(Node.Op, Ty, Given, Old, New);
    } else if (Ty.isInteger() && Given.isInteger()) {
      const Type &Work = *B.binary(Node.Op, B.load(&Object), &Node.operand(1))->Ty;
      New = Math.convert(
          Work, Ty,
          Math.binary(Node.Op, Work, Math.convert(Ty, Work, Old), Math.convert(Given, Work, New)));
    } else {
      New = Math.opaque(Ty, {Old, New});
    }
  }
  if (Node.Kind == ExprKind::Atomic) {
    escape(New);
    Old = New = unknown(*Node.Ty);
  }
  store(Object, Where, New);
  return Node.YieldsOld ? Old : New;
}

Value Interpreter::evaluateCall(const Expr &Node) {
  auto Arguments = llvm::map_to_vector<4>(Node.Operands,
                                          [&](const Expr *Operand) { return evaluate(*Operand); });
  const Function *Callee = Node.Callee;
  auto IsRunning = [&](const Frame &Open) { return Open.Body == Callee->Body; };
  if (Callee && Callee->Body && Callee->Parameters.size() == Arguments.size() &&
      Frames.size() < DeepestCall && llvm::none_of(Frames, IsRunning) &&
      ++CallsFollowed <= MostCallsFollowed) {
    llvm::SaveAndRestore Outer(OutermostCall, OutermostCall ? OutermostCall : &Node);
    return follow(*Callee, Arguments);
  }
  summarize(Node, Arguments);
  return unknown(*Node.Ty);
}

Value Interpreter::follow(const Function &Callee, llvm::ArrayRef<Value> Arguments) {
  llvm::SaveAndRestore OuterCondition(IsConditional);
  llvm::SaveAndRestore OuterGuard(Guard);
  enter(*Callee.Body);
  for (auto [Parameter, Argument] : llvm::zip(Callee.Parameters, Arguments)) {
    declare(*Parameter);
    initialize(*Parameter, Argument);
  }
  run(*Callee.Body);
  // An early return leaves globals as they were then.
  VariableSet Globals = Use.ofFinal(*Callee.Body).Stored;
  Globals.remove_if([&](const Variable *Var) { return !Use.isGlobal(*Var); });
  forget(Globals, *Callee.Body);
  std::optional<Value> Returned = std::move(Frames.back().Returned);
  Frames.pop_back();
  return Returned ? *Returned : unknown(*Callee.Result);
}

void Interpreter::summarize(const Expr &Call, llvm::ArrayRef<Value> Arguments) {
  for (const Value &Argument : Arguments)
    escape(Argument);
  Uses Callee{.ReadsUnknown = true, .WritesUnknown = true};
  if (Call.Callee && Call.Callee->Body)
    Callee = Use.ofFinal(*Call.Callee->Body);
  Value Anywhere = unknown(*B.M.pointerType(B.M.voidType()));
  for (const bool IsWrite : {false, true})
    if (IsWrite ? Callee.writesMemory() : Callee.readsMemory())
      recordRange(Call, Anywhere, std::nullopt, IsWrite);
  for (const Variable *Var : llvm::concat<const Variable *const>(Callee.Read, Callee.Stored)) {
    if (!Use.isGlobal(*Var))
      continue;
    escape({.Target{Var}});
    recordRange(Call, {.Target{Var}}, std::nullopt, Callee.Stored.contains(Var));
    if (Callee.Stored.contains(Var) && Var->Ty->isScalar())
      bind(*Var, unknown(*Var->Ty));
  }
}

Value Interpreter::evaluateBuiltin(const Expr &Node) {
  auto Arguments = llvm::map_to_vector<4>(Node.Operands,
                                          [&](const Expr *Operand) { return evaluate(*Operand); });
  if (Node.Does == Effect::None) {
    noteCopies(Arguments);
    return Math.opaque(*Node.Ty, Arguments);
  }
  for (auto [Number, Operand, Argument] : llvm::enumerate(Node.Operands, Arguments)) {
    if (!Operand->Ty->isPointer())
      continue;
    PointerAccess Through = pointerAccess(Node, Number);
    std::optional<Polynomial> Bytes;
    if (Through.IsExact)
      Bytes = Through.Bytes ? Polynomial(static_cast<int64_t>(*Through.Bytes))
                            : Math.relyOn(*Node.operand(*Through.BytesArgument).Ty,
                                          Arguments[*Through.BytesArgument]);
    recordRange(Node, Argument, Bytes, Through.Writes);
    noteCopies(Argument);
  }
  return unknown(*Node.Ty);
}

/// Size is that of an element.
Polynomial Interpreter::evaluatePosition(const Expr &Position, int64_t Size, ElementPlace &Found) {
  if (!Position.MarksSubscript || Position.Op != Operator::Add ||
      !Position.operand(1).MarksSubscript) {
    Polynomial First = evaluateNumber(Position);
    Found.Start = Found.Start + First * Size;
    return First;
  }
  const Polynomial Earlier = evaluatePosition(Position.operand(), Size, Found);
  const Polynomial Subscript = evaluateNumber(Position.operand(1).operand()),
                   Stride = evaluateNumber(Position.operand(1).operand(1));
  Found.Subscripts.push_back(Subscript);
  Found.Strides.push_back(Stride * Size);
  return Earlier + Subscript * Stride;
}

Interpreter::Lvalue Interpreter::locate(const Expr &Object) {
  if (Object.Kind == ExprKind::Variable)
    return {{.Target{.Root = Object.Var, .IsPrivateCopy = Hidden.contains(Object.Var)}}};
  const Expr &Outer = Object.operand();
  Lvalue Where = Outer.isLValue() ? locate(Outer) : Lvalue{evaluate(Outer)};
  if (Object.Kind == ExprKind::Member) {
    Where.Address = Math.advance(Where.Address, 1, fieldOf(Object)->BitOffset / 8);
  } else if (Object.Kind == ExprKind::Index) {
    const bool HasSubscripts = Object.operand(1).MarksSubscript && Where.Element.Subscripts.empty();
    if (HasSubscripts)
      Where.Element.Start = Where.Address.Number;
    Polynomial Position =
        HasSubscripts ? evaluatePosition(Object.operand(1), static_cast<int64_t>(Object.Ty->Size),
                                         Where.Element)
                      : evaluateNumber(Object.operand(1));
    Where.Address = Math.advance(Where.Address, Position, Object.Ty->Size);
    if (Outer.Ty->isArray() && Outer.Ty->Count > 1 && Outer.Kind != ExprKind::Variable) {
      Formula &Known = keepsInBounds(Outer) ? Where.InBounds : Where.UsuallyInBounds;
      Known = Known & Formula::atMost(0, Position) &
              Formula::less(Position, static_cast<int64_t>(Outer.Ty->Count));
    }
  }
  return Where;
}

const Variable *Interpreter::scalarAt(const Value &Address, const Type &Ty) const {
  const Variable *Var = Address.Target.Root;
  bool IsWhole = Address.Target.isVariable() && Address.Number == 0 && Var->Ty == &Ty;
  return IsWhole && Ty.isScalar() ? Var : nullptr;
}

Value Interpreter::boundValue(const Variable &Var) {
  if (!Scalars.contains(&Var)) {
    bool IsSupplied = Query.IsSupplied && Query.IsSupplied(Var, Result.OfScope) &&
                      !Result.OfScope.Declared.contains(&Var);
    Scalars[&Var] = Var.Ty->isPointer() ? Value{.Target{&Var, {0}}}
                                        : Math.fixed(*Var.Ty, IsSupplied ? B.load(&Var) : nullptr,
                                                     Query.Extents.contains(&Var));
  }
  return Scalars[&Var];
}

bool Interpreter::mayChangeUnseen(const Variable &Var) {
  const auto [Known, IsNew] = ChangesUnseen.try_emplace(&Var);
  if (IsNew)
    Known->second = Query.Aliases && Query.Aliases->mayChangeUnseen(Var);
  return Known->second;
}

Value Interpreter::valueOf(const Variable &Var) {
  if ((Exposed.contains(&Var) || mayChangeUnseen(Var)) && !Counters.contains(&Var)) {
    // The dependence test finds the stores of the focus that might change it.
    if (IsInFocus && !IsFinished && !Exposed.contains(&Var) &&
        !Result.OfScope.Stored.contains(&Var))
      return FixedInFocus.try_emplace(&Var, Math.unknown(*Var.Ty, /*Varies=*/false)).first->second;
    noteCopies(Value{.Target{&Var}});
    return unknown(*Var.Ty);
  }
  return boundValue(Var);
}

Value Interpreter::load(const Expr &Object, const Lvalue &Where) {
  record(Object, Where, Object.Ty->Size, /*IsWrite=*/false);
  const Variable *Var = scalarAt(Where.Address, *Object.Ty);
  if (!Var)
    return loadFromMemory(Object, Where);
  Value Loaded = valueOf(*Var);
  // A restrict pointer that is declared in one iteration promises nothing about the others.
  if (Var->Restrict && IsInFocus && Frames.size() == 1 && Result.OfScope.Declared.contains(Var) &&
      !Own.contains(Var))
    Loaded.Target.Restrict = Var;
  Loaded.Target.IsPrivateCopy |= HiddenTargets.contains(Var);
  return Loaded;
}

Value Interpreter::loadFromMemory(const Expr &Object, const Lvalue &Where) {
  const Value &Address = Where.Address;
  const Variable *Root = Address.Target.Root;
  const Type &Ty = *Object.Ty;
  const Field *Member = fieldOf(Object);
  bool IsBitField = Member && Member->BitWidth;
  bool IsConstant = Address.Target.isVariable() && !Result.OfScope.Stored.contains(Root) &&
                    !Result.OfScope.Declared.contains(Root) && !mayChangeUnseen(*Root);
  const bool IsFollowed = Query.FollowsData && isSupplied(Root);
  if (IsFollowed && holdsPointer(Ty) && (!Ty.isPointer() || Unstable.contains(&Object)))
    Result.UnfollowedHolders.push_back(Address.Target);
  if (!IsConstant) {
    if (!(IsFollowed || (IsInFocus && !IsFinished && Root && !Own.contains(Root))) ||
        Unstable.contains(&Object) || IsBitField || !(Ty.isInteger() || Ty.isPointer()))
      return unknown(Ty);
    Assumed.push_back(Result.Accesses.size() - 1);
  }
  if (Ty.isPointer()) {
    const auto Next = Place{.Root = Root, .SoleHops = Address.Target.SoleHops}.followed(Member);
    Value Pointer{.Target{Root, Address.Target.Hops, Next.SoleHops, Next.Via}};
    Pointer.Target.Hops.push_back(Address.Number);
    return Pointer;
  }
  if (!Ty.isInteger() || IsBitField)
    return Math.opaque(Ty, Address);
  for (const KnownLoad &Known : KnownLoads)
    if (Known.Ty == &Ty && Known.Address.Target == Address.Target &&
        Known.Address.Number == Address.Number)
      return Known.Loaded;
  bool IsSupplied =
      IsConstant && isNamed(Object) && Query.IsSupplied && Query.IsSupplied(*Root, Result.OfScope);
  const Expr *OnHost = IsSupplied ? &Object : nullptr;
  if (!OnHost && IsFollowed && isWord(Ty))
    OnHost = objectOnEntry(B.M, Result.Symbols, Address.Target, Address.Number, Ty);
  const SymbolId Next = Result.Symbols.next();
  Value Loaded = OnHost ? Math.fixed(Ty, B.load(OnHost)) : Math.opaque(Ty, Address);
  if (!OnHost && IsFollowed && isWord(Ty))
    Result.Loads.push_back({Next, Address, &Ty});
  KnownLoads.push_back({Address, &Ty, Loaded});
  return Loaded;
}

void Interpreter::store(const Expr &Object, const Lvalue &Where, const Value &New) {
  record(Object, Where, Object.Ty->Size, /*IsWrite=*/true);
  const Base &Target = Where.Address.Target;
  if (const Variable *Var = scalarAt(Where.Address, *Object.Ty)) {
    noteCopies(New);
    bind(*Var, New);
    return;
  }
  escape(New);
  if (Target.isVariable() && Target.Root->Ty->isScalar())
    bind(*Target.Root, unknown(*Target.Root->Ty));
}

void Interpreter::initialize(const Variable &Var, const Value &New) {
  const Expr &Object = *B.variable(&Var);
  store(Object, locate(Object), New);
}

void Interpreter::record(const Expr &Object, const Lvalue &Where, uint64_t Size, bool IsWrite) {
  if (Query.Focus && (!IsInFocus || IsFinished))
    return;
  const Value &Address = Where.Address;
  Math.relyOn(*B.int64(), Address);
  if (const auto Choices = choicesOf(Address); !Choices.empty()) {
    for (const auto &[Pointer, When] : Choices) {
      llvm::SaveAndRestore Outer(Guard, Guard & When);
      record(Object, {Pointer, Where.InBounds, Where.UsuallyInBounds}, Size, IsWrite);
    }
    // The pointers in what a choice leads to are not followed.
    if (Object.isLValue() && holdsPointer(*Object.Ty))
      escape(Address);
    return;
  }
  Access New{.Object = &Object,
             .Target = Address.Target,
             .Offset = Address.Number,
             .Size = Size,
             .IsWrite = IsWrite,
             .IsInHeader = IsInHeader,
             .Call = OutermostCall,
             .IsConditional = IsConditional,
             .IsOwn = Address.Target.isVariable() && Own.contains(Address.Target.Root),
             .IsHidden = Address.Target.IsPrivateCopy,
             .Depth = Depth,
             .Guard = Guard,
             .InBounds = Where.InBounds,
             .UsuallyInBounds = Where.UsuallyInBounds,
             .LaterTrips = LaterTrips,
             .Loops = Query.ListsLoops ? Loops : std::vector<EnclosingLoop>(),
             .Element = Where.Element};
  if (const Variable *Captured = Query.SharedGlobals.lookup(New.Target.Root);
      Captured && !Captured->Ty->isScalar())
    New.Target.Root = Captured;
  // Storing to a bit-field rewrites its neighbours.
  if (const Field *Member = fieldOf(Object); Member && Member->BitWidth) {
    New.Object = &Object.operand();
    New.Offset = New.Offset - static_cast<int64_t>(Member->BitOffset / 8);
    New.Size = New.Object->Ty->Size;
  }
  Result.Accesses.push_back(std::move(New));
}

void Interpreter::recordRange(const Expr &Cause, const Value &Start,
                              std::optional<Polynomial> Bytes, bool IsWrite) {
  Polynomial Position = unknown(*B.int64()).Number;
  llvm::SaveAndRestore Outer(Guard);
  if (Bytes)
    Guard = Guard & Formula::atMost(0, Position) & Formula::less(Position, *Bytes);
  record(Cause, {Math.advance(Start, Position, 1)}, 1, IsWrite);
}

void Interpreter::noteCopies(llvm::ArrayRef<Value> Pointers) {
  for (const Value &Pointer : Pointers) {
    if (!Pointer.Target.Root)
      continue;
    Result.Copied.insert(Pointer.Target.Root);
    if (Query.FollowsData)
      Result.CopiedBlocks.push_back(Pointer.Target);
  }
}

void Interpreter::noteComparison(Operator Op, const Value &Left, const Value &Right) {
  auto IsNull = [](const Value &Pointer) { return Pointer.Target == Base{}; };
  if (Left.Target != Right.Target && !IsNull(Left) && !IsNull(Right))
    for (const Value *Side : {&Left, &Right})
      for (const Choice &Each : choicesOf(*Side))
        escape(Each.Pointer);
  if (Left.Target != Right.Target && !IsNull(Left) && !IsNull(Right))
    Result.Comparisons.push_back(
        {Left.Target, Right.Target, Op != Operator::Equal && Op != Operator::NotEqual,
         Op == Operator::Subtract && reachesExtremes(Result.Symbols, 0, Guard)});
}

void Interpreter::escape(const Value &Pointer) {
  for (const Choice &Each : choicesOf(Pointer))
    escape(Each.Pointer);
  if (Pointer.Target.Root)
    Result.Escaped.insert(Pointer.Target.Root);
  if (Query.FollowsData && Pointer.Target != Base{})
    Result.EscapedBlocks.push_back(Pointer.Target);
}

bool Interpreter::isSupplied(const Variable *Var) const {
  return Var && !Result.OfScope.Declared.contains(Var) && Query.IsSupplied(*Var, Result.OfScope);
}

} // namespace gangway
