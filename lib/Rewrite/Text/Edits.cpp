#include "Rewrite/Text/Edits.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {

std::optional<CharSourceRange> Edits::inFile(CharSourceRange Range) {
  const CharSourceRange Spelled =
      Lexer::makeFileCharRange(Range, PP.getSourceManager(), PP.getLangOpts());
  if (Spelled.isValid())
    return Spelled;
  giveUp(Range.getBegin(), "code that must be rewritten comes from a macro");
  return std::nullopt;
}

void Edits::replace(CharSourceRange Range, std::string Text) {
  const std::optional<CharSourceRange> Spelled = inFile(Range);
  if (!Spelled)
    return;
  const SourceManager &Sources = PP.getSourceManager();
  const StringRef Old = Lexer::getSourceText(*Spelled, Sources, PP.getLangOpts());
  const size_t Lines = StringRef(Text).count('\n');
  Text.append(std::max(Old.count('\n'), Lines) - Lines, '\n');
  const auto [File, Offset] = Sources.getDecomposedLoc(Spelled->getBegin());
  FileEdits &Changes = Files[File];
  const Place Whole{Offset, static_cast<unsigned>(Old.size())};
  // A shorter edit that starts here too would hide this one.
  if (!Old.empty())
    Changes.erase(Changes.lower_bound({Offset, 1, 0}), Changes.lower_bound(Whole));
  Changes[Whole] = std::move(Text);
}

void Edits::surround(SourceRange Tokens, const std::string &Before, const std::string &After) {
  if (const std::optional<CharSourceRange> Spelled =
          inFile(CharSourceRange::getTokenRange(Tokens))) {
    insert(Spelled->getBegin(), Before);
    insert(Spelled->getEnd(), After);
  }
}

void Edits::insert(SourceLocation Loc, const std::string &Text) {
  const auto [File, Offset] = PP.getSourceManager().getDecomposedLoc(Loc);
  Files[File][{Offset, 0}] += Text;
}

void Edits::close(SourceLocation Begin, SourceLocation End, const std::string &Text) {
  const SourceManager &Sources = PP.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(End);
  Files[File][{Offset, 0, Offset - Sources.getFileOffset(Begin)}].insert(0, Text);
}

std::string Edits::textOf(SourceRange Tokens) {
  const std::optional<CharSourceRange> Spelled = inFile(CharSourceRange::getTokenRange(Tokens));
  if (!Spelled)
    return "0";
  const SourceManager &Sources = PP.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(Spelled->getBegin());
  const std::string Text = apply(File, Offset, Sources.getFileOffset(Spelled->getEnd()));
  Lexer Words({}, PP.getLangOpts(), Text.data(), Text.data(), Text.data() + Text.size());
  std::string Line;
  for (Token Next; Words.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    if (Next.is(tok::hash))
      giveUp(Tokens.getBegin(), "code that must be rewritten holds a preprocessor directive");
    if (!Line.empty() && (Next.hasLeadingSpace() || Next.isAtStartOfLine()))
      Line += ' ';
    Line.append(Words.getBufferLocation() - Next.getLength(), Next.getLength());
  }
  return Line;
}

/// A header that the command line includes comes before the declarations of the launchers.
bool Edits::isEditable(FileID File) const {
  const SourceManager &Sources = PP.getSourceManager();
  const SrcMgr::ContentCache &Content = Sources.getSLocEntry(File).getFile().getContentCache();
  const auto Enters = [&](unsigned Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    return Entry.isFile() && &Entry.getFile().getContentCache() == &Content;
  };
  if (llvm::count_if(llvm::seq(1U, Sources.local_sloc_entry_size()), Enters) > 1)
    return false;
  while (File.isValid() && File != Sources.getMainFileID())
    File = Sources.getDecomposedIncludedLoc(File).first;
  return File.isValid();
}

void Edits::checkExpanded(StringRef Code, SourceLocation Loc) {
  const auto IsWordPart = [](char Letter) {
    return llvm::isAlnum(Letter) || Letter == '_' || Letter == '$' || !llvm::isASCII(Letter);
  };
  while (!(Code = Code.drop_until(IsWordPart)).empty()) {
    const StringRef Word = Code.take_while(IsWordPart);
    Code = Code.drop_front(Word.size());
    const IdentifierInfo *Name = PP.getIdentifierInfo(Word);
    const MacroInfo *Macro = PP.getMacroDefinitionAtLoc(Name, Loc).getMacroInfo();
    if (!Macro || Macro->isBuiltinMacro() ||
        (Macro->isFunctionLike() && !Code.ltrim().starts_with("(")))
      continue;
    // The C library has `#define stdout stdout`.
    if (Macro->getNumTokens() != 1 || Macro->tokens().front().getIdentifierInfo() != Name)
      return giveUp(Loc, "the macro '" + Word + "' would be expanded twice");
  }
}

void Edits::giveUp(SourceLocation Loc, const Twine &Reason) {
  if (!FirstObstacle)
    FirstObstacle = {Loc, Reason.str()};
}

std::vector<std::pair<FileID, SourceLocation>> Edits::files() const {
  std::vector<std::pair<FileID, SourceLocation>> Edited;
  for (const auto &[File, Changes] : Files)
    Edited.emplace_back(File,
                        PP.getSourceManager().getComposedLoc(File, Changes.begin()->first.Offset));
  return Edited;
}

std::string Edits::apply(FileID File) const { return apply(File, 0, UINT_MAX); }

std::string Edits::apply(FileID File, unsigned Begin, unsigned End) const {
  const StringRef Original = PP.getSourceManager().getBufferData(File).take_front(End);
  std::string Result;
  unsigned Copied = Begin;
  if (const auto Changes = Files.find(File); Changes != Files.end())
    for (auto Each = Changes->second.lower_bound({Begin, 0, 0});
         Each != Changes->second.end() && Each->first.Offset < End; ++Each) {
      const auto &[Where, Text] = *Each;
      // What lies in replaced text goes with it.
      if (Where.Offset < Copied)
        continue;
      Result += Original.slice(Copied, Where.Offset);
      Result += Text;
      Copied = Where.Offset + Where.Length;
    }
  return Result + Original.substr(Copied).str();
}

} // namespace gangway
