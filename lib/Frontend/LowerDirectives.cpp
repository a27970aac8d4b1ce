// Loop clauses, and the items of private, firstprivate and reduction. A section is counted in the
// IR's elements: with `double m[rows][cols]`, `m[1:2][:]` is 2 * cols doubles from cols on.
#include "Frontend/LowerDirectives.h"

using namespace clang;

namespace gangway::lowering {
namespace {

class ClauseLowering {
public:
  ClauseLowering(BodyLowering &Body, const Marker &Found) : Body(Body), B(Body.B), Found(Found) {}

  std::vector<ir::PrivateItem> items(ClauseKind Kind);
  void loop();

private:
  bool isConstant(const Expr &Base) const;
  std::optional<ir::PrivateItem> item(const ClauseItem &Written);
  bool addSection(const ClauseItem &Written, ir::PrivateItem &Item);
  void addClause(const Clause &Written, ir::LoopClauses &Acc);
  void addGangArguments(const Clause &Written, ir::LoopClauses &Acc);
  const ir::Expr *argument(const ClauseArgument &Written);
  const ir::Expr *count(const ClauseExpr &Written);
  unsigned constant(const ClauseExpr &Written, StringRef What, unsigned Most);

  BodyLowering &Body;
  ir::Builder &B;
  const Marker &Found;
};

const ir::Expr *ClauseLowering::count(const ClauseExpr &Written) {
  const Expr &Source = Found[Written];
  if (Source.getType()->isIntegralOrEnumerationType())
    return Body.value(&Source);
  Body.error(Written.Loc, "'" + Written.Text + "' must be an integer");
  return B.integer(B.int32(), 1);
}

const ir::Expr *ClauseLowering::argument(const ClauseArgument &Written) {
  return Written.Value ? count(*Written.Value) : nullptr;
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
  const ArrayType *Array = Body.Context.getAsArrayType(Ty);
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

std::optional<ir::PrivateItem> ClauseLowering::item(const ClauseItem &Written) {
  const Expr &Base = Found[Written.Base];
  auto Here = Body.at(Written.Base.Loc);
  if (!Base.isGLValue()) {
    Body.error(Written.Base.Loc, "'" + Written.Text + "' is not a variable or a part of one");
    return std::nullopt;
  }
  if (isConstant(Base))
    return std::nullopt;
  ir::PrivateItem Item = {Written.Text, B.Loc, Body.lvalue(&Base)};
  bool IsSection = !Written.Subscripts.empty() || isVariableLength(Base.getType());
  if (IsSection && !addSection(Written, Item))
    return std::nullopt;
  return Item;
}

std::vector<ir::PrivateItem> ClauseLowering::items(ClauseKind Kind) {
  std::vector<ir::PrivateItem> Items;
  for (const Clause &Each : Found.Source->Clauses) {
    if (Each.Kind != Kind)
      continue;
    for (const ClauseItem &Written : Each.Items) {
      // A private copy is raw storage, which no constructor has prepared.
      if (Kind == ClauseKind::Private && Found[Written.Base].getType().isDestructedType()) {
        Body.error(
            Written.Base.Loc,
            "'" + Written.Text +
                "' has a destructor, so it cannot be private; declare it inside the construct");
      } else if (std::optional<ir::PrivateItem> Item = item(Written)) {
        Item->Op = Each.Op;
        Items.push_back(std::move(*Item));
      }
    }
  }
  return Items;
}

void ClauseLowering::addGangArguments(const Clause &Written, ir::LoopClauses &Acc) {
  for (const ClauseArgument &Each : Written.Arguments) {
    if (Each.Label == "dim" && Each.Value)
      Acc.GangDimension = constant(*Each.Value, "a gang dimension", 3);
    else if (Each.Label == "static")
      Acc.GangChunk = argument(Each);
    else
      Acc.NumGangs = argument(Each);
  }
}

void ClauseLowering::addClause(const Clause &Written, ir::LoopClauses &Acc) {
  using Order = ir::LoopClauses::Order;
  const ClauseArgument *First = Written.Arguments.empty() ? nullptr : &Written.Arguments.front();
  switch (Written.Kind) {
  case ClauseKind::Gang:
    Acc.Gang = true;
    addGangArguments(Written, Acc);
    break;
  case ClauseKind::Worker:
    Acc.Worker = true;
    Acc.NumWorkers = First ? argument(*First) : nullptr;
    break;
  case ClauseKind::Vector:
    Acc.Vector = true;
    Acc.VectorLength = First ? argument(*First) : nullptr;
    break;
  // Real code says `seq independent`, and means seq.
  case ClauseKind::Seq:
    Acc.Mode = Order::Seq;
    break;
  case ClauseKind::Auto:
    Acc.Mode = std::max(Acc.Mode, Order::Auto);
    break;
  case ClauseKind::Independent:
    Acc.Mode = std::max(Acc.Mode, Order::Independent);
    break;
  case ClauseKind::Collapse:
    if (First && First->Value)
      Acc.Collapse = constant(*First->Value, "the number of loops to collapse", 64);
    Acc.ForceCollapse = Written.Force;
    break;
  case ClauseKind::Tile:
    for (const ClauseArgument &Each : Written.Arguments)
      Acc.Tile.push_back(argument(Each));
    break;
  default:
    break;
  }
}

void ClauseLowering::loop() {
  ir::LoopClauses Acc = {.Loc = B.Loc, .Text = Found.Source->Text};
  for (const Clause &Each : Found.Source->Clauses)
    addClause(Each, Acc);
  Acc.Privates = items(ClauseKind::Private);
  Acc.Reductions = items(ClauseKind::Reduction);
  if (!Body.forLoop(*Found.Body, {B.M.create(std::move(Acc))}))
    Body.error(Found.Source->Loc, "a 'loop' directive must be followed by a for loop");
}

/// The directive is a hint, which the device's own caches make needless.
void lowerCache(BodyLowering &Body, const Marker &Found) {
  for (const Clause &Each : Found.Source->Clauses)
    for (const ClauseItem &Item : Each.Items) {
      const Expr &Base = Found[Item.Base];
      QualType Ty = Base.getType();
      if (Item.Subscripts.empty() ? !Base.isGLValue() : !Ty->isArrayType() && !Ty->isPointerType())
        Body.error(Item.Base.Loc, "'cache' takes arrays, their elements and their sections, not '" +
                                      Item.Text + "'");
    }
  Body.emit(Body.B.comment("#pragma acc " + Found.Source->Text));
}

} // namespace

void lowerComputeConstruct(BodyLowering &Body, const Marker &Construct, ir::Region &Region) {
  ClauseLowering Clauses(Body, Construct);
  Region.Combined = isCombined(Construct.Source->Kind);
  Region.Firstprivates = Clauses.items(ClauseKind::Firstprivate);
  if (Region.Combined)
    return Clauses.loop();
  Region.Privates = Clauses.items(ClauseKind::Private);
  Region.Reductions = Clauses.items(ClauseKind::Reduction);
  if (const auto *Braces = dyn_cast<CompoundStmt>(Construct.Body))
    for (const Stmt *Each : Braces->body())
      Body.statement(Each);
  else
    Body.statement(Construct.Body);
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
