// What -Msafeptr promises. With -Msafeptr=arg, no two pointer parameters lead to the same memory,
// and nothing is said of other pointers.
#pragma once

namespace gangway::ir {

/// A set of these is a promise.
enum SafePointers : unsigned {
  SafeArguments = 1,
  SafeLocals = 2,
  SafeStatics = 4,
  SafeGlobals = 8,
  /// Also pointers of two different classes, and those that lie in records and arrays.
  SafeAll = 31
};

} // namespace gangway::ir
