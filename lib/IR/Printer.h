// The IR as text for people: `--dump=ir`, reports and error messages.
#pragma once

#include "IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway::ir {

/// As the user might have written it, with no conversions shown: `a[j * n + i]`.
std::string toString(const Expr &Node);
std::string toString(const Type &Ty);
llvm::StringRef spelling(Operator Op);
llvm::StringRef spelling(ReductionOperator Op);
llvm::StringRef spelling(Level Parallelism);
llvm::StringRef spelling(DataAction Action);
llvm::StringRef spelling(ConstructKind Kind);

void print(const Module &M, llvm::raw_ostream &Out);

} // namespace gangway::ir
