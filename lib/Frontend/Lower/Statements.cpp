// Declarations, branches and jumps. A branch that a constant rules out is not lowered at all, so
// it may hold what the device cannot do: `if (!acc_on_device(acc_device_nvidia)) fflush(stdout);`.
#include "Frontend/Lower/Body.h"
#include "Frontend/Lower/Directives.h"
#include "Frontend/Lower/Limits.h"
#include "IR/Walk.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace gangway::lowering {
namespace {

/// `case low ... high` is spelled out value by value.
constexpr uint64_t LongestCaseRange = 4096;

bool hasLabel(const Stmt *Source, bool CountCases = true) {
  if (!Source)
    return false;
  if (isa<LabelStmt>(Source) || (CountCases && isa<SwitchCase>(Source)))
    return true;
  return llvm::any_of(Source->children(), [&](const Stmt *Child) {
    return hasLabel(Child, CountCases && !isa<SwitchStmt>(Source));
  });
}

/// Whether the lvalue means the same object wherever it is evaluated.
bool isFixedObject(const ir::Expr &Object) {
  return Object.Kind == ir::ExprKind::Variable ||
         (Object.Kind == ir::ExprKind::Member && isFixedObject(Object.operand()));
}

} // namespace

void BodyLowering::statement(const Stmt *Source) {
  if (!Source)
    return;
  auto Here = at(Source->getBeginLoc());
  if (const auto *Expression = dyn_cast<Expr>(Source))
    return discard(Expression);
  if (std::optional<Marker> Found = Unit.Directives.findMarker(*Source))
    return lowerDirective(*this, *Found);
  if (anyLoop(*Source))
    return;

  switch (Source->getStmtClass()) {
  case Stmt::NullStmtClass:
    return;
  case Stmt::CompoundStmtClass:
    return emit(nested(Source));
  case Stmt::DeclStmtClass:
    for (const Decl *Each : cast<DeclStmt>(Source)->decls())
      declaration(*Each);
    return;
  case Stmt::AttributedStmtClass:
    return statement(cast<AttributedStmt>(Source)->getSubStmt());
  case Stmt::IfStmtClass:
    return ifStatement(*cast<IfStmt>(Source));
  case Stmt::SwitchStmtClass:
    return switchStatement(*cast<SwitchStmt>(Source));
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    return caseLabel(*cast<SwitchCase>(Source));
  case Stmt::ReturnStmtClass:
    return returnStatement(*cast<ReturnStmt>(Source));
  case Stmt::BreakStmtClass:
  case Stmt::ContinueStmtClass:
    return loopJump(*cast<LoopControlStmt>(Source));
  case Stmt::GotoStmtClass:
    return gotoStatement(*cast<GotoStmt>(Source));
  case Stmt::LabelStmtClass:
    placeLabel(*cast<LabelStmt>(Source));
    return statement(cast<LabelStmt>(Source)->getSubStmt());
  case Stmt::CXXTryStmtClass:
    // A throw stops the kernel, so the handlers with which a library tidies up never run.
    if (Unit.Errors.isInLibrary(here()))
      return statement(cast<CXXTryStmt>(Source)->getTryBlock());
    return error(here(), "device code cannot use 'try' and 'catch'");
  case Stmt::GCCAsmStmtClass:
    // Libraries leave comments in the host's assembly, which do nothing.
    if (const auto *Assembly = cast<GCCAsmStmt>(Source);
        Assembly->getNumOutputs() == 0 && Unit.Errors.isInLibrary(here()) &&
        StringRef(Assembly->getAsmString()).starts_with("#"))
      return;
    return error(here(), "device code cannot use 'asm'");
  case Stmt::IndirectGotoStmtClass:
    return error(here(), "device code cannot use a computed 'goto'");
  case Stmt::OMPSimdDirectiveClass:
    return statement(cast<OMPSimdDirective>(Source)->getRawStmt());
  default:
    if (isa<OMPExecutableDirective>(Source))
      return error(here(), "device code cannot use this OpenMP directive");
    return error(here(), Twine("device code cannot use this kind of statement (") +
                             Source->getStmtClassName() + ")");
  }
}

ir::Stmt *BodyLowering::nested(const Stmt *Source) {
  return scope([&] {
    if (const auto *Compound = dyn_cast_if_present<CompoundStmt>(Source))
      for (const Stmt *Each : Compound->body())
        statement(Each);
    else
      statement(Source);
  });
}

void BodyLowering::scopeIfNeeded(bool Needed, Action Fill) {
  if (Needed)
    emit(scope(Fill));
  else
    Fill();
}

