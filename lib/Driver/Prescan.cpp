#include "Driver/Prescan.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {
namespace {

class DirectiveSpotter : public PragmaHandler {
public:
  explicit DirectiveSpotter(bool &Found) : PragmaHandler("acc"), Found(Found) {}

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
    PP.AddPragmaHandler(new DirectiveSpotter(Found));
    PP.EnterMainSourceFile();
    for (Token Next{}; !Found && Next.isNot(tok::eof);) {
      PP.Lex(Next);
      Found |= Next.is(tok::identifier) && Next.getIdentifierInfo()->getName().starts_with("acc_");
    }
  }
};

} // namespace

bool usesOpenACC(const CompilerInvocation &Invocation) {
  CompilerInstance Compiler(std::make_shared<CompilerInvocation>(Invocation));
  Compiler.getDependencyOutputOpts() = DependencyOutputOptions();
  Compiler.getDiagnosticOpts() = DiagnosticOptions();
  Compiler.getHeaderSearchOpts().Verbose = false;
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(new IgnoringDiagConsumer);
  ScanAction Scan;
  // After an error, such as a missing header, the rest of the file is in doubt.
  return !Compiler.ExecuteAction(Scan) || Compiler.getDiagnostics().hasErrorOccurred() ||
         Scan.Found;
}

} // namespace gangway
