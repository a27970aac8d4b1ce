// gangway-info: what this machine has for compiling and running programs, and what it lacks.
#include "Driver/Commands.h"
#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Toolchain/Files.h"
#include "Toolchain/Gpus.h"
#include "Toolchain/Nvrtc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gangway {
namespace {

void printRow(const Twine &Label, const Twine &Text) {
  outs() << formatv("{0,-15}", (Label + ":").str()) << Text << '\n';
}

void printMissing(StringRef Label, Error Problem) {
  printRow(Label, "missing (" + toString(std::move(Problem)) + ")");
}

void describeInstallation() {
  if (Expected<std::string> Clang = findClang())
    printRow("Clang", *Clang);
  else
    printMissing("Clang", Clang.takeError());
  const std::pair<StringRef, std::string> Parts[] = {
      {"Headers", joinPath(includeFolder(), "openacc.h")},
      {"Runtime", joinPath(libraryFolder(), "libgangway.a")},
      {"Emulator", joinPath(libraryFolder(), "libgangway_emulator.a")}};
  for (const auto &[Label, Path] : Parts)
    printRow(Label, sys::fs::exists(Path) ? Path : "missing (there is no " + Path + ")");
}

/// Returns its CUDA version, or 0 if there is none.
unsigned describeToolkit() {
  Expected<Toolkit> Cuda = findToolkit();
  Expected<Nvrtc> Compiler = Cuda ? Nvrtc::load(*Cuda) : Cuda.takeError();
  if (!Compiler) {
    printMissing("CUDA toolkit", Compiler.takeError());
    return 0;
  }
  printRow("CUDA toolkit", formatCudaVersion(Compiler->version()) + " in " + Cuda->Root);
  printRow("Architectures", join(map_range(Compiler->architectures(),
                                           [](unsigned Number) { return "cc" + utostr(Number); }),
                                 " "));
  if (Error Problem = SharedLibrary::open(*Cuda, "libnvJitLink").takeError())
    printMissing("Device linker", std::move(Problem));
  else
    printRow("Device linker", "nvJitLink");
  return Compiler->version();
}

void describeGpus(unsigned ToolkitVersion) {
  Expected<GpuInventory> Found = findGpus();
  const bool HasGpu = Found && !Found->Gpus.empty();
  if (!Found) {
    printMissing("NVIDIA driver", Found.takeError());
  } else {
    printRow("NVIDIA driver", "for CUDA " + formatCudaVersion(Found->DriverVersion) +
                                  (Found->DriverVersion / 1000 < ToolkitVersion / 1000
                                       ? ", too old for this toolkit's code; update it, or set "
                                         "CUDA_HOME to an older toolkit"
                                       : ""));
    for (const auto &[Number, Device] : enumerate(Found->Gpus))
      printRow("GPU " + Twine(Number),
               formatv("{0}, cc{1}, {2} multiprocessors, {3} MiB", Device.Name, Device.Architecture,
                       Device.Multiprocessors, Device.MemoryBytes >> 20));
  }
  if (!HasGpu)
    printRow("GPU", "none; programs built with -acc=emulate or -acc=host run without one");
}

} // namespace

int runInfo(int Count, const char **Words) {
  const StringRef Flag = Count > 1 ? Words[1] : "";
  if (Count > 2 || (Count == 2 && Flag != "--help" && Flag != "--version")) {
    reportError("the only flags are --help and --version");
    return EXIT_FAILURE;
  }
  if (Flag == "--help") {
    outs() << "usage: " << programName()
           << "\n\nLists the CUDA toolkit, the driver and the GPUs, and says what is missing.\n";
    return EXIT_SUCCESS;
  }
  outs() << versionLine() << '\n';
  if (Flag.empty()) {
    describeInstallation();
    describeGpus(describeToolkit());
  }
  return EXIT_SUCCESS;
}

} // namespace gangway
