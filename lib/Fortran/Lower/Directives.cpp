// A compute region as a whole, its loop directives, and the items of private and reduction clauses.
#include "Directive/Grammar.h"
#include "Directive/Meaning.h"
#include "Fortran/Lower/Body.h"
#include "Fortran/Lower/Overlap.h"
#include "Fortran/Source/Declarative.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"

namespace gangway::fortran {
namespace {

/// Whether each element of the array assignment can be done by itself, with nothing before it.
bool isElementwise(const Stmt &Node) {
  return Node.What == Stmt::Kind::Assign && Node.Target->Rank > 0 && isDesignator(*Node.Target) &&
         !mayReadElsewhere(*Node.Value, *Node.Target, /*AreScalarsKept=*/false);
}

} // namespace

BodyLowering::BodyLowering(ModuleLowering &Owner, const RegionContext *Within)
    : Unit(Owner), Region(Within), B(Owner.M) {
  if (!Region)
    return;
  B.Loc = Region->Construct.Loc;
  Captures.emplace(B, Unit.Layout, Unit.Identities, Region->Host, Region->Assumed,
                   *Region->Construct.Compute);
}

void BodyLowering::lowerRegion() {
  const Stmt &Marker = Region->Marker;
  const ir::ConstructKind Kind = Region->Construct.Kind;
  ir::Region &Own = *Region->Construct.Compute;
  IsWide = Kind == ir::ConstructKind::Kernels;
  Own.Body = asBody(nullptr, Marker.Body, [&] {
    Own.Firstprivates = items(Marker, ClauseKind::Firstprivate);
    if (isCombined(Unit.Read.directiveOf(Marker).Kind)) {
      Own.Combined = Marker.Body.front()->What != Stmt::Kind::Assign &&
                     Marker.Body.front()->What != Stmt::Kind::DoWhile;
      return loopDirective(Marker);
    }
    Own.Privates = items(Marker, ClauseKind::Private);
    Own.Reductions = items(Marker, ClauseKind::Reduction);
    Rebinding Inside(*this);
    declarePrivatePointers(Inside);
    block(Marker.Body);
  });
  Captures->dropUnusedValues();
  Captures->noteAliases(
      anyExpr(Marker.Body, [](const Expr &Each) { return Each.What == Expr::Kind::Call; }));
}

void BodyLowering::directive(const Stmt &Marker) {
  const WrittenDirective &Written = Unit.Read.directiveOf(Marker);
  if (Written.Kind == DirectiveKind::Loop)
    return loopDirective(Marker);
  if (Written.Kind == DirectiveKind::Atomic)
    return atomic(Marker);
  if (Written.Kind != DirectiveKind::Cache)
    return error("the '" + spelling(Written.Kind) + "' directive cannot stand in " +
                 (Region ? "a compute construct" : "a procedure that runs on the device"));
  emit(B.comment(B.M.sentinel() + Written.Text));
  for (const ClauseItem &Each : Written.Clauses.front().Items)
    Current->Children.back()->Cached.push_back(llvm::StringRef(Each.Text).split('(').first.lower());
}

void BodyLowering::loopDirective(const Stmt &Marker) {
  const WrittenDirective &Written = Unit.Read.directiveOf(Marker);
  const Stmt &Node = *Marker.Body.front();
  ir::LoopClauses *Acc =
      B.M.create(ir::LoopClauses{.Loc = B.Loc, .Text = Written.Text, .Origin = &Marker});
  const auto Count = [&](const ClauseExpr &Each) {
    const Expr &Typed = *Marker.Items[Each.Number];
    if (Typed.Ty.is(Type::Category::Integer) && Typed.Rank == 0)
      return scalar(Typed);
    Unit.Diags.error(Unit.Read.Places.locate(Each.Loc), "'" + Each.Text + "' must be an integer");
    return number(1);
  };
  const auto Constant = [&](const ClauseExpr &Each, llvm::StringRef What,
                            unsigned Most) -> unsigned {
    if (const std::optional<int64_t> Known = constantOf(Marker.Items[Each.Number]);
        Known >= 1 && Known <= Most)
      return *Known;
    Unit.Diags.error(Unit.Read.Places.locate(Each.Loc),
                     What + " must be a constant from 1 to " + llvm::Twine(Most));
    return 1;
  };
  readLoopClauses(Written, {Count, Constant}, *Acc);
  // This `parallel` construct is run as `kernels` is; see Host/Regions.cpp.
  if (IsWide && Acc->Mode == ir::LoopClauses::Order::Unstated &&
      Unit.Read.directiveOf(Region->Marker).Kind == DirectiveKind::Parallel)
    Acc->Mode = ir::LoopClauses::Order::Independent;
  Acc->Privates = items(Marker, ClauseKind::Private);
  Acc->Reductions = items(Marker, ClauseKind::Reduction);
  findOwnPointers(Node.Body, std::max<size_t>(Acc->Collapse, Acc->Tile.size()));

  const llvm::SaveAndRestore Here(B.Loc, Unit.Read.Places.locate(Node.Begin));
  if (Node.What == Stmt::Kind::DoWhile &&
      (Acc->Gang || Acc->Worker || Acc->Vector || !Acc->Reductions.empty()))
    error("a 'do while' loop cannot be parallel, since its trips cannot be counted beforehand");
  if (Node.Label != 0)
    mark(labelName(Node.Label));
  if (!isTranslatable(Node))
    return;
  if (Node.What == Stmt::Kind::Assign)
    assignment(Node, isWide() || isElementwise(Node) ? Acc : nullptr);
  else
    loop(Node, Acc);
}

std::vector<ir::PrivateItem> BodyLowering::items(const Stmt &Marker, ClauseKind Kind) {
  std::vector<ir::PrivateItem> All;
  for (const Clause &Each : Unit.Read.directiveOf(Marker).Clauses)
    for (const ClauseItem &Written :
         Each.Kind == Kind ? llvm::ArrayRef(Each.Items) : llvm::ArrayRef<ClauseItem>()) {
      const llvm::SaveAndRestore Here(B.Loc, Unit.Read.Places.locate(Written.Base.Loc));
      for (const Expr *Named :
           designatorsOf(Unit.Read, Marker, Written, Region ? Region->Names : *Frames.back().Names))
        if (std::optional<ir::PrivateItem> Item =
                item(*Named, isCommonBlock(Written) ? Named->Text : Written.Text, Kind)) {
          Item->Op = Each.Op;
          if (Kind != ClauseKind::Reduction || checkReduction(*Named, *Item))
            All.push_back(std::move(*Item));
        }
    }
  return All;
}

bool BodyLowering::checkReduction(const Expr &Named, const ir::PrivateItem &Item) {
  using enum ir::ReductionOperator;
  using Category = Type::Category;
  const Category What = Named.Ty.What;
  const bool Suits =
      llvm::is_contained({LogicalAnd, LogicalOr}, Item.Op) ? What == Category::Logical
      : llvm::is_contained({And, Or, Xor}, Item.Op)
          ? What == Category::Integer || (What == Category::Logical && Item.Op == Xor)
          : What == Category::Integer || What == Category::Real ||
                (llvm::is_contained({Add, Multiply}, Item.Op) && What == Category::Complex) ||
                What == Category::Derived;
  if (!Suits)
    error("this reduction operator does not suit the type of '" + Item.Text + "'");
  return Suits;
}

/// A section stands for all the elements in the range of its last subscript.
std::optional<ir::PrivateItem> BodyLowering::item(const Expr &Named, const std::string &Text,
                                                  ClauseKind Kind) {
  if (!isDesignator(Named)) {
    if (Named.What == Expr::Kind::Unsupported)
      error("'" + Text + "' is not a variable that is declared here");
    return std::nullopt;
  }
  const bool IsSection =
      Named.What == Expr::Kind::Subscripts && (Named.Rank > 0 || Kind != ClauseKind::Reduction);
  const Expr &Base = IsSection ? Named.operand() : Named;
  if (Base.What == Expr::Kind::Name && Kind != ClauseKind::Reduction) {
    if (Base.Sym->IsConstant || isOnlyCounter(*Base.Sym))
      return std::nullopt;

    if (Base.Sym->IsPointer && Kind == ClauseKind::Private && mayRepoint(*Code, *Base.Sym)) {
      PrivatePointers.push_back(Base.Sym);
      return std::nullopt;
    }
  }
  const Entity Own = entity(Base);
  if (!Own.isVariable())
    return std::nullopt;
  ir::PrivateItem Item{Text, B.Loc, Own.rank() == 0 ? Own.At({}) : Own.Whole};
  if (!Item.Object || Own.Descriptor || hasAllocatables(Own.Ty)) {
    error("device code cannot make a private copy of '" + Text + "'" +
          (hasAllocatables(Own.Ty) ? ", which has allocatable components" : ""));
    return std::nullopt;
  }
  const bool IsFlat = Item.Object->Ty->isPointer() || Item.Object->Ty->Count == 0;
  if (Own.rank() == 0 || (!IsSection && !IsFlat))
    return Item;
  Item.Lower = number(0);
  Item.Length = Own.Length;
  if (const Entity::Dimension &Last = Own.Dimensions.back();
      IsSection && Own.ContiguousDimensions > 0) {
    const Expr &Range = *Named.Operands.back();
    const bool IsRange = Range.What == Expr::Kind::Triplet;
    const Expr *From = IsRange ? Range.Operands[0] : &Range,
               *To = IsRange ? Range.Operands[1] : &Range;
    const Value Row = IsFlat ? Last.Stride : number(1),
                First = From ? minus(B, wide(*From), Last.Lower) : number(0);
    Item.Lower = times(B, First, Row);
    Item.Length =
        times(B,
              trips(First, To ? minus(B, wide(*To), Last.Lower) : minus(B, Last.Extent, number(1)),
                    number(1)),
              Row);
  }
  if (Item.Length)
    return Item;
  error("the size of '" + Text + "' is unknown, since it is assumed; give its bounds");
  return std::nullopt;
}

/// A pointer that each iteration sets before it does anything else with it is private too.
void BodyLowering::findOwnPointers(const Block &Body, size_t Depth) {
  if (Depth > 1 && Body.size() == 1)
    return findOwnPointers(Body.front()->Body, Depth - 1);
  for (const auto [Place, Each] : llvm::enumerate(Body)) {
    const Symbol *Var =
        Each->What == Stmt::Kind::PointerAssign && Each->Target->What == Expr::Kind::Name
            ? Each->Target->Sym
            : nullptr;
    if (Var && Region && !Bindings.contains(Var) && !llvm::is_contained(PrivatePointers, Var) &&
        !mentions(*Each->Value, *Var) &&
        !anyStmt(Block(Body.begin(), Body.begin() + Place),
                 [&](const Stmt &Earlier) { return mentionsItself(Earlier, *Var); }))
      PrivatePointers.push_back(Var);
  }
}

void BodyLowering::declarePrivatePointers(Rebinding &Inside) {
  for (const Symbol *Each : std::exchange(PrivatePointers, {}))
    Inside.bind(Each, local(*Each));
}

} // namespace gangway::fortran
