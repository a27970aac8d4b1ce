#include "Transform/Groups/ThreadGroup.h"

namespace gangway {

using namespace ir;

const Type *groupType(Module &M) { return M.preludeType("gangway::team"); }

const Expr *ThreadGroup::rank(const Builder &B) const {
  switch (Of) {
  case Kind::Thread:
    return B.integer(B.uint32(), 0);
  case Kind::Given:
    return B.builtin("gangway::rank_in", B.uint32(), {handle(B)});
  case Kind::Gang:
  case Kind::Worker:
    return Of == Kind::Worker || IsOneRow ? B.builtinValue("threadIdx.x", B.uint32())
                                          : B.builtin("gangway::rank_in_gang", B.uint32(), {});
  }
  llvm_unreachable("every team has ranks");
}

const Expr *ThreadGroup::size(const Builder &B) const {
  switch (Of) {
  case Kind::Thread:
    return B.integer(B.uint32(), 1);
  case Kind::Given:
    return B.builtin("gangway::size_of", B.uint32(), {handle(B)});
  case Kind::Gang:
  case Kind::Worker:
    return Of == Kind::Worker || IsOneRow ? B.builtinValue("blockDim.x", B.uint32())
                                          : B.builtin("gangway::gang_size", B.uint32(), {});
  }
  llvm_unreachable("every team has a size");
}

const Expr *ThreadGroup::isLeader(const Builder &B) const {
  return B.binary(Operator::Equal, rank(B), B.integer(B.uint32(), 0));
}

const Expr *ThreadGroup::handle(const Builder &B) const {
  if (Of == Kind::Given)
    return B.load(Handle);
  return B.builtin(Of == Kind::Worker ? "gangway::worker" : "gangway::gang", groupType(B.M), {});
}

Stmt *ThreadGroup::barrier(const Builder &B) const {
  const Type *Void = B.M.voidType();
  return B.evaluate(Of == Kind::Gang ? B.builtin("__syncthreads", Void, {})
                                     : B.builtin("gangway::sync", Void, {handle(B)}));
}

} // namespace gangway
