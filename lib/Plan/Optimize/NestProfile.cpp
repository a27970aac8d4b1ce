#include "Plan/Optimize/NestProfile.h"

namespace gangway {

llvm::ArrayRef<StridedAccess> NestProfile::along(unsigned Member) {
  const auto [Known, IsNew] = Strides.try_emplace(Member);
  if (IsNew)
    Known->second =
        analyzeStrides(Context.M, Context.Use, *Loop.Nest[Member].Loop, Loop.Nest[Member].Shape);
  return Known->second;
}

ReuseAnalysis &NestProfile::reuse() {
  if (!Reuse) {
    VariableSet Counters;
    for (const NestedLoop &Member : Loop.Nest)
      Counters.insert(Member.Shape.Counter);
    Reuse.emplace(Context.M, Context.Use, *Loop.Loop, Counters);
  }
  return *Reuse;
}

ClosedForms NestProfile::closedForms(const ir::Stmt &Inner,
                                     llvm::ArrayRef<const ir::Variable *> Counters) const {
  VariableSet Hidden = Context.Aliased;
  Hidden.insert_range(Context.Use.ofFinal(*Context.Scope).AddressTaken);
  Hidden.insert_range(Context.Use.ofFinal(*Loop.Loop).AddressTaken);
  return {Context.M, Context.Use.ofFinal(Inner), VariableSet(llvm::from_range, Counters), Hidden};
}

bool loadsWith(llvm::ArrayRef<StridedAccess> Accesses, Stride Step) {
  return llvm::any_of(
      Accesses, [&](const StridedAccess &Each) { return Each.Step == Step && !Each.IsWrite; });
}

uint64_t bytesLoaded(llvm::ArrayRef<StridedAccess> Accesses) {
  uint64_t Bytes = 0;
  for (const StridedAccess &Each : Accesses)
    Bytes += Each.IsWrite || Each.Step == Stride::Invariant ? 0 : Each.Object->Ty->Size;
  return Bytes;
}

} // namespace gangway
