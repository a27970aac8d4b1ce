#include "Fortran/Inputs/HostObjects.h"

#include "Fortran/Walk.h"

#include "llvm/ADT/StringExtras.h"

namespace gangway::fortran {
namespace {

constexpr int64_t WordBytes = 8;

std::string inFortran(const Word &Value) {
  return Value.Constant ? Value.Text + "_8" : Value.InFortran;
}

/// Whether the elements of a name are sure to be adjacent.
bool isContiguous(const Symbol &Var) {
  if (const Expr *Selector = Var.Selector)
    return !isDesignator(*Selector) ||
           (Selector->Sym && Selector->Sym->rank() == Var.rank() && isContiguous(*Selector->Sym));
  return Var.IsContiguous || (!Var.IsPointer && Var.Shape != Symbol::Form::AssumedShape);
}

} // namespace

bool isAssumedSize(const Symbol &Var) {
  return Var.Shape == Symbol::Form::AssumedSize ||
         (Var.IsDummy && Var.Shape == Symbol::Form::Explicit &&
          !Var.Owner->Own->IsModuleProcedure && constantOf(Var.Dimensions.back().Lower) == 1 &&
          constantOf(Var.Dimensions.back().Upper) == 1);
}

void HostObjects::addBounds(const Symbol &Var, const std::string &Name, const std::string &Guard,
                            HostObject &Own) {
  Uppers.clear();
  for (const auto [Number, Declared] : llvm::enumerate(Var.Dimensions)) {
    const auto Inquire = [&](const char *Function, const Expr *Bound) {
      const std::optional<int64_t> Known = constantOf(Bound);
      return Known
                 ? Word(*Known)
                 : Frame.pass(llvm::formatv("gangway_{0}({1}, {2}, 8)", Function, Name, Number + 1),
                              Guard);
    };
    const bool IsOpen = Own.IsAssumedSize && Number + 1 == Var.Dimensions.size();
    const bool MayShare = Declared.Lower && Declared.Upper && Guard.empty() && !IsOpen;
    const auto Same = llvm::find_if(Shared, [&](const SharedBounds &Each) {
      return MayShare && Each.Owner == Var.Owner && equal(Each.Declared.Lower, Declared.Lower) &&
             equal(Each.Declared.Upper, Declared.Upper);
    });
    const bool StartsAtOne =
        Var.Shape == Symbol::Form::AssumedShape && !Declared.Lower && !Var.Selector;
    const Word Lower = Same != Shared.end() ? Same->Lower
                       : StartsAtOne        ? Word(1)
                                            : Inquire("lbound", Declared.Lower);
    Word Upper = Same != Shared.end() ? Same->Upper
                 : IsOpen             ? Lower
                                      : Inquire("ubound", Declared.Upper);
    if (MayShare && Same == Shared.end())
      Shared.push_back({Var.Owner, Declared, Lower, Upper});
    Uppers.push_back(Upper);
    // An empty dimension has the bounds 1 and 0, whatever its declaration says.
    if (Lower.Constant.value_or(1) < 1 && !Upper.Constant)
      Upper =
          Frame.add(Frame.pass(llvm::formatv("gangway_size({0}, {1}, 8)", Name, Number + 1), Guard),
                    *Lower.Constant - 1);
    Word Extent = Frame.extent(Lower, Upper);
    if (!Guard.empty() && !Extent.Constant)
      Extent = Frame.compute("{0} ? {1} : 0", Own.Address, Extent);
    Own.Dimensions.push_back({Lower, Extent});
  }
}

void HostObjects::makeContiguous(HostObject &Own) {
  for (const auto [Number, Each] : llvm::enumerate(Own.Dimensions))
    Each.Stride = Number == 0 ? Own.ElementBytes
                              : Frame.multiply(Own.Dimensions[Number - 1].Stride,
                                               Own.Dimensions[Number - 1].Extent);
}

/// From the addresses of elements, since gfortran leaves some fields of its descriptors unset.
void HostObjects::measureStrides(const std::string &Name, const std::string &Guard,
                                 HostObject &Own) {
  const Word Size = Frame.pass("gangway_size(" + Name + ", kind=8)", Guard);
  const auto Address = [&](std::optional<size_t> Stepped) {
    std::vector<std::string> Subscripts;
    for (const auto [Number, Each] : llvm::enumerate(Own.Dimensions))
      Subscripts.push_back(Number != Stepped
                               ? inFortran(Each.Lower)
                               : llvm::formatv("gangway_min({0} + 1, {1})", inFortran(Each.Lower),
                                               inFortran(Uppers[Number]))
                                     .str());
    return Frame.pass(llvm::formatv("gangway_loc({0}({1}))", Name, llvm::join(Subscripts, ", ")),
                      Size.InFortran + " > 0");
  };
  Own.Address = Address(std::nullopt);
  Word Natural = Own.ElementBytes;
  for (const auto [Number, Each] : llvm::enumerate(Own.Dimensions)) {
    Each.Stride =
        Frame.compute("{0} != {1} ? {0} - {1} : {2}", Address(Number), Own.Address, Natural);
    Natural = Frame.multiply(Each.Stride, Each.Extent);
  }
  Own.MayBeStrided = Own.MayBeNull = true;
}

HostObject HostObjects::variable(const Symbol &Var, const std::string &Name) {
  if (const auto Known = Variables.find(&Var); Known != Variables.end())
    return Known->second;
  HostObject Own{.Ty = Var.Ty,
                 .MayBeNull = Var.IsOptional || Var.isIndirect(),
                 .IsAssumedSize = isAssumedSize(Var)};
  std::string Guard;
  const bool IsOnDevice = DeviceNames.contains(&Var);
  if (Var.IsOptional) {
    Own.IsPresent =
        Frame.passLogical((IsOnDevice ? "gangway_associated(" : "gangway_present(") + Name + ")");
    Guard = Own.IsPresent.InFortran + " /= 0";
  }
  if (Var.isIndirect() && !IsOnDevice)
    Guard =
        Own.Exists
            .emplace(Frame.passLogical(
                (Var.IsPointer ? "gangway_associated(" : "gangway_allocated(") + Name + ")", Guard))
            .InFortran +
        " /= 0";

  Own.ElementBytes = static_cast<int64_t>(Layout.of(Var.Ty)->Size);
  const auto Measured = [&] {
    return Frame.pass("gangway_storage_size(" + Name + ", 8) / 8", Guard);
  };
  if (Var.Ty.IsPolymorphic || (Var.Ty.is(Type::Category::Character) && !Var.Ty.Length))
    Own.ElementBytes = Measured();
  else if (Var.Ty.Derived)
    Frame.require(llvm::formatv("{0} == 0 || {0} == {1}", Measured().Text, Own.ElementBytes.Text),
                  Where,
                  "gfortran has laid out the type of '" + Name +
                      "' in a way that Gangway does not know; flags that pack or align types are "
                      "not supported");

  const bool IsStrided = Var.rank() > 0 && !isContiguous(Var);
  Own.Address = IsStrided ? (Guard.empty() ? Word(1) : Frame.pass("1", Guard))
                          : Frame.pass("gangway_loc(" + Name + ")", Guard);
  addBounds(Var, Name, Guard, Own);
  if (IsStrided)
    measureStrides(Name, Guard, Own);
  else
    makeContiguous(Own);
  if (const std::string Descriptor = Var.isIndirect() && !IsOnDevice ? DescriptorOf(Var) : "";
      !Descriptor.empty()) {
    Own.Descriptor = Word("(gangway_word)" + Descriptor);
    Own.DescriptorBytes = Layout.storageOf(Var)->Size;
  }
  return Variables[&Var] = Own;
}

void HostObjects::readDescriptor(const Symbol &Component, HostObject &Own) {
  const auto Field = [&](const Word &Start, int64_t Number) {
    return Frame.compute("gangway_field({0}, {1})", Start, Number * WordBytes);
  };
  Own.Descriptor = Own.Address;
  Own.DescriptorBytes = Layout.storageOf(Component)->Size;
  Own.Address = Field(*Own.Descriptor, DataField);
  Own.MayBeNull = true;
  // The other fields mean nothing while there is no data.
  const Word Valid = Frame.compute("{0} ? {1} : 0", Own.Address, *Own.Descriptor);
  if (Component.rank() > 0 &&
      (Component.Ty.IsPolymorphic ||
       (Component.Ty.is(Type::Category::Character) && !Component.Ty.Length)))
    Own.ElementBytes = Field(Valid, ElementBytesField);
  else if (Component.Ty.IsPolymorphic)
    Own.ElementBytes = Field(Field(Valid, 1), 1);
  for (int64_t First = DimensionsField; std::ssize(Own.Dimensions) < Component.rank();
       First += FieldsOfDimension) {
    const Word Lower = Field(Valid, First + LowerField);
    Own.Dimensions.push_back({Lower, Frame.compute("{0} ? gangway_extent({1}, {2}) : 0", Valid,
                                                   Lower, Field(Valid, First + UpperField))});
    if (!isContiguous(Component))
      Own.Dimensions.back().Stride =
          Frame.compute("{0} ? {1} * {2} : {3}", Valid, Field(Valid, First + StrideField),
                        Field(Valid, SpanField), Own.ElementBytes);
  }
  Own.MayBeStrided = Component.rank() > 0 && !isContiguous(Component);
}

HostObject HostObjects::component(const HostObject &Parent, const Symbol &Component) {
  const auto Offset = static_cast<int64_t>(
      Layout.of(Parent.Ty)->Fields[Layouts::fieldOf(*Parent.Ty.Derived, Component)].BitOffset / 8);
  HostObject Own{.Ty = Component.Ty,
                 .Address = Parent.MayBeNull
                                ? Frame.compute("{0} ? {0} + {1} : 0", Parent.Address, Offset)
                                : Frame.add(Parent.Address, Offset),
                 .ElementBytes = static_cast<int64_t>(Layout.of(Component.Ty)->Size),
                 .MayBeNull = Parent.MayBeNull};
  if (Component.isIndirect())
    readDescriptor(Component, Own);
  for (const ConstantBounds &Each :
       constantShapeOf(Component).value_or(std::vector<ConstantBounds>()))
    Own.Dimensions.push_back({Each.Lower, Each.Extent});
  if (!Own.MayBeStrided)
    makeContiguous(Own);
  return Own;
}

HostObject HostObjects::element(const HostObject &Array, llvm::ArrayRef<Word> Subscripts) {
  Word Address = Array.Address;
  for (const auto [Number, Each] : llvm::enumerate(Array.Dimensions)) {
    const bool IsOpen = Array.IsAssumedSize && Number + 1 == Array.Dimensions.size();
    Address = Frame.compute("gangway_element({0}, {1}, {2}, {3})", Address,
                            Frame.subtract(Subscripts[Number], Each.Lower),
                            IsOpen ? Word(-1) : Each.Extent, Each.Stride);
  }
  return {
      .Ty = Array.Ty, .Address = Address, .ElementBytes = Array.ElementBytes, .MayBeNull = true};
}

void HostObjects::requireAdjacent(const HostObject &Array, llvm::StringRef Name,
                                  llvm::StringRef What) {
  HostObject Dense = Array;
  makeContiguous(Dense);
  for (const auto [Found, Wanted] : llvm::zip_equal(Array.Dimensions, Dense.Dimensions))
    Frame.require(Found.Stride.Text + " == " + Wanted.Stride.Text, Where,
                  What + " needs the elements of '" + Name + "' to be adjacent");
}

Hull HostObjects::hullOf(const HostObject &Array) {
  Hull Own{Array.Address, Array.ElementBytes};
  if (!Array.MayBeStrided) {
    if (!Array.Dimensions.empty())
      Own.Bytes = Frame.multiply(Array.Dimensions.back().Stride, Array.Dimensions.back().Extent);
    return Own;
  }
  for (const HostObject::Dimension &Each : Array.Dimensions) {
    const Word Reach = Frame.compute("({0} - 1) * {1}", Each.Extent, Each.Stride);
    Own.Start =
        Frame.compute("{0} > 0 && {1} < 0 ? {2} + {1} : {2}", Each.Extent, Reach, Own.Start);
    Own.Bytes = Frame.compute("{0} > 0 && {2} > 0 ? {2} + __builtin_llabs({1}) : 0", Each.Extent,
                              Reach, Own.Bytes);
  }
  return Own;
}

} // namespace gangway::fortran
