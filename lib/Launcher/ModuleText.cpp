#include "Launcher/ModuleText.h"

#include "Analysis/Memory/Purity.h"
#include "Launcher/Launchers.h"

namespace gangway {
namespace {

std::string flagsOf(const ir::Module &M, const TranslationOptions &Options, bool FusesScratch) {
  const std::pair<bool, const char *> Flags[] = {
      {Options.TargetGpu, "GANGWAY_TARGET_GPU"},
      {Options.TargetHost, "GANGWAY_TARGET_HOST"},
      {Options.TargetEmulator, "GANGWAY_TARGET_EMULATOR"},
      {Options.TargetMulticore, "GANGWAY_TARGET_MULTICORE"},
      {Options.Memory == MemoryMode::Managed, "GANGWAY_MEMORY_MANAGED"},
      {Options.Memory == MemoryMode::Pinned, "GANGWAY_MEMORY_PINNED"},
      {Options.Memory == MemoryMode::ZeroCopy, "GANGWAY_MEMORY_ZEROCOPY"},
      {Options.Memory == MemoryMode::Unified, "GANGWAY_MEMORY_UNIFIED"},
      {Options.Synchronous, "GANGWAY_ALWAYS_SYNCHRONOUS"},
      {!Options.Defers, "GANGWAY_LAUNCHES_AT_ONCE"},
      {Options.ZeroAllocations, "GANGWAY_ZERO_ALLOCATIONS"},
      {FusesScratch, "GANGWAY_FUSES_SCRATCH"},
      {M.IsFortran, "GANGWAY_PASSES_CONSTANTS"}};
  std::vector<llvm::StringRef> Names;
  for (const auto &[IsSet, Name] : Flags)
    if (IsSet)
      Names.emplace_back(Name);
  return Names.empty() ? "0" : llvm::join(Names, " | ");
}

/// Null for a variable that the runtime need not know.
const char *constantFor(ir::Global::Kind Mode) {
  using enum ir::Global::Kind;
  switch (Mode) {
  case Resident:
    return nullptr;
  case Create:
    return "GANGWAY_GLOBAL_CREATE";
  case Copyin:
    return "GANGWAY_GLOBAL_COPYIN";
  case Deviceptr:
    return "GANGWAY_GLOBAL_DEVICEPTR";
  case Link:
    return "GANGWAY_GLOBAL_LINK";
  case Undeclared:
    return "GANGWAY_GLOBAL_UNDECLARED";
  }
  llvm_unreachable("every kind is listed");
}

/// Returns how many there are.
unsigned printGlobals(const ir::Module &M, bool HasImage, GlobalSpeller AddressOf,
                      llvm::raw_ostream &Out) {
  unsigned Count = 0;
  std::string Rows;
  for (const ir::Global &Each : M.Globals) {
    const char *Kind = constantFor(Each.Mode);
    if (!Kind)
      continue;
    const auto [Offset, Bytes] = Each.Section.value_or(std::pair(uint64_t{0}, Each.Var->Ty->Size));
    llvm::raw_string_ostream(Rows)
        << "    {" << quoteForC(Each.Var->Name) << ", " << Kind << ", " << Each.Var->Ty->isPointer()
        << ", (void *)" << AddressOf(Each, Count++, Out) << ", " << Offset << ", " << Bytes << ", "
        << (HasImage && !Each.Slot.empty() ? quoteForC(Each.Slot) : "0") << "},\n";
  }
  if (Count > 0)
    Out << "static const gangway_global gangway_globals[] = {\n" << Rows << "};\n";
  return Count;
}

/// Defines the marker of each pure routine that the file exports, and declares those that it may
/// ask for.
void printPurityMarkers(const ir::Module &M, llvm::raw_ostream &Out) {
  UseAnalysis Use(M);
  for (const ir::Function *Each : M.Functions)
    if (Each->Body ? Each->IsExported && isPure(M, Use, *Each) : worksOnNumbers(*Each))
      Out << "__attribute__((__weak__, __visibility__(\"hidden\"))) "
          << (Each->Body ? "" : "extern ") << "char " << purityMarkerOf(*Each) << " __asm__("
          << quoteForC("gangway_pure." + Each->Symbol) << (Each->Body ? ") = 1;\n" : ");\n");
}

/// The linker takes a member from an archive only for a host symbol, and the host code may never
/// call a function that a bind clause names.
void printImports(const ir::Module &M, llvm::raw_ostream &Out) {
  for (const ir::Function *Each : M.Functions)
    if (!Each->Body)
      Out << "__asm__(" << quoteForC(".globl \"" + Each->Symbol + "\"") << ");\n";
}

} // namespace

std::string purityMarkerOf(const ir::Function &Routine) {
  return "gangway_pure_" + llvm::toHex(Routine.Symbol, /*LowerCase=*/true);
}

std::string globalAddress(const ir::Module &M, const ir::Global &Var) {
  unsigned Row = 0;
  for (const ir::Global &Each : M.Globals) {
    if (&Each == &Var)
      break;
    Row += constantFor(Each.Mode) != nullptr;
  }
  return llvm::formatv("gangway_globals[{0}].host", Row);
}

void printModule(const ir::Module &M, const TranslationOptions &Options, bool HasImage,
                 bool FusesScratch, GlobalSpeller AddressOf, llvm::raw_ostream &Out) {
  const std::string Image = "gangway_image_" + M.Id;
  if (HasImage) {
    Out << "GANGWAY_EXTERN const gangway_image " << Image
        << " __attribute__((__visibility__(\"hidden\")));\n";
    printImports(M, Out);
    printPurityMarkers(M, Out);
  }
  const unsigned Globals = printGlobals(M, HasImage, AddressOf, Out);
  Out << R"(extern char gangway_dso_handle __asm__("__dso_handle") __attribute__((__visibility__("hidden")));
)";
  Out << "static gangway_module gangway_this_module = {\n    GANGWAY_ABI_VERSION, "
      << flagsOf(M, Options, FusesScratch) << ", " << quoteForC(M.File) << ",\n    "
      << (HasImage ? "&" + Image : "0") << ", " << (Globals > 0 ? "gangway_globals" : "0") << ", "
      << Globals << ", &gangway_dso_handle, 0};\n";
  // The priority makes the targets known before the program's own constructors run.
  Out << R"(
__attribute__((__constructor__(102))) static void gangway_load_module(void) {
  gangway_register_module(&gangway_this_module);
}

__attribute__((__destructor__(102))) static void gangway_unload_module(void) {
  gangway_unregister_module(&gangway_this_module);
}
)";
}

} // namespace gangway
