#include "Driver/Installation.h"

#include "Driver/Messages.h"
#include "Toolchain/Files.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gangway {
namespace {

std::string prefix() {
  const std::string Program = sys::fs::getMainExecutable(programName().str().c_str(), nullptr);
  return sys::path::parent_path(sys::path::parent_path(Program)).str();
}

/// In order.
std::vector<std::string> entriesOf(const Twine &Folder) {
  std::vector<std::string> Paths;
  std::error_code Code;
  for (sys::fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code))
    Paths.push_back(Entry->path());
  sort(Paths);
  return Paths;
}

} // namespace

std::string includeFolder() { return joinPath(prefix(), "include"); }

std::string libraryFolder() { return joinPath(prefix(), "lib"); }

Expected<std::string> findClang() {
  constexpr StringLiteral Name = "clang-" CLANG_VERSION_MAJOR_STRING;
  const std::string Beside = joinPath(prefix(), "bin");
  ErrorOr<std::string> Found = sys::findProgramByName(Name, {GANGWAY_LLVM_BIN, Beside});
  if (!Found)
    Found = sys::findProgramByName(Name);
  // Clang finds its own headers from its real place.
  SmallString<128> Real;
  if (!Found || sys::fs::real_path(*Found, Real))
    return createStringError("cannot find " + Name + "; install it, or put it on the PATH");
  return std::string(Real);
}

Expected<std::vector<std::string>> findOpenMP(StringRef Clang) {
  const StringRef Llvm = sys::path::parent_path(sys::path::parent_path(Clang));
  if (sys::fs::exists(joinPath(Llvm, "lib/libomp.so")))
    return std::vector<std::string>();
  for (const std::string &Other : entriesOf(sys::path::parent_path(Llvm)))
    if (sys::fs::exists(joinPath(Other, "lib/libomp.so")))
      for (const std::string &Version : entriesOf(joinPath(Other, "lib/clang")))
        if (sys::fs::exists(joinPath(Version, "include/omp.h")))
          return std::vector{"-idirafter" + joinPath(Version, "include"),
                             "-L" + joinPath(Other, "lib")};
  return createStringError(
      "LLVM's OpenMP runtime was not found; install libomp-" CLANG_VERSION_MAJOR_STRING
      "-dev, or conda-forge's llvm-openmp");
}

std::string versionLine() {
  return (programName() + " (clang version " CLANG_VERSION_STRING ") " GANGWAY_VERSION).str();
}

} // namespace gangway
