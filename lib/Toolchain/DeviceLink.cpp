#include "Toolchain/DeviceLink.h"

#include "Toolchain/RegisterLimit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <nvJitLink.h>

using namespace llvm;

namespace gangway {
namespace {

/// nvJitLink hands over each result by a pair of calls.
struct Getter {
  decltype(nvJitLinkGetErrorLogSize) *Size;
  decltype(nvJitLinkGetErrorLog) *Data;

  std::string operator()(nvJitLinkHandle Link) const {
    size_t Bytes = 0;
    if (Size(Link, &Bytes) != NVJITLINK_SUCCESS || Bytes == 0)
      return "";
    std::string Result(Bytes, '\0');
    return Data(Link, Result.data()) == NVJITLINK_SUCCESS ? Result : "";
  }

  std::string text(nvJitLinkHandle Link) const {
    return StringRef((*this)(Link)).split('\0').first.str();
  }
};

struct LinkerApi {
  decltype(nvJitLinkCreate) *Create;
  decltype(nvJitLinkDestroy) *Destroy;
  decltype(nvJitLinkAddData) *AddData;
  decltype(nvJitLinkAddFile) *AddFile;
  decltype(nvJitLinkComplete) *Complete;
  Getter Cubin, Ptx, Errors, Information;
  unsigned CudaVersion;
};

Expected<LinkerApi> loadLinker(const GpuTools &Tools) {
  Expected<SharedLibrary> Library = SharedLibrary::open(Tools.Cuda, "libnvJitLink");
  if (!Library)
    return Library.takeError();
  // Every release of a major version has the entry points of its first.
  auto Bind = [&](auto *&Function, const Twine &Name) {
    Library->bind(Function,
                  formatv("__nvJitLink{0}_{1}_0", Name.str(), Tools.Compiler.version() / 1000));
  };
  auto BindGetter = [&](Getter &Pair, StringRef Name) {
    Bind(Pair.Size, Name + "Size");
    Bind(Pair.Data, Name);
  };
  LinkerApi Api{.CudaVersion = Tools.Compiler.version()};
  Bind(Api.Create, "Create");
  Bind(Api.Destroy, "Destroy");
  Bind(Api.AddData, "AddData");
  Bind(Api.AddFile, "AddFile");
  Bind(Api.Complete, "Complete");
  BindGetter(Api.Cubin, "GetLinkedCubin");
  BindGetter(Api.Ptx, "GetLinkedPtx");
  BindGetter(Api.Errors, "GetErrorLog");
  BindGetter(Api.Information, "GetInfoLog");
  if (Error Problem = Library->check())
    return Problem;
  return Api;
}

Architectures commonTargets(ArrayRef<LinkRecord> Records) {
  Architectures Targets;
  for (const LinkRecord &Record : Records) {
    Targets.Ptx = std::max(Targets.Ptx, Record.Targets.Ptx);
    Targets.Cubins.insert(Record.Targets.Cubins.begin(), Record.Targets.Cubins.end());
  }
  Targets.Cubins.erase(Targets.Cubins.begin(), Targets.Cubins.lower_bound(Targets.Ptx));
  return Targets;
}

CodeOptions commonOptions(ArrayRef<LinkRecord> Records) {
  CodeOptions Common = Records.front().Options;
  for (const LinkRecord &Record : Records.drop_front()) {
    const CodeOptions &Options = Record.Options;
    if (Options.MaxRegisters &&
        (!Common.MaxRegisters || Options.MaxRegisters < Common.MaxRegisters))
      Common.MaxRegisters = Options.MaxRegisters;
    Common.FastMath &= Options.FastMath;
    Common.FusedMultiplyAdd &= Options.FusedMultiplyAdd;
    Common.FlushToZero &= Options.FlushToZero;
    Common.LineInfo |= Options.LineInfo;
    Common.Debug |= Options.Debug;
    Common.Cache = std::max(Common.Cache, Options.Cache);
  }
  return Common;
}

/// One run of nvJitLink. After a failure it ignores further input.
class Link {
public:
  Link(const LinkerApi &Api, unsigned Architecture, std::vector<std::string> Flags)
      : Api(Api), Architecture(Architecture) {
    Flags.push_back(formatv("-arch=sm_{0}", Architecture));
    auto Words = map_to_vector(Flags, [](const std::string &Flag) { return Flag.c_str(); });
    Status = Api.Create(&Handle, Words.size(), Words.data());
  }
  Link(const Link &) = delete;
  Link &operator=(const Link &) = delete;
  ~Link() { Api.Destroy(&Handle); }

  void add(nvJitLinkInputType Kind, const std::string &Data, const std::string &Name) {
    if (Status == NVJITLINK_SUCCESS)
      Status = Api.AddData(Handle, Kind, Data.data(), Data.size(), Name.c_str());
  }

  Error addFile(const std::string &Path) {
    const bool IsArchive = StringRef(Path).ends_with(".a");
    if (Status != NVJITLINK_SUCCESS ||
        Api.AddFile(Handle, IsArchive ? NVJITLINK_INPUT_LIBRARY : NVJITLINK_INPUT_OBJECT,
                    Path.c_str()) == NVJITLINK_SUCCESS)
      return Error::success();
    return createStringError(formatv("'{0}' has no device code that links for sm_{1}; give -gpu= "
                                     "only architectures that nvcc compiled for\n{2}",
                                     Path, Architecture,
                                     StringRef(Api.Errors.text(Handle)).rtrim()));
  }

