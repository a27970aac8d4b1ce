// Files and processes, for the steps of a build.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <mutex>
#include <string>
#include <vector>

namespace gangway {

std::string joinPath(const llvm::Twine &Folder, const llvm::Twine &Name);

llvm::Expected<std::string> readFile(const llvm::Twine &Path);

/// Path either gets all of Contents or is left as it was.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);

/// Runs Command, without a shell, and returns what it printed, by way of the file Log. If it fails,
/// that is in the error.
llvm::Expected<std::string> runCapturing(llvm::ArrayRef<std::string> Command, llvm::StringRef Log);

/// A temporary folder that only the user can read. It is made on first use, and removed on
/// destruction or interruption. A process has at most one at a time.
class Workspace {
public:
  Workspace() = default;
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace();

  /// The path for a file called Name. Ends the process if there is nowhere to put it.
  std::string path(const llvm::Twine &Name);

  /// Leaves the folder in place, and returns its path.
  std::string keep();

private:
  const std::string &folder();

  std::mutex Lock;
  std::string Folder;
  bool IsKept = false;
};

} // namespace gangway
