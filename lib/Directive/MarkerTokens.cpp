#include "Directive/MarkerTokens.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {
namespace {

/// A location for the marker's own tokens, at which Clang gives no warning. Being in a macro
/// expansion, it is also exempt from the checks of indentation.
SourceLocation createQuietLocation(SourceLocation Directive, Preprocessor &PP) {
  Token Scratch = makeToken(tok::unknown, {});
  PP.CreateString("acc", Scratch, Directive, Directive);
  const SourceLocation Quiet = Scratch.getLocation();
  DiagnosticsEngine &Diags = PP.getDiagnostics();
  Diags.pushMappings(Quiet);
  // Changing one warning starts the new state that the next line needs.
  Diags.setSeverity(diag::warn_dangling_else, diag::Severity::Ignored, Quiet);
  Diags.setIgnoreAllWarnings(true);
  Diags.popMappings(Quiet.getLocWithOffset(1));
  return Quiet;
}

class MarkerWriter {
public:
  MarkerWriter(const ParsedDirective &Source, Preprocessor &Target)
      : Parsed(Source), PP(Target), Quiet(createQuietLocation(Source.Result.Loc, Target)) {}

  std::vector<Token> write() {
    const DirectiveKind Kind = Parsed.Result.Kind;
    if (Kind == DirectiveKind::Declare) {
      word("_Static_assert");
      add({tok::l_paren});
      word("sizeof");
      expressions();
      add({tok::r_paren, tok::semi});
      return Tokens;
    }
    Tokens.push_back(makeWord("if", Parsed.Result.Loc, PP));
    add({tok::l_paren});
    zero();
    add({tok::ampamp});
    if (llvm::is_contained({DirectiveKind::Loop, DirectiveKind::Cache, DirectiveKind::Atomic},
                           Kind))
      word("sizeof");
    expressions();
    add({tok::r_paren, tok::l_brace, tok::r_brace});
    word("else");
    if (!takesStatement(Kind))
      add({tok::l_brace, tok::r_brace});
    return Tokens;
  }

private:
  void add(std::initializer_list<tok::TokenKind> Kinds) {
    for (tok::TokenKind Kind : Kinds)
      Tokens.push_back(makeToken(Kind, Quiet));
  }

  void word(StringRef Word) { Tokens.push_back(makeWord(Word, Quiet, PP)); }

  void zero() {
    add({tok::numeric_constant});
    Tokens.back().setLiteralData("0");
  }

  void expressions() {
    add({tok::l_paren});
    for (ArrayRef<Token> Expression : Parsed.Expressions) {
      add({tok::l_paren});
      word("void");
      add({tok::r_paren});
      // These stand where the user's delimiters do, for the carets of syntax errors.
      Tokens.push_back(makeToken(tok::l_paren, Expression.front().getLocation()));
      llvm::append_range(Tokens, Expression);
      Tokens.push_back(makeToken(tok::r_paren, Expression.end()->getLocation()));
      add({tok::comma});
    }
    zero();
    add({tok::r_paren});
  }

  const ParsedDirective &Parsed;
  Preprocessor &PP;
  SourceLocation Quiet;
  std::vector<Token> Tokens;
};

} // namespace

Token makeToken(tok::TokenKind Kind, SourceLocation Loc) {
  Token Result;
  Result.startToken();
  Result.setKind(Kind);
  Result.setLocation(Loc);
  Result.setLength(1);
  return Result;
}

Token makeWord(StringRef Word, SourceLocation Loc, Preprocessor &PP) {
  IdentifierInfo *Info = PP.getIdentifierInfo(Word);
  Token Result = makeToken(Info->getTokenID(), Loc);
  Result.setIdentifierInfo(Info);
  return Result;
}

void injectTokens(ArrayRef<Token> Tokens, bool Expand, Preprocessor &PP) {
  PP.EnterTokenStream(Tokens.copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/!Expand, /*IsReinject=*/false);
}

SourceLocation injectMarker(const ParsedDirective &Parsed, Preprocessor &PP) {
  const std::vector<Token> Tokens = MarkerWriter(Parsed, PP).write();
  injectTokens(Tokens, /*Expand=*/false, PP);
  return Tokens.front().getLocation();
}

void injectPragma(StringRef Text, SourceLocation Loc, bool Expand, Preprocessor &PP) {
  const auto Spelled = [&](Token Tok, StringRef Spelling) {
    PP.CreateString(Spelling, Tok, Loc, Loc);
    return Tok;
  };
  Token Name = Spelled(makeWord("_Pragma", Loc, PP), "_Pragma");
  Name.setFlag(Token::StartOfLine);
  injectTokens({Name, Spelled(makeToken(tok::l_paren, Loc), "("),
                Spelled(makeToken(tok::string_literal, Loc), '"' + Lexer::Stringify(Text) + '"'),
                Spelled(makeToken(tok::r_paren, Loc), ")")},
               Expand, PP);
}

} // namespace gangway
