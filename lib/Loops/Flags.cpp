#include "Loops/Flags.h"

#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// The value that Part gives to Var, if that is all that it does.
const Expr *valueStored(const Stmt &Part, const Variable &Var) {
  const Expr *Value = Part.Kind == StmtKind::Evaluate ? Part.Value : nullptr;
  return Value && Value->Kind == ExprKind::Assign && Value->Op == Operator::None &&
                 !Value->Volatile && isVariable(Value->operand(), Var)
             ? &Value->operand(1)
             : nullptr;
}

/// The statements under conditions in Part that assign to Var.
void findStores(Stmt &Part, const Variable &Var, bool IsConditional, std::vector<Stmt *> &Stores) {
  if (IsConditional && valueStored(Part, Var))
    Stores.push_back(&Part);
  if (Part.Kind == StmtKind::For)
    return findStores(*Part.Body, Var, IsConditional, Stores);
  for (Stmt *Child : childrenOf(Part))
    findStores(*Child, Var, IsConditional || Part.Kind != StmtKind::Block, Stores);
}

/// None unless Loop has no other use for Var, and they all store one value.
std::vector<Stmt *> storesToFlag(Draft &Code, Stmt &Loop, const Variable &Var) {
  std::vector<Stmt *> Stores;
  if (Var.Ty->isScalar() && !Code.use().ofFinal(Loop).Declared.contains(&Var))
    findStores(Loop, Var, /*IsConditional=*/false, Stores);
  if (Stores.empty() || Stores.size() != countMentions(Loop, &Var) ||
      !Code.isOnlyNamed(Var, Loop) || Code.isDeadAfter(Var, Loop))
    return {};
  const Expr &Value = *valueStored(*Stores.front(), Var);
  const auto IsAlike = [&](const Stmt *Each) { return equal(*valueStored(*Each, Var), Value); };
  return llvm::all_of(Stores, IsAlike) && Code.isInvariant(Value, Loop) ? Stores
                                                                        : std::vector<Stmt *>();
}

} // namespace

void reduceFlags(Draft &Code) {
  Code.forEachUnprovedLoop([&](Stmt &Block, Stmt &Loop) {
    const Builder B(Code.M, Loop.Loc);
    for (const Variable *Var : VariableSet(Code.use().ofFinal(*Loop.Body).Written)) {
      const std::vector<Stmt *> Stores = storesToFlag(Code, Loop, *Var);
      if (Stores.empty())
        continue;
      const Variable *IsSet = B.temporary(Var->Name + "_is_set", B.int32());
      Stmt *Once =
          B.ifThen(B.cast(Code.M.boolType(), B.load(IsSet)), clone(Code.M, *Stores.front()));
      for (Stmt *Each : Stores)
        Each->Value = B.assign(B.variable(IsSet), B.integer(B.int32(), 1), Operator::Or);
      Block.Children.insert(llvm::find(Block.Children, &Loop), B.declare(IsSet, B.zero(B.int32())));
      Block.Children.insert(llvm::find(Block.Children, &Loop) + 1, Once);
      Code.note(Loop.Loc, "Setting '" + Var->Name + "' once, after the loop",
                "every iteration that sets it gives it the same value");
    }
  });
}

} // namespace gangway
