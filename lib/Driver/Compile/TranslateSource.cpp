#include "Driver/Compile/TranslateSource.h"
#include "Directive/PragmaHandler.h"
#include "Driver/Compile/NvcDialect.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace gangway {
namespace {

StringRef inputOf(const CompilerInvocation &Invocation) {
  return Invocation.getFrontendOpts().Inputs.front().getFile();
}

class ExpandAction : public PreprocessorFrontendAction {
public:
  std::string Text;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    expandDirectives(PP);
    acceptNvcWords(PP);
    PreprocessorOutputOptions Options;
    Options.ShowCPP = true;
    llvm::raw_string_ostream Out(Text);
    DoPrintPreprocessedInput(PP, &Out, Options);
  }
};

} // namespace

bool runAction(const CompilerInvocation &Invocation, FrontendAction &Action) {
  CompilerInstance Compiler(std::make_shared<CompilerInvocation>(Invocation));
  Compiler.getFrontendOpts().DisableFree = false;
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics();
  return Compiler.ExecuteAction(Action);
}

std::shared_ptr<CompilerInvocation> preprocess(const CompilerInvocation &Original) {
  auto Invocation = std::make_shared<CompilerInvocation>(Original);
  // The first parse has produced all of these.
  Invocation->getDiagnosticOpts().IgnoreWarnings = true;
  Invocation->getDependencyOutputOpts() = DependencyOutputOptions();
  Invocation->getHeaderSearchOpts().Verbose = false;
  ExpandAction Expand;
  if (!runAction(*Invocation, Expand))
    return nullptr;

  PreprocessorOptions &Options = Invocation->getPreprocessorOpts();
  Options.Macros.clear();
  Options.Includes.clear();
  Options.MacroIncludes.clear();
  Options.UsePredefines = false;
  const StringRef File = inputOf(Original);
  Options.addRemappedFile(File, llvm::MemoryBuffer::getMemBufferCopy(Expand.Text, File).release());
  return Invocation;
}

std::string identify(CompilerInstance &Compiler) {
  const StringRef File = inputOf(Compiler.getInvocation());
  std::string Facts = File.str();
  for (const auto &[Macro, IsUndefined] : Compiler.getPreprocessorOpts().Macros)
    if (!StringRef(Macro).starts_with("GANGWAY_"))
      Facts += (IsUndefined ? "\n-" : "\n+") + Macro;
  const SourceManager &Sources = Compiler.getSourceManager();
  for (unsigned Number = 0; Number < Sources.local_sloc_entry_size(); ++Number)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Number); Entry.isFile())
      if (const SrcMgr::ContentCache &Text = Entry.getFile().getContentCache(); Text.OrigEntry)
        Facts +=
            "\n" + llvm::utohexstr(llvm::xxh3_64bits(Text.getBufferDataIfLoaded().value_or("")));
  std::string Stem = llvm::sys::path::stem(File).str();
  llvm::erase_if(Stem, [](char Letter) { return !llvm::isAlnum(Letter); });
  return Stem + "_" + llvm::utohexstr(llvm::xxh3_64bits(Facts), /*LowerCase=*/true);
}

} // namespace gangway
