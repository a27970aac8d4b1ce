// Device code that is compiled on a thread of its own while Clang works on the host text. The two
// take about as long as each other, and the host's optimiser needs nothing from the device code.
// Nor does its code generator, since an object's data is written after the last of its functions.
#pragma once

#include "Driver/Compile/DeviceJob.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include <future>

namespace gangway {

class PendingDeviceCode {
public:
  PendingDeviceCode(BitcodeContents Expected, std::function<llvm::Expected<BitcodeFiles>()> Compile)
      : Contents(Expected), Running(std::async(std::launch::async, std::move(Compile))) {}

  /// Makes the code part of what Invocation compiles. This object must outlive that compilation.
  void addTo(clang::CompilerInvocation &Invocation);

  /// Waits for the code. After an error, the output of the invocation lacks it and is of no use.
  llvm::Error finish();

private:
  const BitcodeFiles &wait();
  void linkInto(llvm::Module &Host);

  BitcodeContents Contents;
  std::optional<llvm::RegisterTargetPassConfigCallback> InCodeGenerator;
  std::future<llvm::Expected<BitcodeFiles>> Running;
  BitcodeFiles Files;
  std::string Problem;
};

} // namespace gangway
