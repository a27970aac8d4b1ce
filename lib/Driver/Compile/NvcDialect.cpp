#include "Driver/Compile/NvcDialect.h"

#include "Directive/Declarations.h"
#include "Driver/Compile/ArrayPointers.h"
#include "Driver/Compile/RestrictKeyword.h"
#include "Driver/Installation.h"
#include "Driver/Options/Options.h"
#include "Toolchain/Files.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gangway {
namespace {

/// `__device__` expands to this macro, and this to an attribute.
constexpr StringRef DeviceMark = "__gangway_on_device";

/// Clang allows no attribute in `[=] __device__ (int i)`, and a lambda needs none. So the
/// DeviceMark is empty there.
class LambdaQualifiers : public PPCallbacks {
public:
  explicit LambdaQualifiers(Preprocessor &Source)
      : PP(Source), Mark(Source.getIdentifierInfo(DeviceMark)) {}

  void MacroExpands(const Token &Word, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (!placesOnDevice(Word.getIdentifierInfo()->getName()) || !Mark->hasMacroDefinition())
      return;
    if (!Attribute)
      Attribute = PP.getMacroInfo(Mark);
    PP.appendDefMacroDirective(Mark, followsCaptures(Word.getLocation())
                                         ? PP.AllocateMacroInfo(Word.getLocation())
                                         : Attribute);
  }

private:
  /// Looks at the text before the word, and before each macro that the word comes from.
  bool followsCaptures(SourceLocation Loc) const {
    const SourceManager &Sources = PP.getSourceManager();
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Loc);
    StringRef Before = Sources.getBufferData(File).take_front(Offset).rtrim(" \t");
    Before.consume_back("__host__");
    Before = Before.rtrim(" \t");
    return (Before.ends_with("]") && !Before.ends_with("]]")) ||
           (Loc.isMacroID() && followsCaptures(Sources.getImmediateExpansionRange(Loc).getBegin()));
  }

  Preprocessor &PP;
  IdentifierInfo *Mark;
  MacroInfo *Attribute = nullptr;
};

/// gangway/builtins.h and the runtime define each function under a name that no program uses.
void redirect(const std::string &Name, PreprocessorOptions &Choices) {
  Choices.addMacroDef(Name + "=gangway_nvc_" + Name);
}

void defineCudaQualifiers(const Survey &Found, bool HasDirectives, PreprocessorOptions &Choices) {
  if (Found.CudaQualifiers.empty())
    return;
  Choices.addMacroDef(
      (DeviceMark + "=__attribute__((annotate(\"" + DeviceAnnotation + "\")))").str());
  for (const std::string &Name : Found.CudaQualifiers)
    Choices.addMacroDef(Name + "=" +
                        (placesOnDevice(Name) && HasDirectives ? DeviceMark.str() : ""));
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
  // Tentative definitions are common symbols, as in nvc, but those can have no second name.
  if (Found.HasAliases)
    Invocation.getCodeGenOpts().NoCommon = true;
  if (Given.UsesCuda)
    defineCudaQualifiers(Found, Given.Directives, Choices);
  if (Found.MayConvertArrayPointers && !Given.Translation.Strict)
    convertArrayPointers(Invocation);
}

void acceptNvcWords(Preprocessor &PP, Extensions Treatment) {
  PP.addPPCallbacks(std::make_unique<LambdaQualifiers>(PP));
  if (Treatment != Extensions::Refused)
    allowRestrict(PP, Treatment == Extensions::Warned);
}

} // namespace gangway
