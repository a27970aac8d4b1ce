// A recursive-descent parser over the tables in Grammar.cpp.
//
//   parallel loop copyin(readonly: s.a[lo:n]) async
//
// has the expressions `s.a`, `lo` and `n`.
#include "Directive/Parse.h"
#include "Directive/Grammar.h"
#include "Directive/Limits.h"
#include "Directive/Report.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/TokenConcatenation.h"

using namespace clang;

namespace gangway {
namespace {

StringRef wordOf(const Token &Tok) {
  const IdentifierInfo *Word = Tok.isAnnotation() ? nullptr : Tok.getIdentifierInfo();
  return Word ? Word->getName() : "";
}

/// The directives of PGI's Accelerator model, from which OpenACC grew. Longer names come first.
constexpr std::pair<StringRef, DirectiveKind> OldNames[] = {
    {"region loop", DirectiveKind::KernelsLoop},
    {"region for", DirectiveKind::KernelsLoop},
    {"data region", DirectiveKind::Data},
    {"for", DirectiveKind::Loop},
    {"region", DirectiveKind::Kernels}};

class DirectiveParser {
public:
  DirectiveParser(ArrayRef<Token> Line, Preprocessor &Source, ParseOptions Chosen)
      : Tokens(Line), PP(Source), Report(Source.getDiagnostics()), Options(Chosen) {}

  std::optional<ParsedDirective> parse() {
    Parsed.Result.Text = spellTokens(Tokens.drop_back(), PP);
    Parsed.Result.IsStrict = Options.IsStrict;
    if (!parseName() || !parseDirectiveArgument())
      return std::nullopt;
    while (accept(tok::comma), peek().isNot(tok::eod))
      if (!parseClause())
        return std::nullopt;
    if (!checkLimit(Parsed.Result.Clauses.size(), limits::Clauses, "clauses") ||
        !checkLimit(Parsed.Expressions.size(), limits::Expressions, "expressions"))
      return std::nullopt;
    return std::move(Parsed);
  }

private:
  bool checkLimit(size_t Count, unsigned Most, StringRef What) const {
    return Count <= Most ||
           Report.error(Tokens.front().getLocation(),
                        "a directive may hold at most " + Twine(Most) + " " + What);
  }

  const Token &at(size_t Index) const { return Tokens[std::min(Index, Tokens.size() - 1)]; }
  const Token &peek(size_t Ahead = 0) const { return at(Next + Ahead); }
  bool fail(const Twine &Message) const { return Report.error(peek().getLocation(), Message); }

  bool accept(tok::TokenKind Kind) {
    const bool Matches = peek().is(Kind);
    Next += Matches;
    return Matches;
  }

  bool expect(tok::TokenKind Kind) {
    return accept(Kind) || fail(Twine("expected '") + tok::getPunctuatorSpelling(Kind) + "'");
  }

  bool atLabel() const { return !wordOf(peek()).empty() && peek(1).is(tok::colon); }

  bool acceptLabel(StringRef Label) {
    const bool Matches = atLabel() && wordOf(peek()) == Label;
    Next += Matches ? 2 : 0;
    return Matches;
  }

  /// Parses elements between commas. Like nvc, it takes a comma after the last.
  bool parseList(llvm::function_ref<bool()> ParseElement) {
    do {
      if (!ParseElement())
        return false;
    } while (accept(tok::comma) && peek().isNot(tok::r_paren));
    return true;
  }

  bool parseName() {
    const std::string One = wordOf(peek()).str();
    const std::string Two = One + " " + wordOf(peek(1)).str();
    for (const auto &[Name, Kind] : OldNames)
      if (Name == Two || Name == One)
        return parseOldName(Name, Kind);
    std::vector<StringRef> Known;
    const DirectiveSyntax *Found = nullptr;
    for (const DirectiveSyntax &Each : directiveSyntaxes()) {
      Known.push_back(Each.Name);
      if (Each.Name == Two || (Each.Name == One && !Found))
        Found = &Each;
    }
    if (One.empty())
      return fail("expected the name of an OpenACC directive");
    if (!Found) {
      std::string Hint = suggestion(One, Known);
      if (One == "end")
        Hint = "; in C and C++ a construct ends with its statement";
      else if (Hint.empty())
        Hint = suggestion(One + " data", Known);
      return fail("unknown OpenACC directive '" + One + "'" + Hint);
    }
    Parsed.Result.Kind = Found->Kind;
    Next += Found->Name == Two ? 2 : 1;
    return true;
  }

