#include "Toolchain/DeviceLink.h"

#include "llvm/ADT/ScopeExit.h"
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
  decltype(nvJitLinkComplete) *Complete;
  Getter Cubin, Ptx, Errors, Information;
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
  LinkerApi Api{};
  Bind(Api.Create, "Create");
  Bind(Api.Destroy, "Destroy");
  Bind(Api.AddData, "AddData");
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

std::vector<std::string> linkerFlags(const CodeOptions &Options, const GpuBinary &Binary) {
  std::vector<std::string> Flags = {
      formatv("-arch=sm_{0}", Binary.Architecture),
      "-lto",
      Binary.IsPtx ? "-ptx" : "-Xptxas=-v",
      formatv("-fma={0}", int(Options.FusedMultiplyAdd)),
      formatv("-ftz={0}", int(Options.FlushToZero || Options.FastMath)),
      formatv("-prec-div={0}", int(!Options.FastMath)),
      formatv("-prec-sqrt={0}", int(!Options.FastMath))};
  if (Options.LineInfo || Options.Debug)
    Flags.emplace_back("-lineinfo");
  for (const std::string &Flag : ptxasFlags(Options))
    Flags.push_back("-Xptxas=" + Flag);
  return Flags;
}

/// Fills in Binary, whose kind and architecture are set, and adds it to Code.
Error linkOne(const LinkerApi &Api, ArrayRef<LinkRecord> Records, GpuBinary Binary, GpuCode &Code) {
  const std::vector<std::string> Flags = linkerFlags(commonOptions(Records), Binary);
  auto Words = map_to_vector(Flags, [](const std::string &Flag) { return Flag.c_str(); });
  nvJitLinkHandle Link = nullptr;
  const scope_exit Destroy([&] { Api.Destroy(&Link); });
  nvJitLinkResult Result = Api.Create(&Link, Words.size(), Words.data());
  for (const LinkRecord &Record : Records)
    if (Result == NVJITLINK_SUCCESS)
      Result = Api.AddData(Link, NVJITLINK_INPUT_LTOIR, Record.LtoIR.data(), Record.LtoIR.size(),
                           Record.File.c_str());
  if (Result == NVJITLINK_SUCCESS)
    Result = Api.Complete(Link);
  if (Result == NVJITLINK_SUCCESS)
    Binary.Data = Binary.IsPtx ? Api.Ptx.text(Link) : Api.Cubin(Link);
  if (Binary.Data.empty())
    return createStringError(formatv(
        "the device link for sm_{0} failed with nvJitLink error {1}\n{2}", Binary.Architecture,
        int(Result), StringRef(Link ? Api.Errors.text(Link) : "").rtrim()));
  append_range(Code.Kernels, parseResources(Api.Information.text(Link), Binary.Architecture));
  Code.Binaries.push_back(std::move(Binary));
  return Error::success();
}

} // namespace

Expected<GpuCode> linkDeviceCode(const GpuTools &Tools, ArrayRef<LinkRecord> Records) {
  Expected<LinkerApi> Api = loadLinker(Tools);
  if (!Api)
    return Api.takeError();
  const Architectures Targets = commonTargets(Records);
  GpuCode Code;
  for (unsigned Architecture : Targets.Cubins)
    if (Error Problem = linkOne(*Api, Records, {Architecture}, Code))
      return Problem;
  if (Error Problem = linkOne(*Api, Records, {Targets.Ptx, /*IsPtx=*/true}, Code))
    return Problem;
  return Code;
}

} // namespace gangway
