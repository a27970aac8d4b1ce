#include "Fortran/Host/LastingLocals.h"

#include "Fortran/Host/Clauses.h"
#include "Fortran/Walk.h"

namespace gangway::fortran {

std::vector<std::string> findLastingLocals(const Program &Read, const Scope &Unit) {
  // Each thread and each level of a recursion needs its own.
  if (!Unit.Own || Unit.Own->IsRecursive || Read.Source.Language.HasOpenMP)
    return {};
  llvm::MapVector<const Symbol *, int> Balance;
  const auto Count = [&](const Expr *Named, int Change) {
    if (const Expr *Root = Named ? rootOf(*Named) : nullptr)
      Balance[Root->Sym] += Change;
  };
  forEachHostStatement(Read, Unit, [&](const Surroundings &Here) {
    const Stmt &Node = Here.statement();
    if (const llvm::StringRef Text = Node.Text;
        Node.What == Stmt::Kind::Call && Text.contains("acc_") && !Node.Value->Operands.empty())
      Count(Node.Value->Operands.front(), Text.contains("copyin") || Text.contains("create") ? 1
                                          : Text.contains("copyout") || Text.contains("delete")
                                              ? -1
                                              : 0);
    const DirectiveKind Kind =
        Node.What == Stmt::Kind::Directive ? Read.directiveOf(Node).Kind : DirectiveKind::Data;
    if (Kind == DirectiveKind::EnterData || Kind == DirectiveKind::ExitData)
      for (const NamedData &Each : dataOf(Read, Node, *Here.Names))
        Count(Each.Designator, Kind == DirectiveKind::EnterData ? 1 : -1);
  });
  std::vector<std::string> Names;
  for (const auto &[Var, Entries] : Balance)
    if (Entries > 0 && Var->Owner == &Unit && constantShapeOf(*Var) && !Var->Ty.Derived &&
        !Var->Ty.is(Type::Category::Character) && !Var->IsDummy && !Var->IsResult &&
        !Var->IsSaved && !Var->CommonBlock && !Var->SharesStorage && !Var->IsConstant)
      Names.push_back(Var->Name);
  return Names;
}

} // namespace gangway::fortran