  bool parseOldName(StringRef Name, DirectiveKind Kind) {
    const SourceLocation Loc = peek().getLocation();
    Parsed.Result.Kind = Kind;
    HasOldName = true;
    Next += 1 + Name.count(' ');
    return Report.extension(Options.IsStrict, Loc, "'" + Name + "' is not an OpenACC directive",
                            "it is taken as '" + spelling(Kind) + "'");
  }

  bool parseDirectiveArgument() {
    const SourceLocation Loc = Tokens.front().getLocation();
    switch (Parsed.Result.Kind) {
    case DirectiveKind::Wait:
      return parseClauseBody({"wait", ClauseKind::Wait, ClauseForm::Wait}, Loc);
    case DirectiveKind::Cache:
      return parseClauseBody({"cache", ClauseKind::Cache, ClauseForm::Items}, Loc);
    case DirectiveKind::Routine:
      return !accept(tok::l_paren) ||
             (parseFunctionName(Parsed.Result.RoutineName) && expect(tok::r_paren));
    default:
      return true;
    }
  }

  bool parseFunctionName(std::string &Name) {
    const size_t End = findEnd(Next, {});
    if (End == Next)
      return fail("expected the name of a function");
    Name = spellTokens(Tokens.slice(Next, End - Next), PP);
    llvm::erase(Name, ' ');
    Next = End;
    return true;
  }

  bool parseClause() {
    const StringRef Name = wordOf(peek());
    if (peek().is(tok::l_brace))
      return fail("expected the name of a clause; put '{' on the next line");
    if (Name.empty())
      return fail("expected the name of a clause");
    const DirectiveSyntax &Owner = syntaxOf(Parsed.Result.Kind);
    std::vector<StringRef> Known;
    bool Exists = false;
    for (const ClauseSyntax &Each : clauseSyntaxes()) {
      Exists |= Each.Name == Name;
      if (!Owner.Allowed.contains(Each.Kind))
        continue;
      if (Each.Name == Name)
        return parseClauseBody(Each, Tokens[Next++].getLocation());
      Known.push_back(Each.Name);
    }
    if (Exists)
      return fail("clause '" + Name + "' is not allowed on the '" + Owner.Name + "' directive");
    if (Next == 1 && isCompute(Owner.Kind) && (Name == "for" || Name == "do"))
      return fail("unknown clause '" + Name + "'; did you mean 'loop'?");
    if (Next == 1 && Owner.Kind == DirectiveKind::Data && (Name == "enter" || Name == "exit"))
      return fail("unknown clause '" + Name + "'; did you mean '" + Name + " data'?");
    if (Next == 1 && isCompute(Owner.Kind))
      Known.emplace_back("loop");
    return fail("unknown clause '" + Name + "'" + suggestion(Name, Known));
  }

  bool parseClauseBody(const ClauseSyntax &Syntax, SourceLocation Loc) {
    Clause &Result = Parsed.Result.Clauses.emplace_back(Clause{Syntax.Kind, Loc});
    if (Syntax.Form == ClauseForm::Nothing)
      return peek().isNot(tok::l_paren) || fail("clause '" + Syntax.Name + "' takes no argument");
    if (accept(tok::l_paren))
      return parseArguments(Syntax.Form, Result) && expect(tok::r_paren);
    const bool IsOptional = llvm::is_contained(
        {ClauseForm::OptionalExpression, ClauseForm::Level, ClauseForm::Wait}, Syntax.Form);
    return IsOptional || fail("expected '(' after '" + Syntax.Name + "'");
  }

