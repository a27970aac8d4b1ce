// Fuzzes the directive parser through Clang's preprocessor. The input is the rest of a file after
// `#pragma acc `, so it may go on to macros and other pragmas. It is read as C and as C++.
#include "Directive/PragmaHandler.h"
#include "Directive/Print.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/ModuleLoader.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

namespace {

/// A preprocessor of one text, which can include no file.
class Source {
public:
  Source(StringRef Text, Language Kind)
      : Diags(DiagnosticIDs::create(), Reporting, new DiagnosticConsumer),
        Files({}, llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()),
        Sources(Diags, Files) {
    static TargetOptions Machine = {.Triple = llvm::sys::getProcessTriple()};
    static const IntrusiveRefCntPtr<TargetInfo> Target =
        TargetInfo::CreateTargetInfo(Diags, Machine);
    std::vector<std::string> Includes;
    LangOptions::setLangDefaults(Dialect, Kind, Target->getTriple(), Includes);
    Preprocessing.DisablePragmaDebugCrash = true;
    Sources.setMainFileID(Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Text)));
    Headers = std::make_unique<HeaderSearch>(Searching, Sources, Diags, Dialect, Target.get());
    PP = std::make_unique<Preprocessor>(Preprocessing, Diags, Dialect, Sources, *Headers, Modules);
    PP->Initialize(*Target);
  }

  Preprocessor &preprocessor() { return *PP; }

private:
  DiagnosticOptions Reporting;
  DiagnosticsEngine Diags;
  FileManager Files;
  SourceManager Sources;
  LangOptions Dialect;
  HeaderSearchOptions Searching;
  PreprocessorOptions Preprocessing;
  TrivialModuleLoader Modules;
  std::unique_ptr<HeaderSearch> Headers;
  std::unique_ptr<Preprocessor> PP;
};

void read(StringRef Text, Language Kind, gangway::ParseOptions Options) {
  Source File(Text, Kind);
  Preprocessor &PP = File.preprocessor();
  // As Clang's parser does, add a handler for ours to replace, and remove ours by its name.
  EmptyPragmaHandler OfTheParser("acc");
  PP.AddPragmaHandler(&OfTheParser);
  gangway::DirectiveTable Table;
  gangway::handleDirectives(PP, Table, Options);
  PP.EnterMainSourceFile();
  PP.LexTokensUntilEOF();
  PP.RemovePragmaHandler(&OfTheParser);

  gangway::print(Table, PP.getSourceManager(), llvm::nulls());
  if (Table.Directives.empty() && !PP.getDiagnostics().hasErrorOccurred())
    llvm::report_fatal_error("a directive was dropped in silence");
}

} // namespace

/// LLVM's inline allocators poison memory, which its libraries, built without ASan, then reuse.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const std::string Text = "void f() {\n#pragma acc " + std::string(Data, Size);
  const bool IsOdd = Size % 2 != 0;
  read(Text, Language::C, {.ImplicitSections = IsOdd});
  read(Text, Language::CXX, {.ImplicitSections = !IsOdd});
  return 0;
}
