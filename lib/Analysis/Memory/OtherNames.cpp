#include "Analysis/Memory/OtherNames.h"

#include "Analysis/Memory/AliasRules.h"

namespace gangway {
using namespace ir;

OtherNames findOtherNames(const AliasOracle &Aliases, const Uses &All, const Capture &Variable) {
  const AliasOracle::Rules &Known = Aliases.rules();
  const ir::Variable &Var = *Variable.Var;
  OtherNames Found;
  for (const Reference &Each : Aliases.otherNamesOf(Var)) {
    const Place &Where = Each.Where;
    const ir::Variable *Root = Where.Root;
    const bool IsCaptured = Root && !Known.M.findGlobal(Root);
    if (Root && Where.Hops == 0 && Root->Identity && Root->Identity == Var.Identity)
      Found.IsNamedByCallee = true;
    else if (IsCaptured && (Where.Hops == 0 || Known.describe(Where).IsTestable))
      Found.Variables.insert(Root);
    else if (IsCaptured && Where.Hops == 1 && Root->Ty->isRecord() && !Known.redirects())
      Found.Members.insert({Root, Where.Via});
    else
      Found.HasUnseenPointers = true;
  }
  // A routine of another file may write only to a global that a declare directive names.
  Found.IsNamedByCallee |= Var.Identity && All.CallsUnseen && !Found.empty() &&
                           (Variable.VisibleClause || All.Stored.contains(&Var));
  return Found;
}

} // namespace gangway
