// Lets host code use libraries that know of GPUs, in a build for the emulated device.
//
//   MPI_Send(d_halo, ...)         MPI gets the address at which the CPU finds those bytes
//   cudaGetDeviceCount(&count)    calls gangway_emulated_cudaGetDeviceCount
#pragma once

#include "gangway/emulator/calls.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class CallBase;
class Instruction;
class Module;
class Value;
} // namespace llvm

namespace gangway {

/// Inserts code before Before that tells the checker what Call does with a device address.
using BufferAnnouncer = llvm::function_ref<void(gangway_host_event Kind, llvm::Instruction &Before,
                                                const llvm::CallBase &Call, llvm::Value &Address)>;

/// Makes every function of MPI accept device addresses, as those of a CUDA-aware MPI do. This needs
/// no header of MPI, so it suits every implementation.
void makeMpiCudaAware(llvm::Module &M, BufferAnnouncer Announce);

/// Redirects the functions that runtime/include/gangway/emulator/cuda_runtime.def lists.
void redirectCudaRuntime(llvm::Module &M);

} // namespace gangway
