// Restructures the loops of regions, from IR to IR, before they are scheduled. Each pass is one
// function that keeps the meaning of a region, and that asks the dependence graph what it may do.
#pragma once

#include "Analysis/Loops/DependenceGraph.h"
#include "Analysis/Memory/Purity.h"
#include "IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// The passes that hold under no condition, which edit the regions themselves.
void restructureLoops(ir::Module &M);

/// What the passes on nests must know of a region.
struct NestRequest {
  const ir::Stmt *Body = nullptr;
  bool IsKernels = false;
  bool MayParallelize = false; ///< Loops with no directive may be shared out.
  bool KeepsSizes = false;     ///< Stated numbers of gangs, workers and lanes must stay.
  bool MayReorder = true;      ///< Loops may be fused, interchanged and distributed.
  bool HasGangState = false;   ///< A clause of the construct gives each gang data of its own.
  AliasFacts Facts;
  GlobalAliases SharedGlobals;
  VariableSet LiveOut; ///< The variables whose last value is seen outside the region.
  VariableSet Aliased; ///< Those that may have other names.
  std::function<bool(const ir::Expr &)> IsTestable; ///< Whether the launcher can work that out.
};

/// Another body for a region, which means the same as its own if Conditions hold. The region keeps
/// its own for the launches at which they do not.
struct Restructuring {
  struct Note {
    Location Loc;
    std::string Text, Reason;
  };

  ir::Stmt *Body = nullptr;
  DependenceConditions Conditions;
  FunctionList Pure; ///< These must be pure too.
  std::vector<Note> Notes;
  bool IsSequence = false; ///< Each nest is a kernel, as it is in a kernels construct.
};

/// Brings equivalent spellings of a nest to one form: tight parallel loops on the outside, and
/// sequential ones within. Nothing if the region has that form, or cannot be given it.
std::optional<Restructuring> restructureNests(ir::Module &M, const NestRequest &Request);

/// The same, if all of the body can be made one tight nest; that is then the one child of Body.
std::optional<Restructuring> fuseNests(ir::Module &M, const NestRequest &Request);

inline bool isStatedParallel(const ir::LoopClauses &Acc, const NestRequest &Request) {
  return Acc.isStatedParallel(Request.IsKernels);
}

/// The dependence graph of each outermost counted loop of each region, for `--dump=loops`.
void printDependences(ir::Module &M, llvm::raw_ostream &Out);

} // namespace gangway