void BodyLowering::declaration(const Decl &Source) {
  auto Here = at(Source.getLocation());
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Source))
    return bindExtents(Alias->getUnderlyingType());
  const auto *Var = dyn_cast<VarDecl>(&Source);
  if (!Var || Var->hasExternalStorage())
    return;
  if (Var->hasAttr<CleanupAttr>())
    error(here(), "device code cannot use the 'cleanup' attribute");
  bindExtents(Var->getType());

  if (Var->isStaticLocal()) {
    const ir::Expr *Object = B.variable(Unit.staticLocal(*Var, Chain));
    Objects[Var->getCanonicalDecl()] =
        Var->getType()->isReferenceType() ? B.dereference(B.load(Object)) : Object;
  } else if (Var->getType()->isReferenceType()) {
    localReference(*Var);
  } else {
    checkPrivateSize(Var->getName(), Types.stored(Var->getType())->Size, here(), Chain,
                     Unit.Errors);
    localVariable(*Var);
  }

  if (const auto *Decomposition = dyn_cast<DecompositionDecl>(Var))
    for (const BindingDecl *Binding : Decomposition->flat_bindings()) {
      if (const VarDecl *Holder = Binding->getHoldingVar())
        declaration(*Holder);
      const ir::Expr *Part = lvalue(Binding->getBinding());
      Objects[Binding] = Part;
    }
}

ir::Variable *BodyLowering::createVariable(const VarDecl &Var, const ir::Type *Ty) {

  StringRef Name = Var.isImplicit() ? Var.getName().trim("_0123456789") : Var.getName();
  return B.M.create(ir::Variable{Name.empty() ? "unnamed" : Name.str(), Ty, B.Loc,
                                 Var.getType().isRestrictQualified(),
                                 Var.isImplicit() || Name.empty(), statedAlignment(Var, *Ty)});
}

void BodyLowering::localReference(const VarDecl &Var) {
  const ir::Expr *Pointer = bindReference(Var.getInit(), Var.getType());
  // The range of a loop, and what a structured binding takes apart, need no name of their own.
  if ((Var.isImplicit() || isa<DecompositionDecl>(Var)) &&
      Pointer->Kind == ir::ExprKind::AddressOf && isFixedObject(Pointer->operand())) {
    Objects[&Var] = &Pointer->operand();
    return;
  }
  const ir::Variable *Lowered = createVariable(Var, Pointer->Ty);
  emit(B.declare(Lowered, Pointer));
  Objects[&Var] = B.dereference(B.load(Lowered));
}

void BodyLowering::localVariable(const VarDecl &Var) {
  QualType Ty = Var.getType();
  if (isVariableLength(Ty)) {
    ir::Stmt *Declaration = B.declare(createVariable(Var, B.M.pointerType(Types.stored(Ty))));
    Declaration->Count = flatCount(Ty);
    emit(Declaration);
    const ir::Expr *First = B.index(B.load(Declaration->Var), B.integer(B.int32(), 0));
    Objects[&Var] = First;
    if (Var.hasInit())
      initializeElements({First}, Declaration->Count, unwrap(Var.getInit()));
    return;
  }
  // A table is not worth filling in again by every thread.
  if (Ty->isArrayType() || (Var.isConstexpr() && Ty->isRecordType() && !isEmptyClass(Ty)))
    if (const ir::Variable *Table = Unit.residentConstant(Var, Chain)) {
      Objects[&Var] = B.variable(Table);
      return;
    }

  const ir::Expr *Object = ResultObject;
  auto Initialize = [&] {
    Objects[&Var] = Object;
    if (const ir::Expr *Known = Unit.scalarConstant(Var))
      store({Object}, Ty, Known);
    else if (Var.hasInit())
      initialize({Object}, Var.getInit());
  };
  if (ResultObject && Var.isNRVOVariable()) {
    Initialize();
  } else {
    const ir::Variable *Lowered = createVariable(Var, Types.stored(Ty));
    Object = B.variable(Lowered);
    define(Lowered, Initialize);
  }
  destroyLater(Cleanups, Object, Ty);
}

void BodyLowering::ifStatement(const IfStmt &Source) {
  if (Source.isConsteval())
    return statement(Source.isNegatedConsteval() ? Source.getThen() : Source.getElse());
  scopeIfNeeded(Source.getInit() || Source.getConditionVariable(), [&] {
    statement(Source.getInit());
    statement(Source.getConditionVariableDeclStmt());
    if (std::optional<const Stmt *> Kept = Source.getNondiscardedCase(Context))
      return statement(*Kept);

    const ir::Expr *Condition = condition(Source.getCond());
    if (std::optional<int64_t> Known = ir::constantValue(*Condition);
        Known && !hasLabel(*Known ? Source.getElse() : Source.getThen())) {
      if (const Stmt *Taken = *Known ? Source.getThen() : Source.getElse())
        emit(nested(Taken));
      return;
    }
    ir::Stmt *Then = nested(Source.getThen());
    ir::Stmt *Else = Source.getElse() ? nested(Source.getElse()) : nullptr;
    emit(Else && Then->Children.empty() ? B.ifThen(B.unary(ir::Operator::Not, Condition), Else)
                                        : B.ifThen(Condition, Then, Else));
  });
}

