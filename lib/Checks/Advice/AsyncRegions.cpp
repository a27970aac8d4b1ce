// An async region that cannot run on its own, because a scalar must come back to the host:
//
//   #pragma acc parallel loop reduction(+:sum) async     // sum is not present
//
// The copy into pageable memory is a step that a host thread takes in the queue's order.
#include "Checks/Advice/Checks.h"

#include "llvm/Support/FormatVariadic.h"

namespace gangway {

using namespace ir;

namespace {

bool isCopiedBack(const RegionPlan &Region, const VariablePlan &Own) {
  if (!Own.Source || !Own.Item || !Own.Var->Ty->isScalar() ||
      Own.Source->VisibleClause == DataItem::RootPart::Whole ||
      (Own.Mode != Passing::Mapped && Own.Mode != Passing::Result))
    return false;
  const ItemPlan &Item = Region.Items[*Own.Item];
  const DataAction Action = Item.Clause ? Item.Clause->Action : Item.Action;
  return Action == DataAction::Copy || Action == DataAction::Copyout;
}

void findAwaitedConditions(llvm::ArrayRef<Step> Steps, Remarks &Out) {
  for (const Step &Each : Steps) {
    if (Each.Flag)
      Out.push_back(adviceAt(
          Each.Control->Loc,
          "this condition is copied back from the device, so the async region blocks the host "
          "until it is known; test only values that the host has, or move the test into a kernel"));
    findAwaitedConditions(Each.Body, Out);
    findAwaitedConditions(Each.Else, Out);
  }
}

} // namespace

void findBlockedAsync(const RegionPlan &Region, Remarks &Out) {
  if (!Region.Construct->Queues.Async)
    return;
  for (const auto &[Var, Own] : Region.Variables)
    if (isCopiedBack(Region, Own))
      Out.push_back(adviceAt(
          Region.Construct->Loc,
          llvm::formatv("the scalar '{0}' is copied back unless it is present, which blocks the "
                        "async queue until the host has it; keep it on the device with an "
                        "enclosing 'data copy({0})', and use 'update self({0})' where the host "
                        "needs it",
                        Var->Name)));
  findAwaitedConditions(Region.Steps, Out);
}

} // namespace gangway
