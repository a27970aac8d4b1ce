#include "Transform/Groups/Hazards.h"

#include "Analysis/Memory/AccessTypes.h"

namespace gangway {

using namespace ir;

Accesses::Accesses(const AliasOracle &Oracle, const GroupCode &Code, const Footprint &Touched,
                   By Who)
    : Aliases(&Oracle) {
  for (const bool IsWrite : {false, true})
    for (const Reference &Each : IsWrite ? Touched.Writes : Touched.Reads) {
      const Variable *Root = Each.Where.Root;
      const bool IsVariable = Root && Each.Where.Hops == 0;
      const bool IsShared = IsVariable && Code.Owners.contains(Root);
      const bool IsThreadsOwn = IsVariable ? !IsShared && Oracle.mayBeLocal(Each)
                                           : Each.Where.Hops == 1 && Code.PerThread.contains(Root);
      if (!IsThreadsOwn)
        List.push_back({Each, IsWrite, Who, IsShared || Oracle.mayBeLocal(Each)});
    }
}

void Accesses::add(const Accesses &More) {
  Aliases = More.Aliases ? More.Aliases : Aliases;
  for (const Access &Each : More.List)
    if (llvm::none_of(List, [&](const Access &Old) {
          return Old.IsWrite == Each.IsWrite && Old.Who == Each.Who &&
                 areAlike(Old.What, Each.What);
        }))
      List.push_back(Each);
}

bool Accesses::conflictsWith(const Accesses &Later) const {
  return llvm::any_of(List, [&](const Access &First) {
    return llvm::any_of(Later.List, [&](const Access &Second) {
      return (First.IsWrite || Second.IsWrite) &&
             (First.Who == By::Anyone || Second.Who == By::Anyone) &&
             !Aliases->mayAlias(First.What, Second.What).isNo();
    });
  });
}

Accesses Accesses::ofGroupStorage() const {
  Accesses Result = *this;
  llvm::erase_if(Result.List, [](const Access &Each) { return !Each.MayBeGroupStorage; });
  return Result;
}

} // namespace gangway
