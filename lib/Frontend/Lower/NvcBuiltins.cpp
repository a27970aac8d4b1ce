#include "Frontend/Lower/NvcBuiltins.h"
#include "IR/Intrinsics.h"

using namespace clang;

namespace gangway::lowering {
namespace {

constexpr StringRef DeviceTest = "__builtin_is_device_code";

/// One with no intrinsic is an update that the `atomic` construct has too, with the operator Op.
struct NvcBuiltin {
  StringRef Name;
  ir::Intrinsic Which = ir::Intrinsic::None;
  ir::Operator Op = ir::Operator::None;
};

const NvcBuiltin *findBuiltin(const FunctionDecl &Callee) {
  using enum ir::Intrinsic;
  static constexpr NvcBuiltin Known[] = {{"atomicAdd", None, ir::Operator::Add},
                                         {"atomicSub", None, ir::Operator::Subtract},
                                         {"atomicAnd", None, ir::Operator::And},
                                         {"atomicOr", None, ir::Operator::Or},
                                         {"atomicXor", None, ir::Operator::Xor},
                                         {"atomicExch"},
                                         {"atomicMin", AtomicMin},
                                         {"atomicMax", AtomicMax},
                                         {"atomicCAS", AtomicCompareAndSwap},
                                         {"__threadfence", Fence},
                                         {"__pgi_gangidx", GangIndex},
                                         {"__pgi_workeridx", WorkerIndex},
                                         {"__pgi_vectoridx", LaneIndex},
                                         {DeviceTest}};
  StringRef Name = Callee.getIdentifier() ? Callee.getName() : "";
  if (!Name.consume_front("gangway_nvc_"))
    return nullptr;
  const auto *Found = llvm::find_if(Known, [&](const auto &Each) { return Each.Name == Name; });
  return Found == std::end(Known) ? nullptr : Found;
}

} // namespace

bool isNvcBuiltin(const FunctionDecl &Callee) { return findBuiltin(Callee) != nullptr; }

bool mayAskForLane(const ASTContext &Context) {
  return Context.Idents.find("gangway_nvc___pgi_vectoridx") != Context.Idents.end();
}

const ir::Expr *lowerNvcBuiltin(BodyLowering &Body, const CallExpr &Call) {
  const NvcBuiltin &Builtin = *findBuiltin(*Call.getDirectCallee());
  const ir::Type *Result = Body.Types.value(Call.getType());
  if (Builtin.Name == DeviceTest)
    return Body.B.integer(Result, !Body.Unit.IsForHostAlone);
  SmallVector<const ir::Expr *> Arguments;
  for (const Expr *Each : Call.arguments())
    Arguments.push_back(Body.value(Each));
  if (Builtin.Which != ir::Intrinsic::None)
    return Body.B.intrinsic(Builtin.Which, Result, Arguments);
  return Body.B.M.create(ir::Expr{.Kind = ir::ExprKind::Atomic,
                                  .Ty = Result,
                                  .Loc = Body.B.Loc,
                                  .Operands = {Body.B.dereference(Arguments[0]), Arguments[1]},
                                  .Op = Builtin.Op,
                                  .YieldsOld = true});
}

} // namespace gangway::lowering
