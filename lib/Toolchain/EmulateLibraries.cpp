#include "Toolchain/EmulateLibraries.h"

#include "Toolchain/Embed.h"
#include "gangway/emulator/addresses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <cuda_runtime_api.h>

using namespace llvm;

namespace gangway {
namespace {

#define SPELLING(Name) #Name
#define GANGWAY_CUDA_FUNCTION(Name) SPELLING(Name),
constexpr StringLiteral CudaFunctions[] = {
#include "gangway/emulator/cuda_runtime.def"
};

bool isMpiName(StringRef Name) {
  return Name.starts_with("MPI_") || Name.starts_with("PMPI_") || Name.starts_with("MPIX_");
}

/// Whether the function starts to read from its first argument, and never writes there. One whose
/// name ends in `_init` only makes a request for later.
bool sendsFirstArgument(StringRef Name) {
  static const Regex Sends("send|reduce|gather|scatter|alltoall|scan|put|accumulate",
                           Regex::IgnoreCase);
  return Sends.match(Name) && !Name.contains("_replace") && !Name.contains("_init");
}

/// `p` becomes `isOnDevice(p) ? backing(p) : p`. The test leaves MPI_IN_PLACE alone, which may be
/// -1.
void translateArgument(CallBase &Call, unsigned Number, gangway_host_event Kind,
                       BufferAnnouncer Announce) {
  Value *Given = Call.getArgOperand(Number);
  IRBuilder<> Builder(&Call);
  Value *Bits = Builder.CreatePtrToInt(Given, Builder.getInt64Ty());
  Value *IsOnDevice =
      Builder.CreateICmpEQ(Builder.CreateAnd(Bits, Builder.getInt64(-emulator::DeviceBit)),
                           Builder.getInt64(emulator::DeviceBit));
  Value *Backing = Builder.CreateIntToPtr(
      Builder.CreateAnd(Bits, Builder.getInt64(emulator::BackingBits)), Given->getType());
  Call.setArgOperand(Number, Builder.CreateSelect(IsOnDevice, Backing, Given));
  Announce(Kind, *SplitBlockAndInsertIfThen(IsOnDevice, &Call, /*Unreachable=*/false), Call,
           *Given);
}

SmallVector<CallBase *> callsOf(Function &Callee) {
  SmallVector<CallBase *> Calls;
  for (User *Each : Callee.users())
    if (auto *Call = dyn_cast<CallBase>(Each); Call && Call->getCalledOperand() == &Callee)
      Calls.push_back(Call);
  return Calls;
}

} // namespace

void makeMpiCudaAware(Module &M, BufferAnnouncer Announce) {
  for (Function &Callee : M) {
    if (!isMpiName(Callee.getName()))
      continue;
    for (CallBase *Call : callsOf(Callee)) {
      if (Callee.getName() == "MPIX_Query_cuda_support" && Call->getType()->isIntegerTy())
        Call->replaceAllUsesWith(ConstantInt::get(Call->getType(), 1));
      for (unsigned Number = 0; Number < Call->arg_size(); ++Number)
        if (const Value *Given = Call->getArgOperand(Number);
            Given->getType()->isPointerTy() &&
            !isa<AllocaInst, Constant>(getUnderlyingObject(Given)))
          translateArgument(*Call, Number,
                            Number == 0 && sendsFirstArgument(Callee.getName())
                                ? gangway_host_sends_device_data
                                : gangway_host_lends_device_data,
                            Announce);
    }
  }
}

void redirectCudaRuntime(Module &M) {
  bool IsUsed = false;
  for (const StringRef Name : CudaFunctions)
    if (Function *Called = M.getFunction(Name); Called && Called->isDeclaration()) {
      Called->setName("gangway_emulated_" + Name);
      IsUsed = true;
    }
  // A reference to this symbol is what has the link bring in the emulated device.
  if (IsUsed) {
    PointerType *Pointer = PointerType::getUnqual(M.getContext());
    appendToCompilerUsed(
        M, new GlobalVariable(M, Pointer, /*isConstant=*/true, GlobalValue::PrivateLinkage,
                              M.getOrInsertGlobal(EmulatorSymbol, Pointer), "gangway.emulator"));
  }
}

} // namespace gangway
