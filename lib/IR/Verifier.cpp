// Checks the rules that the headers of this folder state.

#include "IR/Verifier.h"
#include "IR/Printer.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gangway::ir {
namespace {

/// Whether a value of type Value is what an object of type Stored holds.
bool holds(const Type *Stored, const Type *Value) {
  if (Stored == Value)
    return true;
  if (Stored->Kind == TypeKind::Complex && Value->Kind == TypeKind::Complex)
    return holds(Stored->Element, Value->Element);
  return (Stored->Kind == TypeKind::LongDouble || Stored->Kind == TypeKind::Half) &&
         Value->Kind == TypeKind::Float;
}

bool isBool(const Expr *Node) { return Node && Node->Ty->Kind == TypeKind::Bool; }

bool takesLValue(const Expr &Node, size_t Position) {
  if (Position != 0)
    return false;
  if (Node.Kind == ExprKind::Index)
    return Node.operand().Ty->isArray();
  return llvm::is_contained(
      {ExprKind::Member, ExprKind::Load, ExprKind::AddressOf, ExprKind::Assign, ExprKind::Atomic},
      Node.Kind);
}

bool isWellTypedBinary(const Expr &Node) {
  const Type *Left = Node.operand().Ty, *Right = Node.operand(1).Ty;
  if (Node.Op == Operator::Comma)
    return Node.Ty == Right;
  if (isShift(Node.Op) || (Left->isPointer() && !Right->isPointer()))
    return Node.Ty == Left && Right->isInteger();
  if (isComparison(Node.Op) && !isBool(&Node))
    return false;
  return Left == Right || (Left->Kind == TypeKind::Complex && Left->Element == Right) ||
         (Right->Kind == TypeKind::Complex && Right->Element == Left);
}

bool isWellTyped(const Expr &Node) {
  switch (Node.Kind) {
  case ExprKind::Integer:
    return Node.Ty->isInteger();
  case ExprKind::Float:
    return Node.Ty->isFloating();
  case ExprKind::Variable:
    return Node.Ty == Node.Var->Ty;
  case ExprKind::Index:
    return Node.Ty == Node.operand().Ty->Element && Node.operand(1).Ty->isInteger();
  case ExprKind::Dereference:
    return Node.operand().Ty->isPointer() && Node.Ty == Node.operand().Ty->Element;
  case ExprKind::Member: {
    const std::vector<Field> &Fields = Node.operand().Ty->Fields;
    return static_cast<size_t>(Node.Value) < Fields.size() && Fields[Node.Value].Ty == Node.Ty;
  }
  case ExprKind::Load:
    return !Node.Ty->isArray() && holds(Node.operand().Ty, Node.Ty);
  case ExprKind::AddressOf:
    return Node.Ty->isPointer() && Node.Ty->Element == Node.operand().Ty;
  case ExprKind::Binary:
    return isWellTypedBinary(Node);
  case ExprKind::Conditional:
    return isBool(&Node.operand()) && Node.operand(1).Ty == Node.Ty &&
           Node.operand(2).Ty == Node.Ty;
  case ExprKind::Cast:
    return Node.Ty->Kind == TypeKind::Void || (!Node.Ty->isRecord() && !Node.Ty->isArray());
  case ExprKind::Assign:
    return Node.Op != Operator::None || holds(Node.operand().Ty, Node.operand(1).Ty);
  case ExprKind::Call:
    return llvm::equal(Node.Callee->Parameters, Node.Operands,
                       [](const Variable *Parameter, const Expr *Value) {
                         return holds(Parameter->Ty, Value->Ty);
                       });
  default:
    return true;
  }
}

/// Checks one function or region.
class BodyVerifier {
public:
  BodyVerifier(const Module &M, std::string Owner, const Type *Result, std::string &Faults)
      : Owner(std::move(Owner)), Result(Result), Faults(Faults) {
    for (const Global &G : M.Globals)
      Visible.insert(G.Var);
  }

  void run(const Stmt &Body, llvm::ArrayRef<const Variable *> Outer) {
    Visible.insert_range(Outer);
    forEachStmt(Body, [&](const Stmt &Node) {
      if (Node.Kind == StmtKind::Label)
        require(Labels.insert(Node.Text).second, Node.Loc, "label " + Node.Text + " is repeated");
    });
    checkBody(&Body, Body);
  }

private:
  void require(bool Holds, const Location &Where, const llvm::Twine &Fault) {
    if (!Holds)
      Faults += ("in " + Owner + ", line " + llvm::Twine(Where.Line) + ": " + Fault + "\n").str();
  }

