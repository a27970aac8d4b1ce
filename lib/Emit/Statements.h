// Functions and their statements as CUDA spells them.
#pragma once

#include "Emit/Constness.h"
#include "Emit/Names.h"
#include "Emit/Writer.h"

namespace gangway::emit {

enum class FunctionPart { Prototype, Definition };

void writeFunction(const ir::Module &M, const ir::Function &F, FunctionPart Part, Names &Ids,
                   const Constness &Consts, Writer &Out);

} // namespace gangway::emit
