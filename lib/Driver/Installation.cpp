#include "Driver/Installation.h"

#include "Driver/Messages.h"
#include "Toolchain/Files.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/STLExtras.h"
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

std::string fortranCompiler() { return joinPath(prefix(), "bin/gangway-fc"); }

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

std::optional<OpenMPRuntime> findOpenMP(StringRef Clang) {
  const StringRef Own = sys::path::parent_path(sys::path::parent_path(Clang));
  std::vector<std::string> Roots = {Own.str()};
  append_range(Roots, entriesOf(sys::path::parent_path(Own)));
  for (const std::string &Root : Roots)
    if (sys::fs::exists(joinPath(Root, "lib/libomp.so")))
      for (const std::string &Version : entriesOf(joinPath(Root, "lib/clang")))
        if (const std::string Header = joinPath(Version, "include/omp.h"); sys::fs::exists(Header))
          return OpenMPRuntime{Header, joinPath(Root, "lib")};
  return std::nullopt;
}

std::string versionLine() {
  return (programName() + " (clang version " CLANG_VERSION_STRING ") " GANGWAY_VERSION).str();
}

} // namespace gangway
