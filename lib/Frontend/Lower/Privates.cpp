// Private copies of C++ objects. A whole variable becomes a local one:
//
//   #pragma acc loop private(w)
//   for (...) { ... }              for (...) { Work w; Work_construct(&w); ...; Work_destroy(&w); }
//
// A section or a member stays in its clause, which gives it storage, and is constructed there.
// A vector that nothing resizes gets a local array for its elements, and no heap.
#include "Frontend/Lower/Privates.h"
#include "Frontend/Lower/Body.h"
#include "Frontend/Lower/Captures.h"
#include "Frontend/Lower/Containers.h"

using namespace clang;

namespace gangway::lowering {
namespace {

const Stmt *firstLoop(const Stmt *Code) {
  if (!Code || isa<ForStmt, CXXForRangeStmt>(Code))
    return Code;
  if (const auto *Captured = dyn_cast<CapturedStmt>(Code))
    return firstLoop(Captured->getCapturedStmt());
  if (!isa<Expr>(Code))
    for (const Stmt *Child : Code->children())
      if (const Stmt *Loop = firstLoop(Child))
        return Loop;
  return nullptr;
}

bool names(const Stmt *Code, const ValueDecl &Var) {
  if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(Code))
    return declaresSameEntity(Name->getDecl(), &Var);
  return Code &&
         llvm::any_of(Code->children(), [&](const Stmt *Child) { return names(Child, Var); });
}

/// Whether the constructor is like `Vec(const Vec &v) : x(v.x), y(v.y) {}`.
bool copiesEachMember(const CXXConstructorDecl &Declared) {
  const auto *Constructor = cast_if_present<CXXConstructorDecl>(Declared.getDefinition());
  const auto *Body =
      Constructor ? dyn_cast_if_present<CompoundStmt>(Constructor->getBody()) : nullptr;
  if (!Body || !Body->body_empty() ||
      Constructor->getNumCtorInitializers() != Constructor->getParent()->getNumFields())
    return false;
  return llvm::all_of(Constructor->inits(), [&](const CXXCtorInitializer *Each) {
    const auto *Member = dyn_cast<MemberExpr>(Each->getInit()->IgnoreUnlessSpelledInSource());
    return Member && Member->getMemberDecl() == Each->getMember() &&
           names(Member->getBase(), *Constructor->getParamDecl(0));
  });
}

/// Whether Code uses the vector Var for more than its elements and its size.
bool mayResize(const Stmt *Code, const ValueDecl &Var, unsigned CallsLeft = 4) {
  const auto IsVar = [&](const Expr *Value) {
    return isa<DeclRefExpr>(Value->IgnoreParenImpCasts()) && names(Value, Var);
  };
  const auto InAny = [&](const auto &Parts) {
    return llvm::any_of(Parts, [&](const Stmt *Part) { return mayResize(Part, Var, CallsLeft); });
  };
  if (!Code)
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Code))
    return IsVar(Name);
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Code);
      Cast && Cast->getType().isConstQualified() && IsVar(Cast))
    return false;
  if (const auto *Member = dyn_cast<MemberExpr>(Code); Member && IsVar(Member->getBase()))
    return !llvm::is_contained({"at", "front", "back", "data", "begin", "end", "rbegin", "rend",
                                "size", "empty", "cbegin", "cend"},
                               Member->getMemberDecl()->getNameAsString());
  if (const auto *Loop = dyn_cast<CXXForRangeStmt>(Code); Loop && IsVar(Loop->getRangeInit()))
    return mayResize(Loop->getBody(), Var, CallsLeft);
  const auto *Call = dyn_cast<CallExpr>(Code);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Code))
    return Operator->getOperator() == OO_Subscript && IsVar(Operator->getArg(0))
               ? InAny(llvm::drop_begin(Operator->arguments()))
               : InAny(Code->children());
  const FunctionDecl *Callee =
      Call && Call->getDirectCallee() ? Call->getDirectCallee()->getDefinition() : nullptr;
  if (!Callee || CallsLeft == 0 || Callee->getNumParams() != Call->getNumArgs())
    return InAny(Code->children());
  for (const auto [Parameter, Argument] : llvm::zip(Callee->parameters(), Call->arguments()))
    if (IsVar(Argument) && !Argument->getType().isConstQualified()
            ? !Callee->getBody() || mayResize(Callee->getBody(), *Parameter, CallsLeft - 1)
            : mayResize(Argument, Var, CallsLeft))
      return true;
  return mayResize(Call->getCallee(), Var, CallsLeft);
}

