// What the compiler did, for people (-Minfo, -gpu=ptxinfo) and for programs (--report).
#pragma once

#include "Plan/Model/Remark.h"
#include "Toolchain/Resources.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// One kernel, compiled for one architecture.
struct KernelReport {
  KernelSummary Plan;
  KernelResources Resources;
  std::optional<Occupancy> Occupied;
  std::vector<Remark> Advice;
};

/// Pairs each of Planned with those of Compiled that have its name followed by Suffix.
std::vector<KernelReport> describeKernels(llvm::ArrayRef<KernelSummary> Planned,
                                          llvm::ArrayRef<KernelResources> Compiled,
                                          llvm::StringRef Suffix = "");

/// What -Minfo asks for.
struct Feedback {
  bool Decisions = false;
  bool Reasons = false; ///< Of the decisions.
  bool Advice = false;
};

void printFeedback(llvm::ArrayRef<ConstructSummary> Constructs, Feedback Wanted,
                   llvm::raw_ostream &Out);

/// Prints those of Remarks that are advice, in the form of a compiler's diagnostics.
void printAdvice(llvm::StringRef File, llvm::ArrayRef<Remark> Remarks, llvm::raw_ostream &Out);

void printResources(llvm::ArrayRef<KernelReport> Kernels, llvm::raw_ostream &Out);

/// All that one command did.
struct BuildReport {
  std::vector<ConstructSummary> Constructs;
  std::vector<KernelReport> Kernels;
  std::vector<KernelReport> LinkedKernels;
};

/// In the form that docs/commands.md describes.
void printJson(const BuildReport &Report, llvm::raw_ostream &Out);
/// Only the advice.
void printSarif(const BuildReport &Report, llvm::raw_ostream &Out);

/// Source text and file names need not be UTF-8, and JSON must be.
std::string asUtf8(llvm::StringRef Text);

} // namespace gangway
