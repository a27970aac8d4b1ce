// What an access in optimised code is for. GANGWAY_ACC_CHECK must not blame the user for bytes that
// only come along with others, or for writes that the prelude keeps in order.
#pragma once

#include "gangway/emulator/calls.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Instruction;
class LoadInst;
} // namespace llvm

namespace gangway {

/// These two are for device code, whose values have their names.
gangway_emulated_use useOfRead(const llvm::Instruction &Access, llvm::StringRef PreludeFolder);
gangway_emulated_use useOfWrite(const llvm::Instruction &Access, llvm::StringRef PreludeFolder);

/// Whether the value is only stored somewhere else.
bool isOnlyCopied(const llvm::LoadInst &Load);
/// Whether the value only supplies the neighbours of a bit-field that is being assigned.
bool keepsOtherBits(const llvm::LoadInst &Load);

} // namespace gangway
