// What lies behind the pointers and containers in an object, as a tree of parts. For
//
//   struct Mesh { std::vector<double> x; int *faces[6]; } *mesh;
//
// the variable `mesh` holds the pointer `mesh`, whose elements hold the container `mesh->x` and the
// array `mesh->faces`, whose elements are the pointers `mesh->faces[i]`.
#pragma once

#include "IR/Expr.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace gangway::ir {

/// References are followed this far from a variable, since they may form a cycle.
constexpr unsigned LongestChain = 4;

/// Memory that a region may store to, and that only the runtime can list.
struct StoreTarget {
  /// As gangway_stores in abi.h.
  enum class Kind { Array, BehindArray, Part, BehindPart, Globals };

  Kind What;
  const Expr *Where; ///< An address in the array, or the position of the part.
};

/// The bounds of a part are wrong if the bytes from Begin to End lie in Stores.
struct BoundWatch {
  StoreTarget Stores;
  const Expr *Begin, *End;
};

struct Part {
  enum class Kind { Array, Pointer, Container };

  Kind What = Kind::Array;
  const Type *Element = nullptr;
  uint64_t Offset = 0; ///< In each element of the part that holds it.
  uint64_t Count = 0;  ///< Of an Array or a span of fixed size; 0 if it is not a constant.
  Container::Kind Form = Container::Kind::Vector;
  /// The names of the members that lead to it from that element, such as `grid.cells`.
  std::string Member;
  bool IsCapture = false;   ///< Member starts with a lambda's capture, which goes by its own name.
  bool IsReference = false; ///< As Field::Refers.
  std::vector<unsigned> Inner;
  /// In a type that holds containers of itself: the part around it whose Inner serve for it too.
  std::optional<unsigned> SameAs;
  std::string Name; ///< See nameParts.

  // The rest says what a compute region does with it. Each flag is a gangway_part_flags of abi.h.
  const Expr *Lower = nullptr, *Length = nullptr;
  const Expr *Holds = nullptr; ///< If it is not null, a bool without which those two mean nothing.
  std::vector<BoundWatch> Watches;
  bool IsWritten = false, IsLoose = false, IsSingle = false, HasItem = false, IsByValue = false;
  bool IsOnlySized = false, MustBePresent = false, Moves = false, IsCopied = false;
  bool IsOpaque = false, IsRepointed = false, IsCompared = false, Follows = false;
  std::vector<uint64_t> Pointers; ///< As in gangway_part.

  uint64_t stride() const { return std::max<uint64_t>(Element->Size, 1); }
  bool ownsElements() const { return What == Kind::Container && Form < Container::Kind::Span; }
};

/// Parts refer to each other by their positions here.
using PartTable = std::vector<Part>;

/// Whether a Ty holds a pointer that is not in a container's header.
bool holdsPlainPointer(const Type &Ty);
/// The offsets of those, but for any in a union or a very long array.
std::vector<uint64_t> plainPointersIn(const Type &Ty);

/// The part for the container that Ty is, or derives from.
Part containerPart(const Type &Ty);
/// Adds the name of a field of Record to Path's Member, unless it belongs to the standard library.
void appendMember(Part &Path, const Type &Record, const Field &Next);
/// The position of the part of Holder that is like Wanted, which is added if there is none.
unsigned findOrAddPart(PartTable &Table, unsigned Holder, Part Wanted);

/// Says whether code may use a field. Its last argument starts false for each element, and once it
/// is set stays so for the records within the field.
using FieldFilter = llvm::function_ref<bool(const Type &Record, unsigned Field, bool &UsesAll)>;

/// Adds to Holder every container in its elements, and in theirs. With a filter, only used fields
/// are searched, and references are followed too.
void addContainers(PartTable &Table, unsigned Holder, FieldFilter IsUsed = nullptr);

/// Names the parts within Root, which has its name: `mesh->faces[i]`.
void nameParts(PartTable &Table, unsigned Root, unsigned Subscripts = 0);
/// Turns such a name into Fortran's: `mesh[i].faces.data` becomes `mesh(i)%faces`.
std::string spelledInFortran(llvm::StringRef Name);
/// The letter that stands for subscript number Position in such a name.
std::string subscriptName(unsigned Position);

} // namespace gangway::ir