  bool parseArguments(ClauseForm Form, Clause &Result) {
    switch (Form) {
    case ClauseForm::Collapse:
      Result.Force = acceptLabel("force");
      [[fallthrough]];
    case ClauseForm::Expression:
    case ClauseForm::OptionalExpression:
      return parseExpression(Result.Arguments.emplace_back().Value, {});
    case ClauseForm::Expressions:
      return parseList([&] { return parseArgument(Result, "", Result.Kind == ClauseKind::Tile); });
    case ClauseForm::Items:
      return parseModifiers(Result) && parseList([&] { return parseItem(Result); });
    case ClauseForm::Reduction:
      return parseOperator(Result) && parseList([&] { return parseItem(Result); });
    case ClauseForm::Level:
      return parseList([&] { return parseLevelArgument(Result); });
    case ClauseForm::Wait:
      return parseWait(Result);
    case ClauseForm::Default:
      return parseDefault(Result);
    case ClauseForm::DeviceTypes:
      return parseList([&] { return parseDeviceType(Result); });
    case ClauseForm::Bind:
      return parseBind(Result);
    case ClauseForm::Nothing:
      break;
    }
    return true;
  }

  /// The `>` that matches the `<` at Open, or Open if that is a comparison. Names are not looked
  /// up, so this goes by what follows: `a<b, c>::d` has template arguments, and `a < b, c > d` has
  /// not.
  size_t skipTemplateArguments(size_t Open) const {
    if (!PP.getLangOpts().CPlusPlus || Open == 0 || at(Open - 1).isNot(tok::identifier))
      return Open;
    int Angles = 0;
    int Brackets = 0;
    for (size_t Index = Open;
         Brackets >= 0 && !at(Index).isOneOf(tok::eod, tok::colon, tok::question); ++Index) {
      const Token &Tok = at(Index);
      Brackets +=
          Tok.isOneOf(tok::l_paren, tok::l_square) - Tok.isOneOf(tok::r_paren, tok::r_square);
      if (Brackets == 0)
        Angles += Tok.is(tok::less) - Tok.is(tok::greater) - 2 * Tok.is(tok::greatergreater);
      if (Angles > 0)
        continue;
      const bool EndsName = at(Index + 1).isOneOf(tok::coloncolon, tok::l_paren, tok::l_square,
                                                  tok::l_brace, tok::r_paren, tok::r_square,
                                                  tok::comma, tok::colon, tok::period, tok::arrow);
      return Angles == 0 && EndsName ? Index : Open;
    }
    return Open;
  }

