#include "Pipeline/Symbols.h"
#include "Emit/Emit.h"
#include "IR/Walk.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {
namespace {

/// Returns a text such as "relax (a.c:12)", which is empty if nothing calls Callee.
std::string firstCallerOf(const ir::Function &Callee, const ir::Module &M) {
  std::string Caller;
  for (const ir::Function *Each : M.Functions)
    if (Each->Body)
      ir::forEachExpr(*Each->Body, [&](const ir::Expr &Node) {
        if (Node.Callee == &Callee && Caller.empty())
          Caller = llvm::formatv("{0} ({1}:{2})", Each->Name, Node.Loc.File, Node.Loc.Line);
      });
  return Caller;
}

} // namespace

DeviceSymbols listSymbols(const ir::Module &M) {
  DeviceSymbols Result;
  for (const ir::Function *Each : M.Functions) {
    if (Each->IsKernel)
      Result.Local.push_back(Each->Name);
    else if (Each->Body && Each->IsExported)
      Result.Exports.push_back(deviceSymbol(Each->Symbol));
    else if (std::string Caller; !Each->Body && !(Caller = firstCallerOf(*Each, M)).empty())
      Result.Imports.push_back({deviceSymbol(Each->Symbol), Each->Name, Caller});
  }
  for (const ir::Global &Each : M.Globals)
    if (!Each.Slot.empty())
      Result.Local.push_back(Each.Slot);
  return Result;
}

} // namespace gangway
