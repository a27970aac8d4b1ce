// Restructures the loops of regions, from IR to IR, before they are scheduled. Each pass is one
// function that keeps the meaning of a region, and that asks the dependence graph what it may do.
#pragma once

#include "IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

void restructureLoops(ir::Module &M);

/// The dependence graph of each outermost counted loop of each region, for `--dump=loops`.
void printDependences(ir::Module &M, llvm::raw_ostream &Out);

} // namespace gangway
