// What the jobs of one command share.
#pragma once

#include "Driver/Options/Options.h"
#include "Toolchain/GpuCompile.h"

namespace gangway {

class Build {
public:
  Build(const Options &Given, std::string Clang) : Given(Given), Clang(std::move(Clang)) {}

  const Options &Given;
  const std::string Clang; ///< Its path.
  Workspace Files;

  /// Each is worked out once, on first use, so that a build with no GPU code needs no toolkit.
  llvm::Expected<const Toolkit &> toolkit();
  const Toolkit *toolkitIfAny();
  llvm::Expected<const GpuTools &> gpuTools();
  llvm::Expected<const Architectures &> architectures();

  bool wantsAdvice() const { return Given.Information.Advice || !Given.ReportFile.empty(); }
  /// Each prints what the options ask to see, and keeps it for the report.
  void record(llvm::ArrayRef<ConstructSummary> Constructs);
  void record(llvm::ArrayRef<KernelReport> Kernels);
  void recordLinked(llvm::ArrayRef<KernelReport> Kernels);

  /// Serves --report.
  llvm::Error writeReport() const;

private:
  void print(llvm::StringRef Heading, llvm::ArrayRef<KernelReport> Kernels) const;

  std::optional<Toolkit> Cuda;
  std::optional<GpuTools> Tools;
  std::optional<Architectures> Targets;
  BuildReport Report;
};

} // namespace gangway