  /// The first of Stops, or of a closing bracket, that is outside brackets and conditionals.
  size_t findEnd(size_t From, ArrayRef<tok::TokenKind> Stops) const {
    unsigned Depth = 0;
    unsigned Questions = 0;
    for (;; ++From) {
      const Token &Tok = at(From);
      const bool Closes = Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
      if (Tok.is(tok::eod) || (Depth == 0 && (Closes || Tok.is(tok::semi))))
        return From;
      if (Depth == 0 && Questions == 0 && llvm::is_contained(Stops, Tok.getKind()))
        return From;
      if (Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
        ++Depth;
      else if (Closes)
        --Depth;
      else if (Depth == 0 && Tok.is(tok::less))
        From = skipTemplateArguments(From);
      else if (Depth == 0 && Tok.is(tok::question))
        ++Questions;
      else if (Depth == 0 && Questions > 0 && Tok.is(tok::colon))
        --Questions;
    }
  }

  ClauseExpr takeExpression(size_t End) {
    const ArrayRef<Token> Range = Tokens.slice(Next, End - Next);
    Next = End;
    Parsed.Expressions.push_back(Range);
    return {spellTokens(Range, PP), Range.front().getLocation(),
            static_cast<unsigned>(Parsed.Expressions.size() - 1)};
  }

  bool parseExpression(std::optional<ClauseExpr> &Result, ArrayRef<tok::TokenKind> Stops) {
    const size_t End = findEnd(Next, Stops);
    if (End == Next)
      return fail("expected an expression");
    Result = takeExpression(End);
    return true;
  }

  bool parseArgument(Clause &Result, StringRef Label, bool AllowsStar) {
    ClauseArgument &Argument = Result.Arguments.emplace_back(ClauseArgument{Label.str()});
    if (AllowsStar && peek(1).isOneOf(tok::comma, tok::r_paren) && accept(tok::star))
      return true;
    return parseExpression(Argument.Value, {tok::comma, tok::colon});
  }

  bool parseLevelArgument(Clause &Result) {
    const std::vector<StringRef> Labels = argumentLabelsOf(Result.Kind);
    const StringRef Label = atLabel() ? wordOf(peek()) : Labels.front();
    if (!llvm::is_contained(Labels, Label))
      return fail("clause '" + spelling(Result.Kind) + "' has no argument '" + Label + "'" +
                  suggestion(Label, Labels));
    for (const ClauseArgument &Earlier : Result.Arguments)
      if (Earlier.Label == Label)
        return fail("clause '" + spelling(Result.Kind) + "' has more than one '" + Label +
                    "' argument");
    acceptLabel(Label);
    return parseArgument(Result, Label, Label == "static");
  }

  bool parseWait(Clause &Result) {
    if (acceptLabel("devnum")) {
      if (!parseArgument(Result, "devnum", false))
        return false;
      if (!accept(tok::colon))
        return true;
    }
    acceptLabel("queues");
    return peek().is(tok::r_paren) || parseList([&] { return parseArgument(Result, "", false); });
  }

  bool parseDefault(Clause &Result) {
    const StringRef Name = wordOf(peek());
    if (Name != "none" && Name != "present")
      return fail("expected 'none' or 'present' in clause 'default'");
    Result.Names.push_back(Name.str());
    ++Next;
    return true;
  }

  bool parseDeviceType(Clause &Result) {
    StringRef Name = peek().is(tok::star) ? "*" : wordOf(peek());
    if (Name.empty())
      return fail("expected the name of a device type, or '*'");
    Name.consume_front("acc_device_");
    Result.Names.push_back(Name.lower());
    // Other compilers have other devices, so only a near miss is worth a word.
    const StringRef Known[] = {"nvidia", "radeon", "host", "multicore", "default", "not_host"};
    if (const std::string Hint = suggestion(Name, Known);
        !Hint.empty() && !llvm::is_contained(Known, Result.Names.back()))
      Report.warning(peek().getLocation(), "unknown device type '" + Name + "'" + Hint);
    ++Next;
    return true;
  }

  bool parseBind(Clause &Result) {
    Result.NameIsString = peek().is(tok::string_literal);
    if (!Result.NameIsString)
      return parseFunctionName(Result.Names.emplace_back());
    Result.Names.push_back(StringRef(PP.getSpelling(peek())).trim('"').str());
    if (Result.Names.back().empty())
      return fail("expected the name of a function");
    ++Next;
    return true;
  }

  bool parseOperator(Clause &Result) {
    using enum ir::ReductionOperator;
    // As in OpenMP, partial results of `-` are added.
    const auto Op = llvm::StringSwitch<std::optional<ir::ReductionOperator>>(PP.getSpelling(peek()))
                        .Cases({"+", "-"}, Add)
                        .Case("*", Multiply)
                        .Case("max", Max)
                        .Case("min", Min)
                        .Case("&", And)
                        .Case("|", Or)
                        .Case("^", Xor)
                        .Case("&&", LogicalAnd)
                        .Case("||", LogicalOr)
                        .Default(std::nullopt);
    if (!Op)
      return fail("expected a reduction operator: +, *, max, min, &, |, ^, && or ||");
    Result.Op = *Op;
    ++Next;
    return expect(tok::colon);
  }

  bool parseModifiers(Clause &Result) {
    size_t Last = Next;
    while (!wordOf(at(Last)).empty() && at(Last + 1).is(tok::comma))
      Last += 2;
    if (wordOf(at(Last)).empty() || at(Last + 1).isNot(tok::colon))
      return true;
    for (; Next <= Last; Next += 2)
      if (const std::string Problem = addModifier(wordOf(peek()), Result); !Problem.empty())
        return fail(Problem);
    return true;
  }

  /// Where the subscripts of the item that ends at End start: at the first with a colon, or else,
  /// if they all count, at the first of those that end the item.
  size_t findSubscripts(size_t End, bool AllCount, bool &HasColon) const {
    size_t Trailing = End;
    for (size_t Open = findEnd(Next, {tok::l_square, tok::comma}); Open < End;) {
      HasColon = at(findEnd(Open + 1, {tok::colon})).is(tok::colon);
      if (HasColon)
        return Open;
      const size_t After = findEnd(Open + 1, {}) + 1;
      const size_t Following = findEnd(After, {tok::l_square, tok::comma});
      Trailing = Following == After ? std::min(Trailing, Open) : End;
      Open = Following;
    }
    return AllCount ? Trailing : End;
  }

  bool parseItem(Clause &Result) {
    constexpr ClauseSet NeverSections{ClauseKind::Attach,    ClauseKind::Detach,
                                      ClauseKind::Deviceptr, ClauseKind::UseDevice,
                                      ClauseKind::Reduction, ClauseKind::Cache};
    const size_t End = findEnd(Next, {tok::comma});
    bool HasColon = false;
    const size_t BaseEnd = findSubscripts(
        End, Options.ImplicitSections && !NeverSections.contains(Result.Kind), HasColon);
    if (BaseEnd == Next)
      return fail("expected a variable");
    ClauseItem &Item = Result.Items.emplace_back();
    Item.Text = spellTokens(Tokens.slice(Next, End - Next), PP);
    Item.Base = takeExpression(BaseEnd);
    while (accept(tok::l_square))
      if (!parseSubscript(Item.Subscripts.emplace_back(), HasColon))
        return false;
    if (peek().isOneOf(tok::period, tok::arrow))
      return fail("cannot name a member of each element of a section; name the section itself, "
                  "or one element's member");
    return true;
  }

  bool parseSubscript(Subscript &Result, bool ItemHasColon) {
    if (!ItemHasColon)
      return parseExpression(Result.Length, {}) && expect(tok::r_square);
    if (peek().isNot(tok::colon) && !parseExpression(Result.Lower, {tok::colon}))
      return false;
    Result.IsElement = !accept(tok::colon);
    if (const size_t End = findEnd(Next, {}); HasOldName && End > Next + 2 &&
                                              at(End - 2).is(tok::minus) &&
                                              at(End - 1).is(tok::numeric_constant))
      return parseLastIndex(Result, End);
    if (peek().isNot(tok::r_square) && !parseExpression(Result.Length, {tok::colon}))
      return false;
    if (peek().is(tok::colon))
      return fail("expected ']'; a section is '[lower:length]', with no stride");
    return expect(tok::r_square);
  }

  /// PGI's sections gave the last index and not the length, so `a[0:n-1]` is `a[0:n]`.
  bool parseLastIndex(Subscript &Result, size_t End) {
    if ((Result.Lower && Result.Lower->Text != "0") || PP.getSpelling(at(End - 1)) != "1")
      return fail("this could be the last index, as in PGI's model, or the length; write '" +
                  spelling(Parsed.Result.Kind) + "' and '[lower:length]'");
    Result.Length = takeExpression(End - 2);
    Next = End;
    return expect(tok::r_square);
  }

  ArrayRef<Token> Tokens;
  size_t Next = 0;
  Preprocessor &PP;
  Reporter Report;
  ParseOptions Options;
  ParsedDirective Parsed;
  bool HasOldName = false;
};

} // namespace

std::optional<ParsedDirective> parseDirective(ArrayRef<Token> Tokens, Preprocessor &PP,
                                              ParseOptions Options) {
  return DirectiveParser(Tokens, PP, Options).parse();
}

std::string spellTokens(ArrayRef<Token> Tokens, const Preprocessor &PP) {
  const TokenConcatenation Joining(PP);
  std::string Text;
  for (size_t I = 0; I < Tokens.size(); ++I) {
    if (I > 0 && (Tokens[I].hasLeadingSpace() ||
                  Joining.AvoidConcat(Tokens[I > 1 ? I - 2 : 0], Tokens[I - 1], Tokens[I])))
      Text += ' ';
    Text += PP.getSpelling(Tokens[I]);
  }
  return Text;
}

} // namespace gangway
