#include "Transform/Arithmetic/LaunchValues.h"

#include "Analysis/Syntax.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// A kernel's arguments are limited to 32 KiB, and each one slows its launch a little.
constexpr size_t MostValues = 32;

bool divides(const Expr &E) {
  return E.Kind == ExprKind::Binary && (E.Op == Operator::Divide || E.Op == Operator::Remainder) &&
         E.Ty->Kind == TypeKind::Integer && E.Ty->Size <= 8;
}

bool multipliesVariables(const Expr &E) {
  return E.Kind == ExprKind::Binary && E.Op == Operator::Multiply && E.Ty->isInteger() &&
         E.Ty->Size == 8 && !constantValue(E.operand(0)) && !constantValue(E.operand(1));
}

class Mover {
public:
  Mover(Module &Owner, UseAnalysis &Use, Stmt &Kernel, KernelArguments &Result)
      : M(Owner), Arguments(Result), Host(Result.hostValues(Owner, Use, Kernel)) {}

  void run(Stmt &Kernel) {
    forEachExpr(Kernel, [&](const Expr &E) {
      if (divides(E))
        Divisors.insert(loadedVariable(E.operand(1)));
    });
    moveDeclarations(Kernel);
    rewrite(M, Kernel, [&](const Expr &E) { return replace(E); });
  }

private:
  /// The launcher's copy of a record or a pointer need not be the kernel's.
  const Expr *onHost(const Expr &Value) const {
    const Expr *Known = Values.size() < MostValues ? Host.exact(Value) : nullptr;
    bool IsPlain = Known && !anyExpr(*Known, [](const Expr &E) { return !E.Ty->isInteger(); });
    return IsPlain && !constantValue(*Known) ? Known : nullptr;
  }

  const Variable *argumentFor(const Expr *Value, const llvm::Twine &Name) {
    for (const auto &[Known, Var] : Values)
      if (Known->Ty == Value->Ty && equal(*Known, *Value))
        return Var;
    const Variable *Var = Builder(M, Value->Loc).temporary(Name, Value->Ty);
    Arguments.Parameters.push_back(Var);
    Arguments.Interface.Arguments.push_back(
        {.What = KernelInterface::Argument::Kind::Derived, .Value = Value});
    return Values.emplace_back(Value, Var).second;
  }

  bool move(const Stmt &Node) {
    const Variable *Var = Node.Var;
    if (Node.Kind != StmtKind::Declare || !Var->Temporary || !Var->Ty->isInteger() ||
        Var->Ty->Signed)
      return false;
    const Expr *Value = onHost(*Builder(M, Node.Loc).load(Var));
    if (!Value || !(Divisors.contains(Var) || anyExpr(*Value, [](const Expr &E) {
                      return divides(E) || multipliesVariables(E);
                    })))
      return false;
    Moved[Var] = argumentFor(Value, Var->Name);
    return true;
  }

  void moveDeclarations(Stmt &Node) {
    llvm::erase_if(Node.Children, [&](const Stmt *Child) { return move(*Child); });
    for (Stmt *Child : childrenOf(Node))
      moveDeclarations(*Child);
  }

  const Expr *apply(const Expr &Value) {
    return rewrite(M, Value, [&](const Expr &E) { return replace(E); });
  }

  const Expr *byReciprocal(const Expr &Division, const Expr *Divisor) {
    Builder B(M, Division.Loc);
    const Type *Unsigned = M.integerType(Divisor->Ty->Size, /*Signed=*/false);
    const Expr *Magnitude = B.cast(Unsigned, Divisor);
    if (Divisor->Ty->Signed)
      Magnitude = B.conditional(B.binary(Operator::Less, Divisor, B.zero(Divisor->Ty)),
                                B.unary(Operator::Negate, Magnitude), Magnitude);
    const Variable *Named = loadedVariable(stripCasts(Division.operand(1)));
    const Variable *Reciprocal =
        argumentFor(B.binary(Operator::Divide, B.integer(Unsigned, -1), Magnitude),
                    Named ? Named->Name + "_reciprocal" : "reciprocal");
    return B.intrinsic(
        Division.Op == Operator::Divide ? Intrinsic::DivideByReciprocal
                                        : Intrinsic::ModuloByReciprocal,
        Division.Ty, {apply(Division.operand(0)), apply(Division.operand(1)), B.load(Reciprocal)});
  }

  const Expr *replace(const Expr &E) {
    Builder B(M, E.Loc);
    if (const Variable *Argument = Moved.lookup(E.Var))
      return B.variable(Argument);
    if (const Expr *Product = multipliesVariables(E) ? onHost(E) : nullptr)
      return B.load(argumentFor(Product, "stride"));
    const Expr *Divisor = divides(E) ? onHost(E.operand(1)) : nullptr;
    return Divisor ? byReciprocal(E, Divisor) : nullptr;
  }

  Module &M;
  KernelArguments &Arguments;
  HostValues Host;
  llvm::DenseSet<const Variable *> Divisors;
  llvm::DenseMap<const Variable *, const Variable *> Moved;
  std::vector<std::pair<const Expr *, const Variable *>> Values;
};

} // namespace

void moveToLauncher(Module &M, UseAnalysis &Use, Stmt &Kernel, KernelArguments &Arguments) {
  Mover(M, Use, Kernel, Arguments).run(Kernel);
}

} // namespace gangway
