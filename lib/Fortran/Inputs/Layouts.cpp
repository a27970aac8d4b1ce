#include "Fortran/Inputs/Layouts.h"

#include "Fortran/Walk.h"

namespace gangway::fortran {
namespace {

/// Adds a field where C would put it.
void append(ir::Type &Record, llvm::StringRef Name, const ir::Type *Ty) {
  const uint64_t End = Record.Fields.empty()
                           ? 0
                           : Record.Fields.back().BitOffset / 8 + Record.Fields.back().Ty->Size;
  const uint64_t Offset = llvm::alignTo(End, Ty->Alignment);
  Record.Fields.push_back({Name.str(), Ty, 8 * Offset});
  Record.Alignment = std::max(Record.Alignment, Ty->Alignment);
  Record.Size = llvm::alignTo(Offset + Ty->Size, Record.Alignment);
}

} // namespace

std::optional<std::vector<ConstantBounds>> constantShapeOf(const Symbol &Var) {
  if (Var.isIndirect() ||
      (Var.Shape != Symbol::Form::Scalar && Var.Shape != Symbol::Form::Explicit))
    return std::nullopt;
  std::vector<ConstantBounds> All;
  for (const Bounds &Each : Var.Dimensions) {
    const std::optional<int64_t> Lower = constantOf(Each.Lower), Upper = constantOf(Each.Upper);
    if (!Lower || !Upper)
      return std::nullopt;
    All.push_back({*Lower, std::max<int64_t>(*Upper - *Lower + 1, 0)});
  }
  return All;
}

const ir::Type *Layouts::of(const Type &Source) {
  const auto Real = [&] {
    return Source.Kind > 8 ? M.longDoubleType() : M.floatType(std::max(Source.Kind, 4));
  };
  switch (Source.What) {
  case Type::Category::Integer:
  case Type::Category::Logical:
    return M.integerType(Source.Kind, /*Signed=*/true);
  case Type::Category::Real:
    return Real();
  case Type::Category::Complex:
    return M.complexType(Real());
  case Type::Category::Character: {
    const ir::Type *Letter = M.integerType(Source.Kind, /*Signed=*/false);
    return Source.Length.value_or(1) == 1 ? Letter : M.arrayType(Letter, *Source.Length);
  }
  case Type::Category::Derived:
    if (Source.Derived)
      return record(*Source.Derived);
    [[fallthrough]];
  case Type::Category::None:
    return M.integerType(1, /*Signed=*/false);
  }
  llvm_unreachable("every category is listed");
}

const ir::Type *Layouts::record(const DerivedType &Source) {
  if (const auto Known = Records.find(&Source); Known != Records.end())
    return Known->second;
  ir::Type *Own = M.createRecord(Source.Name);
  Records[&Source] = Own;
  for (const Symbol *Each : Source.Components)
    append(*Own, Each->Name,
           Each->IsAllocatable
               ? descriptor(of(Each->Ty), Each->rank(), Each->Ty.IsPolymorphic, /*Owns=*/true)
               : storageOf(*Each));
  for (const Symbol *Each : Source.Components)
    if (Each->Ty.is(Type::Category::Character) && !Each->Ty.Length && !Each->IsProcedure)
      append(*Own, Each->Name + "_length", M.integerType(8, /*Signed=*/true));
  return Own;
}

const ir::Type *Layouts::descriptor(const ir::Type *Element, int Rank, bool IsPolymorphic,
                                    bool Owns) {
  const ir::Type *&Known = Descriptors[{Element, Rank, IsPolymorphic, Owns}];
  if (Known)
    return Known;
  const ir::Type *Word = M.integerType(8, /*Signed=*/true);
  if (!Dimension) {
    ir::Type *Bounds = M.createRecord("dimension");
    for (const char *Name : {"stride", "lower", "upper"})
      append(*Bounds, Name, Word);
    Dimension = Bounds;
  }
  ir::Type *Own = M.createRecord(Rank == 0 ? "reference" : "descriptor");
  append(*Own, "data", M.pointerType(Element));
  Own->Fields.back().Owns = Owns;
  if (Rank > 0) {
    for (const char *Name : {"offset", "element_bytes", "type", "span"})
      append(*Own, Name, Word);
    append(*Own, "dimensions", M.arrayType(Dimension, Rank));
  }
  if (IsPolymorphic)
    append(*Own, "dynamic_type", Word);
  // Only `class(*)` has bytes for its elements, and it also keeps the length of a string.
  if (IsPolymorphic && !Element->isRecord())
    append(*Own, "length", Word);
  return Known = Own;
}

const ir::Type *Layouts::storageOf(const Symbol &Var) {
  if (Var.IsProcedure)
    return M.integerType(8, /*Signed=*/true);
  const ir::Type *Ty = of(Var.Ty);
  if (Var.isIndirect())
    return descriptor(Ty, Var.rank(), Var.Ty.IsPolymorphic, /*Owns=*/false);
  for (const ConstantBounds &Each : constantShapeOf(Var).value_or(std::vector<ConstantBounds>()))
    Ty = M.arrayType(Ty, Each.Extent);
  return Ty;
}

unsigned Layouts::fieldOf(const DerivedType &Whole, const Symbol &Component) {
  return llvm::find(Whole.Components, &Component) - Whole.Components.begin();
}

uint64_t Layouts::offsetInCommonBlock(const Symbol &Var) {
  ir::Type Block;
  for (const Symbol *Each : Var.Owner->CommonBlocks.at(*Var.CommonBlock)) {
    append(Block, Each->Name, storageOf(*Each));
    if (Each == &Var)
      break;
  }
  return Block.Fields.back().BitOffset / 8;
}

} // namespace gangway::fortran
