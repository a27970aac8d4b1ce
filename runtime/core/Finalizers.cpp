#include "core/Finalizers.h"

#include <algorithm>
#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <ranges>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): from the C++ ABI.
extern "C" [[gnu::visibility("hidden")]] void *__dso_handle;

namespace gangway::runtime {
namespace {

bool isInExecutable(const void *Address) {
  Dl_info Symbol;
  void *Object = nullptr;
  return dladdr1(Address, &Symbol, &Object, RTLD_DL_LINKMAP) &&
         !static_cast<link_map *>(Object)->l_prev;
}

} // namespace

void Finalizers::add(const gangway_module *Module, void *DsoHandle) {
  const std::lock_guard Guard(Lock);
  Owners.push_back({Module, DsoHandle});
}

void Finalizers::remove(const gangway_module *Module) {
  const std::lock_guard Guard(Lock);
  std::erase_if(Owners, [&](const Owner &O) { return O.Module == Module; });
}

void Finalizers::run() {
  // Destructors may load and unload libraries.
  const std::vector<Owner> Known = [&] {
    const std::lock_guard Guard(Lock);
    return Owners;
  }();
  const auto Executable = std::ranges::find_if(Known, isInExecutable, &Owner::DsoHandle);
  if (Executable != Known.end()) {
    abi::__cxa_finalize(Executable->DsoHandle);
    for (const Owner &O : std::views::reverse(Known))
      abi::__cxa_finalize(O.DsoHandle);
  }
  abi::__cxa_finalize(static_cast<void *>(&__dso_handle));
}

} // namespace gangway::runtime
