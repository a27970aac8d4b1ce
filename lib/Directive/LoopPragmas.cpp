#include "Directive/LoopPragmas.h"
#include "Directive/MarkerTokens.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {
namespace {

/// Takes the place of a pragma that was held back.
constexpr llvm::StringLiteral EmptyPragma = "gangway_held";

/// Reads a file's lines as words, without preprocessing them.
class LineReader {
public:
  LineReader(SourceLocation From, const Preprocessor &Source)
      : PP(Source), Buffer(PP.getSourceManager().getBufferData(fileOf(From))),
        Raw(PP.getSourceManager().getLocForStartOfFile(fileOf(From)), PP.getLangOpts(),
            Buffer.begin(), PP.getSourceManager().getCharacterData(From), Buffer.end()) {
    Raw.LexFromRawLexer(Next);
  }

  SourceLocation location() const { return Next.getLocation(); }

  std::vector<std::string> read() {
    std::vector<std::string> Words;
    while (Next.isNot(tok::eof) && (Words.empty() || !Next.isAtStartOfLine())) {
      Words.push_back(Lexer::getSpelling(Next, PP.getSourceManager(), PP.getLangOpts()));
      Raw.LexFromRawLexer(Next);
    }
    return Words;
  }

private:
  FileID fileOf(SourceLocation Loc) const { return PP.getSourceManager().getFileID(Loc); }

  const Preprocessor &PP;
  StringRef Buffer;
  Lexer Raw;
  Token Next;
};

bool startsWith(ArrayRef<std::string> Line, ArrayRef<StringRef> Words) {
  return Line.size() >= Words.size() && std::equal(Words.begin(), Words.end(), Line.begin());
}

/// `omp atomic` counts too, since it shares a statement with `acc atomic` in the same way.
bool isOpenMPLoop(ArrayRef<std::string> Line) {
  const auto IsLoopWord = [](StringRef Word) {
    return llvm::is_contained({"for", "simd", "loop", "distribute", "taskloop", "atomic"}, Word);
  };
  return startsWith(Line, {"#", "pragma", "omp"}) && !startsWith(Line.drop_front(3), {"declare"}) &&
         llvm::any_of(Line.take_until([](StringRef Word) { return Word == "("; }), IsLoopWord);
}

bool isLoopPragma(ArrayRef<std::string> Line) {
  if (!startsWith(Line, {"#", "pragma"}))
    return false;
  const ArrayRef<std::string> Rest = Line.drop_front(2);
  return isOpenMPLoop(Line) || startsWith(Rest, {"unroll"}) || startsWith(Rest, {"nounroll"}) ||
         startsWith(Rest, {"clang", "loop"}) || startsWith(Rest, {"GCC", "unroll"}) ||
         startsWith(Rest, {"GCC", "ivdep"});
}

/// The directive that comes next, past other loop pragmas, conditionals and line markers.
SourceLocation findNextDirective(LineReader &Reader) {
  for (;;) {
    const SourceLocation Loc = Reader.location();
    const std::vector<std::string> Line = Reader.read();
    if (Line.size() < 2)
      return {};
    if (startsWith(Line, {"#", "pragma", "acc"}) ||
        (Line.size() > 2 && Line[0] == "_Pragma" && StringRef(Line[2]).starts_with("\"acc ")))
      return Loc;
    const StringRef Name = Line[1];
    const bool IsSkipped = Name.starts_with("if") || Name == "endif" || llvm::isDigit(Name[0]);
    if (!isLoopPragma(Line) && !(Line[0] == "#" && IsSkipped))
      return {};
  }
}

} // namespace

LoopPragmas::LoopPragmas(Preprocessor &Source) : PP(Source) {
  PP.AddPragmaHandler(new EmptyPragmaHandler(EmptyPragma));
}

void LoopPragmas::intercept(PragmaIntroducer Introducer, bool FollowsDirective) {
  if (Introducer.Kind != PIK_HashPragma)
    return;
  LineReader Reader(Introducer.Loc, PP);
  const std::vector<std::string> Line = Reader.read();
  if (!isLoopPragma(Line))
    return;
  const SourceLocation Next = findNextDirective(Reader);
  if (Next.isInvalid() && !(FollowsDirective && isOpenMPLoop(Line)))
    return;

  std::vector<Token> Tokens;
  do
    PP.LexUnexpandedToken(Tokens.emplace_back());
  while (Tokens.back().isNot(tok::eod));
  if (Next != HeldFor)
    Held.clear();
  HeldFor = Next;
  Held.push_back(
      {spellTokens(ArrayRef(Tokens).drop_back(), PP), Introducer.Loc, Tokens.back().getLocation()});
  injectTokens({makeWord(EmptyPragma, Introducer.Loc, PP), Tokens.back()}, /*Expand=*/false, PP);
}

void LoopPragmas::release(Directive &Next) {
  if (Next.Loc != HeldFor)
    return;
  Next.PragmasBefore = std::exchange(Held, {});
  for (const LoopPragma &Each : llvm::reverse(Next.PragmasBefore))
    if (!StringRef(Each.Text).starts_with("omp"))
      injectPragma(Each.Text, Next.Loc, /*Expand=*/true, PP);
}

} // namespace gangway