  void checkExpr(const Expr &Node, bool WantsLValue) {
    for (auto [Position, Operand] : llvm::enumerate(Node.Operands))
      checkExpr(*Operand, takesLValue(Node, Position));
    if (!isWellTyped(Node))
      require(false, Node.Loc, "'" + toString(Node) + "' is ill-typed");
    if (Node.isLValue() != WantsLValue)
      require(false, Node.Loc,
              "'" + toString(Node) + (WantsLValue ? "' is not an lvalue" : "' is not loaded"));
    if (Node.Kind == ExprKind::Variable)
      require(Visible.contains(Node.Var), Node.Loc, "'" + Node.Var->Name + "' is not in scope");
  }

  void checkBody(const Stmt *Body, const Stmt &Parent) {
    require(Body && Body->Kind == StmtKind::Block, Parent.Loc, "a body is not a block");
    if (Body)
      check(*Body);
  }

  void check(const Stmt &Node) {
    size_t Outer = Visible.size();
    if (Node.Init)
      check(*Node.Init);
    if (Node.Kind == StmtKind::Declare)
      Visible.insert(Node.Var);
    for (const Expr *Part : expressionsOf(Node))
      checkExpr(*Part, /*WantsLValue=*/false);
    checkRules(Node);

    bool IsLoop = Node.Kind == StmtKind::For || Node.Kind == StmtKind::DoWhile;
    llvm::SaveAndRestore Loop(InLoop, InLoop || IsLoop);
    llvm::SaveAndRestore Switch(InSwitch, InSwitch || Node.Kind == StmtKind::Switch);
    for (const Stmt *Child : Node.Children)
      check(*Child);
    if (IsLoop || Node.Kind == StmtKind::If || Node.Kind == StmtKind::Switch)
      checkBody(Node.Body, Node);
    if (Node.Else)
      checkBody(Node.Else, Node);
    while (Node.Kind != StmtKind::Declare && Visible.size() > Outer)
      Visible.pop_back();
  }

  void checkRules(const Stmt &Node) {
    switch (Node.Kind) {
    case StmtKind::Declare:
      return require(!Node.Value || holds(Node.Var->Ty, Node.Value->Ty), Node.Loc,
                     "the initial value of '" + Node.Var->Name + "' has another type");
    case StmtKind::If:
    case StmtKind::DoWhile:
    case StmtKind::For:
      return require(isBool(Node.Value) || (Node.Kind == StmtKind::For && !Node.Value), Node.Loc,
                     "a condition is not a bool");
    case StmtKind::Case:
      return require(InSwitch, Node.Loc, "a case is outside a switch");
    case StmtKind::Goto:
      return require(Labels.contains(Node.Text), Node.Loc, "label " + Node.Text + " is missing");
    case StmtKind::Break:
      return require(InLoop || InSwitch, Node.Loc, "a break has nothing to leave");
    case StmtKind::Continue:
      return require(InLoop, Node.Loc, "a continue is outside a loop");
    case StmtKind::Return:
      return require(!Node.Value || (Result && holds(Result, Node.Value->Ty)), Node.Loc,
                     "the returned value has another type");
    default:
      return;
    }
  }

  std::string Owner;
  const Type *Result;
  std::string &Faults;
  llvm::SetVector<const Variable *> Visible;
  llvm::StringSet<> Labels;
  bool InLoop = false;
  bool InSwitch = false;
};

} // namespace

llvm::Error verify(const Module &M) {
  std::string Faults;
  for (const Function *F : M.Functions)
    if (F->Body)
      BodyVerifier(M, F->Name, F->Result, Faults).run(*F->Body, F->Parameters);
  for (const Site &S : M.Sites) {
    for (const Construct &C : S.Instances) {
      if (!C.Compute || !C.Compute->Body)
        continue;
      std::vector<const Variable *> Captured;
      for (const Capture &Each : C.Compute->Captures)
        Captured.push_back(Each.Var);
      BodyVerifier(M, C.Function, nullptr, Faults).run(*C.Compute->Body, Captured);
    }
  }
  return Faults.empty() ? llvm::Error::success() : llvm::createStringError(Faults);
}

} // namespace gangway::ir
