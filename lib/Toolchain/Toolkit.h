// Finds the CUDA toolkit and loads NVIDIA's libraries, which are opened only when they are needed.
#pragma once

#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace gangway {

struct Toolkit {
  std::string Root;
  std::string Ptxas;
  std::string IncludeFolder;
  std::string LibraryFolder;
};

/// The toolkit in Root, if it has ptxas and NVRTC in NVIDIA's, conda-forge's or Debian's layout.
std::optional<Toolkit> toolkitAt(llvm::StringRef Root);

/// Looks in CUDA_HOME, CUDA_PATH, the toolkit that Gangway was built with, the active conda
/// environment, /usr/local/cuda, and around the ptxas on the PATH.
llvm::Expected<Toolkit> findToolkit();

/// "13.0" for 13000.
std::string formatCudaVersion(unsigned Version);

/// Stays loaded until the process ends.
class SharedLibrary {
public:
  static llvm::Expected<SharedLibrary> open(const std::string &Path);

  /// Opens Stem.so or Stem.so.VERSION in the toolkit.
  static llvm::Expected<SharedLibrary> open(const Toolkit &Cuda, llvm::StringRef Stem);

  /// Leaves Function null, and makes `check` fail, if the library lacks the symbol.
  template <typename Signature> void bind(Signature *&Function, const std::string &Symbol) {
    Function = reinterpret_cast<Signature *>(find(Symbol));
  }

  llvm::Error check() const;

private:
  void *find(const std::string &Symbol);

  void *Handle = nullptr;
  std::string Path;
  std::string MissingSymbol;
};

} // namespace gangway
