// What Transform has made of a kernel, as far as its launcher must know: for
//
//   __global__ void scale_12_gpu(float *a, int n, float *t_scratch)
//
// that the first two arguments are variables of the region, and the third is scratch memory.
#pragma once

#include "Plan/Model/ModulePlan.h"
#include "Plan/Model/Target.h"

namespace gangway {

struct KernelInterface {
  enum class Owner { Gang, Worker, Thread };
  struct Argument {
    enum class Kind { Variable, Standby, Scratch, Finish, Derived };
    Kind What = Kind::Variable;
    const ir::Variable *Var = nullptr; ///< One of the region's Variables.
    const ir::Expr *Bytes = nullptr;   ///< The size of scratch memory for each owner.
    Owner Each = Owner::Gang;
    const ir::Expr *Value = nullptr; ///< What the launcher works out for a Derived argument.
  };

  std::vector<Argument> Arguments;
  unsigned MaxWorkers = target::MostWorkers;
  /// Workers have barriers of their own, which only works if each lies within a warp.
  bool WorkersSynchronize = false;
  bool UsesSlots = false, UsesHeap = false, Prints = false, DeepStack = false,
       StoresPointers = false;
  bool AwaitsPrevious = false; ///< See IR/EarlyStart.h.
};

using KernelInterfaces = llvm::DenseMap<const KernelVersion *, KernelInterface>;

} // namespace gangway
