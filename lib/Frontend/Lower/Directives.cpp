// Loop clauses, and the items of private, firstprivate and reduction. A section is counted in the
// IR's elements: with `double m[rows][cols]`, `m[1:2][:]` is 2 * cols doubles from cols on.
#include "Frontend/Lower/Directives.h"
#include "Directive/Meaning.h"
#include "Frontend/Lower/Limits.h"
#include "Frontend/Lower/Privates.h"

using namespace clang;

namespace gangway::lowering {
namespace {

/// Whether objects of type Ty, or its elements, have a constructor or a destructor to run.
bool hasLifetime(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         (!Class->hasTrivialDefaultConstructor() || !Class->hasTrivialDestructor());
}

/// The array that Named was declared as, if it is a parameter such as `double work[8]`.
const ConstantArrayType *parameterArray(const Expr &Named) {
  const auto *Parameter = dyn_cast_if_present<ParmVarDecl>(
      isa<DeclRefExpr>(Named) ? cast<DeclRefExpr>(Named).getDecl() : nullptr);
  return Parameter ? Parameter->getASTContext().getAsConstantArrayType(Parameter->getOriginalType())
                   : nullptr;
}

class ClauseLowering {
public:
  ClauseLowering(BodyLowering &Body, const Marker &Found) : Body(Body), B(Body.B), Found(Found) {}

  std::vector<ir::PrivateItem> items(ClauseKind Kind);
  void loop();
  void region(ir::Region &Region);

  std::vector<PrivateObject> Copies; ///< The firstprivate objects that a constructor makes.

private:
  std::optional<ir::PrivateItem> privateItem(const ClauseItem &Written);
  void constructCopy(const ClauseItem &Written, ir::PrivateItem &Item);
  const ir::Expr *lengthOfScratch(const ClauseItem &Written);
  QualType objectType(const ClauseItem &Written) const;
  bool isConstant(const Expr &Base) const;
  std::optional<ir::PrivateItem> item(const ClauseItem &Written, ClauseKind Kind);
  bool addSection(const ClauseItem &Written, ir::PrivateItem &Item);
  std::vector<PrivateObject> privateIterators(const ir::LoopClauses &Acc) const;
  const ir::Expr *count(const ClauseExpr &Written);
  unsigned constant(const ClauseExpr &Written, StringRef What, unsigned Most);

