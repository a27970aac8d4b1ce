// An update is a statement that stores to the object a value through which the object's own value
// is carried by a single operator:
//
//   s = a + (float)((double)s - b)     carried by +, through conversions that lose nothing of it
//   if (x > m) m = x;                  read as m = x > m ? x : m, and so carried by max
//
// Any other mention of the object, or of something that overlaps it, rules a reduction out.
#include "Analysis/Loops/Reductions.h"
#include "Analysis/Memory/Paths.h"
#include "Analysis/Syntax.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

using Reduction = ReductionOperator;

bool isReducible(const Type &Ty) {
  if (!Ty.isRecord())
    return Ty.isScalar() && !Ty.isPointer();
  return !Ty.IsUnion && llvm::all_of(Ty.Fields, [](const Field &Part) {
    return Part.BitWidth == 0 && isReducible(*Part.Ty);
  });
}

bool holdsFloating(const Type &Ty) {
  return Ty.isFloating() ||
         llvm::any_of(Ty.Fields, [](const Field &Part) { return holdsFloating(*Part.Ty); });
}

std::optional<Reduction> reductionFor(Operator Op) {
  switch (Op) {
  case Operator::Add:
  case Operator::Subtract:
    return Reduction::Add;
  case Operator::Multiply:
    return Reduction::Multiply;
  case Operator::And:
    return Reduction::And;
  case Operator::Or:
    return Reduction::Or;
  case Operator::Xor:
    return Reduction::Xor;
  case Operator::LogicalAnd:
    return Reduction::LogicalAnd;
  case Operator::LogicalOr:
    return Reduction::LogicalOr;
  default:
    return std::nullopt;
  }
}

bool isExtremum(Reduction Op) {
  return llvm::is_contained({Reduction::Max, Reduction::Min}, statedOperator(Op));
}
bool isLogical(Reduction Op) { return Op == Reduction::LogicalAnd || Op == Reduction::LogicalOr; }

/// Whether updates of a Stored object may be regrouped when they are worked out in type Work.
bool mayComputeIn(Reduction Op, const Type &Stored, const Type &Work) {
  if (isLogical(Op))
    return Work.Kind == TypeKind::Bool || preservesValues(Stored, Work);
  if (Stored.Kind == TypeKind::Complex)
    return Work.Kind == TypeKind::Complex;
  if (Stored.isFloating())
    return Work.isFloating() &&
           (isExtremum(Op) || Work.Size >= std::min<uint64_t>(Stored.Size, sizeof(double)));
  if (isExtremum(Op))
    return preservesValues(Stored, Work);
  if (Stored.Kind == TypeKind::Bool)
    return Work.isInteger() && (Op == Reduction::And || Op == Reduction::Or);
  return Work.Kind == TypeKind::Integer && Work.Size >= Stored.Size;
}

const Expr &stripExact(const Expr &Node) {
  const Expr *Inner = &Node;
  while (Inner->Kind == ExprKind::Cast && preservesValues(*Inner->operand().Ty, *Inner->Ty))
    Inner = &Inner->operand();
  return *Inner;
}

/// Whether Chosen, which is then converted to Stored, is the value that was compared.
bool isSameValue(const Expr &Compared, const Expr &Chosen, const Type &Stored) {
  const Expr &Plain = stripExact(Chosen);
  return equal(stripExact(Compared), Plain) ||
         (Plain.Kind == ExprKind::Cast && Plain.Ty == &Stored &&
          equal(stripExact(Compared), stripExact(Plain.operand())));
}

class ReductionFinder {
public:
  ReductionFinder(UseAnalysis &Use, const Expr &Object, bool SiblingsDiffer = false)
      : Use(Use), Object(Object), SiblingsDiffer(SiblingsDiffer), Path(pathTo(Object)),
        Root(Path.front()->Var) {}

