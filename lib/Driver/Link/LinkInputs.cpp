// A file that cannot be read needs nothing: it is a source, or the linker will complain.
#include "Driver/Link/LinkInputs.h"

#include "Toolchain/Embed.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gangway {
namespace {

class Scanner {
public:
  explicit Scanner(LinkNeeds &Needs) : Needs(Needs) {}

  void scanFile(const std::string &Path) {
    if (!sys::fs::is_regular_file(Path))
      return;
    if (auto File = expectedToOptional(object::createBinary(Path, &Context)))
      scan(*File->getBinary(), Path);
  }

private:
  void scan(const object::Binary &File, const std::string &Path) {
    if (const auto *Object = dyn_cast<object::SymbolicFile>(&File)) {
      const auto *Native = dyn_cast<object::ObjectFile>(Object);
      if (!Native || Native->isRelocatableObject())
        for (const object::BasicSymbolRef &Symbol : Object->symbols())
          scanSymbol(Symbol, Path);
    } else if (const auto *Archive = dyn_cast<object::Archive>(&File)) {
      Error Problem = Error::success();
      for (const object::Archive::Child &Member : Archive->children(Problem))
        if (auto Contents = expectedToOptional(Member.getAsBinary(&Context)))
          scan(**Contents, Path);
      consumeError(std::move(Problem));
    }
  }

  void scanSymbol(const object::BasicSymbolRef &Symbol, const std::string &Path) {
    using object::BasicSymbolRef;
    const uint32_t Flags = expectedToOptional(Symbol.getFlags()).value_or(0);
    SmallString<64> Name;
    raw_svector_ostream Out(Name);
    if (!(Flags & BasicSymbolRef::SF_Global) || errorToBool(Symbol.printName(Out)))
      return;
    const bool RegistersCuda = Name.starts_with("__cudaRegisterLinkedBinary_");
    if (Name == SharedHeapSymbol)
      Needs.SharedHeap = true;
    else if (!(Flags & BasicSymbolRef::SF_Undefined))
      Needs.HasCudaDeviceLink |= RegistersCuda;
    else if (RegistersCuda && !is_contained(Needs.CudaFiles, Path))
      Needs.CudaFiles.push_back(Path);
    // The runtime itself has a weak reference, and may be among the inputs.
    else if (Name == EmulatorSymbol && !(Flags & BasicSymbolRef::SF_Weak))
      Needs.Runtime = Needs.Emulator = true;
    else if (Name == "gangway_register_module" || Name.starts_with("gangway_f_"))
      Needs.Runtime = true;
  }

  LinkNeeds &Needs;
  LLVMContext Context; ///< For objects compiled with -flto.
};

/// The static library that -lName stands for, if it is in one of the -L folders.
std::optional<std::string> findArchive(const Options &Given, const std::string &Name) {
  for (const std::string &Folder : Given.LibraryFolders) {
    const std::string Stem = joinPath(Folder, "lib" + Name);
    if (sys::fs::exists(Stem + ".so"))
      break;
    if (sys::fs::exists(Stem + ".a"))
      return Stem + ".a";
  }
  return std::nullopt;
}

} // namespace

LinkNeeds findLinkNeeds(const Options &Given) {
  LinkNeeds Needs;
  if (!Given.linksProgram())
    return Needs;
  Needs.Runtime = Given.Directives;
  Needs.Emulator = Given.Directives && Given.Translation.TargetEmulator;
  Needs.SharedHeap = Given.sharesHeap();
  Scanner Files(Needs);
  for (const std::string &Input : Given.Inputs)
    Files.scanFile(Input);
  for (const std::string &Name : Given.Libraries)
    if (const std::optional<std::string> Archive = findArchive(Given, Name))
      Files.scanFile(*Archive);
  return Needs;
}

} // namespace gangway
