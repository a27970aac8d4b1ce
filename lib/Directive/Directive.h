// A directive as it was written, after macro expansion.
//
// The pragma handler leaves a marker in its place, an ordinary `if` statement that mentions each
// expression of the clauses. Clang thus checks and instantiates them, and a Marker finds them
// again.
#pragma once

#include "IR/Clauses.h"
#include "clang/Basic/SourceLocation.h"

namespace gangway {

enum class DirectiveKind {
  Parallel,
  Serial,
  Kernels,
  ParallelLoop,
  SerialLoop,
  KernelsLoop,
  Loop,
  Data,
  EnterData,
  ExitData,
  HostData,
  Update,
  Wait,
  Atomic,
  Cache,
  Declare,
  Routine,
  Init,
  Shutdown,
  Set,
};

/// Old spellings such as pcopy have the kind of today's.
enum class ClauseKind {
  Async,
  Attach,
  Auto,
  Bind,
  Cache, ///< The list of a cache directive.
  Capture,
  Collapse,
  Copy,
  Copyin,
  Copyout,
  Create,
  Default,
  DefaultAsync,
  Delete,
  Detach,
  Device,
  DeviceNum,
  DeviceResident,
  DeviceType,
  Deviceptr,
  Finalize,
  Firstprivate,
  Gang,
  Host, ///< Also the self clause of update.
  If,
  IfPresent,
  Independent,
  Link,
  NoCreate,
  NoHost,
  NumGangs,
  NumWorkers,
  Present,
  Private,
  Read,
  Reduction,
  Self,
  Seq,
  Tile,
  Update,
  UseDevice,
  Vector,
  VectorLength,
  Wait, ///< Also the argument of a wait directive.
  Worker,
  Write,
};

struct ClauseExpr {
  std::string Text;
  clang::SourceLocation Loc;
  unsigned Number = 0; ///< Its place in the marker.
};

struct Subscript {
  std::optional<ClauseExpr> Lower;
  std::optional<ClauseExpr> Length;
  bool IsElement = false; ///< `[i]` after a section: Lower, and a length of 1.
};

/// `s.a[lower:length]`. Base reaches up to the first subscript that has a colon.
struct ClauseItem {
  std::string Text;
  ClauseExpr Base;
  std::vector<Subscript> Subscripts;
};

struct ClauseArgument {
  std::string Label;               ///< "num", "dim", "static", "length", "devnum", or empty.
  std::optional<ClauseExpr> Value; ///< Nothing for `*`.
};

struct Clause {
  ClauseKind Kind = ClauseKind::Async;
  clang::SourceLocation Loc;
  std::vector<ClauseItem> Items;
  std::vector<ClauseArgument> Arguments;
  std::vector<std::string> Names; ///< Of default, device_type and bind.
  bool NameIsString = false;      ///< bind("name")
  bool Force = false;             ///< collapse(force:)
  ir::DataModifiers Modifiers;
  ir::ReductionOperator Op = ir::ReductionOperator::Add;
};

struct LoopPragma {
  std::string Text; ///< Without `#pragma`.
  clang::SourceLocation Loc;
  clang::SourceLocation End;
};

struct Directive {
  DirectiveKind Kind = DirectiveKind::Parallel;
  clang::SourceLocation Loc; ///< Of `#` or `_Pragma`; also of the marker's `if`.
  clang::SourceLocation End; ///< Of the end of the line, or of the string of a `_Pragma`.
  std::string Text;          ///< Without `#pragma acc`, on one line.
  std::string RoutineName;   ///< routine(name)
  bool IsStrict = false;     ///< -acc=strict refuses what is outside the standard.
  /// Those that apply to NVIDIA devices: device_type has been resolved, except on init, shutdown
  /// and set, where it is an ordinary clause.
  std::vector<Clause> Clauses;

  /// Pragmas such as `#pragma unroll` that stand before the directive and are meant for its loop.
  std::vector<LoopPragma> PragmasBefore;

  const Clause *find(ClauseKind Wanted) const {
    for (const Clause &Each : Clauses)
      if (Each.Kind == Wanted)
        return &Each;
    return nullptr;
  }
};

inline bool isCombined(DirectiveKind Kind) {
  return Kind >= DirectiveKind::ParallelLoop && Kind <= DirectiveKind::KernelsLoop;
}

inline bool isCompute(DirectiveKind Kind) { return Kind <= DirectiveKind::KernelsLoop; }

inline bool isLoop(DirectiveKind Kind) { return Kind == DirectiveKind::Loop || isCombined(Kind); }

/// Whether the directive applies to the statement after it.
inline bool takesStatement(DirectiveKind Kind) {
  return Kind <= DirectiveKind::Data || Kind == DirectiveKind::HostData ||
         Kind == DirectiveKind::Atomic;
}

} // namespace gangway
