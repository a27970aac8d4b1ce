#include "Rewrite/Multicore/OpenMP.h"
#include "Directive/MarkerTokens.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gangway {
namespace {

constexpr unsigned OpenMPVersion = 51;
constexpr llvm::StringLiteral EmptyPragma = "gangway_ignored";

class PragmaFilter : public PPCallbacks {
public:
  explicit PragmaFilter(Preprocessor &Source) : PP(Source) {
    PP.AddPragmaHandler(new EmptyPragmaHandler(EmptyPragma));
  }

  void PragmaDirective(SourceLocation Loc, PragmaIntroducerKind Introducer) override {
    if (Introducer == PIK___pragma || !isProgramsOpenMP())
      return;
    Token End;
    do
      PP.LexUnexpandedToken(End);
    while (End.isNot(tok::eod));
    injectTokens({makeWord(EmptyPragma, Loc, PP), End}, /*Expand=*/false, PP);
  }

private:
  /// For both `#pragma` and `_Pragma`, the current lexer stands just before the pragma's words.
  bool isProgramsOpenMP() const {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): it has no other subclass.
    const auto *Current = static_cast<const Lexer *>(PP.getCurrentLexer());
    if (!Current)
      return false;
    const char *Start = Current->getBufferLocation(), *End = Current->getBuffer().end();
    Lexer Raw({}, PP.getLangOpts(), Start, Start, End);
    Token First;
    Raw.LexFromRawLexer(First);
    return First.is(tok::raw_identifier) && First.getRawIdentifier() == "omp" &&
           !StringRef(Start, End - Start).split('\n').first.contains("(gangway_threads)");
  }

  Preprocessor &PP;
};

} // namespace

bool enableOpenMPForTeams(CompilerInvocation &Invocation) {
  LangOptions &Language = Invocation.getLangOpts();
  if (Language.OpenMP && !Language.OpenMPSimd)
    return false;
  Language.OpenMP = OpenMPVersion;
  Language.OpenMPSimd = false;
  auto &Macros = Invocation.getPreprocessorOpts().Macros;
  Macros.emplace(Macros.begin(), "_OPENMP", /*IsUndefined=*/true);
  return true;
}

void ignoreProgramsOpenMP(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<PragmaFilter>(PP));
}

} // namespace gangway
