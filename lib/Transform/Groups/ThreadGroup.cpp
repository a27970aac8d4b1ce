#include "Transform/Groups/ThreadGroup.h"
#include "IR/Intrinsics.h"

namespace gangway {

using namespace ir;

const Type *groupType(Module &M) { return M.preludeType(PreludeType::Group); }

const Expr *ThreadGroup::rank(const Builder &B) const {
  switch (Of) {
  case Kind::Thread:
    return B.integer(B.uint32(), 0);
  case Kind::Given:
    return B.intrinsic(Intrinsic::RankInGroup, B.uint32(), {handle(B)});
  case Kind::Gang:
  case Kind::Worker:
    return Of == Kind::Worker || IsOneRow ? B.intrinsic(Intrinsic::ThreadIdxX, B.uint32())
                                          : B.intrinsic(Intrinsic::RankInGang, B.uint32());
  }
  llvm_unreachable("every group has ranks");
}

const Expr *ThreadGroup::size(const Builder &B) const {
  switch (Of) {
  case Kind::Thread:
    return B.integer(B.uint32(), 1);
  case Kind::Given:
    return B.intrinsic(Intrinsic::SizeOfGroup, B.uint32(), {handle(B)});
  case Kind::Gang:
  case Kind::Worker:
    return Of == Kind::Worker || IsOneRow ? B.intrinsic(Intrinsic::BlockDimX, B.uint32())
                                          : B.intrinsic(Intrinsic::GangSize, B.uint32());
  }
  llvm_unreachable("every group has a size");
}

const Expr *ThreadGroup::isLeader(const Builder &B) const {
  return B.binary(Operator::Equal, rank(B), B.integer(B.uint32(), 0));
}

const Expr *ThreadGroup::handle(const Builder &B) const {
  if (Of == Kind::Given)
    return B.load(Handle);
  return B.intrinsic(Of == Kind::Worker ? Intrinsic::WorkerGroup : Intrinsic::GangGroup,
                     groupType(B.M));
}

Stmt *ThreadGroup::barrier(const Builder &B) const {
  const Type *Void = B.M.voidType();
  return B.evaluate(Of == Kind::Gang ? B.intrinsic(Intrinsic::SyncGang, Void)
                                     : B.intrinsic(Intrinsic::SyncGroup, Void, {handle(B)}));
}

} // namespace gangway