  std::optional<InferredReduction> find(const Stmt &Code) {
    if (!Root || !isReducible(*Object.Ty) || !allows(Code) || !isFixed(Code) || !Found ||
        !llvm::all_of(Unchanged,
                      [&](const Type *Work) { return mayComputeIn(*Found, *Object.Ty, *Work); }))
      return std::nullopt;
    // An inner loop's clause says how NaNs are combined, and a record may have integers too.
    Details.Op = IsStatedInside || !Object.Ty->isFloating() ? statedOperator(*Found) : *Found;
    Details.MixesNanRules |= !IsStatedInside && Details.Op != *Found && holdsFloating(*Object.Ty);
    return Details;
  }

private:
  /// What lies between an update's load of its target and its store.
  struct Chain {
    const Expr &Target;
    llvm::SmallVector<Reduction> Operators;
    llvm::SmallVector<const Type *> Types;
    InferredReduction Details;
  };

  /// Whether Object is the same object all through Code.
  bool isFixed(const Stmt &Code) const {
    if (Path.size() == 1)
      return true;
    const Uses &Inside = Use.ofFinal(Code);
    return !anyExpr(Object, [&](const Expr &Node) {
      const Variable *Var = Node.Kind == ExprKind::Variable ? Node.Var : nullptr;
      return Var && (Inside.Declared.contains(Var) || (Var != Root && Inside.Stored.contains(Var)));
    });
  }

  bool mentions(const Expr &Node) const {
    auto MentionedBy = [&](const Expr *Operand) { return mentions(*Operand); };
    if (!Node.isLValue()) {
      bool IsCall = Node.Kind == ExprKind::Call || Node.Kind == ExprKind::IndirectCall;
      if (IsCall && Use.isGlobal(*Root))
        if (Uses Callee = Use.of(Node); Callee.CallsUnseen || Callee.mentions(Root))
          return true;
      return llvm::any_of(Node.Operands, MentionedBy);
    }
    llvm::SmallVector<const Expr *> Other = pathTo(Node);
    if (pathsMayOverlap(Path, Other) && !(SiblingsDiffer && areSiblings(Object, Node)))
      return true;
    return llvm::any_of(Other.front()->Operands, MentionedBy) ||
           llvm::any_of(Other, [&](const Expr *Step) {
             return Step->Kind == ExprKind::Index && mentions(Step->operand(1));
           });
  }

  bool isPure(const Expr &Node) const {
    Uses Own = Use.of(Node);
    return Own.Stored.empty() && !Own.hasOtherEffects();
  }

  bool isObjectOrMember(const Expr &Target) const {
    return equal(Target, Object) ||
           (Target.Kind == ExprKind::Member && isObjectOrMember(Target.operand()));
  }

  bool settle(Reduction Op) {
    const Reduction Before = std::exchange(Found, Op).value_or(Op);
    Details.MixesNanRules |=
        Before != Op && Before != statedOperator(Op) && Op != statedOperator(Op);
    return statedOperator(Before) == statedOperator(Op);
  }

  bool accept(const Chain &Update) {
    // With a constant, `any = any || false` and `sum = sum + 0` have been folded to no operator.
    if (Update.Operators.empty()) {
      llvm::append_range(Unchanged, Update.Types);
      return equal(Update.Target, Object);
    }
    llvm::append_range(Details.ShortCircuited, Update.Details.ShortCircuited);
    llvm::append_range(Details.Forgetful, Update.Details.Forgetful);
    Reduction Op = Update.Operators.front();
    const Expr &Target = Update.Target;
    bool IsComplexPart = Target.Kind == ExprKind::Member && !equal(Target, Object) &&
                         Target.operand().Ty->Kind == TypeKind::Complex;
    auto Suits = [&](const Type *Work) { return mayComputeIn(Op, *Target.Ty, *Work); };
    return (!IsComplexPart || Op == Reduction::Add) && llvm::all_of(Update.Types, Suits) &&
           llvm::all_of(Update.Operators, [&](Reduction Each) { return settle(Each); });
  }

