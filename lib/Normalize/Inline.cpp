// A call that is sure to run becomes statements ahead of the one that holds it:
//
//   y = twice(x) + 1;     double v = x; double result; result = 2 * v; y = result + 1;
//
// An expression that runs only sometimes or many times, such as a loop's test or the right side of
// `&&`, is expanded in a block of its own, simplified there, and made an expression again.

#include "Normalize/Inline.h"
#include "IR/Syntax.h"
#include "Normalize/Census.h"
#include "Normalize/Restructure.h"
#include "Normalize/Simplify.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

using Statements = std::vector<Stmt *>;

/// Copies a body for one call, with variables of its own.
class Instance {
public:
  Instance(Module &M, const Expr &Call, const InlineBody &Body) : M(M), Call(Call), Body(Body) {}

  /// Returns the call's value; null for void.
  const Expr *expand(llvm::ArrayRef<const Expr *> Arguments, Statements &Out) {
    Builder B(M, Call.Loc);
    for (auto [Parameter, Argument] : llvm::zip(Call.Callee->Parameters, Arguments))
      Out.push_back(B.declare(rename(*Parameter, /*Temporary=*/true), Argument));
    if (Body.Result)
      Out.push_back(B.declare(rename(*Body.Result, /*Temporary=*/true)));
    Stmt *Code = clone(M, *Body.Code);
    adopt(*Code);
    rewrite(M, *Code, [&](const Expr &Node) { return copy(Node); });
    llvm::append_range(Out, Code->Children);
    return Body.Result ? B.load(Renamed[Body.Result]) : nullptr;
  }

private:
  const Variable *rename(const Variable &Var, bool Temporary) {
    Variable Copy = Var;
    Copy.Temporary = Temporary;
    Copy.Restrict = false; // The promise holds only during the call.
    return Renamed[&Var] = M.create(std::move(Copy));
  }

  /// Code from a library's header is reported at the line that calls it, and its variables are
  /// not the user's.
  bool isForeign(const Location &Where) const {
    llvm::StringRef Home = Call.Callee->Loc.File;
    return Where.File == Home && Home != Call.Loc.File && Home != M.File &&
           !isCallOperator(*Call.Callee);
  }

  /// What an accessor such as `a(i, j)` touches is the caller's doing, too.
  Location place(const Location &Where) const {
    return (Body.IsAccessor && Body.Result) || isForeign(Where) ? Call.Loc : Where;
  }

  void adopt(Stmt &Node) {
    if (const Variable *Var = Node.Var)
      Node.Var = rename(*Var, Var->Temporary || Body.IsAccessor || isForeign(Var->Loc));
    Node.Loc = place(Node.Loc);
    for (Stmt *Child : childrenOf(Node))
      adopt(*Child);
  }

  const Expr *copy(const Expr &Node) {
    Expr Copy = Node;
    Copy.Loc = place(Node.Loc);
    if (const Variable *Var = Renamed.lookup(Node.Var))
      Copy.Var = Var;
    for (const Expr *&Part : Copy.Operands)
      Part = copy(*Part);
    return M.create(std::move(Copy));
  }

  Module &M;
  const Expr &Call;
  const InlineBody &Body;
  llvm::DenseMap<const Variable *, const Variable *> Renamed;
};

class Inliner {
public:
  enum class Form { AnyStatements, Expressible };

  Inliner(Module &M, UseAnalysis &Use, const InlineBodies &Bodies, const Stmt &Root, Form Allowed)
      : M(M), Use(Use), Bodies(Bodies), Uses(Root), Allowed(Allowed) {}

  void expandBlock(Stmt &Block) {
    Statements Result;
    for (Stmt *Child : Block.Children)
      expandStatement(Child, Result);
    Block.Children = std::move(Result);
  }

private:
  const InlineBody *bodyFor(const Expr &Node) const {
    auto Found = Node.Kind == ExprKind::Call ? Bodies.find(Node.Callee) : Bodies.end();
    bool Fits =
        Found != Bodies.end() && (Allowed == Form::AnyStatements || Found->second.IsExpressible);
    return Fits ? &Found->second : nullptr;
  }

