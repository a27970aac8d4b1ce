#include "Driver/Build.h"

#include "Driver/Messages.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gangway {

Expected<const Toolkit &> Build::toolkit() {
  if (!Cuda && !Given.CudaHome.empty())
    Cuda = toolkitAt(Given.CudaHome);
  if (!Cuda && !Given.Gpu.CudaVersion.empty())
    Cuda = toolkitAt("/usr/local/cuda-" + Given.Gpu.CudaVersion);
  if (!Cuda)
    if (Error Problem = findToolkit().moveInto(Cuda))
      return Problem;
  return *Cuda;
}

const Toolkit *Build::toolkitIfAny() {
  return errorToBool(toolkit().takeError()) ? nullptr : &*Cuda;
}

Expected<const GpuTools &> Build::gpuTools() {
  if (Tools)
    return *Tools;
  Expected<const Toolkit &> Found = toolkit();
  if (!Found)
    return Found.takeError();
  Expected<Nvrtc> Compiler = Nvrtc::load(*Found);
  if (!Compiler)
    return Compiler.takeError();
  if (!Given.CudaHome.empty() && Given.CudaHome != Found->Root)
    reportWarning(
        formatv("'{0}' holds no CUDA toolkit; using '{1}' instead", Given.CudaHome, Found->Root));
  const std::string &Wanted = Given.Gpu.CudaVersion;
  if (const std::string Version = formatCudaVersion(Compiler->version());
      !Wanted.empty() && Wanted != Version)
    reportWarning(formatv("CUDA {0} was not found; using CUDA {1} instead", Wanted, Version));
  return Tools.emplace(*Found, *Compiler);
}

Expected<const Architectures &> Build::architectures() {
  if (Targets)
    return *Targets;
  Expected<const GpuTools &> Found = gpuTools();
  if (!Found)
    return Found.takeError();
  if (Error Problem = chooseArchitectures(Given.Gpu.Architectures, Found->Compiler.architectures(),
                                          reportWarning)
                          .moveInto(Targets))
    return Problem;
  return *Targets;
}

// Each report goes out in one write, so that those of parallel jobs do not mix.

void Build::record(ArrayRef<ConstructSummary> Constructs) {
  buffer_ostream Out(errs());
  printFeedback(Constructs, Given.Information, Out);
  append_range(Report.Constructs, Constructs);
}

void Build::record(ArrayRef<KernelReport> Kernels) {
  print("", Kernels);
  append_range(Report.Kernels, Kernels);
}

void Build::recordLinked(ArrayRef<KernelReport> Kernels) {
  print("after device linking:\n", Kernels);
  append_range(Report.LinkedKernels, Kernels);
}

void Build::print(StringRef Heading, ArrayRef<KernelReport> Kernels) const {
  buffer_ostream Out(errs());
  if (Given.Gpu.ShowResources)
    printResources(Kernels, Out << Heading);
  if (Given.Information.Advice)
    for (const KernelReport &Kernel : Kernels)
      printAdvice(Kernel.Plan.File, Kernel.Advice, Out);
}

Error Build::writeReport() const {
  if (Given.ReportFile.empty())
    return Error::success();
  return writeToOutput(Given.ReportFile, [&](raw_ostream &Out) {
    (StringRef(Given.ReportFile).ends_with(".sarif") ? printSarif : printJson)(Report, Out);
    return Error::success();
  });
}

} // namespace gangway
