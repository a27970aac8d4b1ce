// Prints the tests by which a launcher chooses among a region's kernels, such as whether two arrays
// overlap.
#pragma once

#include "Launcher/Compute/LauncherWriter.h"

namespace gangway {

class LaunchTests {
public:
  explicit LaunchTests(const LauncherWriter &Writer) : W(Writer) {}

  /// Works out once each range that the tests compare, and lists the pairs that each test compares.
  void declareRanges(llvm::ArrayRef<const LaunchConditions *> Tests);
  /// Conditions must have been through declareRanges.
  std::string testOf(const LaunchConditions &Conditions) const;

  LaunchConditions Holding; ///< What the branches around the current step have tested.

private:
  const LauncherWriter &W;
  llvm::DenseMap<const LaunchConditions *, std::string> OverlapTests;
};

} // namespace gangway
