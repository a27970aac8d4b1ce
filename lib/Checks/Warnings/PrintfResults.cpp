#include "Checks/Warnings/PrintfResults.h"

#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Whether the value of operand Number matters, given whether that of Node does.
bool matters(const Expr &Node, size_t Number, bool IsUsed) {
  if (Node.Kind == ExprKind::Cast)
    return IsUsed;
  if (Node.Kind == ExprKind::Conditional || Node.Op == Operator::LogicalAnd ||
      Node.Op == Operator::LogicalOr)
    return Number == 0 || IsUsed;
  if (Node.Op == Operator::Comma)
    return Number == 1 && IsUsed;
  const bool TestsSign = Node.Op == Operator::Less || Node.Op == Operator::GreaterEqual;
  return !TestsSign || constantValue(Node.operand(1)) != 0;
}

void check(const Expr &Node, bool IsUsed, Diagnostics &Diags) {
  if (IsUsed && (Node.Which == Intrinsic::Printf || Node.Which == Intrinsic::PrintError))
    Diags.error(Node.Loc, "the device's printf does not return the number of characters; its "
                          "result can only be tested with '< 0' or '>= 0'");
  for (const auto [Number, Operand] : llvm::enumerate(Node.Operands))
    check(*Operand, matters(Node, Number, IsUsed), Diags);
}

void check(const Stmt *Body, Diagnostics &Diags) {
  if (!Body)
    return;
  forEachStmt(*Body, [&](const Stmt &Each) {
    for (const Expr *Root : expressionsOf(Each))
      check(*Root, Each.Kind != StmtKind::Evaluate && Root != Each.Step, Diags);
  });
}

} // namespace

void checkResultsOfPrintf(const Module &M, Diagnostics &Diags) {
  for (const Site &Each : M.Sites)
    for (const Construct &Instance : Each.Instances)
      check(Instance.Compute ? Instance.Compute->Body : nullptr, Diags);
  for (const Function *Each : M.Functions)
    check(Each->Body, Diags);
}

} // namespace gangway
