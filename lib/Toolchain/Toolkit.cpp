#include "Toolchain/Toolkit.h"

#include "Toolchain/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <dlfcn.h>

using namespace llvm;

namespace gangway {
namespace {

/// Stem.so comes only with the development files, so a versioned name serves too.
std::optional<std::string> findLibrary(StringRef Folder, StringRef Stem) {
  const std::string Name = (Stem + ".so").str();
  if (std::string Plain = joinPath(Folder, Name); sys::fs::exists(Plain))
    return Plain;
  std::optional<std::string> Newest;
  std::error_code Code;
  for (sys::fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code))
    if (sys::path::filename(Entry->path()).starts_with(Name + ".") && Entry->path() > Newest)
      Newest = Entry->path();
  return Newest;
}

std::vector<std::string> candidateRoots() {
  std::vector<std::string> Roots;
  auto AddVariable = [&](StringRef Name) {
    if (auto Value = sys::Process::GetEnv(Name); Value && !Value->empty())
      Roots.push_back(*Value);
  };
  AddVariable("CUDA_HOME");
  AddVariable("CUDA_PATH");
  Roots.emplace_back(GANGWAY_CUDA_ROOT);
  AddVariable("CONDA_PREFIX");
  Roots.emplace_back("/usr/local/cuda");
  if (auto Ptxas = sys::findProgramByName("ptxas"))
    Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(*Ptxas)));
  return Roots;
}

} // namespace

std::optional<Toolkit> toolkitAt(StringRef Root) {
  const std::string Ptxas = joinPath(Root, "bin/ptxas");
  if (!sys::fs::can_execute(Ptxas))
    return std::nullopt;
  const std::string Cpu = Triple(sys::getProcessTriple()).getArchName().str();
  for (const std::string &Base : {joinPath(Root, "targets/" + Cpu + "-linux"),
                                  joinPath(Root, "targets/sbsa-linux"), Root.str()})
    for (const std::string &Folder : {joinPath(Base, "lib64"), joinPath(Base, "lib"),
                                      joinPath(Base, "lib/" + Cpu + "-linux-gnu")})
      if (findLibrary(Folder, "libnvrtc"))
        return Toolkit{Root.str(), Ptxas, joinPath(Base, "include"), Folder};
  return std::nullopt;
}

Expected<Toolkit> findToolkit() {
  for (const std::string &Root : candidateRoots())
    if (std::optional<Toolkit> Found = toolkitAt(Root))
      return *Found;
  return createStringError("no CUDA toolkit with ptxas and NVRTC found; set CUDA_HOME to one, or "
                           "compile with -acc=emulate or -acc=host");
}

std::string formatCudaVersion(unsigned Version) {
  return (Twine(Version / 1000) + "." + Twine(Version % 1000 / 10)).str();
}

Expected<SharedLibrary> SharedLibrary::open(const std::string &Path) {
  SharedLibrary Library;
  Library.Path = Path;
  Library.Handle = dlopen(Path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (!Library.Handle)
    return createStringError(dlerror());
  return Library;
}

Expected<SharedLibrary> SharedLibrary::open(const Toolkit &Cuda, StringRef Stem) {
  if (std::optional<std::string> Path = findLibrary(Cuda.LibraryFolder, Stem))
    return open(*Path);
  return createStringError("the CUDA toolkit in '" + Cuda.Root + "' has no " + Stem + ".so");
}

void *SharedLibrary::find(const std::string &Symbol) {
  void *Address = dlsym(Handle, Symbol.c_str());
  if (!Address)
    MissingSymbol = Symbol;
  return Address;
}

Error SharedLibrary::check() const {
  if (MissingSymbol.empty())
    return Error::success();
  return createStringError("'" + Path + "' has no " + MissingSymbol +
                           "; Gangway needs CUDA 12 or later");
}

} // namespace gangway
