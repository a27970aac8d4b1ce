// Reads the arguments that gfortran passes to the routines of openacc_lib.h. For
//
//   call acc_copyin(a(:, 2), 4 * n)
//
// the runtime gets a descriptor of the section and a descriptor of the integer. These are
// gfortran's own descriptors, which have not changed since version 8. Those of bind(C) would not
// do, because they refuse polymorphic objects and types with bindings.
#pragma once

#include <cstddef>
#include <cstdint>

/// Starts the definition of gangway_f_NAME, under each of the symbols that gfortran may call:
/// the usual one, and those of -fno-underscoring and -fsecond-underscore.
#define GANGWAY_FORTRAN_ROUTINE(Result, Name, ...)                                                 \
  extern "C" [[gnu::alias("gangway_f_" #Name)]] Result gangway_f_##Name##_(__VA_ARGS__);           \
  extern "C" [[gnu::alias("gangway_f_" #Name)]] Result gangway_f_##Name##__(__VA_ARGS__);          \
  extern "C" Result gangway_f_##Name(__VA_ARGS__)

namespace gangway::runtime {

struct FortranDimension {
  std::ptrdiff_t Stride, Lower, Upper; ///< The stride counts elements.

  std::ptrdiff_t extent() const { return Upper - Lower + 1; }
};

/// Only the first `Rank` dimensions are there.
struct FortranDescriptor {
  void *Base;
  std::ptrdiff_t Offset;
  std::size_t ElementBytes;
  int Version;
  std::uint8_t Rank, Type;
  std::int16_t Attribute;
  std::ptrdiff_t Span; ///< gfortran leaves it unset in some arrays, so it cannot be trusted.
  FortranDimension Dimensions[15];
};

/// A `class(*) :: x(..)`.
struct FortranData {
  struct TypeTable {
    std::int32_t Hash;
    std::size_t Bytes;
  };

  FortranDescriptor Array;
  const TypeTable *Type;
  std::size_t Length; ///< Of a string, and otherwise 0.
};

/// A `type(*) :: n(..)`, which must be an integer. It is null if the argument is absent.
using FortranInteger = const FortranDescriptor *;

/// One call of a routine. An argument that is not valid stops the program, naming the routine.
class FortranCall {
public:
  explicit FortranCall(const char *Routine) : Routine(Routine) {}

  /// Reads an element of an array of integers, counting from 0.
  int element(FortranInteger Array, std::ptrdiff_t Position) const;
  std::int64_t wideInteger(FortranInteger Argument) const;
  int integer(FortranInteger Argument) const;
  std::size_t byteCount(FortranInteger Argument) const;
  /// The address of data that is contiguous.
  void *address(const FortranData &Data) const;
  /// The same, except that a type(c_ptr) stands for what it points to.
  void *addressOrPointer(const FortranData &Data) const;
  /// The value of `Bytes` if that is present, and otherwise the size of all the data.
  std::size_t size(const FortranData &Data, FortranInteger Bytes) const;

private:
  std::int64_t read(FortranInteger Argument, std::ptrdiff_t Position) const;
  int narrow(std::int64_t Value) const;
  [[noreturn]] void reject(const char *Message) const;

  const char *Routine;
};

} // namespace gangway::runtime
