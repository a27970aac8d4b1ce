#include "Fortran/Host/Clauses.h"

#include "Directive/Meaning.h"
#include "Fortran/Inputs/DataItems.h"
#include "Fortran/Source/Declarative.h"
#include "Fortran/Walk.h"

namespace gangway::fortran {
namespace {

/// As a declaration has it; empty if a pointer of this type cannot stand in for a variable.
std::string typeText(const Type &Ty, const Scope &Names) {
  constexpr const char *Words[] = {"", "integer", "real", "complex", "logical"};
  if (Ty.is(Type::Category::Character))
    return Ty.Length ? llvm::formatv("character({0}, {1})", *Ty.Length, Ty.Kind).str() : "";
  if (Ty.is(Type::Category::Derived))
    return Ty.Derived && !Ty.IsPolymorphic
               ? "type(" +
                     (Ty.Derived->IsAddress && !Names.find(Ty.Derived->Name) ? "gangway_address"
                                                                             : Ty.Derived->Name) +
                     ")"
               : "";
  return llvm::formatv("{0}({1})", Words[static_cast<int>(Ty.What)], Ty.Kind);
}

class ClauseReader {
public:
  ClauseReader(ModuleLowering &Owner, HostSite &Target, const Scope &InSight, ir::Construct &Filled)
      : Unit(Owner), Site(Target), Names(InSight), Result(Filled), Marker(*Target.Where),
        Written(Owner.Read.directiveOf(Marker)), Frame(Target.Host.Frame) {}

  std::vector<const Expr *> run() {
    readCondition();
    readControlClauses(
        Written, [&](const ClauseExpr &Each) { return Frame.input(integer(Each)); }, Result);
    for (const Clause &Each : Written.Clauses) {
      readSizes(Each);
      for (const ClauseItem &Item :
           actionOf(Each.Kind) ? llvm::ArrayRef(Each.Items) : llvm::ArrayRef<ClauseItem>())
        readItem(Each, Item);
    }
    return std::move(Designators);
  }

private:
  Location locate(const ClauseExpr &Source) const { return Unit.Read.Places.locate(Source.Loc); }

  void readItem(const Clause &Owner, const ClauseItem &Item) {
    const bool Maps = !llvm::is_contained(
        {ClauseKind::UseDevice, ClauseKind::Deviceptr, ClauseKind::Attach, ClauseKind::Detach},
        Owner.Kind);
    if (const std::vector<const Symbol *> Members = commonBlockOf(Item, Names);
        Maps && Written.Kind != DirectiveKind::Update && !Members.empty() &&
        llvm::none_of(Members, [](const Symbol *Each) { return Each->isIndirect(); }))
      return addCommonBlock(Owner, Item, *Members.front(), *Members.back());
    for (const Expr *Named : designatorsOf(Unit.Read, Marker, Item, Names)) {
      const std::string &Text = isCommonBlock(Item) ? Named->Text : Item.Text;
      if (!add(Owner, Item, *Named, Text))
        continue;
      if (Owner.Kind == ClauseKind::UseDevice)
        useDevice(baseOf(*Named), Result.Data.back());
      if (Maps && Unit.Read.CopiesDeeply)
        addComponents(Owner, Item, *Named, Text, {});
    }
  }

  bool add(const Clause &Owner, const ClauseItem &Item, const Expr &Named,
           const std::string &Text) {
    if (!addDataItem(Unit, Site, Named, Text, *actionOf(Owner.Kind), locate(Item.Base), Result))
      return false;
    Result.Data.back().Modifiers = Owner.Modifiers;
    Designators.push_back(&Named);
    return true;
  }

  /// It is one block on the device too, since another unit may divide it differently.
  void addCommonBlock(const Clause &Owner, const ClauseItem &Item, const Symbol &First,
                      const Symbol &Last) {
    const auto HullOf = [&](const Symbol &Var) {
      return Site.Host.hullOf(Site.Host.variable(Var, nameFor(Unit.Read, Var, Names).Text));
    };
    const Hull From = HullOf(First), To = HullOf(Last);
    ir::DataItem &Own =
        Result.Data.emplace_back(ir::DataItem{.Text = Item.Text, .Action = *actionOf(Owner.Kind)});
    Own.Loc = locate(Item.Base);
    Own.Modifiers = Owner.Modifiers;
    Own.Base = Frame.input(From.Start);
    Own.Bytes = Frame.input(Frame.add(Frame.subtract(To.Start, From.Start), To.Bytes));
    Designators.push_back(nullptr);
  }

