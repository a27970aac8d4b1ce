// Sorts the places that the points-to analysis finds by the variables that they are reached from.
#include "Analysis/Memory/Uses.h"

#include "Analysis/Memory/PointsTo.h"

namespace gangway {
using namespace ir;

namespace {

void distribute(const References &All, VariableSet &Direct, VariableSet &Through, bool &Unknown) {
  for (const Reference &Each : All) {
    if (Each.Where.Root)
      (Each.Where.Hops == 0 ? Direct : Through).insert(Each.Where.Root);
    Unknown |= Each.Where.isAnywhere();
  }
}

template <typename Node> Uses usesOf(FunctionSummaries &Functions, const Node &Code) {
  PointsTo Walk(Functions, PointsTo::Detail::Coarse);
  Walk.collect(Code);
  Uses Result = std::move(Walk.Found.Rest);
  distribute(Walk.Found.Read, Result.Read, Result.ReadThrough, Result.ReadsUnknown);
  distribute(Walk.Found.Written, Result.Stored, Result.WrittenThrough, Result.WritesUnknown);
  Result.Written = Result.Stored;
  Result.Written.insert_range(Walk.Exposed);
  return Result;
}

} // namespace

GlobalAliases globalAliasesOf(const Module &M, const Region &Region) {
  llvm::DenseMap<const void *, const Variable *> Captured;
  for (const Capture &Each : Region.Captures)
    if (Each.Var->Identity)
      Captured[Each.Var->Identity] = Each.Var;
  GlobalAliases Found;
  for (const Global &Each : M.Globals)
    if (const Variable *Alias = Captured.lookup(Each.Var->Identity))
      Found[Each.Var] = Alias;
  return Found;
}

bool holdsPointer(const Type &Ty) {
  if (Ty.isArray())
    return holdsPointer(*Ty.Element);
  return Ty.isPointer() ||
         llvm::any_of(Ty.Fields, [](const Field &Part) { return holdsPointer(*Part.Ty); });
}

UseAnalysis::UseAnalysis(const Module &M)
    : Blocks(M), Functions(std::make_unique<FunctionSummaries>(M)) {}
UseAnalysis::~UseAnalysis() = default;

Uses UseAnalysis::of(const Stmt &Code) { return usesOf(*Functions, Code); }
Uses UseAnalysis::of(const Expr &Code) { return usesOf(*Functions, Code); }

const Uses &UseAnalysis::ofFinal(const Stmt &Code) {
  std::unique_ptr<Uses> &Known = Final[&Code];
  if (!Known)
    Known = std::make_unique<Uses>(of(Code));
  return *Known;
}

bool UseAnalysis::isGlobal(const Variable &Var) const {
  return Functions->M.findGlobal(&Var) != nullptr;
}

} // namespace gangway
