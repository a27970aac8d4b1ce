#include "Driver/CMakeIdentity.h"

#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Toolchain/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gangway {
namespace {

bool isCMakeProbe(StringRef File) {
  return is_contained({"CMakeCCompilerId.c", "CMakeCXXCompilerId.cpp"}, sys::path::filename(File));
}

/// CMake takes the name relative to a folder of its own, whose depth we cannot know.
std::string wrapperName() {
  constexpr unsigned DeepestFolder = 24;
  std::string Name = "..";
  for (unsigned Depth = 1; Depth < DeepestFolder; ++Depth)
    Name += "/..";
  return Name + joinPath(libraryFolder(), "cmake/Gangway/Compiler");
}

} // namespace

std::vector<std::string> cmakeIdentityFlags(const Options &Given) {
  if (isCalledNvc() || none_of(Given.Inputs, isCMakeProbe))
    return {};
  return {"-include", "gangway_cmake_wrapper.h",
          "-DGANGWAY_CMAKE_WRAPPER=\"" + wrapperName() + '"'};
}

} // namespace gangway
