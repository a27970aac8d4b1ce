#include "Toolchain/Nvrtc.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <nvrtc.h>

using namespace llvm;

namespace gangway {
namespace {

/// NVRTC hands over each result by a pair of calls.
struct Getter {
  decltype(nvrtcGetPTXSize) *Size;
  decltype(nvrtcGetPTX) *Data;

  void bind(SharedLibrary &Library, const std::string &Symbol) {
    Library.bind(Size, Symbol + "Size");
    Library.bind(Data, Symbol);
  }

  Expected<std::string> operator()(nvrtcProgram Program) const {
    size_t Bytes = 0;
    if (Size(Program, &Bytes) == NVRTC_SUCCESS)
      if (std::string Result(Bytes, '\0'); Data(Program, Result.data()) == NVRTC_SUCCESS)
        return Result;
    return createStringError("NVRTC gave no output");
  }
};

Expected<std::string> withoutTerminator(Expected<std::string> Text) {
  if (Text && !Text->empty())
    Text->pop_back();
  return Text;
}

} // namespace

struct Nvrtc::Functions {
  decltype(nvrtcVersion) *GetVersion;
  decltype(nvrtcGetErrorString) *GetErrorString;
  decltype(nvrtcGetNumSupportedArchs) *CountArchitectures;
  decltype(nvrtcGetSupportedArchs) *GetArchitectures;
  decltype(nvrtcCreateProgram) *Create;
  decltype(nvrtcDestroyProgram) *Destroy;
  decltype(nvrtcCompileProgram) *Compile;
  Getter Log, Ptx, LtoIR;
};

Expected<Nvrtc> Nvrtc::load(const Toolkit &Cuda) {
  Expected<SharedLibrary> Library = SharedLibrary::open(Cuda, "libnvrtc");
  if (!Library)
    return Library.takeError();
  auto Api = std::make_shared<Functions>();
  Library->bind(Api->GetVersion, "nvrtcVersion");
  Library->bind(Api->GetErrorString, "nvrtcGetErrorString");
  Library->bind(Api->CountArchitectures, "nvrtcGetNumSupportedArchs");
  Library->bind(Api->GetArchitectures, "nvrtcGetSupportedArchs");
  Library->bind(Api->Create, "nvrtcCreateProgram");
  Library->bind(Api->Destroy, "nvrtcDestroyProgram");
  Library->bind(Api->Compile, "nvrtcCompileProgram");
  Api->Log.bind(*Library, "nvrtcGetProgramLog");
  Api->Ptx.bind(*Library, "nvrtcGetPTX");
  Api->LtoIR.bind(*Library, "nvrtcGetLTOIR");
  if (Error Problem = Library->check())
    return Problem;

  int Major = 0, Minor = 0, Count = 0;
  if (Api->GetVersion(&Major, &Minor) || Api->CountArchitectures(&Count))
    return createStringError("NVRTC does not give its version");
  // NVRTC opens this by name, and so misses it in a toolkit that the loader does not search. If it
  // is elsewhere, NVRTC's own search may still succeed.
  consumeError(SharedLibrary::open(
                   formatv("{0}/libnvrtc-builtins.so.{1}.{2}", Cuda.LibraryFolder, Major, Minor))
                   .takeError());
  std::vector<int> Numbers(Count);
  Api->GetArchitectures(Numbers.data());

  Nvrtc Result;
  Result.Api = Api;
  Result.Version = Major * 1000 + Minor * 10;
  // Kernels rely on Volta's independent thread scheduling.
  copy_if(Numbers, std::back_inserter(Result.Supported), [](int Number) { return Number >= 70; });
  if (Result.Supported.empty())
    return createStringError("NVRTC supports no architecture from sm_70 on");
  return Result;
}

Expected<std::string> Nvrtc::compile(const std::string &Text, const std::string &Name,
                                     ArrayRef<std::string> Flags, Output Kind) const {
  nvrtcProgram Program = nullptr;
  if (nvrtcResult Result = Api->Create(&Program, Text.c_str(), Name.c_str(), 0, nullptr, nullptr))
    return createStringError(Api->GetErrorString(Result));
  const scope_exit Destroy([&] { Api->Destroy(&Program); });

  auto Words = map_to_vector(Flags, [](const std::string &Flag) { return Flag.c_str(); });
  // Textures and launches from the device take time to declare, and kernels use neither.
  if (Version >= 12040)
    Words.push_back("--minimal");
  // The cache is the driver's, so NVRTC would start that first.
  if (Version >= 12090)
    Words.push_back("--no-cache");
  if (nvrtcResult Result = Api->Compile(Program, int(Words.size()), Words.data())) {
    const std::string Log = expectedToOptional(withoutTerminator(Api->Log(Program))).value_or("");
    return createStringError(Log.empty() ? Api->GetErrorString(Result) : StringRef(Log).rtrim());
  }
  return Kind == Output::Ptx ? withoutTerminator(Api->Ptx(Program)) : Api->LtoIR(Program);
}

} // namespace gangway