/// The pointers to the first element, to the end, and to the end of the storage.
SmallVector<const ir::Expr *, 3> pointersOfVector(const ir::Builder &B, const ir::Expr *Object) {
  if (!Object->Ty->isRecord())
    return {Object};
  SmallVector<const ir::Expr *, 3> Words;
  for (unsigned Number = 0; Number < Object->Ty->Fields.size(); ++Number)
    llvm::append_range(Words, pointersOfVector(B, B.member(Object, Number)));
  // What comes before the last three is the allocator's.
  Words.erase(Words.begin(), Words.end() - std::min<size_t>(Words.size(), 3));
  return Words;
}

} // namespace

bool isFixedScratchVector(const Expr &Named, const Stmt &Scope) {
  const auto *Name = dyn_cast<DeclRefExpr>(Named.IgnoreParens());
  const std::optional<StandardContainer> Found = Name ? asContainer(Name->getType()) : std::nullopt;
  return Found && Found->Form == ir::Container::Kind::Vector &&
         Found->Element.isTriviallyCopyableType(Name->getDecl()->getASTContext()) &&
         !mayResize(&Scope, *Name->getDecl());
}

bool hasOwnWayToCopy(QualType Ty, const ErrorReporter &Errors) {
  const CXXRecordDecl *Class = Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Class->hasNonTrivialCopyConstructor())
    return false;
  const auto IsOwn = [&](const CXXConstructorDecl *Each) {
    return Each->isCopyConstructor() && Each->isUserProvided() &&
           !Errors.isInLibrary(Each->getLocation()) && !copiesEachMember(*Each);
  };
  const auto OfPart = [&](QualType Part) { return hasOwnWayToCopy(Part, Errors); };
  return llvm::any_of(Class->ctors(), IsOwn) ||
         llvm::any_of(Class->fields(),
                      [&](const FieldDecl *Each) { return OfPart(Each->getType()); }) ||
         llvm::any_of(Class->bases(),
                      [&](const CXXBaseSpecifier &Each) { return OfPart(Each.getType()); });
}

LoopNest::LoopNest(const Stmt &Outermost, size_t Depth) {
  for (const Stmt *Loop = firstLoop(&Outermost); Loop && Bodies.size() < Depth;
       Loop = Bodies.size() < Depth ? firstLoop(Bodies.back()) : nullptr) {
    const auto *For = dyn_cast<ForStmt>(Loop);
    Bodies.push_back(For ? For->getBody() : cast<CXXForRangeStmt>(Loop)->getBody());
    Starts.push_back(For ? For->getInit() : nullptr);
    Steps.push_back(For ? For->getInc() : nullptr);
  }
}

bool LoopNest::countsWith(const ValueDecl &Var) const {
  return llvm::any_of(Steps, [&](const Stmt *Step) { return names(Step, Var); });
}

bool LoopNest::advances(const ValueDecl &Var) const {
  return llvm::any_of(Steps, [&](const Stmt *Step) {
    const auto *Name = isa_and_nonnull<UnaryOperator, CompoundAssignOperator>(Step)
                           ? dyn_cast<DeclRefExpr>(*Step->child_begin())
                           : nullptr;
    return Name && names(Name, Var);
  });
}

SmallVector<const Expr *> LoopNest::outerIterators() const {
  SmallVector<const Expr *> Iterators;
  for (const auto [Start, Step] : llvm::zip(Starts, Steps)) {
    const auto *Statement = dyn_cast_if_present<Expr>(Start);
    const auto *Store =
        dyn_cast_if_present<CXXOperatorCallExpr>(Statement ? Statement->IgnoreImplicit() : nullptr);
    const auto *Name = Store && Store->getOperator() == OO_Equal
                           ? dyn_cast<DeclRefExpr>(Store->getArg(0)->IgnoreParens())
                           : nullptr;
    if (Name && names(Step, *Name->getDecl()) && !names(Store->getArg(1), *Name->getDecl()) &&
        Store->getDirectCallee()->isTrivial() && !Name->getType().isDestructedType())
      Iterators.push_back(Name);
  }
  return Iterators;
}

