#include "Toolchain/Architectures.h"

#include "Toolchain/Gpus.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gangway {
namespace {

std::string listed(ArrayRef<unsigned> Numbers) {
  return join(map_range(Numbers, [](unsigned Number) { return "cc" + utostr(Number); }), ", ");
}

std::set<unsigned> nativeArchitectures(ArrayRef<unsigned> Supported) {
  std::set<unsigned> Found;
  if (std::optional<GpuInventory> Inventory = expectedToOptional(findGpus()))
    for (const Gpu &Device : Inventory->Gpus)
      if (is_contained(Supported, Device.Architecture))
        Found.insert(Device.Architecture);
  return Found;
}

Error addNamed(const std::set<unsigned> &Named, ArrayRef<unsigned> Supported,
               function_ref<void(const Twine &)> Warn, std::set<unsigned> &Chosen) {
  std::vector<unsigned> Obsolete;
  for (unsigned Number : Named) {
    if (Number < Supported.front())
      Obsolete.push_back(Number);
    else if (!is_contained(Supported, Number))
      return createStringError(
          formatv("this CUDA toolkit cannot compile for cc{0}; it supports {1}", Number,
                  listed(Supported)));
    Chosen.insert(std::max(Number, Supported.front()));
  }
  if (!Obsolete.empty())
    Warn(formatv("this CUDA toolkit no longer supports {0}; compiling for cc{1} instead",
                 listed(Obsolete), Supported.front()));
  return Error::success();
}

} // namespace

Expected<Architectures> chooseArchitectures(const ArchitectureRequest &Request,
                                            ArrayRef<unsigned> Supported,
                                            function_ref<void(const Twine &)> Warn) {
  std::set<unsigned> Chosen;
  if (Request.empty() || Request.Native)
    Chosen = nativeArchitectures(Supported);
  const bool LacksNative = Request.Native && Chosen.empty();
  if (LacksNative)
    Warn("'ccnative' finds no supported GPU in this machine, and is ignored");
  if (Request.empty() ||
      (LacksNative && !Request.All && !Request.AllMajor && Request.Named.empty()))
    return Architectures{Chosen.empty() ? std::set<unsigned>{80, 90} : Chosen, Supported.front()};
  for (unsigned Number : Supported)
    if (Request.All || (Request.AllMajor && (Number % 10 == 0 || Number == Supported.front())))
      Chosen.insert(Number);
  if (Error Problem = addNamed(Request.Named, Supported, Warn, Chosen))
    return Problem;
  return Architectures{Chosen, *Chosen.begin()};
}

} // namespace gangway
