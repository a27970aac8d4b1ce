// Follows each pointer from the variable that it comes from to where it ends. In
//
//   double *row = a + i * n; sum += row[j];
//
// `a` must be writable only if `row` is, and `row` is only read. A pointer that goes anywhere
// else, such as into memory, counts as written through.

#include "Emit/Constness.h"
#include "IR/Walk.h"

namespace gangway::emit {
using namespace ir;
namespace {

/// What becomes of a pointer or of an object: it is written, or is if the Holder is writable.
struct Fate {
  bool Written = false;
  const Variable *Holder = nullptr;
};

constexpr Fate Read{};
constexpr Fate Written{.Written = true};

class Tracer {
public:
  explicit Tracer(const Module &M) : M(M) {}

  void traceFunction(const Function &F) {
    if (F.IsExported || !F.Body)
      fixSignature(F);
    if (!F.Body)
      return;
    forEachStmt(*F.Body, [&](const Stmt &Node) {
      if (Node.Count)
        record(Node.Var, Written);
      for (const Expr *Part : expressionsOf(Node))
        value(*Part, Node.Kind == StmtKind::Return ? Written : Fate{.Holder = Node.Var});
    });
  }

  void value(const Expr &Node, Fate End) {
    if (!Node.Ty->isPointer())
      End = Read;
    switch (Node.Kind) {
    case ExprKind::Load:
      if (const Variable *Var = local(Node.operand()))
        return record(Var, End);
      return object(Node.operand(), Node.Volatile ? Written : Read);
    case ExprKind::AddressOf:
      if (const Variable *Var = local(Node.operand()))
        record(Var, Written);
      return object(Node.operand(), End);
    case ExprKind::Assign:
      if (const Variable *Var = local(Node.operand())) {
        record(Var, Node.Volatile ? Written : End);
        return value(Node.operand(1), {.Holder = Var});
      }
      object(Node.operand(), Written);
      return value(Node.operand(1), Written);
    case ExprKind::Atomic:
      if (const Variable *Var = local(Node.operand()))
        record(Var, Written);
      object(Node.operand(), Written);
      return values(llvm::ArrayRef(Node.Operands).drop_front(), Written);
    case ExprKind::Call:
      for (auto [Argument, Parameter] : llvm::zip(Node.Operands, Node.Callee->Parameters))
        value(*Argument, {.Holder = Parameter});
      return;
    case ExprKind::FunctionAddress:
      return fixSignature(*Node.Callee);
    case ExprKind::Builtin: {
      bool OnlyReads = Node.Does == Effect::Reads || Node.Does == Effect::Prints;
      return values(Node.Operands, OnlyReads && !Node.Ty->isPointer() ? Read : Written);
    }
    case ExprKind::Cast:
      return values(Node.Operands, Node.Ty->Kind == TypeKind::Integer ? Written : End);
    case ExprKind::Unary:
    case ExprKind::Binary:
    case ExprKind::Conditional:
      return values(Node.Operands, End);
    default:
      return values(Node.Operands, Written);
    }
  }

  llvm::DenseSet<const Variable *> writable() {
    llvm::DenseSet<const Variable *> Result;
    while (!Pending.empty()) {
      const Variable *Var = Pending.pop_back_val();
      if (Result.insert(Var).second)
        llvm::append_range(Pending, Sources[Var]);
    }
    return Result;
  }

private:
  const Variable *local(const Expr &Object) const {
    return Object.Kind == ExprKind::Variable && !M.findGlobal(Object.Var) ? Object.Var : nullptr;
  }

  void record(const Variable *Var, Fate End) {
    if (End.Written)
      Pending.push_back(Var);
    else if (End.Holder)
      Sources[End.Holder].push_back(Var);
  }

  void fixSignature(const Function &F) { llvm::append_range(Pending, F.Parameters); }

  void values(llvm::ArrayRef<const Expr *> Nodes, Fate End) {
    for (const Expr *Node : Nodes)
      value(*Node, End);
  }

  void object(const Expr &Node, Fate End) {
    if (Node.Kind == ExprKind::Variable && !local(Node))
      record(Node.Var, End);
    for (const Expr *Part : Node.Operands) {
      if (Part->isLValue())
        object(*Part, End);
      else
        value(*Part, End);
    }
  }

  const Module &M;
  llvm::SmallVector<const Variable *> Pending;
  llvm::DenseMap<const Variable *, llvm::SmallVector<const Variable *, 2>> Sources;
};

} // namespace

Constness::Constness(const Module &M, const Contents &File) {
  Tracer Pointers(M);
  for (const Function *F : llvm::concat<const Function *const>(File.Functions, File.EarlyFunctions))
    Pointers.traceFunction(*F);
  for (const Global *G : File.Globals)
    if (G->Initializer)
      Pointers.value(*G->Initializer, Written);
  Writable = Pointers.writable();
}

bool Constness::pointsToConst(const Variable &Var) const {
  return Var.Ty->isPointer() && Var.Ty->Element->Kind != TypeKind::Function &&
         !Writable.contains(&Var);
}

bool Constness::isConst(const Global &G) const { return G.IsConst && !Writable.contains(G.Var); }

} // namespace gangway::emit
