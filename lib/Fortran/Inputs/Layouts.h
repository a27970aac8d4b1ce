// The IR's types for Fortran's, laid out as gfortran lays them out. In
//
//   type grid
//     integer :: n
//     real, allocatable :: q(:, :)
//   end type
//
// `q` is an array descriptor: the address of the data, an offset, the element's length, its type,
// the bytes from one element to the next, and a stride and two bounds for each dimension. A logical
// is an integer that is 0 or 1. An array with constant bounds has its last dimension outermost.
#pragma once

#include "Fortran/Tree.h"
#include "IR/Module.h"

namespace gangway::fortran {

/// The fields of a descriptor, and of each of its dimensions. All are 8 bytes long.
enum DescriptorField : unsigned {
  DataField,
  OffsetField,
  ElementBytesField,
  TypeField,
  SpanField,
  DimensionsField
};
enum DimensionField : unsigned { StrideField, LowerField, UpperField, FieldsOfDimension };

struct ConstantBounds {
  int64_t Lower, Extent;
};

/// Those of a scalar, or of an array whose bounds are all constants.
std::optional<std::vector<ConstantBounds>> constantShapeOf(const Symbol &Var);

class Layouts {
public:
  explicit Layouts(ir::Module &Owner) : M(Owner) {}

  /// Of one element. A polymorphic object is taken for one of its declared type.
  const ir::Type *of(const Type &Source);
  /// Of all that the name stands for: the elements, or else the descriptor or the pointer. Var must
  /// be indirect or have a constant shape.
  const ir::Type *storageOf(const Symbol &Var);
  /// The field of Whole's record that is Component.
  static unsigned fieldOf(const DerivedType &Whole, const Symbol &Component);
  /// Where a variable lies in its common block.
  uint64_t offsetInCommonBlock(const Symbol &Var);

private:
  const ir::Type *record(const DerivedType &Source);
  const ir::Type *descriptor(const ir::Type *Element, int Rank, bool IsPolymorphic, bool Owns);

  ir::Module &M;
  std::map<const DerivedType *, const ir::Type *> Records;
  std::map<std::tuple<const ir::Type *, int, bool, bool>, const ir::Type *> Descriptors;
  const ir::Type *Dimension = nullptr;
};

} // namespace gangway::fortran
