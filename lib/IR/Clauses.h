// What the clauses of a directive say, free of the source language.
#pragma once

#include "IR/Expr.h"
#include <array>
#include <optional>

namespace gangway::ir {

/// Levels of parallelism, from the outermost (OpenACC 3.4, section 2.9).
enum class Level { Gang, Worker, Vector, Seq };

/// An item of a private, firstprivate or reduction clause.
struct PrivateItem {
  std::string Text; ///< As written.
  Location Loc;
  /// An lvalue: a variable, or a path such as `s->x`. For a section, the array or the pointer.
  const Expr *Object = nullptr;
  /// Null unless this is a section. Both are signed 64-bit counts of Object's IR element type,
  /// so a section of several dimensions stands for the whole rows that hold it.
  const Expr *Lower = nullptr;
  const Expr *Length = nullptr;
  ReductionOperator Op = ReductionOperator::Add; ///< Only in a reduction.
  /// Of a firstprivate object: the region's own code constructs the gang's copy from this one.
  bool IsOriginal = false;
  bool IsInferred = false; ///< Of a reduction: no clause names it, on any loop.
};

/// A `loop` directive, or the loop half of a combined one, as it applies to NVIDIA devices.
struct LoopClauses {
  enum class Order { Unstated, Independent, Auto, Seq };

  Location Loc;
  std::string Text; ///< The directive, without `#pragma acc`.
  Order Mode = Order::Unstated;
  bool Gang = false;
  bool Worker = false;
  bool Vector = false;
  /// Differs between the instantiations of a template. Only the front end knows what it points to.
  const void *Origin = nullptr;
  unsigned GangDimension = 1;
  const Expr *NumGangs = nullptr;     ///< gang(num:)
  const Expr *GangChunk = nullptr;    ///< gang(static:); null for `*` too.
  const Expr *NumWorkers = nullptr;   ///< worker(num:)
  const Expr *VectorLength = nullptr; ///< vector(length:)
  unsigned Collapse = 1;
  bool ForceCollapse = false;
  std::vector<const Expr *> Tile; ///< Innermost loop first; null for `*`.
  std::vector<PrivateItem> Privates;
  std::vector<PrivateItem> Reductions;

  /// Whether the program says that the iterations are independent.
  bool isStatedParallel(bool InKernels) const {
    return Mode == Order::Independent || (Mode == Order::Unstated && !InKernels);
  }
};

/// An integer or an address that the host program works out where the directive stands. It is an
/// opaque slot, numbered from 0 within its Site.
using Input = unsigned;

enum class DataAction {
  Copy,
  Copyin,
  Copyout,
  Create,
  Present,
  NoCreate,
  Deviceptr,
  Attach,
  Detach,
  Delete,
  UpdateSelf,
  UpdateDevice,
  UseDevice,
  DeviceResident,
  Link,
};

struct DataModifiers {
  bool ReadOnly = false;
  bool Zero = false;
  bool AlwaysIn = false;
  bool AlwaysOut = false;
  bool Capture = false;
};

struct Dimension {
  Input Lower = 0;
  Input Length = 0;
  Input Stride = 0;            ///< Bytes from one element to the next.
  std::optional<Input> Extent; ///< Elements in the array; nothing for a pointer or `a[]`.
  bool ThroughPointer = false;
  bool ToEnd = false; ///< Of a container: it has no Length, and takes all the elements from Lower.
};

/// A pointer on the way to a section, such as `a` or `a->b` in `a->b->c[0:n]`.
struct Hop {
  std::string Name;
  Input Slot = 0;   ///< Its address.
  Input Record = 0; ///< The address of what it leads to, which holds the next pointer.
  Input Bytes = 0;
};

/// An item of a data clause.
struct DataItem {
  enum class BaseForm {
    Object,         ///< Base is the address of the object or the array.
    PointerAddress, ///< Base is the address of a pointer, which can therefore be attached.
    PointerValue,   ///< Base is the value of a pointer: `v.data()`.
    Container,      ///< Base is the address of a container, and the item stands for its elements.
  };
  enum class RootPart {
    Whole,   ///< `a`, a section of the array `a`, `this[0:1]`.
    Pointee, ///< `p[0:n]`, or a bare pointer in present, deviceptr, no_create or attach.
    Inside,  ///< `s.x`, `s.p[0:n]`, `p->q[0:n]`, or the elements of a container.
  };

  std::string Text; ///< As written, without spaces.
  Location Loc;
  DataAction Action = DataAction::Copy;
  DataModifiers Modifiers;
  BaseForm Form = BaseForm::Object;
  Input Base = 0;
  std::optional<Input> Bytes; ///< For an Object with no Dimensions.
  std::vector<Dimension> Dimensions;
  std::vector<Hop> Hops;
  /// Of a Fortran array: the address and the size of the descriptor through which it is attached.
  std::optional<Input> Descriptor;
  unsigned DescriptorBytes = 0;
  /// The rest up to Root is for an item that is a container, or holds some.
  std::string Name;                ///< Text without its section.
  const Type *Container = nullptr; ///< For that BaseForm.
  const Type *Elements = nullptr;  ///< What is left after Dimensions; null for any other item.
  /// Elements is a record, and the item only keeps the headers of its containers out of transfers.
  bool IsShallow = false;
  std::vector<Dimension> InnerDimensions; ///< Of the containers in those: `m` in `v[0:n][0:m]`.
  /// On a compute construct, the captured variable that the item starts from, if the region uses
  /// it.
  const Variable *Root = nullptr;
  RootPart Part = RootPart::Whole;
};

/// The async and wait clauses, and the argument of a wait directive.
struct QueueClauses {
  bool Async = false;
  std::optional<Input> Queue;
  bool Wait = false;
  std::vector<Input> WaitQueues; ///< Empty for all.
  std::optional<Input> WaitDevice;
};

} // namespace gangway::ir