void BodyLowering::constructInPlace(const PrivateObject &Private) {
  const ir::PrivateItem &Item = *Private.Storage;
  auto Construct = [&](const ir::Expr *Object) {
    fullExpression([&] {
      initialize({Object}, Private.Construction);
      return nullptr;
    });
  };
  const ir::Expr *Object = Item.Object;
  if (Item.Length)
    forEachInnermost(B.index(Object->Ty->isArray() ? Object : B.load(Object), Item.Lower),
                     Item.Length, Construct);
  else if (Object->Ty->isArray())
    forEachInnermost(B.index(Object, B.integer(B.int32(), 0)),
                     B.integer(B.int64(), Object->Ty->Count), Construct);
  else
    Construct(Object);
}

const ir::Expr *BodyLowering::sizeOfVector(const Expr &Named) {
  const ir::Expr *Vector = lvalue(&Named);
  // With the host's value, the launcher can set storage aside for all copies.
  if (Captures && Captures->contains(Vector->Var))
    return B.load(Captures->sizeOf(*cast<DeclRefExpr>(Named.IgnoreParens())));
  const auto Words = pointersOfVector(B, Vector);
  return B.binary(ir::Operator::Subtract, B.load(Words[1]), B.load(Words[0]));
}

void BodyLowering::giveElements(const ir::Expr *Vector, const ir::Expr *Length) {
  const auto Words = pointersOfVector(B, Vector);
  ir::Stmt *Elements = B.declare(B.temporary(Vector->Var->Name + "_elements", Words.front()->Ty));
  Elements->Count = Length;
  emit(Elements);
  const ir::Expr *First = B.load(Elements->Var);
  for (const ir::Expr *Word : Words)
    evaluate(
        B.assign(Word, Word == Words.front() ? First : B.binary(ir::Operator::Add, First, Length)));
}

void BodyLowering::withPrivates(ArrayRef<PrivateObject> Privates, Action Fill) {
  if (Privates.empty())
    return Fill();
  const PrivateObject &Private = Privates.consume_front();
  if (Private.IsBuilt)
    emit(B.ifThen(B.unary(ir::Operator::Not, B.load(Private.IsBuilt)), scope([&] {
                    constructInPlace(Private);
                    evaluate(B.assign(Private.IsBuilt, B.boolean(true)));
                  })));
  else if (Private.Storage)
    constructInPlace(Private);
  if (Private.Storage)
    return withPrivates(Privates, Fill);

  const ValueDecl &Original = *cast<DeclRefExpr>(Private.Named)->getDecl();
  QualType Ty = Private.Named->getType();
  const ir::Variable *Var =
      B.M.create(ir::Variable{.Name = Original.getNameAsString(),
                              .Ty = Types.stored(Ty),
                              .Loc = B.Loc,
                              .Alignment = statedAlignment(Original, *Types.stored(Ty))});
  const ir::Expr *Copy = B.variable(Var);
  define(Var, [&] {
    fullExpression([&] {
      if (Private.Construction)
        initialize({Copy}, Private.Construction);
      return nullptr;
    });
  });
  if (Private.Length)
    giveElements(Copy, Private.Length);
  else
    destroyLater(Cleanups, Copy, Ty);
  const ir::Expr *Outer = std::exchange(Objects[Original.getCanonicalDecl()], Copy);
  withPrivates(Privates, Fill);
  Objects[Original.getCanonicalDecl()] = Outer;
}

void BodyLowering::withPrivatesIn(const Stmt &LoopBody, ArrayRef<PrivateObject> Privates,
                                  Action Fill) {
  // The directive of an outer loop that is collapsed with this one may have items too.
  ArrayRef<PrivateObject> Outer = BodyPrivates.lookup(&LoopBody);
  std::vector<PrivateObject> All = Outer;
  llvm::append_range(All, Privates);
  BodyPrivates[&LoopBody] = All;
  Fill();
  BodyPrivates[&LoopBody] = Outer;
}

} // namespace gangway::lowering
