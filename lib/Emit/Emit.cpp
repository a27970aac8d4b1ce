// The outline of a CUDA file: the prelude, then records, prototypes, globals and functions in a
// namespace that no other file has, then the table of kernels and slots.

#include "Emit/Emit.h"
#include "Emit/Globals.h"
#include "Emit/Literals.h"
#include "Emit/Statements.h"
#include "Emit/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <gangway/abi.h>

namespace gangway {
using namespace emit;
using namespace ir;
namespace {

void writePreamble(const Module &M, const Contents &File, Writer &Out) {
  Out.comment(
      ("The device code of " + llvm::sys::path::filename(M.File) + ", written by Gangway.").str());
  Out.gap();
  Out.directive("#define GANGWAY_TRANSLATED_FOR " + std::to_string(GANGWAY_ABI_VERSION));
  if (File.UsesLongDouble && M.LongDouble.IsQuad)
    Out.directive("#define GANGWAY_LONG_DOUBLE_IS_QUAD");
  if (M.HasLimitedComplexRange)
    Out.directive("#define GANGWAY_LIMITED_COMPLEX_RANGE");
  Out.directive("#include <gangway/kernel.cuh>");
  // These take NVRTC as long to read as the rest of the prelude, and few files need them.
  if (File.UsesLongDouble)
    Out.directive("#include <gangway/kernel/library_long_double.cuh>");
  if (File.UsesComplex)
    Out.directive("#include <gangway/kernel/library_complex.cuh>");
  Out.gap();
}

void writeImage(const Module &M, const Contents &File, Writer &Out) {
  std::vector<std::string> Symbols;
  for (const Function *F : File.Functions)
    if (F->IsKernel)
      Symbols.push_back("GANGWAY_KERNEL(" + F->Name + ")");
  for (const Global *G : File.Globals)
    if (!G->Slot.empty())
      Symbols.push_back("GANGWAY_SLOT(" + G->Slot + ")");
  Out.line("GANGWAY_IMAGE(gangway_image_" + M.Id + ", " +
           (Symbols.empty() ? "GANGWAY_NO_SYMBOLS" : llvm::join(Symbols, ", ")) + ")");
}

} // namespace

std::string emitCuda(const Module &M, LineMarks Marks) {
  Contents File(M);
  Names Ids(File);
  Constness Consts(M, File);
  Writer Out(Marks);

  writePreamble(M, File, Out);
  Out.line("namespace file_" + M.Id + " {");
  Out.gap();
  writeRecords(File, Ids, Out);
  for (const Function *F : File.EarlyFunctions)
    writeFunction(M, *F, FunctionPart::Prototype, Ids, Consts, Out);
  Out.gap();
  for (const Global *G : File.Globals)
    writeGlobal(M, *G, Ids, Consts, Out);
  for (const Function *F : File.Functions) {
    Out.gap();
    writeFunction(M, *F, FunctionPart::Definition, Ids, Consts, Out);
  }
  Out.gap();
  writeImage(M, File, Out);
  Out.gap();
  Out.directive("} // namespace file_" + M.Id);
  return Out.take();
}

std::string deviceSymbol(llvm::StringRef Symbol) {
  return "gangway_device_" + escapeIdentifier(Symbol);
}

} // namespace gangway