  /// The only operand of Node that mentions Object.
  std::optional<unsigned> carrier(const Expr &Node) const {
    std::optional<unsigned> Only;
    for (auto [Number, Operand] : llvm::enumerate(Node.Operands)) {
      if (!mentions(*Operand))
        continue;
      if (Only)
        return std::nullopt;
      Only = Number;
    }
    return Only;
  }

  /// Whether Value is made from the target's value once, adding the steps to Update.
  bool carries(const Expr &Value, Chain &Update) const {
    if (Value.Kind == ExprKind::Load)
      return !Value.Volatile && equal(Value.operand(), Update.Target);
    Update.Types.push_back(Value.Ty);
    if (Value.Kind == ExprKind::Conditional)
      return carriesThroughChoice(Value, Update);
    std::optional<unsigned> Side = carrier(Value);
    if (!Side)
      return false;
    bool IsTruthTest = Value.Op == Operator::NotEqual && constantValue(Value.operand(1)) == 0;
    if (Value.Kind != ExprKind::Cast && !IsTruthTest) {
      std::optional<Reduction> Op = operatorOf(Value, *Side, *Update.Target.Ty);
      if (!Op)
        return false;
      Update.Operators.push_back(*Op);
      if (isLogical(*Op) && *Side == 0)
        Update.Details.ShortCircuited.push_back(&Value.operand(1));
    }
    return carries(Value.operand(*Side), Update);
  }

  /// The reduction that Node applies to its operand number Side.
  std::optional<Reduction> operatorOf(const Expr &Node, unsigned Side, const Type &Stored) const {
    if (Node.Kind == ExprKind::Binary) {
      std::optional<Reduction> Op = reductionFor(Node.Op);
      if (!Op || (Node.Op == Operator::Subtract && Side == 1))
        return std::nullopt;
      // Whether the right side of `all && f(i)` runs would depend on the order of iterations.
      return isLogical(*Op) && Side == 0 && !isPure(Node.operand(1)) ? std::nullopt : Op;
    }
    if (Node.Kind != ExprKind::Builtin)
      return std::nullopt;
    if (Node.Which == Intrinsic::Fma && Side == 2)
      return Reduction::Add;
    if (Node.Operands.size() != 2 || !keepsOrder(Node.operand(1 - Side), Stored))
      return std::nullopt;
    if (Node.Which == Intrinsic::Fmax)
      return Reduction::MaxNumber;
    if (Node.Which == Intrinsic::Fmin)
      return Reduction::MinNumber;
    return std::nullopt;
  }

  /// Whether converting Candidate to Stored never turns a greater value into a lesser one.
  static bool keepsOrder(const Expr &Candidate, const Type &Stored) {
    const Type &Ty = *stripExact(Candidate).Ty;
    return Stored.isFloating() || preservesValues(Ty, Stored) ||
           (Ty.isFloating() && Stored.Kind == TypeKind::Integer);
  }

  bool carriesThroughChoice(const Expr &Choice, Chain &Update) const {
    if (!mentions(Choice.operand()))
      return carries(Choice.operand(1), Update) && carries(Choice.operand(2), Update);
    return selects(Choice.operand(), Choice.operand(1), &Choice, Update);
  }