  bool hasWork(const Expr *Root) const {
    return Root &&
           anyExpr(*Root, [&](const Expr &Node) { return bodyFor(Node) || needsOrder(Node); });
  }

  /// Whether the value or the address that Earlier gives might be another after Later.
  bool mayDisturb(const Expr &Later, const Expr &Earlier) const {
    const bool Reads =
        Earlier.isLValue()
            ? anyExpr(Earlier, [](const Expr &Node) { return Node.Kind == ExprKind::Load; })
            : may(Earlier, May::Read);
    if (!Reads || !hasEffects(Later))
      return false;
    const gangway::Uses Effects = Use.of(Later);
    return !Effects.Stored.empty() || Effects.writesMemory() || Effects.CallsUnseen;
  }

  /// A method's object is evaluated before its arguments, but CUDA sees it as just another
  /// argument.
  bool needsOrder(const Expr &Node) const {
    return Node.Kind == ExprKind::Call && Node.Callee->IsMethod &&
           llvm::any_of(llvm::enumerate(Node.Operands), [&](const auto &Each) {
             return Each.index() != 0 &&
                    llvm::any_of(
                        llvm::ArrayRef(Node.Operands).take_front(Each.index()),
                        [&](const Expr *Earlier) { return mayDisturb(*Each.value(), *Earlier); });
           });
  }

  void expandStatement(Stmt *Node, Statements &Out) {
    Builder B(M, Node->Loc);
    if (Node->Kind == StmtKind::Block)
      expandBlock(*Node);
    for (Stmt *Inner : {Node->Body, Node->Else})
      if (Inner)
        expandBlock(*Inner);
    if (isLoop(*Node)) {
      expandHeader(*Node, Out);
    } else if (Node->Var && hasWork(Node->Value) && countMentions(*Node->Value, Node->Var)) {
      Out.push_back(B.declare(Node->Var));
      return expandStatement(B.evaluate(B.assign(B.variable(Node->Var), Node->Value)), Out);
    } else {
      for (const Expr **Slot : {&Node->Count, &Node->Value})
        if (*Slot)
          *Slot = expand(**Slot, Out);
    }
    Out.push_back(Node);
  }

  void expandHeader(Stmt &Loop, Statements &Out) {
    if (Loop.Init) {
      expandStatement(Loop.Init, Out);
      Loop.Init = Out.back();
      Out.pop_back();
    }
    if (Loop.Value)
      Loop.Value = expandInPlace(*Loop.Value, Out);
    if (hasWork(Loop.Step))
      Loop.Step = expandInPlace(*Builder(M, Loop.Loc).cast(M.voidType(), Loop.Step), Out);
  }

  /// Adds to Out the statements that must run first, and returns what is left of Node.
  const Expr *expand(const Expr &Node, Statements &Out) {
    if (!hasWork(&Node))
      return &Node;
    Builder B(M, Node.Loc);
    if (Node.Op == Operator::Comma) {
      const Expr *First = expand(Node.operand(), Out);
      Out.push_back(B.evaluate(First));
      return expand(Node.operand(1), Out);
    }
    bool Branches = Node.Kind == ExprKind::Conditional ||
                    (Node.Kind == ExprKind::Binary &&
                     (Node.Op == Operator::LogicalAnd || Node.Op == Operator::LogicalOr));
    auto Operands = Node.Operands;
    if (Branches) {
      for (auto [Position, Part] : llvm::enumerate(Operands))
        Part = Position == 0 ? expand(*Part, Out) : expandInPlace(*Part, Out);
    } else if (Node.Kind == ExprKind::Assign || Node.Kind == ExprKind::Atomic) {
      // C++17 evaluates the right side first.
      std::reverse(Operands.begin(), Operands.end());
      expandInOrder(Operands, Out, /*IsSequenced=*/true);
      std::reverse(Operands.begin(), Operands.end());
    } else {
      // It evaluates the left of a shift or a subscript first, and the object of a method.
      expandInOrder(Operands, Out,
                    isShift(Node.Op) || Node.Kind == ExprKind::Index ||
                        Node.Kind == ExprKind::Aggregate ||
                        (Node.Kind == ExprKind::Call && Node.Callee->IsMethod));
    }
    const InlineBody *Body = bodyFor(Node);
    if (!Body)
      return B.withOperands(Node, Operands);
    const Expr *Value = Instance(M, Node, *Body).expand(Operands, Out);
    return Value ? Value : nothing(B);
  }

