#include "Transform/Team.h"

namespace gangway {

using namespace ir;

const Type *teamType(Module &M) { return M.preludeType("gangway::team"); }

const Expr *Team::rank(const Builder &B) const {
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

const Expr *Team::size(const Builder &B) const {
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

const Expr *Team::isLeader(const Builder &B) const {
  return B.binary(Operator::Equal, rank(B), B.integer(B.uint32(), 0));
}

const Expr *Team::handle(const Builder &B) const {
  if (Of == Kind::Given)
    return B.load(Handle);
  return B.builtin(Of == Kind::Worker ? "gangway::worker" : "gangway::gang", teamType(B.M), {});
}

Stmt *Team::barrier(const Builder &B) const {
  const Type *Void = B.M.voidType();
  return B.evaluate(Of == Kind::Gang ? B.builtin("__syncthreads", Void, {})
                                     : B.builtin("gangway::sync", Void, {handle(B)}));
}

} // namespace gangway
