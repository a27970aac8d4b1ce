// Types and declarations as CUDA spells them.
#pragma once

#include "Emit/Names.h"
#include "Emit/Writer.h"

namespace gangway::emit {

struct Qualifiers {
  llvm::StringRef Own;     ///< Of the declared object: `const`, `__restrict__`.
  llvm::StringRef Pointee; ///< Of what it points to.
};

/// Declares Declarator, a name or a function's name and parameters, as a Ty: `double (*a)[3]`.
/// With no Declarator, the name of the type.
std::string spell(const Names &Ids, const ir::Type &Ty, llvm::StringRef Declarator = "",
                  Qualifiers With = {});

void writeRecords(const Contents &File, const Names &Ids, Writer &Out);

} // namespace gangway::emit
