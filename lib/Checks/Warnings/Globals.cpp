#include "Checks/Warnings/Globals.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

bool mayHoldPointer(const Type &Ty) { return Ty.isPointer() || Ty.isRecord(); }

/// Whether Statement declares a pointer that its function neither writes through nor hands on.
bool declaresReadingPointer(const Stmt &Statement, const Function &Owner, UseAnalysis &Use) {
  if (Statement.Kind != StmtKind::Declare || !Statement.Var->Ty->isPointer() ||
      mayHoldPointer(*Owner.Result))
    return false;
  bool StoresPointer = anyExpr(*Owner.Body, [](const Expr &Node) {
    return Node.Kind == ExprKind::Assign && mayHoldPointer(*Node.Ty) && !Node.operand().Var;
  });
  Uses Whole = Use.of(*Owner.Body);
  return !StoresPointer && !Whole.WritesUnknown && !Whole.WrittenThrough.contains(Statement.Var) &&
         !Whole.AddressTaken.contains(Statement.Var);
}

/// The globals that some function or region stores to, by name or through a pointer to them.
VariableSet storedGlobals(const Module &M, UseAnalysis &Use) {
  VariableSet Stored;
  for (const Function *Each : M.Functions)
    if (Each->Body)
      Stored.insert_range(Use.ofFinal(*Each->Body).Stored);
  for (const Site &Each : M.Sites)
    for (const Construct &Instance : Each.Instances)
      if (Instance.Compute && Instance.Compute->Body)
        Stored.insert_range(Use.ofFinal(*Instance.Compute->Body).Stored);
  return Stored;
}

/// Whether Statement can do no more with a global's address than hand it to the callers of Owner.
bool onlyReturnsAddress(const Stmt &Statement, const Function &Owner) {
  const auto StoresPointer = [](const Expr &Node) {
    return Node.Kind == ExprKind::Assign && mayHoldPointer(*Node.Ty) &&
           !containingVariable(Node.operand());
  };
  return Statement.Kind == StmtKind::Return ||
         (mayHoldPointer(*Owner.Result) && !anyExpr(*Owner.Body, StoresPointer));
}

/// Only a statement that names the global is blamed, not the calls that lead to it.
const Variable *writtenGlobal(const Stmt &Statement, const Module &M, UseAnalysis &Use) {
  const Variable *Found = nullptr;
  for (const Expr *Root : expressionsOf(Statement))
    forEachExpr(*Root, [&](const Expr &Node) {
      const Global *Named = Node.Var ? M.findGlobal(Node.Var) : nullptr;
      if (!Found && Named && Named->Mode == Global::Kind::Undeclared && !Named->IsConst &&
          Use.of(*Root).Written.contains(Node.Var))
        Found = Node.Var;
    });
  return Found;
}

const Expr *findCall(const Stmt *Body, const Function &Callee) {
  const Expr *Found = nullptr;
  if (Body)
    forEachExpr(*Body, [&](const Expr &Node) {
      if (!Found && Node.Kind == ExprKind::Call && Node.Callee == &Callee)
        Found = &Node;
    });
  return Found;
}

/// Notes one chain of calls that leads to Callee. A function is listed after its first caller.
void noteCallers(const Function &Callee, const Module &M, Diagnostics &Diags) {
  auto NoteCallIn = [&](const Stmt *Body) {
    const Expr *Call = findCall(Body, Callee);
    if (Call)
      Diags.note(Call->Loc, "in '" + Callee.Name + "', called here");
    return Call != nullptr;
  };
  for (const Site &Each : M.Sites)
    for (const Construct &Instance : Each.Instances)
      if (Instance.Compute && NoteCallIn(Instance.Compute->Body))
        return;
  for (const Function *Caller : M.Functions) {
    if (Caller == &Callee)
      return;
    if (NoteCallIn(Caller->Body))
      return noteCallers(*Caller, M, Diags);
  }
}

} // namespace

void checkWritesToUndeclaredGlobals(const Module &M, UseAnalysis &Use, Diagnostics &Diags) {
  // The instantiations of a template share their places.
  llvm::DenseSet<decltype(Location::Handle)> Reported;
  for (const Function *Each : M.Functions) {
    if (!Each->Body)
      continue;
    forEachStmt(*Each->Body, [&](const Stmt &Statement) {
      const Variable *Var = writtenGlobal(Statement, M, Use);
      if (!Var || declaresReadingPointer(Statement, *Each, Use))
        return;
      if (onlyReturnsAddress(Statement, *Each) && !storedGlobals(M, Use).contains(Var)) {
        if (Each->IsExported)
          Diags.warning(Statement.Loc, "what other files write to global '" + Var->Name +
                                           "' through this result is lost, as it has no device "
                                           "copy; return it as const, or declare it");
        return;
      }
      if (!Reported.insert(Statement.Loc.Handle).second)
        return;
      Diags.error(Statement.Loc, "a device function may write to global '" + Var->Name +
                                     "', which has no device copy; add '" + M.sentinel() +
                                     "declare create(" + Var->Name + ")'");
      noteCallers(*Each, M, Diags);
    });
  }
}

} // namespace gangway
