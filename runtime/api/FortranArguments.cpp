#include "api/FortranArguments.h"

#include "core/Failure.h"
#include "core/Runtime.h"

#include <algorithm>
#include <span>
#include <utility>

namespace gangway::runtime {
namespace {

/// Values of FortranDescriptor::Type.
constexpr std::uint8_t IntegerType = 1, DerivedType = 5, CharacterType = 6, CPointerType = 10;

std::span<const FortranDimension> dimensionsOf(const FortranDescriptor &Array) {
  return {Array.Dimensions, Array.Rank};
}

std::size_t elementBytes(const FortranData &Data) {
  const bool IsString = Data.Length != 0 || Data.Array.Type == CharacterType;
  return Data.Type->Bytes * (IsString ? Data.Length : 1);
}

/// gfortran marks the last dimension of an assumed-size array in this way.
bool mayBeAssumedSize(const FortranDescriptor &Array) {
  return Array.Rank != 0 && dimensionsOf(Array).back().Upper == -1 &&
         dimensionsOf(Array).back().extent() < 0;
}

std::size_t elementCount(const FortranDescriptor &Array) {
  std::size_t Count = Array.Base ? 1 : 0;
  for (const FortranDimension &Each : dimensionsOf(Array))
    Count *= std::max<std::ptrdiff_t>(Each.extent(), 0);
  return Count;
}

bool isContiguous(const FortranData &Data) {
  const FortranDescriptor &Array = Data.Array;
  if (Array.Rank == 0 || elementCount(Array) == 0 || elementBytes(Data) == 0)
    return true;
  // The descriptor of `points%x` has the type and size of a point. A pointer to it differs from a
  // contiguous array only in its span, and so goes unnoticed.
  if (Array.Type == DerivedType && Array.ElementBytes > elementBytes(Data))
    return false;
  std::ptrdiff_t Stride = 1;
  for (const FortranDimension &Each : dimensionsOf(Array)) {
    if (Each.extent() > 1 && Each.Stride != Stride)
      return false;
    Stride *= Each.extent();
  }
  return true;
}

} // namespace

void FortranCall::reject(const char *Message) const {
  enterRoutine(Routine);
  fail(Error::InvalidArgument, Message);
}

std::int64_t FortranCall::read(FortranInteger Argument, std::ptrdiff_t Position) const {
  if (Argument->Type == IntegerType && Argument->Base) {
    switch (Argument->ElementBytes) {
    case 1:
      return static_cast<const std::int8_t *>(Argument->Base)[Position];
    case 2:
      return static_cast<const std::int16_t *>(Argument->Base)[Position];
    case 4:
      return static_cast<const std::int32_t *>(Argument->Base)[Position];
    case 8:
      return static_cast<const std::int64_t *>(Argument->Base)[Position];
    default:
      break;
    }
  }
  reject("a size, a queue or a device must be an integer of up to 8 bytes");
}

int FortranCall::narrow(std::int64_t Value) const {
  if (!std::in_range<int>(Value))
    reject("the number of a queue or a device must fit in 4 bytes");
  return static_cast<int>(Value);
}

int FortranCall::element(FortranInteger Array, std::ptrdiff_t Position) const {
  if (Array->Rank != 1 || (!mayBeAssumedSize(*Array) && Position >= Array->Dimensions[0].extent()))
    reject("'wait_arg' must be an array of rank 1 with at least 'count' elements");
  return narrow(read(Array, Position * Array->Dimensions[0].Stride));
}

std::int64_t FortranCall::wideInteger(FortranInteger Argument) const {
  if (!Argument || Argument->Rank != 0)
    reject("a size, a queue or a device must be a scalar");
  return read(Argument, 0);
}

int FortranCall::integer(FortranInteger Argument) const { return narrow(wideInteger(Argument)); }

std::size_t FortranCall::byteCount(FortranInteger Argument) const {
  const std::int64_t Count = wideInteger(Argument);
  if (Count < 0)
    reject("'bytes' is negative; a count of 2 GiB or more needs an integer(8)");
  return Count;
}

void *FortranCall::address(const FortranData &Data) const {
  if (!isContiguous(Data))
    reject("the array section is not contiguous");
  return Data.Array.Base;
}

void *FortranCall::addressOrPointer(const FortranData &Data) const {
  if (Data.Array.Base && Data.Array.Rank == 0 && Data.Array.Type == CPointerType)
    return *static_cast<void **>(Data.Array.Base);
  return address(Data);
}

std::size_t FortranCall::size(const FortranData &Data, FortranInteger Bytes) const {
  if (Bytes)
    return byteCount(Bytes);
  if (!Data.Array.Base)
    return 0;
  // An empty array with the bounds 1:-1 looks the same, so this cannot be an error.
  if (mayBeAssumedSize(Data.Array)) {
    enterRoutine(Routine);
    warnOnce("an assumed-size array counts as empty; pass a section or a number of bytes");
  }
  return elementCount(Data.Array) * elementBytes(Data);
}

} // namespace gangway::runtime