  /// An operand stays ahead of the statements that later operands need, if it has effects or they
  /// might change it.
  void expandInOrder(llvm::MutableArrayRef<const Expr *> Operands, Statements &Out,
                     bool IsSequenced) {
    for (auto [Position, Part] : llvm::enumerate(Operands)) {
      Part = expand(*Part, Out);
      const auto Overtakes = [&](const Expr *Next) {
        return (hasWork(Next) && !Part->isLValue() && hasEffects(*Part)) ||
               (IsSequenced && mayDisturb(*Next, *Part));
      };
      if (llvm::none_of(Operands.drop_front(Position + 1), Overtakes))
        continue;
      Builder B(M, Part->Loc);
      const Expr *Value = Part->isLValue() ? B.addressOf(Part) : Part;
      const Variable *Saved = B.temporary("value", Value->Ty);
      Out.push_back(B.declare(Saved, Value));
      Part = Part->isLValue() ? B.dereference(B.load(Saved)) : B.load(Saved);
    }
  }

  /// Returns an expression that does all that Node does; Out gets only declarations.
  const Expr *expandInPlace(const Expr &Node, Statements &Out) {
    if (!hasWork(&Node))
      return &Node;
    Builder B(M, Node.Loc);
    bool HasValue = Node.Ty->Kind != TypeKind::Void;
    Stmt *Scratch = B.block(takeOwnTemporaries(Node, Out));
    Scratch->Children.push_back(HasValue ? B.returnValue(&Node) : B.evaluate(&Node));
    Inliner(M, Use, Bodies, *Scratch, Form::Expressible).expandBlock(*Scratch);
    simplify(M, *Scratch, {Use, {.IsFragment = true}, /*IsExpression=*/true});
    const Expr *Result = toExpression(M, *Scratch, Out);
    return Result ? B.cast(Node.Ty, Result) : nothing(B);
  }

  /// Takes from Out the declarations of the temporaries that only Node uses.
  Statements takeOwnTemporaries(const Expr &Node, Statements &Out) const {
    auto IsOwn = [&](const Stmt *Declaration) {
      const Variable *Var = Declaration->Var;
      if (!Var || !Var->Temporary || Declaration->Value || Declaration->Count)
        return false;
      const Usage Counts = Uses.of(Var);
      return !Counts.Pinned && Counts.Mentions != 0 && Counts.Mentions == countMentions(Node, Var);
    };
    Statements Own;
    llvm::copy_if(Out, std::back_inserter(Own), IsOwn);
    llvm::erase_if(Out, IsOwn);
    return Own;
  }

  static const Expr *nothing(const Builder &B) {
    return B.cast(B.M.voidType(), B.integer(B.int32(), 0));
  }

  Module &M;
  UseAnalysis &Use;
  const InlineBodies &Bodies;
  Census Uses;
  Form Allowed;
};

} // namespace

void inlineCalls(Module &M, UseAnalysis &Use, Stmt &Block, const InlineBodies &Bodies) {
  Inliner(M, Use, Bodies, Block, Inliner::Form::AnyStatements).expandBlock(Block);
}

bool isCallOperator(const Function &F) {
  llvm::StringRef Name = F.Name;
  return Name == "lambda" || Name.ends_with("operator_call");
}

} // namespace gangway::normalizing