  static bool hasIndirectParts(const Type &Ty) {
    return Ty.Derived && llvm::any_of(Ty.Derived->Components, [](const Symbol *Each) {
             return !Each->IsProcedure && (Each->isIndirect() || hasIndirectParts(Each->Ty));
           });
  }

  /// For -gpu=deepcopy. Outer has the types on the way to Parent.
  void addComponents(const Clause &Owner, const ClauseItem &Item, const Expr &Parent,
                     const std::string &Text, std::vector<const DerivedType *> Outer) {
    if (!hasIndirectParts(Parent.Ty))
      return;
    if (Parent.Rank != 0 || llvm::is_contained(Outer, Parent.Ty.Derived))
      return Unit.HostDiags.error(
          locate(Item.Base), "-gpu=deepcopy cannot follow the components of '" + Text +
                                 "', which is " +
                                 (Parent.Rank != 0 ? "an array" : "of a recursive type") +
                                 "; build this file without the flag, and name them in clauses");
    Outer.push_back(Parent.Ty.Derived);
    for (const Symbol *Each : Parent.Ty.Derived->Components) {
      const Expr &Part = Unit.Read.Syntax->Exprs.emplace_back(Expr{.What = Expr::Kind::Component,
                                                                   .Ty = Each->Ty,
                                                                   .Rank = Each->rank(),
                                                                   .Operands = {&Parent},
                                                                   .Sym = Each});
      if (!Each->IsProcedure &&
          (!Each->isIndirect() || add(Owner, Item, Part, Text + "%" + Each->Name)))
        addComponents(Owner, Item, Part, Text + "%" + Each->Name, Outer);
    }
  }

  /// Flang may not know the type of what a module gives, and gfortran then checks it.
  const Expr &typed(const ClauseExpr &Source, llvm::ArrayRef<Type::Category> Allowed,
                    const char *What) const {
    const Expr &Own = *Marker.Items[Source.Number];
    if (Own.What != Expr::Kind::Unsupported &&
        (Own.Rank != 0 || !llvm::is_contained(Allowed, Own.Ty.What)))
      Unit.HostDiags.error(locate(Source), "'" + Source.Text + "' must be " + What);
    return Own;
  }

  Word integer(const ClauseExpr &Source) {
    const std::optional<int64_t> Known =
        constantOf(&typed(Source, Type::Category::Integer, "an integer"));
    // A `wait` clause holds whatever the condition is.
    return Known                            ? Word(*Known)
           : Written.find(ClauseKind::Wait) ? Frame.pass(Source.Text)
                                            : Frame.evaluate(Source.Text);
  }

  /// nvfortran takes an integer for a condition too.
  std::string condition(const ClauseExpr &Source) const {
    const Expr &Own =
        typed(Source, {Type::Category::Logical, Type::Category::Integer}, "a logical scalar");
    return Own.Ty.is(Type::Category::Integer) ? "((" + Source.Text + ") /= 0)"
                                              : "(" + Source.Text + ")";
  }

  void readCondition() {
    std::vector<std::string> Terms;
    if (const Clause *If = Written.find(ClauseKind::If))
      Terms.push_back(condition(*If->Arguments.front().Value));
    if (const Clause *Self = Written.find(ClauseKind::Self))
      Terms.push_back(Self->Arguments.empty()
                          ? ".false."
                          : ".not. " + condition(*Self->Arguments.front().Value));
    if (!Terms.empty())
      Frame.Condition = Frame.passLogical(llvm::join(Terms, " .and. "));
  }

  void readSizes(const Clause &Each) {
    if (!llvm::is_contained(
            {ClauseKind::NumGangs, ClauseKind::NumWorkers, ClauseKind::VectorLength}, Each.Kind))
      return;
    for (const ClauseArgument &Argument : Each.Arguments) {
      const Word Value = integer(*Argument.Value);
      const ir::Region::Size Size{Frame.input(Value), Value.Constant};
      if (Each.Kind == ClauseKind::NumGangs)
        Result.Compute->NumGangs.push_back(Size);
      else
        (Each.Kind == ClauseKind::NumWorkers ? Result.Compute->NumWorkers
                                             : Result.Compute->VectorLength) = Size;
    }
  }