  /// Whether Choice, which is `Test ? Then : Else`, is a max or a min. If it is null, Else is the
  /// target's value.
  bool selects(const Expr &Test, const Expr &Then, const Expr *Choice, Chain &Update) const {
    const Expr *Else = Choice ? &Choice->operand(2) : nullptr;
    const Expr &Comparison = stripCasts(Test);
    std::optional<unsigned> Side = carrier(Comparison);
    if (Comparison.Kind != ExprKind::Binary || !Side || !isPure(Comparison))
      return false;
    if (Comparison.Op == Operator::LogicalAnd && !Else) {
      if (*Side == 0)
        Update.Details.ShortCircuited.push_back(&Comparison.operand(1));
      return selects(Comparison.operand(*Side), Then, nullptr, Update);
    }
    const Expr &Running = Comparison.operand(*Side), &Candidate = Comparison.operand(1 - *Side);
    const Type &Stored = *Update.Target.Ty;
    if (!isOrdering(Comparison.Op) || !keepsOrder(Candidate, Stored))
      return false;
    auto IsRunning = [&](const Expr *Arm) {
      return Arm ? isSameValue(Running, *Arm, Stored) : stripCasts(Running).Kind == ExprKind::Load;
    };
    bool TakesCandidate = isSameValue(Candidate, Then, Stored) && IsRunning(Else);
    if (!TakesCandidate && !(Else && IsRunning(&Then) && isSameValue(Candidate, *Else, Stored)))
      return false;
    Operator Op = *Side == 0 ? Comparison.Op : mirrored(Comparison.Op);
    bool CandidateIsGreater = Op == Operator::Less || Op == Operator::LessEqual;
    const bool IsMax = CandidateIsGreater == TakesCandidate;
    // A comparison with a NaN is false, so it is Else that is chosen then.
    Update.Operators.push_back(TakesCandidate
                                   ? (IsMax ? Reduction::MaxOrNan : Reduction::MinOrNan)
                                   : (IsMax ? Reduction::MaxNumber : Reduction::MinNumber));
    if (!TakesCandidate && Stored.isFloating() && stripExact(Candidate).Ty->isFloating())
      Update.Details.Forgetful.push_back({Choice, &Running, &Candidate});
    return carries(Running, Update);
  }

  bool isUpdateOfObject(const Expr &Node) const {
    return Node.Kind == ExprKind::Assign && !Node.Volatile && isObjectOrMember(Node.operand());
  }

  bool acceptAssignment(const Expr &Node) {
    const Expr &Value = Node.operand(1);
    Chain Update{Node.operand()};
    if (Node.Op == Operator::None)
      return carries(Value, Update) && accept(Update);
    std::optional<Reduction> Op = reductionFor(Node.Op);
    const Type &Stored = *Update.Target.Ty;
    if (!Op || mentions(Value) || (Stored.isInteger() && !Value.Ty->isInteger()) ||
        (Stored.Kind != TypeKind::Complex && Value.Ty->Kind == TypeKind::Complex))
      return false;
    Update.Operators.push_back(*Op);
    Update.Types.push_back(&Stored);
    return accept(Update);
  }

  /// Accepts `if (x > m) m = x;`.
  bool acceptGuardedAssignment(const Stmt &If) {
    if ((If.Else && !If.Else->Children.empty()) || If.Body->Children.size() != 1)
      return false;
    const Stmt &Only = *If.Body->Children.front();
    if (Only.Kind != StmtKind::Evaluate || !isUpdateOfObject(*Only.Value) ||
        Only.Value->Op != Operator::None)
      return false;
    Chain Update{Only.Value->operand()};
    return selects(*If.Value, Only.Value->operand(1), nullptr, Update) && accept(Update);
  }

  /// Whether an expression whose value is thrown away does nothing to Object but update it.
  bool allowsDiscarded(const Expr &Code) {
    const Expr &Node = stripCasts(Code);
    if (isUpdateOfObject(Node))
      return acceptAssignment(Node);
    if (Node.Kind == ExprKind::Binary && Node.Op == Operator::Comma)
      return allowsDiscarded(Node.operand()) && allowsDiscarded(Node.operand(1));
    if (Node.Kind == ExprKind::Conditional)
      return !mentions(Node.operand()) && allowsDiscarded(Node.operand(1)) &&
             allowsDiscarded(Node.operand(2));
    return !mentions(Node);
  }