  BodyLowering &Body;
  ir::Builder &B;
  const Marker &Found;
  LoopNest Nest;
  std::vector<PrivateObject> Objects, Iterators;
};

const ir::Expr *ClauseLowering::count(const ClauseExpr &Written) {
  const Expr &Source = Found[Written];
  if (Source.getType()->isIntegralOrEnumerationType())
    return Body.value(&Source);
  Body.error(Written.Loc, "'" + Written.Text + "' must be an integer");
  return B.integer(B.int32(), 1);
}

unsigned ClauseLowering::constant(const ClauseExpr &Written, StringRef What, unsigned Most) {
  std::optional<int64_t> Known = ir::constantValue(*count(Written));
  if (Known && *Known >= 1 && *Known <= Most)
    return *Known;
  Body.error(Written.Loc, What + " must be a constant from 1 to " + Twine(Most));
  return 1;
}

/// A constant is the same in every copy, so it needs none.
bool ClauseLowering::isConstant(const Expr &Base) const {
  const auto *Name = dyn_cast<DeclRefExpr>(Base.IgnoreParens());
  return Name && Body.Unit.residentConstant(*Name->getDecl(), nullptr);
}

bool ClauseLowering::addSection(const ClauseItem &Written, ir::PrivateItem &Item) {
  QualType Ty = Found[Written.Base].getType();
  const ArrayType *Array =
      Ty->isPointerType() ? parameterArray(Found[Written.Base]) : Body.Context.getAsArrayType(Ty);
  QualType Element = Array ? Array->getElementType() : Ty->getPointeeType();
  auto Refuse = [&](const Twine &Reason) {
    Body.error(Written.Base.Loc, "cannot make a private copy of '" + Written.Text + "': " + Reason);
    return false;
  };
  if (Element.isNull() || Element->isIncompleteType())
    return Refuse("it is no section of an array or a pointer");
  QualType Inner = Element;
  for (size_t Depth = 1; Depth < Written.Subscripts.size(); ++Depth) {
    if (!Inner->isArrayType())
      return Refuse("its rows are not contiguous");
    Inner = Body.Context.getAsArrayType(Inner)->getElementType();
  }

  Subscript Outer = Written.Subscripts.empty() ? Subscript() : Written.Subscripts.front();
  const ir::Expr *Lower = B.cast(B.int64(), Outer.Lower ? count(*Outer.Lower) : B.boolean(false));
  const ir::Expr *Length = nullptr;
  if (Outer.Length)
    Length = B.cast(B.int64(), count(*Outer.Length));
  else if (Outer.IsElement)
    Length = B.integer(B.int64(), 1);
  else if (const ir::Expr *Extent = Array ? Body.extent(*Array) : nullptr)
    Length = B.binary(ir::Operator::Subtract, Extent, Lower);
  else
    return Refuse("its length is unknown; write '" + Written.Base.Text + "[lower:length]'");
  Item.Lower = Body.scale(Lower, Element);
  Item.Length = Body.scale(Length, Element);

  // A variable-length array is named by the captured array, or by the pointer to its elements.
  if (isVariableLength(Ty)) {
    const ir::Expr &First = *Item.Object;
    if (First.Kind == ir::ExprKind::Index)
      Item.Lower = B.binary(ir::Operator::Add, Item.Lower, B.cast(B.int64(), &First.operand(1)));
    const ir::Expr &Holder = First.operand();
    if (!Holder.isLValue() && Holder.Kind != ir::ExprKind::Load)
      return Refuse("it is not part of a variable");
    Item.Object = Holder.isLValue() ? &Holder : &Holder.operand();
  }
  return true;
}

std::optional<ir::PrivateItem> ClauseLowering::item(const ClauseItem &Written, ClauseKind Kind) {
  const Expr &Base = Found[Written.Base];
  auto Here = Body.at(Written.Base.Loc);
  if (!Base.isGLValue()) {
    Body.error(Written.Base.Loc, "'" + Written.Text + "' is not a variable or a part of one");
    return std::nullopt;
  }
  if (isConstant(Base))
    return std::nullopt;
  ir::PrivateItem Item = {Written.Text, B.Loc, Body.lvalue(&Base)};
  // A firstprivate parameter is the pointer, so that stores through it reach the caller's array.
  bool IsSection = !Written.Subscripts.empty() || isVariableLength(Base.getType()) ||
                   (parameterArray(Base) && Kind != ClauseKind::Firstprivate);
  if (IsSection && !addSection(Written, Item))
    return std::nullopt;
  const ir::Type &Ty = *Item.Object->Ty;
  const uint64_t Count =
      Item.Length ? std::max<int64_t>(ir::constantValue(*Item.Length).value_or(0), 0) : 1;
  checkPrivateSize(
      Written.Text,
      llvm::SaturatingMultiply<uint64_t>(Count, Item.Length ? Ty.Element->Size : Ty.Size),
      Written.Base.Loc, nullptr, Body.Unit.Errors);
  return Item;
}

std::vector<ir::PrivateItem> ClauseLowering::items(ClauseKind Kind) {
  std::vector<ir::PrivateItem> Items;
  for (const Clause &Each : Found.Source->Clauses) {
    if (Each.Kind != Kind)
      continue;
    for (const ClauseItem &Written : Each.Items) {

      if (std::optional<ir::PrivateItem> Item =
              Kind == ClauseKind::Private ? privateItem(Written) : item(Written, Kind)) {
        Item->Op = Each.Op;
        if (Kind == ClauseKind::Firstprivate)
          constructCopy(Written, *Item);
        Items.push_back(std::move(*Item));
      }
    }
  }
  return Items;
}

/// The original travels to the device byte for byte, and each gang makes its copy from that.
void ClauseLowering::constructCopy(const ClauseItem &Written, ir::PrivateItem &Item) {
  const Expr &Base = *Found[Written.Base].IgnoreParens();
  if (!hasOwnWayToCopy(objectType(Written), Body.Unit.Errors))
    return;
  const bool IsWhole =
      isa<DeclRefExpr>(Base) && Written.Subscripts.empty() && Base.getType()->isRecordType();
  const Expr *Construction = IsWhole ? Body.Unit.copyConstruction(Base) : nullptr;
  if (!Construction)
    return Body.error(
        Written.Base.Loc,
        "'" + Written.Text +
            "' has a copy constructor of its own, so it can be firstprivate only as a whole "
            "variable of its class; name it in 'copyin', and copy it inside the construct");
  Item.IsOriginal = true;
  Copies.push_back({&Base, Construction});
}

/// The type of the item or, for a section of a pointer, of its elements.
QualType ClauseLowering::objectType(const ClauseItem &Written) const {
  QualType Ty = Found[Written.Base].getType();
  return !Written.Subscripts.empty() && Ty->isPointerType() ? Ty->getPointeeType() : Ty;
}

/// The copies of a vector reach to the end of its section, or else are as long as it is.
const ir::Expr *ClauseLowering::lengthOfScratch(const ClauseItem &Written) {
  if (!Written.Subscripts.empty() && Written.Subscripts.front().Length) {
    const Subscript &Section = Written.Subscripts.front();
    const ir::Expr *Length = B.cast(B.int64(), count(*Section.Length));
    return Section.Lower ? B.binary(ir::Operator::Add, count(*Section.Lower), Length) : Length;
  }
  return Body.sizeOfVector(Found[Written.Base]);
}

/// Adds to Objects if the copies need constructing. A local variable is no item of the IR's.
std::optional<ir::PrivateItem> ClauseLowering::privateItem(const ClauseItem &Written) {
  const Expr &Base = *Found[Written.Base].IgnoreParens();
  QualType Ty = objectType(Written);
  if (llvm::any_of(Iterators, [&](const PrivateObject &Each) {
        return Base.getReferencedDeclOfCallee() == Each.Named->getReferencedDeclOfCallee();
      }))
    return std::nullopt;
  if (isFixedScratchVector(Base, *Found.Body)) {
    Objects.push_back({.Named = &Base, .Length = lengthOfScratch(Written)});
    return std::nullopt;
  }
  if (!hasLifetime(Ty) || isConstant(Base))
    return item(Written, ClauseKind::Private);

  const auto *Name = dyn_cast<DeclRefExpr>(&Base);
  bool IsWhole = Name && Written.Subscripts.empty() && !isVariableLength(Ty);
  // A loop's counter lives across its iterations, and the loop's header sets it.
  bool IsCounter = IsWhole && Nest.countsWith(*Name->getDecl());
  const Expr *Construction =
      IsCounter ? nullptr
                : Body.Unit.defaultConstruction(IsWhole ? Ty : Body.Context.getBaseElementType(Ty),
                                                Written.Base.Loc);
  if (IsWhole && Construction) {
    Objects.push_back({&Base, Construction});
    return std::nullopt;
  }
  if (Ty.isDestructedType()) {
    Body.error(Written.Base.Loc,
               "'" + Written.Text +
                   "' has a destructor, so it can be private only as a whole "
                   "variable with a default constructor; declare it inside the construct");
    return std::nullopt;
  }
  std::optional<ir::PrivateItem> Item = item(Written, ClauseKind::Private);
  if (Item && Construction)
    Objects.push_back({&Base, Construction, Item});
  return Item;
}

/// A loop's counter is private (OpenACC 3.4, section 2.6.1). An iterator that is declared before
/// the loop becomes a local variable, which later stages can take apart. A loop that may keep its
/// serial meaning keeps the original, so that the code after it sees the last value.
std::vector<PrivateObject> ClauseLowering::privateIterators(const ir::LoopClauses &Acc) const {
  using Order = ir::LoopClauses::Order;
  const DirectiveKind Kind = Found.Source->Kind;
  const bool IsParallel = Acc.Mode == Order::Independent ||
                          (Acc.Mode == Order::Unstated && Kind != DirectiveKind::KernelsLoop);
  std::vector<PrivateObject> Iterators;
  if (IsParallel && Kind != DirectiveKind::SerialLoop)
    for (const Expr *Named : Nest.outerIterators())
      Iterators.push_back({Named});
  return Iterators;
}

void ClauseLowering::loop() {
  ir::LoopClauses Acc = {.Loc = B.Loc, .Text = Found.Source->Text, .Origin = Found.Statement};
  readLoopClauses(*Found.Source,
                  {std::bind_front(&ClauseLowering::count, this),
                   std::bind_front(&ClauseLowering::constant, this)},
                  Acc);
  Nest = LoopNest(*Found.Body, std::max<size_t>(Acc.Collapse, Acc.Tile.size()));
  // Code between the loops of `collapse(force:)` may use the private objects too.
  const Stmt *Home = Acc.ForceCollapse ? Nest.outermostBody() : Nest.innermostBody();
  bool HasOneThread =
      Acc.Mode == ir::LoopClauses::Order::Seq || Found.Source->Kind == DirectiveKind::SerialLoop;
  Iterators = privateIterators(Acc);
  Acc.Privates = items(ClauseKind::Private);
  Acc.Reductions = items(ClauseKind::Reduction);
  auto LowerLoop = [&] {
    Body.withPrivates(Iterators, [&] {
      if (!Body.forLoop(*Found.Body, {B.M.create(std::move(Acc))}))
        Body.error(Found.Source->Loc, "a 'loop' directive must be followed by a for loop");
    });
  };
  if (Objects.empty() || !Home)
    return LowerLoop();
  if (!HasOneThread)
    return Body.withPrivatesIn(*Home, Objects, LowerLoop);

  // One thread has one copy, which keeps its value from each iteration to the next.
  Body.emit(Body.scope([&] {
    std::vector<PrivateObject> Locals, InPlace;
    for (PrivateObject &Each : Objects) {
      if (Each.Storage)
        Each.IsBuilt = Body.temporary(B.M.boolType(), "built", [&](const ir::Expr *Flag) {
          Body.evaluate(B.assign(Flag, B.boolean(false)));
        });
      (Each.Storage ? InPlace : Locals).push_back(Each);
    }
    Body.withPrivates(Locals, [&] { Body.withPrivatesIn(*Home, InPlace, LowerLoop); });
  }));
}

void ClauseLowering::region(ir::Region &Region) {
  Region.Privates = items(ClauseKind::Private);
  Region.Reductions = items(ClauseKind::Reduction);
  Body.withPrivates(Objects, [&] {
    if (const auto *Braces = dyn_cast<CompoundStmt>(Found.Body))
      for (const Stmt *Each : Braces->body())
        Body.statement(Each);
    else
      Body.statement(Found.Body);
  });
}

/// The plan finds the sections from the subscripts, so that a wrong one can do no harm.
void lowerCache(BodyLowering &Body, const Marker &Found) {
  ir::Stmt *Hint = Body.B.comment("#pragma acc " + Found.Source->Text);
  for (const Clause &Each : Found.Source->Clauses)
    for (const ClauseItem &Item : Each.Items) {
      const Expr &Base = Found[Item.Base];
      QualType Ty = Base.getType();
      if (Item.Subscripts.empty() ? !Base.isGLValue() : !Ty->isArrayType() && !Ty->isPointerType())
        Body.error(Item.Base.Loc, "'cache' takes arrays, their elements and their sections, not '" +
                                      Item.Text + "'");
      const Expr *Array = Base.IgnoreParenImpCasts();
      while (const auto *Element = dyn_cast<ArraySubscriptExpr>(Array))
        Array = Element->getBase()->IgnoreParenImpCasts();
      const auto *Member = dyn_cast<MemberExpr>(Array);
      const auto *Name = dyn_cast<DeclRefExpr>(Array);
      Hint->Cached.push_back(Member ? Member->getMemberDecl()->getNameAsString()
                             : Name ? Name->getDecl()->getNameAsString()
                                    : Item.Text);
    }
  Body.emit(Hint);
}

} // namespace

void lowerComputeConstruct(BodyLowering &Body, const Marker &Construct, ir::Region &Region) {
  ClauseLowering Clauses(Body, Construct);
  Region.Combined = isCombined(Construct.Source->Kind);
  Region.Firstprivates = Clauses.items(ClauseKind::Firstprivate);
  Body.withPrivates(Clauses.Copies, [&] {
    if (Region.Combined)
      Clauses.loop();
    else
      Clauses.region(Region);
  });
}

void lowerDirective(BodyLowering &Body, const Marker &Found) {
  switch (Found.Source->Kind) {
  case DirectiveKind::Loop:
    return ClauseLowering(Body, Found).loop();
  case DirectiveKind::Atomic:
    return lowerAtomic(Body, Found);
  case DirectiveKind::Cache:
    return lowerCache(Body, Found);
  default:
    Body.error(Found.Source->Loc,
               "'#pragma acc " + Found.Source->Text +
                   "' cannot be in device code, which takes only 'loop', 'atomic' and 'cache'");
  }
}

} // namespace gangway::lowering
