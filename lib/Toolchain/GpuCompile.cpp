#include "Toolchain/GpuCompile.h"

#include "Toolchain/RegisterLimit.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"

using namespace llvm;

namespace gangway {
namespace {

constexpr size_t MostAssemblerThreads = 8;

std::vector<std::string> nvrtcFlags(const GpuTools &Tools, const GpuJob &Job,
                                    unsigned Architecture) {
  const CodeOptions &Options = Job.Options;
  // Clang has already warned about the user's code, in the user's terms.
  std::vector<std::string> Flags = {formatv("-arch=compute_{0}", Architecture), "-std=c++20",
                                    "--device-int128", "-I" + Job.IncludeFolder, "-w"};
  if (Options.FastMath)
    Flags.emplace_back("--use_fast_math");
  if (!Options.FusedMultiplyAdd)
    Flags.emplace_back("--fmad=false");
  if (Options.FlushToZero)
    Flags.emplace_back("--ftz=true");
  if (Options.Debug)
    Flags.emplace_back("-G");
  else if (Options.LineInfo)
    Flags.emplace_back("-lineinfo");
  append_range(Flags, nvvmRepairs(Tools.Compiler.version()));
  return Flags;
}

Error assemble(const GpuTools &Tools, const GpuJob &Job, unsigned Architecture, StringRef Ptx,
               Workspace &Files, GpuCode &Code) {
  const std::string Stem = formatv("{0}.sm_{1}", Job.Name, Architecture);
  const std::string Input = Files.path(Stem + ".ptx"), Output = Files.path(Stem + ".cubin");
  if (Error Problem = writeFile(Input, Ptx))
    return Problem;
  std::vector<std::string> Command = {
      Tools.Cuda.Ptxas, formatv("-arch=sm_{0}", Architecture), "-v", Input, "-o", Output};
  append_range(Command, ptxasFlags(Job.Options));
  // From CUDA 12.8, ptxas can assemble several kernels at once, and gives the same code for each.
  if (const size_t Threads = std::min(Ptx.count(".entry "), MostAssemblerThreads);
      Threads > 1 && Tools.Compiler.version() >= 12080)
    Command.push_back(formatv("-split-compile={0}", Threads));
  if (Job.Options.Debug)
    append_range(Command, ArrayRef<std::string>{"-g", "-O0"});
  else if (Job.Options.LineInfo)
    Command.emplace_back("-lineinfo");

  Expected<std::string> Log = runCapturing(Command, Files.path(Stem + ".log"));
  if (!Log)
    return Log.takeError();
  Code.Kernels = parseResources(*Log, Architecture);
  return readFile(Output).moveInto(Code.Binaries.emplace_back(GpuBinary{Architecture}).Data);
}

/// Each architecture has PTX of its own, so that it may use instructions which older ones lack.
Expected<GpuCode> compileOne(const GpuTools &Tools, const GpuJob &Job, unsigned Architecture,
                             Workspace &Files) {
  Expected<std::string> Ptx = Tools.Compiler.compile(
      Job.Text, Job.Name + ".cu", nvrtcFlags(Tools, Job, Architecture), Nvrtc::Output::Ptx);
  if (!Ptx)
    return Ptx.takeError();
  *Ptx = limitRegisters(*Ptx, Job.Options.MaxRegisters);
  GpuCode Code;
  if (Job.Targets.Cubins.contains(Architecture))
    if (Error Problem = assemble(Tools, Job, Architecture, *Ptx, Files, Code))
      return Problem;
  if (Architecture == Job.Targets.Ptx)
    Code.Binaries.push_back({Architecture, /*IsPtx=*/true, std::move(*Ptx)});
  return Code;
}

} // namespace

std::vector<std::string> nvvmRepairs(unsigned CudaVersion) {
  if (CudaVersion >= 13040)
    return {};
  return {"-Xnvvm=-Xllc", ("-Xnvvm=" + SafeAddressReduction).str()};
}

std::vector<std::string> ptxasFlags(const CodeOptions &Options) {
  std::vector<std::string> Flags;
  if (Options.MaxRegisters)
    Flags.push_back(formatv("-maxrregcount={0}", Options.MaxRegisters));
  if (!Options.FusedMultiplyAdd)
    Flags.emplace_back("-fmad=false");
  if (Options.Cache != LoadCache::Default)
    Flags.emplace_back(Options.Cache == LoadCache::L1 ? "-dlcm=ca" : "-dlcm=cg");
  return Flags;
}

Expected<GpuCode> compileForGpu(const GpuTools &Tools, const GpuJob &Job, Workspace &Files) {
  std::set<unsigned> Distinct = Job.Targets.Cubins;
  Distinct.insert(Job.Targets.Ptx);
  const std::vector<unsigned> Numbers(Distinct.begin(), Distinct.end());

  std::vector<GpuCode> Parts(Numbers.size());
  std::vector<std::string> Problems(Numbers.size());
  parallelFor(0, Numbers.size(), [&](size_t I) {
    if (Error Problem = compileOne(Tools, Job, Numbers[I], Files).moveInto(Parts[I]))
      Problems[I] = formatv("for sm_{0}:\n{1}", Numbers[I], toString(std::move(Problem)));
  });

  GpuCode Code;
  for (const auto &[Part, Problem] : zip(Parts, Problems)) {
    if (!Problem.empty())
      return createStringError(Problem);
    append_range(Code.Binaries, Part.Binaries);
    append_range(Code.Kernels, Part.Kernels);
  }
  return Code;
}

Expected<std::string> compileForDeviceLink(const GpuTools &Tools, const GpuJob &Job,
                                           ArrayRef<std::string> LocalSymbols, StringRef Suffix) {
  std::vector<std::string> Flags = nvrtcFlags(Tools, Job, Job.Targets.Ptx);
  append_range(Flags, ArrayRef<std::string>{"-rdc=true", "-dlto"});
  for (const std::string &Symbol : LocalSymbols)
    Flags.push_back(formatv("-D{0}={0}{1}", Symbol, Suffix));
  return Tools.Compiler.compile(Job.Text, Job.Name + ".cu", Flags, Nvrtc::Output::LtoIR);
}

} // namespace gangway
