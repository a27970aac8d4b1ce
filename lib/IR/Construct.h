// Directives that the host program carries out.
//
// The rewritten source evaluates a Site's Inputs into an array of words where the directive stood,
// and hands it to a generated launcher. A template has one Site for the directive, and in it one
// Construct and one launcher for each instantiation.
#pragma once

#include "IR/Stmt.h"
#include <deque>

namespace gangway::ir {

enum class ConstructKind {
  Parallel,
  Serial,
  Kernels,
  Data,
  EnterData,
  ExitData,
  Update,
  HostData,
  Declare, ///< In a function. At file scope it makes Globals instead.
  Wait,
  Init,
  Shutdown,
  Set,
};

/// A variable from outside a compute region that the region uses. A C++ reference is captured as
/// the object that it refers to, and `*this` as an object called `this`.
struct Capture {
  const Variable *Var = nullptr;
  Location FirstUse;
  Input Source = 0;           ///< The variable's address on the host, or its value if IsValue.
  bool IsValue = false;       ///< The extent of a variable-length array: a constant of the region.
  std::optional<Input> Bytes; ///< For an array of run-time length.
  /// As in HostCode.h: the variable itself, or the one that an extent is equal to. It may be null.
  const void *OnHost = nullptr;
  /// What a value such as a lower bound most likely is. Fusion may test for that.
  std::optional<int64_t> Likely;
  bool IsConst = false;
  bool IsThis = false;
  bool IsReference = false; ///< Reached through a reference, so it may be another capture too.
  /// False if the host surely does not read the value that the region leaves in this scalar.
  bool LiveAfter = true;
  /// A place that may read the scalar after the region, before the host assigns to it again.
  std::optional<Location> NextUse;
  /// Host code goes on with the value there, and does not just test it for equality.
  bool IsNextUseByHost = false;
  /// False if no pointer or reference can lead to the variable when the region starts.
  bool MayHaveOtherNames = true;
  /// An enclosing data construct or a declare directive names it, in this way.
  std::optional<DataItem::RootPart> VisibleClause;
  bool VisibleDeviceptr = false;
};

/// Data that a `create` or `copyout` clause has put on the device, and to which nothing has given a
/// value there when a region starts.
struct UninitializedData {
  const Variable *Root = nullptr; ///< The capture through which the region reaches it.
  std::string Member;             ///< `p` for `s.p[0:n]`; empty if the clause names Root itself.
  std::string Text;               ///< The item of the clause, as written.
  Location Loc;
  bool IsCopiedOut = false;
  /// The host runs the region in a loop, so this only holds for the first time.
  bool IsRepeated = false;
  std::vector<const Variable *> Changing; ///< The captures that such a loop assigns to.
};

enum class DefaultClause { Unstated, None, Present };

/// The part of a Construct that runs on the device. A combined directive's loop half is on the
/// For in Body, with its private and reduction clauses.
struct Region {
  Stmt *Body = nullptr; ///< A Block.
  bool Combined = false;
  std::vector<Capture> Captures;
  std::vector<PrivateItem> Privates;
  std::vector<PrivateItem> Firstprivates;
  std::vector<PrivateItem> Reductions;
  std::vector<UninitializedData> Uninitialized;
  DefaultClause Default = DefaultClause::Unstated; ///< Its own, or an enclosing data construct's.

  /// A size, with its value too if that is a constant.
  struct Size {
    Input Source = 0;
    std::optional<int64_t> Constant;
  };
  std::vector<Size> NumGangs;
  std::optional<Size> NumWorkers;
  std::optional<Size> VectorLength;
};

struct Construct {
  ConstructKind Kind = ConstructKind::Parallel;
  Location Loc;
  std::string Text;         ///< The directive, without `#pragma acc`.
  std::string Function;     ///< The enclosing function's plain name: `relax`, `operator()`.
  std::string FullFunction; ///< With scope and template arguments, for reports.
  std::string Launcher;     ///< An identifier, unique in the file.
  std::vector<DataItem> Data;
  QueueClauses Queues;
  bool Finalize = false;
  bool IfPresent = false;
  /// Of init, shutdown and set.
  std::vector<std::string> DeviceTypes;
  std::optional<Input> DeviceNumber;
  std::optional<Input> DefaultAsync;
  /// Of parallel, serial and kernels.
  std::optional<Region> Compute;
};

/// One directive in the source.
struct Site {
  /// How many Inputs the host program works out here. Only the front end knows how they are
  /// spelled.
  unsigned InputCount = 0;
  std::deque<Construct> Instances;
};

} // namespace gangway::ir
