// Variables with static storage as CUDA spells them.
#pragma once

#include "Emit/Constness.h"
#include "Emit/Names.h"
#include "Emit/Writer.h"

namespace gangway::emit {

/// Defines a Resident global, or the slot of any other.
void writeGlobal(const ir::Module &M, const ir::Global &G, const Names &Ids,
                 const Constness &Consts, Writer &Out);

} // namespace gangway::emit