  /// Adds the result to Code.
  Error finish(bool IsPtx, GpuCode &Code) {
    if (Status == NVJITLINK_SUCCESS)
      Status = Api.Complete(Handle);
    GpuBinary Binary{Architecture, IsPtx};
    if (Status == NVJITLINK_SUCCESS)
      Binary.Data = IsPtx ? Api.Ptx.text(Handle) : Api.Cubin(Handle);
    if (Binary.Data.empty())
      return createStringError(
          formatv("the device link for sm_{0} failed with nvJitLink error {1}\n{2}", Architecture,
                  int(Status), StringRef(Handle ? Api.Errors.text(Handle) : "").rtrim()));
    append_range(Code.Kernels, parseResources(Api.Information.text(Handle), Architecture));
    Code.Binaries.push_back(std::move(Binary));
    return Error::success();
  }

private:
  const LinkerApi &Api;
  unsigned Architecture;
  nvJitLinkHandle Handle = nullptr;
  nvJitLinkResult Status;
};

/// Gives each of Imports the name that nvcc knows it by, which is its name on the host.
std::string withHostNames(StringRef Ptx, ArrayRef<LinkRecord::Import> Imports) {
  constexpr StringLiteral Prefix = "gangway_device_";
  std::string Result;
  for (size_t Start = 0; (Start = Ptx.find(Prefix)) != StringRef::npos;) {
    const StringRef Name =
        Ptx.substr(Start).take_while([](char C) { return isAlnum(C) || C == '_'; });
    const bool IsImport =
        any_of(Imports, [&](const auto &Import) { return Import.DeviceSymbol == Name; });
    Result += Ptx.take_front(Start);
    Result += IsImport ? Name.drop_front(Prefix.size()) : Name;
    Ptx = Ptx.drop_front(Start + Name.size());
  }
  return Result + Ptx.str();
}

class DeviceLinker {
public:
  DeviceLinker(const LinkerApi &Api, ArrayRef<LinkRecord> Records, ArrayRef<std::string> CudaFiles)
      : Api(Api), Records(Records), CudaFiles(CudaFiles), Foreign(findMissingImports(Records)),
        Options(commonOptions(Records)) {}

  Expected<GpuCode> run() const {
    const Architectures Targets = commonTargets(Records);
    GpuCode Code;
    for (unsigned Architecture : Targets.Cubins)
      if (Error Problem = Foreign.empty() && !Options.MaxRegisters
                              ? optimize(Architecture, /*IsPtx=*/false, Code)
                              : linkThroughPtx(Architecture, Code))
        return Problem;
    if (Foreign.empty())
      if (Error Problem = optimize(Targets.Ptx, /*IsPtx=*/true, Code))
        return Problem;
    return Code;
  }

private:
  std::vector<std::string> cubinFlags() const {
    std::vector<std::string> Flags = {"-Xptxas=-v"};
    for (const std::string &Flag : ptxasFlags(Options))
      Flags.push_back("-Xptxas=" + Flag);
    if (Options.LineInfo || Options.Debug)
      Flags.emplace_back("-lineinfo");
    return Flags;
  }

  Error optimize(unsigned Architecture, bool IsPtx, GpuCode &Code) const {
    std::vector<std::string> Flags = cubinFlags();
    append_values(Flags, "-lto", formatv("-fma={0}", int(Options.FusedMultiplyAdd)),
                  formatv("-ftz={0}", int(Options.FlushToZero || Options.FastMath)),
                  formatv("-prec-div={0}", int(!Options.FastMath)),
                  formatv("-prec-sqrt={0}", int(!Options.FastMath)));
    append_range(Flags, nvvmRepairs(Api.CudaVersion));
    if (IsPtx)
      Flags.emplace_back("-ptx");
    Link Run(Api, Architecture, Flags);
    for (const LinkRecord &Record : Records)
      Run.add(NVJITLINK_INPUT_LTOIR, Record.LtoIR, Record.File);
    if (Error Problem = Run.finish(IsPtx, Code))
      return Problem;
    if (IsPtx)
      Code.Binaries.back().Data = limitRegisters(Code.Binaries.back().Data, Options.MaxRegisters);
    return Error::success();
  }

  /// In PTX a function can be renamed for nvcc's objects, and a kernel's registers limited.
  Error linkThroughPtx(unsigned Architecture, GpuCode &Code) const {
    GpuCode Ours;
    if (Error Problem = optimize(Architecture, /*IsPtx=*/true, Ours))
      return Problem;
    Link Run(Api, Architecture, cubinFlags());
    Run.add(NVJITLINK_INPUT_PTX, withHostNames(Ours.Binaries.front().Data, Foreign) + '\0',
            "OpenACC kernels");
    for (const std::string &File : Foreign.empty() ? ArrayRef<std::string>() : CudaFiles)
      if (Error Problem = Run.addFile(File))
        return Problem;
    Error Problem = Run.finish(/*IsPtx=*/false, Code);
    if (!Problem)
      return Problem;
    std::string Message = toString(std::move(Problem));
    for (const LinkRecord::Import &Import : Foreign)
      Message += formatv("\n'{0}', called from {1}, must be a routine or a __device__ function",
                         Import.Name, Import.Caller);
    return createStringError(Message);
  }

  const LinkerApi &Api;
  ArrayRef<LinkRecord> Records;
  ArrayRef<std::string> CudaFiles;
  std::vector<LinkRecord::Import> Foreign;
  CodeOptions Options;
};

} // namespace

Expected<GpuCode> linkDeviceCode(const GpuTools &Tools, ArrayRef<LinkRecord> Records,
                                 ArrayRef<std::string> CudaFiles) {
  Expected<LinkerApi> Api = loadLinker(Tools);
  if (!Api)
    return Api.takeError();
  return DeviceLinker(*Api, Records, CudaFiles).run();
}

} // namespace gangway
