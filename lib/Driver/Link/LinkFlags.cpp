#include "Driver/Link/LinkFlags.h"

#include "Driver/Installation.h"
#include "Toolchain/Embed.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <gangway/abi.h>

using namespace llvm;

namespace gangway {
namespace {

/// -Xlinker keeps -x from applying to a path, and a comma from splitting it.
void addForLinker(std::vector<std::string> &Flags, ArrayRef<std::string> Words) {
  for (const std::string &Word : Words)
    append_values(Flags, "-Xlinker", Word);
}

/// Sends the program's malloc and new to memory that the device can use.
void addHeap(const std::string &Folder, std::vector<std::string> &Flags) {
  for (const char *Function :
       {"malloc", "calloc", "realloc", "free", "posix_memalign", "aligned_alloc"})
    addForLinker(Flags, std::string("--wrap=") + Function);
  addForLinker(Flags, {"-u", "__wrap_malloc", joinPath(Folder, "libgangway_heap.a")});
}

void addRuntime(const Options &Given, const LinkNeeds &Needs, std::vector<std::string> &Flags) {
  const std::string Folder = libraryFolder();
  if (Needs.SharedHeap)
    addHeap(Folder, Flags);
  const bool IsShared = Given.SharedRuntime || Given.Link == LinkOutput::SharedLibrary;
  if (Needs.Emulator)
    addForLinker(Flags, {"-u", EmulatorSymbol.str(),
                         joinPath(Folder, IsShared ? "libgangway_emulator.so." +
                                                         std::to_string(GANGWAY_ABI_VERSION)
                                                   : "libgangway_emulator.a")});
  if (IsShared)
    addForLinker(Flags, {joinPath(Folder, "libgangway.so"), "-rpath", Folder});
  else
    // All of it is exported, so that the program's shared libraries use this copy, and with it the
    // one present table.
    addForLinker(Flags, {"--whole-archive", joinPath(Folder, "libgangway.a"), "--no-whole-archive",
                         "--export-dynamic-symbol=acc_*", "--export-dynamic-symbol=gangway_*"});
  addForLinker(Flags, {("--defsym=" + DeviceLinkSymbol + "=0").str()});
  append_values(Flags, "-lstdc++", "-lpthread", "-ldl");
}

/// An object from `nvcc -rdc=true` calls a registration function that only `nvcc -dlink` defines.
Error addCudaDeviceLink(Build &Session, const Toolkit &Cuda, ArrayRef<std::string> Inputs,
                        std::vector<std::string> &Flags) {
  Expected<const Architectures &> Targets = Session.architectures();
  if (!Targets)
    return Targets.takeError();
  const std::string Object = Session.Files.path("nvcc-link.o");
  std::vector<std::string> Command = {joinPath(Cuda.Root, "bin/nvcc"), "-dlink", "-Xcompiler=-fPIC",
                                      "-o", Object};
  for (unsigned Architecture : Targets->Cubins)
    Command.push_back(formatv("-gencode=arch=compute_{0},code=sm_{0}", Architecture));
  append_range(Command, Inputs);
  if (Error Problem = runCapturing(Command, Session.Files.path("nvcc-link.log")).takeError())
    return createStringError("'nvcc -dlink' failed; give -gpu= the architectures that nvcc "
                             "compiled for\n" +
                             toString(std::move(Problem)));
  addForLinker(Flags, Object);
  // It names every member that it took from an archive, and the linker is past those by now.
  for (const std::string &Input : Inputs)
    if (StringRef(Input).ends_with(".a"))
      addForLinker(Flags, Input);
  return Error::success();
}

void addCudaFolder(const Toolkit &Cuda, std::vector<std::string> &Flags) {
  Flags.push_back("-L" + Cuda.LibraryFolder);
  addForLinker(Flags, {"-rpath", Cuda.LibraryFolder});
}

/// nvc finds a library such as -lcublas with no -L.
void offerCudaLibraries(Build &Session, std::vector<std::string> &Flags) {
  const Toolkit *Cuda = Session.toolkitIfAny();
  auto IsOnlyInToolkit = [&](const std::string &Name) {
    auto Holds = [&](const std::string &Folder) {
      const std::string Stem = joinPath(Folder, "lib" + Name);
      return sys::fs::exists(Stem + ".so") || sys::fs::exists(Stem + ".a");
    };
    return Holds(Cuda->LibraryFolder) && none_of(Session.Given.LibraryFolders, Holds);
  };
  if (Cuda && any_of(Session.Given.Libraries, IsOnlyInToolkit))
    addCudaFolder(*Cuda, Flags);
}

Error addCuda(Build &Session, const LinkNeeds &Needs, std::vector<std::string> &Flags) {
  Expected<const Toolkit &> Cuda = Session.toolkit();
  if (!Cuda)
    return Cuda.takeError();
  if (!Needs.CudaFiles.empty() && !Needs.HasCudaDeviceLink)
    if (Error Problem = addCudaDeviceLink(Session, *Cuda, Needs.CudaFiles, Flags))
      return Problem;
  addCudaFolder(*Cuda, Flags);
  for (const std::string &Library : Session.Given.CudaLibraries)
    Flags.push_back("-l" + Library);
  append_values(Flags, "-lcudart", "-lstdc++");
  return Error::success();
}

/// nvc always links the math library and its OpenMP runtime, so its users' makefiles leave them
/// out, and their programs call omp_get_wtime without -mp. The timers are ours then, so that
/// such a program needs no more libraries when it runs.
void addImpliedLibraries(const Build &Session, std::vector<std::string> &Flags) {
  if (!is_contained(Session.Given.ClangArguments, "-fopenmp"))
    addForLinker(Flags, joinPath(libraryFolder(), "libgangway_timers.a"));
  append_values(Flags, "-Wl,--push-state,--as-needed", "-lm");
  const bool IsStatic = any_of(Session.Given.ClangArguments, [](StringRef Flag) {
    return is_contained({"-static", "--static", "-static-pie"}, Flag);
  });
  if (const std::optional<OpenMPRuntime> OpenMP = findOpenMP(Session.Clang); OpenMP && !IsStatic)
    addForLinker(Flags, joinPath(OpenMP->LibraryFolder, "libomp.so"));
  Flags.emplace_back("-Wl,--pop-state");
}

/// GNU ld takes a fifth of the time in which a small program is built, and lld a third of that. A
/// link that could tell the two apart stays with the system's linker.
void preferFastLinker(const Build &Session, std::vector<std::string> &Flags) {
  const std::string Lld = joinPath(sys::path::parent_path(Session.Clang), "ld.lld");
  if (Session.Given.IsPlainLink && sys::fs::can_execute(Lld))
    Flags.emplace_back("-fuse-ld=lld");
}

} // namespace

Expected<std::vector<std::string>> linkFlags(Build &Session, const LinkNeeds &Needs) {
  const Options &Given = Session.Given;
  std::vector<std::string> Flags;
  if (!Given.linksProgram())
    return Flags;
  if (Given.UsesCuda || !Needs.CudaFiles.empty()) {
    if (Error Problem = addCuda(Session, Needs, Flags))
      return Problem;
  } else if (Needs.Runtime) {
    offerCudaLibraries(Session, Flags);
  }
  if (Needs.Runtime) {
    addRuntime(Given, Needs, Flags);
    preferFastLinker(Session, Flags);
  }
  addImpliedLibraries(Session, Flags);
  return Flags;
}

} // namespace gangway