void BodyLowering::switchStatement(const SwitchStmt &Source) {
  scopeIfNeeded(Source.getInit() || Source.getConditionVariable(), [&] {
    statement(Source.getInit());
    statement(Source.getConditionVariableDeclStmt());
    ir::Stmt *Switch = marker(ir::StmtKind::Switch);
    Switch->Value = value(Source.getCond());
    Targets.push_back({.BreakDepth = Cleanups.size()});
    Switch->Body = nested(Source.getBody());
    Targets.pop_back();
    emit(Switch);
  });
}

void BodyLowering::caseLabel(const SwitchCase &Source) {
  if (llvm::all_of(Targets, [](const JumpTarget &Each) { return Each.IsLoop; }))
    return error(here(), "a 'switch' cannot jump into a compute region");
  if (const auto *Case = dyn_cast<CaseStmt>(&Source)) {
    QualType Ty = Case->getLHS()->getType();
    llvm::APSInt Low = Case->getLHS()->EvaluateKnownConstInt(Context);
    llvm::APSInt High = Case->getRHS() ? Case->getRHS()->EvaluateKnownConstInt(Context) : Low;
    uint64_t Last = (High - Low).getLimitedValue();
    if (Low <= High && Last >= LongestCaseRange)
      return error(here(), "this case range is too long for device code; use 'if'");
    for (uint64_t Number = 0; Low <= High && Number <= Last; ++Number, ++Low) {
      emit(marker(ir::StmtKind::Case));
      Current->Children.back()->Value = Unit.constant(APValue(Low), Ty, here(), Chain);
    }
  } else {
    emit(marker(ir::StmtKind::Case));
  }
  statement(Source.getSubStmt());
}

void BodyLowering::returnStatement(const ReturnStmt &Source) {
  if (!Function)
    return error(here(), "'return' cannot leave a compute region");
  const Expr *Returned = Source.getRetValue();
  QualType Ty = Function->getReturnType();
  const ir::Expr *Value = nullptr, *Spared = nullptr;
  if (Ty->isVoidType()) {
    statement(Returned);
  } else if (!Returned) {
    Value = B.zero(Types.result(Ty));
  } else if (!ResultObject) {
    Value = Ty->isReferenceType() ? bindReference(Returned, Ty)
                                  : convert(Types.result(Ty), value(Returned));
  } else if (Source.getNRVOCandidate() && Source.getNRVOCandidate()->isNRVOVariable()) {
    Spared = ResultObject;
  } else {
    initialize({ResultObject}, Returned);
  }
  if (Value && !Cleanups.empty())
    Value = snapshot(Value, "result");
  runCleanups(Cleanups, 0, Spared);
  emit(Value ? B.returnValue(Value) : B.jump(ir::StmtKind::Return));
}

void BodyLowering::loopJump(const LoopControlStmt &Source) {
  bool IsBreak = isa<BreakStmt>(Source);
  std::string Keyword = IsBreak ? "'break'" : "'continue'";
  if (Source.hasLabelTarget())
    return error(here(), "device code cannot use " + Keyword + " with a label");
  auto Target = llvm::find_if(llvm::reverse(Targets),
                              [&](const JumpTarget &Each) { return IsBreak || Each.IsLoop; });
  if (Target == Targets.rend())
    return error(here(), Keyword + " cannot leave a compute region");
  runCleanups(Cleanups, IsBreak ? Target->BreakDepth : Target->ContinueDepth);
  if (IsBreak || Target->ContinueLabel.empty())
    return emit(B.jump(IsBreak ? ir::StmtKind::Break : ir::StmtKind::Continue));
  Target->UsesLabel = true;
  emit(marker(ir::StmtKind::Goto, Target->ContinueLabel));
}

void BodyLowering::gotoStatement(const GotoStmt &Source) {
  ir::Stmt *Jump = marker(ir::StmtKind::Goto, label(Source.getLabel()).Name);
  Gotos.push_back({&Source, Jump, Cleanups});
  emit(Jump);
}

void BodyLowering::placeLabel(const LabelStmt &Source) {
  Label &Target = label(Source.getDecl());
  Target.Depth = Cleanups.size();
  emit(marker(ir::StmtKind::Label, Target.Name));
}

BodyLowering::Label &BodyLowering::label(const LabelDecl *Source) {
  Label &Entry = Labels[Source];
  if (Entry.Name.empty())
    Entry.Name = uniqueLabel(Source->getName());
  return Entry;
}

std::string BodyLowering::uniqueLabel(StringRef Hint) {
  std::string Name = Hint.str();
  for (unsigned Number = 2; !LabelNames.insert(Name).second; ++Number)
    Name = (Hint + Twine(Number)).str();
  return Name;
}

ir::Stmt *BodyLowering::marker(ir::StmtKind Kind, StringRef Text) {
  return B.M.create(ir::Stmt{.Kind = Kind, .Loc = B.Loc, .Text = Text.str()});
}

} // namespace gangway::lowering
