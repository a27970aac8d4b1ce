#include "Driver/LinkFlags.h"

#include "Driver/Installation.h"
#include "Toolchain/Embed.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gangway {
namespace {

// A file that cannot be read needs nothing: it is a source, or the linker will complain.

RuntimeUse useByObject(const object::ObjectFile &Object) {
  RuntimeUse Use = RuntimeUse::None;
  for (const object::SymbolRef &Symbol : Object.symbols()) {
    if (!(expectedToOptional(Symbol.getFlags()).value_or(0) & object::SymbolRef::SF_Undefined))
      continue;
    const std::optional<StringRef> Name = expectedToOptional(Symbol.getName());
    if (Name == EmulatorSymbol)
      return RuntimeUse::Emulator;
    if (Name == "gangway_register_module")
      Use = RuntimeUse::Runtime;
  }
  return Use;
}

RuntimeUse useBy(const object::Binary &File) {
  if (const auto *Object = dyn_cast<object::ObjectFile>(&File))
    return Object->isRelocatableObject() ? useByObject(*Object) : RuntimeUse::None;
  RuntimeUse Use = RuntimeUse::None;
  if (const auto *Archive = dyn_cast<object::Archive>(&File)) {
    Error Problem = Error::success();
    for (const object::Archive::Child &Member : Archive->children(Problem))
      if (auto Contents = expectedToOptional(Member.getAsBinary()))
        Use = std::max(Use, useBy(**Contents));
    consumeError(std::move(Problem));
  }
  return Use;
}

/// -Xlinker keeps -x from applying to a path, and a comma from splitting it.
void addForLinker(std::vector<std::string> &Flags, ArrayRef<std::string> Words) {
  for (const std::string &Word : Words)
    append_values(Flags, "-Xlinker", Word);
}

void addRuntime(const Options &Given, RuntimeUse Use, std::vector<std::string> &Flags) {
  const std::string Folder = libraryFolder();
  if (Use == RuntimeUse::Emulator)
    addForLinker(Flags, {"-u", EmulatorSymbol.str(), joinPath(Folder, "libgangway_emulator.a")});
  if (Given.SharedRuntime || Given.Link == LinkOutput::SharedLibrary)
    addForLinker(Flags, {joinPath(Folder, "libgangway.so"), "-rpath", Folder});
  else
    // All of it is exported, so that the program's shared libraries use this copy, and with it the
    // one present table.
    addForLinker(Flags, {"--whole-archive", joinPath(Folder, "libgangway.a"), "--no-whole-archive",
                         "--export-dynamic-symbol=acc_*", "--export-dynamic-symbol=gangway_*"});
  append_values(Flags, "-lstdc++", "-lpthread", "-ldl");
}

} // namespace

RuntimeUse findRuntimeUse(const Options &Given) {
  if (Given.Link == LinkOutput::None || Given.Link == LinkOutput::Object)
    return RuntimeUse::None;
  if (Given.Directives && Given.Translation.TargetEmulator)
    return RuntimeUse::Emulator;
  RuntimeUse Use = Given.Directives ? RuntimeUse::Runtime : RuntimeUse::None;
  for (const std::string &Input : Given.Inputs)
    if (sys::fs::is_regular_file(Input))
      if (auto File = expectedToOptional(object::createBinary(Input)))
        Use = std::max(Use, useBy(*File->getBinary()));
  return Use;
}

Expected<std::vector<std::string>> linkFlags(Build &Session, RuntimeUse Use) {
  const Options &Given = Session.Given;
  std::vector<std::string> Flags;
  if (Given.Link == LinkOutput::None || Given.Link == LinkOutput::Object)
    return Flags;
  if (Use != RuntimeUse::None)
    addRuntime(Given, Use, Flags);
  if (Given.UsesCuda) {
    Expected<const Toolkit &> Cuda = Session.toolkit();
    if (!Cuda)
      return Cuda.takeError();
    Flags.push_back("-L" + Cuda->LibraryFolder);
    addForLinker(Flags, {"-rpath", Cuda->LibraryFolder});
    for (const std::string &Library : Given.CudaLibraries)
      Flags.push_back("-l" + Library);
    append_values(Flags, "-lcudart", "-lstdc++");
  }
  // nvc always links the math library, so its users' makefiles often leave it out.
  append_values(Flags, "-Wl,--push-state,--as-needed", "-lm", "-Wl,--pop-state");
  return Flags;
}

} // namespace gangway
