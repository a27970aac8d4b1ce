#include "Host/Edits.h"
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
  Files[File][{Offset, Old.size()}] = std::move(Text);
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

void Edits::checkExpanded(StringRef Code, SourceLocation Loc) {
  const auto IsWordPart = [](char Letter) {
    return llvm::isAlnum(Letter) || Letter == '_' || Letter == '$' || !llvm::isASCII(Letter);
  };
  while (!(Code = Code.drop_until(IsWordPart)).empty()) {
    const StringRef Word = Code.take_while(IsWordPart);
    Code = Code.drop_front(Word.size());
    const IdentifierInfo *Name = PP.getIdentifierInfo(Word);
    const MacroInfo *Macro = PP.getMacroDefinitionAtLoc(Name, Loc).getMacroInfo();
    if (!Macro || (Macro->isFunctionLike() && !Code.ltrim().starts_with("(")))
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
                        PP.getSourceManager().getComposedLoc(File, Changes.begin()->first.first));
  return Edited;
}

std::string Edits::apply(FileID File) const {
  const StringRef Original = PP.getSourceManager().getBufferData(File);
  const auto Changes = Files.find(File);
  if (Changes == Files.end())
    return Original.str();
  std::string Result;
  unsigned Copied = 0;
  for (const auto &[Place, Text] : Changes->second) {
    // What lies in replaced text goes with it.
    if (Place.first < Copied)
      continue;
    Result += Original.slice(Copied, Place.first);
    Result += Text;
    Copied = Place.first + Place.second;
  }
  return Result + Original.substr(Copied).str();
}

} // namespace gangway
