#include "Analysis/Memory/Purity.h"

namespace gangway {

using namespace ir;

bool worksOnNumbers(const Function &Routine) {
  const auto IsNumber = [](const Type *Ty) { return Ty->isInteger() || Ty->isFloating(); };
  return Routine.Parallelism == Level::Seq && IsNumber(Routine.Result) &&
         llvm::all_of(Routine.Parameters, [&](const Variable *Each) { return IsNumber(Each->Ty); });
}

bool isPure(const Module &M, UseAnalysis &Use, const Function &Routine) {
  if (!Routine.Body || !worksOnNumbers(Routine))
    return false;
  const Uses &All = Use.ofFinal(*Routine.Body);
  // No other file can name a resident variable, and a pure routine hands out no pointer to one.
  return !All.hasOtherEffects() && !All.ReadsUnknown && !All.UsesSlots &&
         llvm::all_of(M.Globals, [&](const Global &Each) {
           return !All.mentions(Each.Var) ||
                  (Each.Mode == Global::Kind::Resident && !All.Written.contains(Each.Var) &&
                   !holdsPointer(*Each.Var->Ty));
         });
}

} // namespace gangway