  /// No declaration can hide a component, so its descriptor gets the device's address for a while.
  void useDevice(const Expr &Whole, const ir::DataItem &Item) {
    const std::string Address =
        llvm::formatv("(gangway_word)gangway_device[{0}]", Result.Data.size() - 1);
    const std::string Start = Frame.Inputs[Item.Base];
    if (Whole.What == Expr::Kind::Component && Item.Descriptor) {
      Site.Results += llvm::formatv("  gangway_redirect({0}, {1} - {2});\n",
                                    Frame.Inputs[*Item.Descriptor], Address, Start);
      return;
    }
    const std::string TypeText = typeText(Whole.Ty, Names);
    if (Whole.What != Expr::Kind::Name || TypeText.empty())
      return Unit.HostDiags.error(Item.Loc, "'use_device' takes a variable whose type is known, or "
                                            "a component that is allocatable or a pointer");
    if (llvm::any_of(Site.DeviceNames,
                     [&](const DeviceName &Each) { return Each.Name == Whole.Text; }))
      return;
    const auto Give = [&](const std::string &Value) {
      const Word Slot = Frame.result();
      Site.Results += "  " + Slot.Text + " = " + Value + ";\n";
      return Slot;
    };
    const HostObject Found = Site.Host.variable(*Whole.Sym, Whole.Text);
    DeviceName &Own = Site.DeviceNames.emplace_back(
        Whole.Text, TypeText, Whole.Sym->IsOptional || Whole.Sym->IsPointer, Give(Address));
    if (Found.MayBeStrided)
      Site.Host.requireAdjacent(Found, Whole.Text, "'use_device'");
    for (const HostObject::Dimension &Each : Found.Dimensions) {
      constexpr int64_t Unbounded = INT32_MAX;
      Own.Extents.push_back(Give(Found.IsAssumedSize && &Each == &Found.Dimensions.back()
                                     ? std::to_string(Unbounded)
                                     : Each.Extent.Text));
    }
    for (const HostObject::Dimension &Each : Found.Dimensions)
      Own.Lowers.push_back(Give(Each.Lower.Text));
  }

  ModuleLowering &Unit;
  HostSite &Site;
  const Scope &Names;
  ir::Construct &Result;
  const Stmt &Marker;
  const WrittenDirective &Written;
  HostFrame &Frame;
  std::vector<const Expr *> Designators; ///< For each data item; null for a common block.
};

} // namespace

std::vector<NamedData> dataOf(const Program &Read, const Stmt &Marker, const Scope &Names) {
  std::vector<NamedData> All;
  for (const Clause &Each : Read.directiveOf(Marker).Clauses)
    for (const ClauseItem &Item :
         actionOf(Each.Kind) ? llvm::ArrayRef(Each.Items) : llvm::ArrayRef<ClauseItem>())
      for (const Expr *Named : designatorsOf(Read, Marker, Item, Names))
        if (isDesignator(*Named))
          All.push_back({Named, Each.Kind});
  return All;
}

bool addDataItem(ModuleLowering &Unit, HostSite &Site, const Expr &Designator, llvm::StringRef Text,
                 ir::DataAction Action, const Location &Where, ir::Construct &Result) {
  if (anyExpr(Designator, [](const Expr &Each) {
        return Each.What == Expr::Kind::Unsupported && Each.Text.empty();
      })) {
    Unit.HostDiags.error(
        Where, "cannot translate '" + Text + "': " +
                   (Site.Where ? Unit.Read.problemIn(Site.Where->Begin, Site.Where->Begin) : ""));
    return false;
  }
  // Flang has put a named constant's value in its place, and the device has its own copy of that.
  using enum Expr::Kind;
  if (const Expr *Root = rootOf(Designator);
      Root ? Root->Sym->IsConstant
           : llvm::is_contained({Integer, Real, Logical, String, Complex, Array, Structure},
                                Designator.What))
    return false;
  llvm::Expected<std::optional<ir::DataItem>> Item =
      buildDataItem(Designator, Text, Action, Site.Host);
  if (!Item) {
    Unit.HostDiags.error(Where, toString(Item.takeError()));
    return false;
  }
  if (*Item)
    Result.Data.emplace_back(std::move(**Item)).Loc = Where;
  return Item->has_value();
}

std::vector<const Expr *> readClauses(ModuleLowering &Unit, HostSite &Site, const Scope &Names,
                                      ir::Construct &Result) {
  return ClauseReader(Unit, Site, Names, Result).run();
}

} // namespace gangway::fortran
