// How the variables of a compute region, and the data that they lead to, reach its kernels.
#pragma once

#include "Analysis/Memory/Fields.h"
#include "Analysis/Memory/Uses.h"

namespace gangway {

/// How kernels get at a variable from outside them.
enum class Passing {
  Local,        ///< Its value on entry is not used.
  Value,        ///< As an argument.
  Pointer,      ///< As an argument that holds the device address for the host's pointer.
  Mapped,       ///< Through the address of its device copy.
  Firstprivate, ///< Through the address of a temporary copy.
  Result,       ///< Only a gang reduction stores to it.
  Carried,      ///< Declared in a kernels region and kept in scratch memory between its kernels.
  Computed,     ///< As an argument that the launcher works out: Definition, or a Step's counter.
};

/// A data action of a compute construct.
struct ItemPlan {
  enum class Kind { Clause, Object, Pointer, Value, Firstprivate };

  Kind What = Kind::Clause;
  const ir::DataItem *Clause = nullptr;
  /// The rest is for items that no data clause states.
  std::string Text;
  ir::DataAction Action = ir::DataAction::Copy;
  /// An lvalue: the object, or the pointer or array that Lower and Length are a section of.
  const ir::Expr *Object = nullptr;
  const ir::Expr *Lower = nullptr;
  const ir::Expr *Length = nullptr;
  /// The section comes from the subscripts. The next two are then as in InferredSection.
  bool IsInferred = false;
  bool IsExact = true;
  const ir::Expr *Holds = nullptr;
  std::vector<uint64_t> PointerMembers;
  bool IsResult = false;
  bool PrefersDevice = false;
  bool Silent = false; ///< It only finds data that another directive has mapped.
  std::string Reason;

  /// The pointer from which Object is reached, if it lies in another item and must be attached.
  const ir::Expr *Holder = nullptr;
  /// Of a pointer that only marks a place: it is translated as that other item is.
  std::optional<unsigned> Marks;
  // Each of these is a gangway_modifier, and abi.h says what it does.
  std::optional<ByteRange> RecordBytes;
  std::vector<uint64_t> Leaders; ///< One for each of PointerMembers, or none.
  bool IsWritten = false, IsNarrowed = false, Escapes = false, GoesForwards = false;
  bool IsFollowed = false, MovesPointers = false, IsBesideGlobals = false, IsBesidePointers = false;
  bool PointsIntoItself = false, MembersGoForwards = false;
  unsigned Family = 0, WriteUnit = 0; ///< As in gangway_item.
};

struct VariablePlan {
  const ir::Variable *Var = nullptr;
  const ir::Capture *Source = nullptr; ///< Null if the region declares it.
  Passing Mode = Passing::Value;
  std::optional<unsigned> Item;
  const ir::Expr *Definition = nullptr;
  /// Of a Mapped record that does not change: each thread reads it once, at the kernel's start.
  bool IsSnapshot = false;
  std::optional<unsigned> Standby; ///< The item whose value a snapshot has if it is not present.
  bool OnDemand = false;           ///< Of a Carried one: a Variant has it as Scratch.

  /// Whether code that assigns to Written has a pointer parameter for it, which it does not change.
  bool isPassedByAddress(const VariableSet &Written) const {
    using enum Passing;
    return Var->Ty->isPointer()
               ? (Mode == Pointer || Mode == Value) && !Written.contains(Var)
               : (Mode == Mapped || Mode == Carried || Mode == Firstprivate) && !IsSnapshot;
  }
};

/// A variable that the plan takes to have no other name, which the launcher must test.
struct LoneVariable {
  const ir::Capture *Source = nullptr;
  VariableSet
      Variables; ///< The pointers that may lead into it, and the objects that may overlap it.
  /// The pointers in records that may lead into it, each as the record and its offset there.
  std::vector<std::pair<const ir::Variable *, uint64_t>> Members;
  bool HasUnseenPointers = false; ///< Other pointers in memory may, too.
};

} // namespace gangway
