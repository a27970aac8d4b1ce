#include "Loops/MergeGuards.h"

#include "Analysis/Memory/Uses.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

class GuardMerger {
public:
  GuardMerger(Module &Owner, const Stmt &Nest)
      : M(Owner), AddressTaken(UseAnalysis(Owner).of(Nest).AddressTaken) {}

  void visit(Stmt &Code) {
    if (Code.Children.size() > 1)
      merge(Code);
    for (Stmt *Child : childrenOf(Code))
      visit(*Child);
  }

private:
  /// Whether nothing but its declaration gives Var a value in the block.
  bool isSteady(const Variable &Var) const {
    return !Assigned.contains(&Var) && !AddressTaken.contains(&Var) && !M.findGlobal(&Var) &&
           !Var.IsReference;
  }

  /// Whether Value is the same wherever it stands in one run of the block.
  bool isSteady(const Expr &Value) const {
    return !may(Value, May::Act | May::UseIntrinsic) && !anyExpr(Value, [&](const Expr &E) {
      return E.isLValue() && (E.Kind != ExprKind::Variable || !isSteady(*E.Var));
    });
  }

  bool declaresSteady(const Stmt &Code) const {
    return Code.Var && Code.Value && Code.Var->Ty->isInteger() && isSteady(*Code.Var) &&
           isSteady(*Code.Value);
  }

  void merge(Stmt &Block) {
    if (anyStmt(Block, isJump))
      return;
    Assigned.clear();
    forEachExpr(Block, [&](const Expr &E) {
      if (E.Kind == ExprKind::Assign || E.Kind == ExprKind::Atomic)
        Assigned.insert(containingVariable(E.operand()));
    });
    std::vector<Stmt *> Kept;
    for (Stmt *Next : Block.Children) {
      const auto IsTwin = [&](const Stmt *Earlier) {
        return Earlier->Var && Earlier->Var->Ty == Next->Var->Ty && declaresSteady(*Earlier) &&
               equal(*Earlier->Value, *Next->Value);
      };
      Stmt *Last = Kept.empty() || Kept.back()->Kind != StmtKind::If ? nullptr : Kept.back();
      if (declaresSteady(*Next)) {
        if (const auto Twin = llvm::find_if(Kept, IsTwin); Twin != Kept.end())
          renameVariable(M, Block, *Next->Var, *(*Twin)->Var);
        else
          Kept.insert(Kept.end() - (Last && !may(*Next->Value, May::Trap)), Next);
      } else if (Last && Next->Kind == StmtKind::If && !Last->Else && !Next->Else &&
                 isSteady(*Next->Value) && equal(*Last->Value, *Next->Value)) {
        llvm::append_range(Last->Body->Children, Next->Body->Children);
      } else {
        Kept.push_back(Next);
      }
    }
    Block.Children = std::move(Kept);
  }

  Module &M;
  const VariableSet AddressTaken;
  VariableSet Assigned; ///< In the block at hand.
};

} // namespace

void mergeGuards(Module &M, Stmt &Nest) { GuardMerger(M, Nest).visit(Nest); }

} // namespace gangway
