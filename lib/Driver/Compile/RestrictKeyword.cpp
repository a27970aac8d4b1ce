// Each of the user's files is searched for the word as the preprocessor enters it, and the tokens
// around each use tell a qualifier from a name. `(float *restrict)` could be either, so it is a
// qualifier only if no file so far has used the name.
//
// Once there is a qualifier, `restrict` becomes a macro, whose one token is chosen anew for each
// place where it expands.
#include "Driver/Compile/RestrictKeyword.h"

#include "Directive/MarkerTokens.h"
#include "Directive/Report.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {
namespace {

constexpr StringRef Keyword = "restrict";
constexpr StringRef EmptyMacro = "__gangway_nothing";

enum class Use {
  Name,
  Qualifier,
  QualifierUnlessNamed,
  InBrackets, ///< `double a[restrict]`, for which C++ has no spelling.
  Definition, ///< It is what `#define` or `#undef` names.
  Test,       ///< It is what `#ifdef`, `#ifndef` or `defined` asks about.
};

/// The tokens of a file as it is written, with no macro expanded.
class RawTokens {
public:
  RawTokens(FileID File, const Preprocessor &PP) {
    const SourceManager &Sources = PP.getSourceManager();
    Lexer Reader(File, Sources.getBufferOrFake(File), Sources, PP.getLangOpts());
    do
      Reader.LexFromRawLexer(All.emplace_back());
    while (All.back().isNot(tok::eof));
  }

  int64_t size() const { return static_cast<int64_t>(All.size()); }
  const Token &operator[](int64_t At) const {
    return At >= 0 && At < size() ? All[At] : All.back();
  }

  bool isWord(int64_t At, std::initializer_list<StringRef> Words) const {
    return (*this)[At].is(tok::raw_identifier) &&
           llvm::is_contained(Words, (*this)[At].getRawIdentifier());
  }

  Use classify(int64_t At) const {
    const RawTokens &Text = *this;
    if (isWord(At - 1, {"define", "undef"}))
      return Use::Definition;
    if (isWord(At - 1, {"ifdef", "ifndef", "defined"}) || isWord(At - 2, {"defined"}))
      return Use::Test;
    if (isWord(At - 2, {"define"}) && Text[At + 1].isAtStartOfLine())
      return Use::QualifierUnlessNamed;
    int64_t Before = At - 1;
    while (isWord(Before, {"const", "volatile"}))
      --Before;
    const bool PrecedesWord = Text[At + 1].is(tok::raw_identifier) &&
                              !isWord(At + 1, {"and", "or", "xor", "bitand", "bitor", "not_eq"});
    if (Text[Before].is(tok::l_square))
      return PrecedesWord || Text[At + 1].isOneOf(tok::r_square, tok::numeric_constant)
                 ? Use::InBrackets
                 : Use::Name;
    if (!Text[Before].isOneOf(tok::star, tok::amp))
      return PrecedesWord && !isWord(Before, {"struct", "class", "union", "enum"})
                 ? Use::QualifierUnlessNamed
                 : Use::Name;
    if (PrecedesWord)
      return Use::Qualifier;
    return endsAbstractPointer(Before, At) ? Use::QualifierUnlessNamed : Use::Name;
  }

private:
  /// Whether the word At, after the Star, ends a pointer type that declares no name.
  bool endsAbstractPointer(int64_t Star, int64_t At) const {
    const RawTokens &Text = *this;
    if (Text[Star - 1].is(tok::l_paren))
      return Text[At + 1].is(tok::r_paren) && Text[At + 2].is(tok::l_square);
    if (!Text[Star - 1].isOneOf(tok::raw_identifier, tok::star, tok::greater,
                                tok::greatergreater) ||
        isWord(Star - 1, {"return"}))
      return false;
    if (Text[At + 1].isNot(tok::semi))
      return Text[At + 1].isOneOf(tok::r_paren, tok::comma, tok::greater, tok::star, tok::amp);
    while (!Text[Star].isOneOf(tok::equal, tok::semi, tok::eof))
      --Star;
    return isWord(Star - 2, {"using"});
  }

