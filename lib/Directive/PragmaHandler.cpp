// Reads each directive as the preprocessor meets it.
//
// The parser reads ahead, and stores the bodies of methods for later, so its state says nothing
// of where a directive stands. The little that must be known is taken from the tokens around it.
#include "Directive/PragmaHandler.h"
#include "Directive/Declarations.h"
#include "Directive/Grammar.h"
#include "Directive/LoopPragmas.h"
#include "Directive/MarkerTokens.h"
#include "Directive/Validate.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {
namespace {

/// The rest of the directive with macros expanded, and its end.
std::vector<Token> readLine(Preprocessor &PP) {
  std::vector<Token> Tokens;
  do
    PP.Lex(Tokens.emplace_back());
  while (!Tokens.back().isOneOf(tok::eod, tok::eof));
  Tokens.back().setKind(tok::eod);
  llvm::erase_if(Tokens, [](const Token &Tok) { return Tok.isAnnotation(); });
  return Tokens;
}

class DirectiveReader : public PPCallbacks, public PragmaHandler {
public:
  DirectiveReader(Preprocessor &Source, DirectiveTable &Target, ParseOptions Chosen)
      : PragmaHandler("acc"), PP(Source), Table(Target), Options(Chosen),
        Report(Source.getDiagnostics()), Stacked(Source) {
    PP.setTokenWatcher([this](const Token &Tok) { watch(Tok); });
  }

  /// By now the parser has added its own handler. Handlers are removed by name and not deleted, so
  /// this removes the parser's, and the parser will remove ours.
  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind, FileID) override {
    if (std::exchange(IsInstalled, true))
      return;
    PP.RemovePragmaHandler(this);
    PP.AddPragmaHandler(this);
  }

  void PragmaDirective(SourceLocation Loc, PragmaIntroducerKind Kind) override {
    Stacked.intercept({Kind, Loc}, FollowsDirective);
  }

  void HandlePragma(Preprocessor &, PragmaIntroducer Introducer, Token &) override {
    const std::vector<Token> Tokens = readLine(PP);
    std::optional<ParsedDirective> Parsed = parseDirective(Tokens, PP, Options);
    if (!Parsed)
      return;
    Directive &Result = Parsed->Result;
    Result.Loc = Introducer.Loc;
    Result.End = Tokens.back().getLocation();
    if (!validate(Result, Options.IsForHostAlone, Report) || !checkPlace(Result))
      return;
    Stacked.release(Result);
    const Directive &Kept = Table.Directives.emplace_back(Result);
    if (Kept.Kind == DirectiveKind::Routine) {
      if (Kept.RoutineName.empty())
        OpenRoutine = &Kept;
    } else if (Kept.Kind == DirectiveKind::Cache && isBodyExpected()) {
      Report.warning(Kept.Loc, "the 'cache' directive has no effect outside the braces of a loop");
    } else {
      Table.ByMarker[injectMarker(*Parsed, PP)] = &Kept;
    }
  }

private:
  bool isBodyExpected() const {
    return llvm::is_contained({tok::r_paren, tok::kw_else, tok::kw_do}, Previous);
  }

  bool checkPlace(const Directive &Checked) const {
    const std::string Subject = ("the '" + spelling(Checked.Kind) + "' directive").str();
    if (Checked.Kind == DirectiveKind::Routine)
      return true;
    if (Braces == 0 && Checked.Kind != DirectiveKind::Declare)
      return Report.error(Checked.Loc, Subject + " must be inside a function");
    if (!takesStatement(Checked.Kind) && Checked.Kind != DirectiveKind::Cache && isBodyExpected())
      return Report.error(Checked.Loc, Subject + " cannot be the whole body of a statement or "
                                                 "construct; put it in braces");
    return true;
  }

  void watch(const Token &Tok) {
    Braces += Tok.is(tok::l_brace);
    Braces -= Tok.is(tok::r_brace);
    const bool OpensLinkage = Tok.is(tok::l_brace) && Previous == tok::string_literal;
    if (Tok.isOneOf(tok::semi, tok::l_brace, tok::r_brace) && !OpensLinkage)
      OpenRoutine = nullptr;
    if (OpenRoutine)
      Table.RoutineTokens[Tok.getLocation()] = OpenRoutine;
    if (Tok.isAnnotation())
      return;
    if (Tok.is(tok::string_literal) && Tok.getLiteralData())
      Table.HasDeviceMarks |=
          StringRef(Tok.getLiteralData(), Tok.getLength()).trim('"') == DeviceAnnotation;
    Previous = Tok.getKind();
    FollowsDirective = Tok.is(tok::kw_else) && !Table.Directives.empty() &&
                       PP.getSourceManager().getImmediateMacroCallerLoc(Tok.getLocation()) ==
                           Table.Directives.back().Loc;
  }

  Preprocessor &PP;
  DirectiveTable &Table;
  ParseOptions Options;
  Reporter Report;
  LoopPragmas Stacked;
  bool IsInstalled = false;

  int Braces = 0;
  tok::TokenKind Previous = tok::unknown;
  bool FollowsDirective = false;
  const Directive *OpenRoutine = nullptr;
};

/// Clang would pass over `#pragma openacc` without a word, and the loop would run on the host.
class MisspeltPragma : public PragmaHandler {
public:
  using PragmaHandler::PragmaHandler;

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    Reporter(PP.getDiagnostics())
        .warning(Name.getLocation(), "'#pragma " + getName() + "' is ignored; did you mean 'acc'?");
  }
};

class DirectiveExpander : public PragmaHandler {
public:
  DirectiveExpander() : PragmaHandler("acc") {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer, Token &) override {
    const std::vector<Token> Tokens = readLine(PP);
    // The printer takes the end of a directive to mean that the next token starts a line.
    injectTokens({Tokens.back()}, /*Expand=*/false, PP);
    injectPragma("acc " + spellTokens(ArrayRef(Tokens).drop_back(), PP), Introducer.Loc,
                 /*Expand=*/false, PP);
  }
};

} // namespace

void handleDirectives(Preprocessor &PP, DirectiveTable &Table, ParseOptions Options) {
  Table.IsStrict = Options.IsStrict;
  PP.addPPCallbacks(std::make_unique<DirectiveReader>(PP, Table, Options));
  for (const char *Name : MisspeltPragmas)
    PP.AddPragmaHandler(new MisspeltPragma(Name));
}

void expandDirectives(Preprocessor &PP) { PP.AddPragmaHandler(new DirectiveExpander); }

} // namespace gangway
