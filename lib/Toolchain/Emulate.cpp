// Clang compiles the text to bitcode; then the checks go in, and the module is made fit to share an
// object file with the host's code.
#include "Toolchain/Emulate.h"

#include "Toolchain/EmulateChecks.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gangway {
namespace {

Error runClang(const EmulatorJob &Job, StringRef IncludeFolder) {
  SmallVector<StringRef, 48> Arguments = {Job.Clang, "-x", "c++", Job.Source, "-o", Job.Output};
  Arguments.append({"-c", "-emit-llvm", "-std=c++17", "-O1", "-fPIC", "-w"});
  Arguments.append({"-DGANGWAY_EMULATED", "-nostdinc", "-I", IncludeFolder});
  // File names stay as the #line marks spell them.
  Arguments.append({"-gline-tables-only", "-fdebug-compilation-dir=."});
  // EmulateUses.cpp knows the pieces of a record by their names.
  Arguments.append({"-fno-discard-value-names"});
  // A GPU has none of these.
  Arguments.append({"-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-fno-math-errno"});
  // Barriers stay where they are written, and a wild access stays in the code to be reported.
  Arguments.append({"-fconvergent-functions", "-fno-strict-aliasing",
                    "-fno-delete-null-pointer-checks", "-fstack-clash-protection"});
  // A loop must not become a call to the C library, which cannot read device memory.
  Arguments.append({"-fno-builtin-strlen", "-fno-builtin-wcslen", "-fno-builtin-memchr",
                    "-fno-builtin-memcmp", "-fno-builtin-bcmp", "-fno-builtin-printf"});
  // Locals start as poison, like the rest of the device's memory.
  Arguments.append({"-ftrivial-auto-var-init=pattern", "-ftrivial-auto-var-init-max-size=1024"});

  std::string Failure;
  if (sys::ExecuteAndWait(Job.Clang, Arguments, std::nullopt, {}, 0, 0, &Failure) == 0)
    return Error::success();
  return createStringError("cannot compile '" + Job.Source + "' for the emulated device" +
                           (Failure.empty() ? "" : ": " + Failure));
}

/// Device code has its own namespace on a GPU. Here its names would meet the host's and those of
/// other files' kernels, so only the image and the routines that cross files keep theirs.
void hideNames(Module &M) {
  for (GlobalObject &Object : M.global_objects()) {
    StringRef Name = Object.getName();
    if (Object.isDeclaration() || Name.starts_with("llvm.") || Name.starts_with("gangway_image_") ||
        Name.starts_with("gangway_device_"))
      continue;
    Object.setLinkage(GlobalValue::InternalLinkage);
    Object.setComdat(nullptr);
  }
}

/// What the optimiser inferred before the checks went in no longer holds, and a second run, along
/// with the host's code, would cost more than it gains.
void preventOptimisation(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    for (auto Kind : {Attribute::AlwaysInline, Attribute::Memory, Attribute::OptimizeForSize,
                      Attribute::MinSize})
      F.removeFnAttr(Kind);
    F.addFnAttr(Attribute::NoInline);
    F.addFnAttr(Attribute::OptimizeNone);
  }
}

} // namespace

Error compileForEmulator(const EmulatorJob &Job) {
  SmallString<256> IncludeFolder;
  if (std::error_code Code = sys::fs::real_path(Job.IncludeFolder, IncludeFolder))
    return createFileError(Job.IncludeFolder, Code);
  if (Error Failure = runClang(Job, IncludeFolder))
    return Failure;

  auto Bitcode = MemoryBuffer::getFile(Job.Output);
  if (!Bitcode)
    return createFileError(Job.Output, Bitcode.getError());
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> Parsed = parseBitcodeFile(**Bitcode, Context);
  if (!Parsed)
    return Parsed.takeError();

  Module &M = **Parsed;
  insertEmulatorChecks(M, (IncludeFolder + "/gangway/").str());
  StripDebugInfo(M);
  hideNames(M);
  preventOptimisation(M);
  return writeToOutput(Job.Output, [&](raw_ostream &Out) {
    WriteBitcodeToFile(M, Out);
    return Error::success();
  });
}

} // namespace gangway