  std::vector<Token> All;
};

bool holdsKeyword(StringRef Text) {
  for (size_t At = Text.find(Keyword); At != StringRef::npos; At = Text.find(Keyword, At + 1))
    if (At == 0 || Text[At - 1] != '_')
      return true;
  return false;
}

class RestrictMacro : public PPCallbacks {
public:
  RestrictMacro(Preprocessor &Source, bool Warns)
      : PP(Source), Name(Source.getIdentifierInfo(Keyword)), IsToWarn(Warns) {}

  void FileChanged(SourceLocation Loc, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    const FileID File = PP.getSourceManager().getFileID(Loc);
    if (Kind == SrcMgr::C_User && Searched.insert(File).second)
      search(File);
    // A file that asks about the macro has its own arrangement, so it must not see this one.
    const bool IsWanted = !Spellings.empty() && !Testing.contains(File);
    if (IsWanted && !Name->hasMacroDefinition())
      define(Loc);
    else if (!IsWanted && Macro && PP.getMacroInfo(Name) == Macro)
      PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator()) UndefMacroDirective(Loc));
  }

  void MacroExpands(const Token &Word, const MacroDefinition &Expanded, SourceRange,
                    const MacroArgs *) override {
    if (!Macro || Expanded.getMacroInfo() != Macro)
      return;
    const SourceLocation Written = PP.getSourceManager().getSpellingLoc(Word.getLocation());
    *Replacement = spell(Spellings.lookup_or(Written, Keyword));
    if (Spellings.contains(Written) && std::exchange(IsToWarn, false))
      Reporter(PP.getDiagnostics())
          .warning(Word.getLocation(),
                   "'restrict' is not a keyword of C++; it is taken as '__restrict' in this file, "
                   "and with --restrict that gets no warning");
  }

private:
  void search(FileID File) {
    if (!holdsKeyword(PP.getSourceManager().getBufferOrFake(File).getBuffer()))
      return;
    const RawTokens Text(File, PP);
    std::vector<std::pair<SourceLocation, Use>> Uses;
    for (int64_t At = 0; At < Text.size(); ++At)
      if (Text.isWord(At, {Keyword}))
        Uses.emplace_back(Text[At].getLocation(), Text.classify(At));
    IsNamed |= llvm::is_contained(llvm::make_second_range(Uses), Use::Name);
    for (const auto &[Loc, Kind] : Uses)
      if (Kind == Use::Test)
        Testing.insert(File);
      else if (Kind == Use::Qualifier || (Kind == Use::QualifierUnlessNamed && !IsNamed))
        Spellings[Loc] = "__restrict";
      else if (Kind == Use::InBrackets && !IsNamed)
        Spellings[Loc] = EmptyMacro;
  }

  Token spell(StringRef Word) const {
    Token Result = makeWord(Word, {}, PP);
    PP.CreateString(Word, Result);
    return Result;
  }

  void define(SourceLocation Loc) {
    if (!Macro) {
      PP.appendDefMacroDirective(PP.getIdentifierInfo(EmptyMacro), PP.AllocateMacroInfo(Loc));
      Macro = PP.AllocateMacroInfo(Loc);
      Replacement = Macro->allocateTokens(1, PP.getPreprocessorAllocator()).data();
      *Replacement = spell(Keyword);
      Macro->setIsAllowRedefinitionsWithoutWarning(true);
    }
    PP.appendDefMacroDirective(Name, Macro);
  }

  Preprocessor &PP;
  IdentifierInfo *Name;
  bool IsToWarn;
  MacroInfo *Macro = nullptr;
  Token *Replacement = nullptr; ///< What Macro expands to.
  llvm::DenseSet<FileID> Searched, Testing;
  /// What each use that is not a name becomes.
  llvm::DenseMap<SourceLocation, StringRef> Spellings;
  bool IsNamed = false;
};

} // namespace

void allowRestrict(Preprocessor &PP, bool Warns) {
  if (PP.getLangOpts().CPlusPlus)
    PP.addPPCallbacks(std::make_unique<RestrictMacro>(PP, Warns));
}

} // namespace gangway
