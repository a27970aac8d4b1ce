// Moves to the launcher the arithmetic that every thread of a kernel would repeat: the sizes of a
// nest, the strides of its arrays, and the reciprocal of each integer that it divides by.
//
//   i = iteration % columns;   becomes   i = gangway::modulo(iteration, columns, reciprocal);
//
// An argument costs a thread neither instructions nor registers, and a GPU has no divider.
#pragma once

#include "Transform/Groups/Storage.h"

namespace gangway {

void moveToLauncher(ir::Module &M, UseAnalysis &Use, ir::Stmt &Kernel, KernelArguments &Arguments);

} // namespace gangway
