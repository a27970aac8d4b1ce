#include "Fortran/Host/Surroundings.h"

#include "Fortran/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

namespace gangway::fortran {
namespace {

void walk(const Program &Read, const Block &Code, const Scope *Names, Surroundings &Here,
          llvm::function_ref<void(const Surroundings &)> Visit) {
  const llvm::SaveAndRestore Inside(Here.Names, Names ? Names : Here.Names);
  for (const auto [Place, Each] : llvm::enumerate(Code)) {
    Here.Levels.push_back({&Code, Place});
    Visit(Here);
    if (Each->What != Stmt::Kind::Directive || !isCompute(Read.directiveOf(*Each).Kind))
      walk(Read, Each->Body, Each->Names, Here, Visit);
    for (const Arm &Own : Each->Arms)
      walk(Read, Own.Body, Own.Names, Here, Visit);
    Here.Levels.pop_back();
  }
}

} // namespace

void forEachHostStatement(const Program &Read, const Scope &Unit,
                          llvm::function_ref<void(const Surroundings &)> Visit) {
  Surroundings Here;
  walk(Read, Unit.Body, &Unit, Here, Visit);
}

std::vector<const Scope *> unitsOf(const Program &Read) {
  std::vector<const Scope *> All;
  for (const Scope &Each : Read.Syntax->Scopes)
    if ((Each.What == Scope::Kind::Program || Each.What == Scope::Kind::Procedure) &&
        Each.BodyEnd.Line != 0)
      All.push_back(&Each);
  llvm::sort(All,
             [](const Scope *One, const Scope *Other) { return One->BodyEnd < Other->BodyEnd; });
  return All;
}

std::string nameOf(const Scope &Unit) { return Unit.Name.empty() ? "main" : Unit.Name; }

} // namespace gangway::fortran
