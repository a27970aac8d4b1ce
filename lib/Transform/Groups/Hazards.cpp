#include "Transform/Groups/Hazards.h"

namespace gangway {

using namespace ir;

Accesses::Accesses(const Facts &Known, const Uses &Touched, By Who) {
  auto AddVariables = [&](const VariableSet &Variables, bool IsWrite) {
    for (const Variable *Var : Variables)
      if (Known.M.findGlobal(Var))
        List.push_back({.IsOutside = true, .IsWrite = IsWrite, .Who = Who});
      else if (Known.Code.Owners.contains(Var))
        List.push_back({.Root = Var, .IsWrite = IsWrite, .Who = Who});
  };
  auto AddPointers = [&](const VariableSet &Pointers, bool IsWrite) {
    for (const Variable *Var : Pointers) {
      if (Known.Code.PerThread.contains(Var))
        continue;
      // What is reached in a second step may be anything.
      bool IsDirect = Known.Parameters.contains(Var) && Var->Ty->isPointer() &&
                      !holdsPointer(*Var->Ty->Element);
      List.push_back({Var, /*Through=*/true, IsDirect, IsDirect && Var->Restrict, IsWrite, Who});
    }
  };
  AddVariables(Touched.Read, false);
  AddVariables(Touched.Written, true);
  AddPointers(Touched.ReadThrough, false);
  AddPointers(Touched.WrittenThrough, true);
  if (Touched.ReadsUnknown || Touched.WritesUnknown || Touched.CallsUnseen || Touched.UsesHeap)
    List.push_back(
        {.IsWrite = Touched.WritesUnknown || Touched.CallsUnseen || Touched.UsesHeap, .Who = Who});
}

bool Accesses::Access::mayAlias(const Access &Other) const {
  bool IsVariable = Root && !Through, OtherIsVariable = Other.Root && !Other.Through;
  if (IsVariable || OtherIsVariable)
    return IsVariable == OtherIsVariable ? Root == Other.Root : !IsOutside && !Other.IsOutside;
  return Root == Other.Root || !IsOutside || !Other.IsOutside ||
         !(IsExclusive || Other.IsExclusive);
}

void Accesses::add(const Accesses &More) {
  for (const Access &Each : More.List)
    if (!llvm::is_contained(List, Each))
      List.push_back(Each);
}

bool Accesses::conflictsWith(const Accesses &Later) const {
  return llvm::any_of(List, [&](const Access &First) {
    return llvm::any_of(Later.List, [&](const Access &Second) {
      return (First.IsWrite || Second.IsWrite) &&
             (First.Who == By::Anyone || Second.Who == By::Anyone) && First.mayAlias(Second);
    });
  });
}

Accesses Accesses::ofGroupStorage() const {
  Accesses Result = *this;
  llvm::erase_if(Result.List, [](const Access &Each) { return Each.IsOutside; });
  return Result;
}

} // namespace gangway
