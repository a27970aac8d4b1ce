#include "Fortran/Lower/Captures.h"

#include "Fortran/Spelling.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"

namespace gangway::fortran {
namespace {

/// Whether the name is only another one for memory that some other variable may have too.
bool isSecondName(const Symbol &Var) {
  return Var.IsPointer || Var.SharesStorage || (Var.Selector && isDesignator(*Var.Selector)) ||
         // Fortran 2018, section 15.5.2.13: such dummy arguments may overlap.
         (Var.IsDummy && Var.IsTarget && !Var.IsIntentIn && !Var.IsValue && !Var.IsContiguous &&
          (Var.Shape == Symbol::Form::AssumedShape || Var.Shape == Symbol::Form::Scalar));
}

std::string stemOf(llvm::StringRef Text) {
  return llvm::StringRef(Text.substr(Text.rfind('%') + 1)).split('(').first.str();
}

} // namespace

const void *HostIdentities::ofBound(const Symbol &Var, const void *Array, char Letter,
                                    size_t Dimension) {
  const Bounds &Declared = Var.Dimensions[Dimension];
  return Declared.Lower && Declared.Upper
             ? of(Var.Owner, Letter + spell(*Declared.Lower) + ":" + spell(*Declared.Upper))
             : ofBound(Array, Letter, Dimension);
}

const void *CaptureList::identityOf(const Origin &From) {
  return From.Path.empty() ? From.Root : Identities.of(From.Root, From.Path);
}

const ir::Expr *CaptureList::value(const Word &Value, const llvm::Twine &Name,
                                   const void *Identity) {
  if (Value.Constant)
    return B.integer(B.int64(), *Value.Constant);
  const ir::Variable *&Var = Values[Value.Text];
  if (!Var) {
    Var = B.temporary(Name, B.int64());
    Region.Captures.push_back({.Var = Var,
                               .FirstUse = B.Loc,
                               .Source = Host.Frame.input(Value),
                               .IsValue = true,
                               .OnHost = Identity,
                               .IsConst = true,
                               .MayHaveOtherNames = false});
  }
  return B.load(Var);
}

std::optional<Word> CaptureList::onHost(const ir::Expr &Value) {
  if (const std::optional<int64_t> Known = ir::constantValue(Value))
    return Word(*Known);
  for (const auto &[Text, Var] : Values)
    if (Var == ir::loadedVariable(Value))
      return Word(Text.str());
  return std::nullopt;
}

ir::Capture &CaptureList::add(const Origin &From, const Symbol &Last, const ir::Type *Ty,
                              const Word &Address, const std::string &Text) {
  const bool IsGlobal = !From.Root->LinkName.empty();
  const bool IsComponent = !From.Path.empty();
  // An allocatable component belongs to its parent, whatever name that has.
  const bool IsSecond = isSecondName(Last) || isSecondName(*From.Root) || From.MayCoincide;
  ir::Variable *Var = B.M.create(
      ir::Variable{.Name = Text,
                   .Ty = Ty,
                   .Loc = B.Loc,
                   .Restrict = Ty->isPointer() && !Last.IsTarget,
                   .IsReference = IsSecond && !Ty->isPointer(),
                   .IsOwned = IsComponent,
                   .Identity = IsGlobal && !IsComponent && !Last.isIndirect() ? From.Root : nullptr,
                   .Copies = ir::Variable::Copied::Nowhere,
                   .Rank = static_cast<unsigned>(Last.rank())});
  Origins.push_back(From);
  Origins.back().Var = Var;
  return Region.Captures.emplace_back(ir::Capture{
      .Var = Var,
      .FirstUse = B.Loc,
      .Source = Host.Frame.input(Address),
      .OnHost = identityOf(From),
      .IsReference = Var->IsReference,
      .MayHaveOtherNames = !Ty->isPointer() && (IsSecond || IsComponent || From.Root->IsTarget)});
}

Entity CaptureList::array(const Origin &From, const Symbol &Last, const HostObject &Found,
                          const std::string &Text) {
  HostFrame &Frame = Host.Frame;
  const ir::Type *Element = Layout.of(Found.Ty);
  const Word Size(static_cast<int64_t>(Element->Size));
  const auto Bound = [&](const Word &Value, const char *What, size_t Number) {
    return value(Value, stemOf(Text) + "_" + What + llvm::Twine(Number + 1),
                 Identities.ofBound(Last, identityOf(From), *What, Number));
  };
  llvm::SmallVector<Entity::Dimension> Dimensions;
  for (const auto [Number, Each] : llvm::enumerate(Found.Dimensions))
    Dimensions.push_back({Bound(Each.Lower, "lower", Number),
                          Found.IsAssumedSize && Number + 1 == Found.Dimensions.size()
                              ? nullptr
                              : Bound(Each.Extent, "extent", Number)});
  for (const Entity::Dimension &Each :
       Last.IsAllocatable ? llvm::ArrayRef(Dimensions) : llvm::ArrayRef<Entity::Dimension>())
    llvm::find_if(Region.Captures, [&](const ir::Capture &Own) {
      return Own.Var == ir::loadedVariable(*Each.Lower);
    })->Likely = 1;
  if (Found.IsAssumedSize || From.IsDeviceptr) {
    if (Found.MayBeStrided)
      Host.requireAdjacent(Found, Text, "'deviceptr'");
    const ir::Expr *Pointer = B.variable(
        add(From, Last, B.M.pointerType(Element), Frame.addressOf(Found.Address), Text).Var);
    Entity Own = flatArray(B, Found.Ty, B.load(Pointer), Dimensions);
    Own.Whole = Pointer;
    return Own;
  }

  const Hull All = Host.hullOf(Found);
  ir::Capture &Added = add(From, Last, B.M.arrayType(Element, 0), All.Start, Text);
  Added.Bytes = Frame.input(All.Bytes);
  const ir::Expr *Whole = B.variable(Added.Var);
  Entity Own;
  if (!Found.MayBeStrided && !Found.Ty.IsPolymorphic) {
    Own = flatArray(B, Found.Ty, Whole, Dimensions);
    Own.Length = productOf(B, Own.extents());
  } else if (Expected == Strides::OfRows) {
    OffsetList Pitches;
    StrideConditions.push_back(Found.Dimensions.front().Stride.Text + " == " + Size.Text);
    for (const auto [Number, Next] : llvm::enumerate(llvm::drop_begin(Found.Dimensions))) {
      const Word &Before = Found.Dimensions[Number].Stride;
      StrideConditions.push_back(llvm::formatv("(!{0} || gangway_divides({1}, {2}))",
                                               Found.Address.Text, Before.Text, Next.Stride.Text));
      Pitches.push_back(
          Bound(Frame.compute("{0} > 0 ? {1} / {0} : 0", Before, Next.Stride), "pitch", Number));
    }
    Own = flatArray(B, Found.Ty, Whole, Dimensions, Pitches);
    Own.Length = times(B, productOf(B, Pitches), Dimensions.back().Extent);
  } else {
    for (const auto [Number, Each] : llvm::enumerate(Found.Dimensions)) {
      Frame.require(Each.Stride.Text + " % " + Size.Text + " == 0", B.Loc,
                    "the elements of '" + Text +
                        "' are not a whole number of elements apart, as kernels need them to be");
      Dimensions[Number].Stride =
          Bound(Frame.compute("{0} / {1}", Each.Stride, Size), "stride", Number);
    }
    Own = stridedArray(
        B, Found.Ty, Whole,
        Bound(Frame.compute("({0} - {1}) / {2}", Found.Address, All.Start, Size), "origin", 0),
        Dimensions);
    Own.Length = Bound(Frame.compute("{0} / {1}", All.Bytes, Size), "reach", 0);
  }
  Own.Whole = Whole;
  return Own;
}

Entity CaptureList::object(const Origin &From, const Symbol &Last, const HostObject &Found,
                           const std::string &Text) {
  const auto [Entry, IsNew] = Objects.try_emplace({From.Root, From.Path});
  Entity &Own = Entry->second;
  if (!IsNew)
    return Own;
  const bool HasConstantShape = constantShapeOf(Last) && !Found.IsAssumedSize &&
                                !From.IsDeviceptr && Layout.storageOf(Last)->Size != 0;
  if (Last.rank() == 0) {
    const ir::Type *Ty = Layout.of(Found.Ty);
    const Word Address =
        Found.MayBeNull ? Host.Frame.orStandIn(Found.Address, Ty->Size) : Found.Address;
    Own = scalarVariable(B, Found.Ty, B.variable(add(From, Last, Ty, Address, Text).Var));
  } else if (HasConstantShape && !Found.Ty.IsPolymorphic) {
    Own = constantShaped(
        B, Last, B.variable(add(From, Last, Layout.storageOf(Last), Found.Address, Text).Var));
  } else {
    Own = array(From, Last, Found, Text);
  }
  if (Last.IsOptional)
    Own.IsPresent = B.cast(B.M.boolType(), value(Found.IsPresent, stemOf(Text) + "_is_present",
                                                 Identities.ofBound(identityOf(From), 'P', 0)));
  if (Last.isIndirect())
    Own.Exists =
        B.cast(B.M.boolType(),
               value(Host.Frame.compute("{0} != 0", Found.Exists.value_or(Found.Address)),
                     stemOf(Text) + "_exists", Identities.ofBound(identityOf(From), 'E', 0)));
  return Own;
}

const ir::Expr *CaptureList::scratch(const ir::Type *Element, const Word &Bytes,
                                     std::vector<ir::DataItem> &Items) {
  const ir::Variable *Var = B.temporary("scratch", B.M.arrayType(Element, 0));
  const ir::Input Start = Host.Frame.input(Host.Frame.reserve(Bytes)),
                  Size = Host.Frame.input(Bytes);
  Region.Captures.push_back({.Var = Var,
                             .FirstUse = B.Loc,
                             .Source = Start,
                             .Bytes = Size,
                             .LiveAfter = false,
                             .MayHaveOtherNames = false});
  Items.push_back({.Text = "a temporary array",
                   .Loc = B.Loc,
                   .Action = ir::DataAction::Create,
                   .Base = Start,
                   .Bytes = Size,
                   .Root = Var});
  return B.variable(Var);
}

void CaptureList::dropUnusedValues() {
  llvm::DenseSet<const ir::Variable *> Used;
  // Only a rewrite visits the clauses of loops too.
  const auto Note = [&](const ir::Expr &Each) -> const ir::Expr * {
    Used.insert(Each.Var);
    return nullptr;
  };
  ir::rewrite(B.M, *Region.Body, Note);
  for (const ir::PrivateItem &Item :
       llvm::concat<ir::PrivateItem>(Region.Privates, Region.Firstprivates, Region.Reductions))
    for (const ir::Expr *Part : {Item.Object, Item.Lower, Item.Length})
      if (Part)
        ir::forEachExpr(*Part, Note);
  llvm::erase_if(Region.Captures,
                 [&](const ir::Capture &Each) { return Each.IsValue && !Used.contains(Each.Var); });
}

void CaptureList::noteAliases(bool HasCalls) {
  // A procedure may name a variable of a module itself.
  for (const Origin &Name : Origins)
    for (ir::Capture &Each : Region.Captures)
      Each.MayHaveOtherNames |= HasCalls && Each.Var == Name.Var && !Name.Root->LinkName.empty() &&
                                !Each.Var->Ty->isPointer();
  for (const Origin &Name : Origins)
    for (const Symbol *Var = Name.Root; Var->Selector && rootOf(*Var->Selector);) {
      Var = rootOf(*Var->Selector)->Sym;
      for (const Origin &Other : Origins)
        for (ir::Capture &Each : Region.Captures)
          Each.MayHaveOtherNames |= Other.Root == Var && Each.Var == Other.Var;
    }
}

} // namespace gangway::fortran