  /// Accepts an update that passes through a variable of its own, as inlined operators leave it:
  /// `t = s; t += x; s = t;`. Code starts with the declaration; those statements go into Accepted.
  bool acceptDetour(llvm::ArrayRef<Stmt *> Code, llvm::SmallPtrSetImpl<const Stmt *> &Accepted) {
    const Stmt &Start = *Code.front();
    auto NamesCopy = [&](const Stmt *Part) {
      return anyExpr(*Part, [&](const Expr &Node) { return isVariable(Node, *Start.Var); });
    };
    while (Code.size() > 1 && !NamesCopy(Code.back()))
      Code = Code.drop_back();
    const Stmt &End = *Code.back();
    if (End.Kind != StmtKind::Evaluate || !isUpdateOfObject(*End.Value) ||
        End.Value->Op != Operator::None || loadedVariable(End.Value->operand(1)) != Start.Var)
      return false;

    Chain Update{End.Value->operand()};
    ReductionFinder OfTarget(Use, Update.Target), OfCopy(Use, End.Value->operand(1).operand());
    for (const Stmt *Part : Code.drop_front().drop_back()) {
      bool IsSimple = Part->Kind == StmtKind::Evaluate || Part->Kind == StmtKind::Declare;
      if (!IsSimple || (Part->Value && OfTarget.mentions(*Part->Value)) || !OfCopy.allows(*Part))
        return false;
    }
    if (OfCopy.Found)
      Update.Operators.push_back(*OfCopy.Found);
    Update.Details = OfCopy.Details;
    Details.MixesNanRules |= OfCopy.Details.MixesNanRules;
    Accepted.insert(&End);
    return carries(*Start.Value, Update) && accept(Update);
  }

  bool allowsSequence(const Stmt &Block) {
    const llvm::ArrayRef<Stmt *> Code = Block.Children;
    llvm::SmallPtrSet<const Stmt *, 4> Accepted;
    for (const unsigned Position : Use.Blocks.positionsFor(Block, *Root)) {
      const Stmt *Part = Code[Position];
      bool StartsDetour = Part->Kind == StmtKind::Declare && Part->Value &&
                          Part->Var->Ty->isScalar() && mentions(*Part->Value);
      if (StartsDetour ? !acceptDetour(Code.drop_front(Position), Accepted)
                       : !Accepted.contains(Part) && !allows(*Part))
        return false;
    }
    return true;
  }

  bool allows(const Stmt &Node) {
    if (Node.Kind == StmtKind::Block)
      return allowsSequence(Node);
    if (hasPrivateClause(Node, *Root))
      return true;
    if (Node.Acc)
      for (const PrivateItem &Item : Node.Acc->Reductions)
        if (equal(*Item.Object, Object)) {
          IsStatedInside = true;
          return settle(Item.Op) && (!Node.Init || allows(*Node.Init));
        }
    if (Node.Kind == StmtKind::If && mentions(*Node.Value))
      return acceptGuardedAssignment(Node);
    if (Node.Kind == StmtKind::Declare && Node.Var == Root)
      return false;
    for (const Expr *Part : expressionsOf(Node)) {
      bool IsDiscarded = Node.Kind == StmtKind::Evaluate || Part == Node.Step;
      if (IsDiscarded ? !allowsDiscarded(*Part) : mentions(*Part))
        return false;
    }
    return llvm::all_of(childrenOf(Node), [&](const Stmt *Child) { return allows(*Child); });
  }

  UseAnalysis &Use;
  const Expr &Object;
  const bool SiblingsDiffer;
  const llvm::SmallVector<const Expr *> Path;
  const Variable *Root;
  std::optional<Reduction> Found;
  llvm::SmallVector<const Type *> Unchanged; ///< Those through which updates with no operator pass.
  InferredReduction Details;
  bool IsStatedInside = false;
};

} // namespace

std::optional<InferredReduction> inferReduction(UseAnalysis &Use, const Expr &Object,
                                                const Stmt &Code, bool SiblingsDiffer) {
  return ReductionFinder(Use, Object, SiblingsDiffer).find(Code);
}

} // namespace gangway
