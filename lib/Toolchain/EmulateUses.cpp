#include "Toolchain/EmulateUses.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gangway {
namespace {

bool isInPrelude(const Instruction &I, StringRef PreludeFolder, StringRef File) {
  for (const DILocation *Frame = I.getDebugLoc(); Frame; Frame = Frame->getInlinedAt())
    if (Frame->getFilename().starts_with(PreludeFolder) && Frame->getFilename().ends_with(File))
      return true;
  return false;
}

/// The pointer without the check that an earlier access has already put before it.
const Value *unchecked(const Value *Pointer) {
  const auto *Call = dyn_cast<CallInst>(Pointer);
  return Call && Call->getCalledOperand()->getName() == "gangway_emulated_touch"
             ? Call->getArgOperand(1)
             : Pointer;
}

bool isMaskedAndStoredTo(const Value &Bits, const Value *Pointer) {
  return !Bits.use_empty() && all_of(Bits.users(), [&](const User *Next) {
    if (const auto *Store = dyn_cast<StoreInst>(Next))
      return unchecked(Store->getPointerOperand()) == Pointer;
    const auto *Mask = dyn_cast<BinaryOperator>(Next);
    return Mask &&
           (Mask->getOpcode() == Instruction::And || Mask->getOpcode() == Instruction::Or) &&
           isMaskedAndStoredTo(*Mask, Pointer);
  });
}

} // namespace

bool isOnlyCopied(const LoadInst &Load) {
  return all_of(Load.uses(), [](const Use &Each) {
    return isa<StoreInst>(Each.getUser()) && Each.getOperandNo() == 0;
  });
}

bool keepsOtherBits(const LoadInst &Load) {
  return isMaskedAndStoredTo(Load, Load.getPointerOperand());
}

gangway_emulated_use useOfRead(const Instruction &Access, StringRef PreludeFolder) {
  // A compare-and-swap loop reads a whole word, also for a write to one byte of it.
  bool IsIncidental = isInPrelude(Access, PreludeFolder, "atomic.cuh");
  if (const auto *Load = dyn_cast<LoadInst>(&Access)) {
    // Scalar replacement splits the copy of a record into pieces, and names them so.
    const bool IsPiece =
        Load->getName().contains(".sroa.") || isInPrelude(Access, PreludeFolder, "parallel.cuh");
    IsIncidental |= (IsPiece && isOnlyCopied(*Load)) || keepsOtherBits(*Load);
  } else if (const auto *Copy = dyn_cast<MemTransferInst>(&Access)) {
    IsIncidental |= isa<AllocaInst>(getUnderlyingObject(Copy->getDest()));
  } else {
    IsIncidental = true; // A record that is passed by value.
  }
  return IsIncidental ? gangway_emulated_incidental_read : gangway_emulated_read;
}

gangway_emulated_use useOfWrite(const Instruction &Access, StringRef PreludeFolder) {
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&Access);
      Update && Update->getOperation() != AtomicRMWInst::Xchg)
    return gangway_emulated_atomic_update;
  const bool IsOrdered = Access.isAtomic() || Access.isVolatile() ||
                         isInPrelude(Access, PreludeFolder, "atomic.cuh") ||
                         isInPrelude(Access, PreludeFolder, "parallel.cuh");
  return IsOrdered ? gangway_emulated_ordered_write : gangway_emulated_write;
}

} // namespace gangway
