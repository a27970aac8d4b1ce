// Types of the IR. They have the host's layout and carry no qualifiers. The Module owns them and
// makes each one once (records aside), so they compare by address.
//
// An enumeration is its underlying integer and a reference is a pointer. A variable-length array
// is flattened: `double (*p)[n][3]` is a pointer to `double[3]`, indexed with explicit extents.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gangway::ir {

struct Type;

enum class TypeKind {
  Void,
  Bool,
  Integer,
  Half,       ///< _Float16, which only objects have. Its values are floats; see Module::valueType.
  Float,      ///< float or double.
  LongDouble, ///< The host's, computed in software; see also Module::valueType.
  Complex,    ///< Of Element; Fields holds the real and the imaginary part.
  Pointer,    ///< To Element.
  Array,      ///< Count of Element; a Count of 0 means that the length is not a constant.
  Record,
  Function, ///< Returns Element and takes Parameters; only behind a pointer.
  Prelude,  ///< A type of the kernel prelude, spelled Name.
};

/// The types of the kernel prelude that generated code names.
enum class PreludeType {
  Group,       ///< Threads that cooperate: a gang or a worker.
  GroupMemory, ///< Storage on the heap that a Group shares.
  Result,      ///< Where the total of a reduction goes.
  Finish,      ///< How gangs find out which of them is the last to finish.
};

struct Field {
  std::string Name;
  const Type *Ty = nullptr;
  uint64_t BitOffset = 0;
  unsigned BitWidth = 0; ///< 0 unless this is a bit-field.
  bool Restrict = false;
  /// The pointer of a container or an allocatable component to its elements, which no other such
  /// pointer points into.
  bool Owns = false;
  /// A reference or a lambda's `this`, which thus leads to one whole object.
  enum class Reference { No, ToConst, ToMutable } Refers = Reference::No;

  /// Its name is reserved for the implementation, so reports leave it out.
  bool isOfLibrary() const { return Name.starts_with("_M_") || Name.starts_with("__"); }
};

/// A std::vector, std::valarray or std::span. Its header is the words that say where its elements
/// are, in the order that gangway_part_kind of abi.h gives.
struct Container {
  enum class Kind { Vector, Bits, Valarray, Span, FixedSpan };

  Kind Form = Kind::Vector;
  const Type *Element = nullptr;
  uint64_t Offset = 0; ///< Of the header, in the record.
  uint64_t Count = 0;  ///< Of a FixedSpan.

  uint64_t bytes() const {
    constexpr uint64_t Words[] = {3, 5, 2, 2, 1};
    return 8 * Words[static_cast<unsigned>(Form)];
  }
};

struct Type {
  TypeKind Kind = TypeKind::Void;
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  bool Signed = false;
  const Type *Element = nullptr;
  uint64_t Count = 0;
  std::vector<const Type *> Parameters;

  /// A record's name in the source. Emit makes it a unique identifier.
  std::string Name;
  /// In order of offset, those of base classes included. Bytes that no field covers are padding.
  /// A record that is only pointed to may be left incomplete: no fields and a Size of 0.
  std::vector<Field> Fields;
  bool IsUnion = false;
  bool IsClosure = false;
  bool KnowsItsDerived = false;   ///< A template argument of this class derives from it.
  std::optional<Container> Holds; ///< The container that it is, or derives from.

  /// Whether it holds nothing else.
  bool isContainer() const { return Holds && Size == Holds->Offset + Holds->bytes(); }
  bool isInteger() const { return Kind == TypeKind::Integer || Kind == TypeKind::Bool; }
  bool isFloating() const {
    return Kind == TypeKind::Half || Kind == TypeKind::Float || Kind == TypeKind::LongDouble;
  }
  bool isPointer() const { return Kind == TypeKind::Pointer; }
  bool isArray() const { return Kind == TypeKind::Array; }
  bool isRecord() const { return Kind == TypeKind::Record; }
  bool isScalar() const {
    return isInteger() || isFloating() || isPointer() || Kind == TypeKind::Complex;
  }
};

} // namespace gangway::ir
