// Compiles CUDA text with NVRTC.
#pragma once

#include "Toolchain/Toolkit.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <vector>

namespace gangway {

/// May be used from several threads at once.
class Nvrtc {
public:
  enum class Output { Ptx, LtoIR };

  static llvm::Expected<Nvrtc> load(const Toolkit &Cuda);

  /// The CUDA version: 13000 for 13.0.
  unsigned version() const { return Version; }

  /// In rising order; not empty.
  llvm::ArrayRef<unsigned> architectures() const { return Supported; }

  /// Name stands for Text in messages and line tables. An error holds NVRTC's log.
  llvm::Expected<std::string> compile(const std::string &Text, const std::string &Name,
                                      llvm::ArrayRef<std::string> Flags, Output Kind) const;

private:
  struct Functions;

  std::shared_ptr<const Functions> Api;
  unsigned Version = 0;
  std::vector<unsigned> Supported;
};

} // namespace gangway
