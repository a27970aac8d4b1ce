#include "Driver/Compile/NvcDialect.h"

#include "Directive/Declarations.h"
#include "Driver/Compile/ArrayPointers.h"
#include "Driver/Installation.h"
#include "Driver/Options/Options.h"
#include "Toolchain/Files.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gangway {
namespace {

/// gangway/builtins.h and the runtime define each function under a name that no program uses.
void redirect(const std::string &Name, PreprocessorOptions &Choices) {
  Choices.addMacroDef(Name + "=gangway_nvc_" + Name);
}

void defineCudaQualifiers(const Survey &Found, bool HasDirectives, PreprocessorOptions &Choices) {
  for (const std::string &Name : Found.CudaQualifiers)
    Choices.addMacroDef(Name + "=" +
                        (placesOnDevice(Name) && HasDirectives
                             ? ("__attribute__((annotate(\"" + DeviceAnnotation + "\")))").str()
                             : ""));
  // CUDA's runtime knows only the variables that nvcc has compiled.
  if (HasDirectives && llvm::any_of(Found.CudaQualifiers, placesOnDevice))
    for (const char *Name : {"cudaMemcpyToSymbol", "cudaMemcpyFromSymbol", "cudaGetSymbolAddress"})
      redirect(Name, Choices);
}

} // namespace

void acceptNvcDialect(CompilerInvocation &Invocation, const Survey &Found, const Options &Given) {
  PreprocessorOptions &Choices = Invocation.getPreprocessorOpts();
  for (const std::string &Name : Found.Builtins)
    redirect(Name, Choices);
  if (!Found.Builtins.empty() || (Found.CallsUndeclaredPrintf && Given.Directives))
    Choices.Includes.insert(Choices.Includes.begin(),
                            joinPath(includeFolder(), "gangway/builtins.h"));
  if (Given.UsesCuda)
    defineCudaQualifiers(Found, Given.Directives, Choices);
  if (Found.MayConvertArrayPointers && !Given.Translation.Strict)
    convertArrayPointers(Invocation);
}

} // namespace gangway
