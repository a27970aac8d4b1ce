#include "Driver/Compile/Prescan.h"

#include "Directive/PragmaHandler.h"
#include "Driver/Installation.h"
#include "Toolchain/Files.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gangway {
namespace {

bool isFromOpenACC(const Token &Word) {
  return Word.is(tok::identifier) && Word.getIdentifierInfo()->getName().starts_with("acc_");
}

class DirectiveSpotter : public PragmaHandler {
public:
  DirectiveSpotter(StringRef Name, bool &Found) : PragmaHandler(Name), Found(Found) {}

  void HandlePragma(Preprocessor &, PragmaIntroducer, Token &) override { Found = true; }

private:
  bool &Found;
};

class ScanAction : public PreprocessorFrontendAction {
public:
  bool Found = false;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    const SourceManager &Sources = PP.getSourceManager();
    Found = Sources.getBufferData(Sources.getMainFileID()).contains("#pragma acc");
    PP.AddPragmaHandler(new DirectiveSpotter("acc", Found));
    for (const char *Name : MisspeltPragmas)
      PP.AddPragmaHandler(new DirectiveSpotter(Name, Found));
    PP.EnterMainSourceFile();
    for (Token Next{}; !Found && Next.isNot(tok::eof);) {
      PP.Lex(Next);
      Found |= isFromOpenACC(Next);
    }
  }
};

/// Finds whether a function's body names one of openacc.h's routines that nothing has declared.
class RoutineScanAction : public PreprocessorFrontendAction {
public:
  bool NeedsHeader = false;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    const StringRef Text =
        PP.getSourceManager().getBufferData(PP.getSourceManager().getMainFileID());
    if (!Text.contains("acc_") || Text.contains("openacc.h"))
      return;
    const std::string Header =
        expectedToOptional(readFile(joinPath(includeFolder(), "openacc.h"))).value_or("");
    PP.EnterMainSourceFile();
    int Depth = 0;
    for (Token Next{}; Next.isNot(tok::eof);) {
      PP.Lex(Next);
      Depth += int(Next.is(tok::l_brace)) - int(Next.is(tok::r_brace));
      if (!isFromOpenACC(Next) || !StringRef(Header).contains(PP.getSpelling(Next) + "("))
        continue;
      // Outside a body it is a declaration: the header's own, or one that may clash with it.
      NeedsHeader = Depth > 0;
      if (!NeedsHeader)
        return;
    }
  }
};

/// Prints nothing. Returns false after an error, such as a missing header.
bool scan(const CompilerInvocation &Invocation, FrontendAction &Action) {
  CompilerInstance Compiler(std::make_shared<CompilerInvocation>(Invocation));
  Compiler.getDependencyOutputOpts() = DependencyOutputOptions();
  Compiler.getDiagnosticOpts() = DiagnosticOptions();
  Compiler.getHeaderSearchOpts().Verbose = false;
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(new IgnoringDiagConsumer);
  return Compiler.ExecuteAction(Action) && !Compiler.getDiagnostics().hasErrorOccurred();
}

} // namespace

bool usesOpenACC(const CompilerInvocation &Invocation) {
  ScanAction Action;
  // After an error the rest of the file is in doubt.
  return !scan(Invocation, Action) || Action.Found;
}

void declareMissingRoutines(CompilerInvocation &Invocation) {
  RoutineScanAction Action;
  if (!Invocation.getLangOpts().CPlusPlus && scan(Invocation, Action) && Action.NeedsHeader)
    Invocation.getPreprocessorOpts().Includes.push_back(joinPath(includeFolder(), "openacc.h"));
}

} // namespace gangway
