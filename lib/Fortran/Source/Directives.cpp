#include "Fortran/Source/Directives.h"

#include "Directive/Validate.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

constexpr size_t SentinelLength = 5;

struct Sentinel {
  size_t Start, TextStart;
  bool Continues; ///< It has a mark in column 6 of fixed form, or an `&`.
};

std::optional<Sentinel> sentinelOf(const SourceText &Source, size_t Index) {
  const StringRef Line = Source.significant(Index);
  const size_t Start = Line.find_first_not_of(" \t");
  if (Start == StringRef::npos || !Line.substr(Start + 1).starts_with_insensitive("$acc") ||
      !Source.isComment(Index))
    return std::nullopt;
  const StringRef Rest = Line.substr(Start + SentinelLength);
  if (Source.Language.IsFixedForm && Start == 0 && !Rest.empty() && !isSpace(Rest.front()))
    return Sentinel{Start, SentinelLength + 1, Rest.front() != '0'};
  if (Rest.ltrim().starts_with("&"))
    return Sentinel{Start, Line.size() - Rest.ltrim().size() + 1, true};
  if (Rest.empty() || isSpace(Rest.front()))
    return Sentinel{Start, Start + SentinelLength, false};
  return std::nullopt;
}

/// Adds a line's text, and returns whether it ends with `&`.
bool append(StringRef Line, size_t From, unsigned Number, DirectiveText &Into) {
  size_t End = From;
  for (char Quote = 0; End < Line.size() && (Quote || Line[End] != '!'); ++End)
    if (Quote ? Line[End] == Quote : StringRef("'\"").contains(Line[End]))
      Quote = Quote ? 0 : Line[End];
  StringRef Text = Line.slice(From, End).rtrim();
  const bool IsOpen = Text.consume_back("&");
  Into.Text += Text;
  for (size_t Column = From + 1; Into.Places.size() < Into.Text.size(); ++Column)
    Into.Places.push_back({Number, static_cast<unsigned>(Column)});
  Into.LastLine = Number;
  return IsOpen;
}

} // namespace

bool hasDirectives(const SourceText &Source) {
  return any_of(seq(Source.Lines.size()),
                [&](size_t Index) { return sentinelOf(Source, Index).has_value(); });
}

std::vector<WrittenDirective> readDirectives(const SourceText &Source, Locator &Places,
                                             const Reporter &Report, DirectiveOptions Options) {
  std::vector<DirectiveText> Texts;
  bool IsOpen = false, MayContinue = false;
  const auto RefuseOpen = [&] {
    if (std::exchange(IsOpen, false))
      Report.error(Places.encode(Texts.back().Begin),
                   "this directive ends with '&', but no line with '!$acc' continues it");
  };
  for (size_t Index = 0; Index < Source.Lines.size(); ++Index) {
    const std::optional<Sentinel> Found = sentinelOf(Source, Index);
    if (!Found && !Source.isComment(Index)) {
      RefuseOpen();
      MayContinue = false;
    }
    if (!Found)
      continue;
    const Position Here{static_cast<unsigned>(Index + 1), static_cast<unsigned>(Found->Start + 1)};
    if (!IsOpen && !(Found->Continues && MayContinue)) {
      Texts.push_back({.Begin = Here});
    } else if (!Found->Continues || !IsOpen) {
      Texts.back().Text += ' ';
      Texts.back().Places.push_back(Here);
    }
    IsOpen = append(Source.significant(Index), Found->TextStart, Here.Line, Texts.back());
    MayContinue = true;
  }
  RefuseOpen();

  std::vector<WrittenDirective> All;
  for (DirectiveText &Each : Texts) {
    Each.Places.push_back(Each.Places.empty() ? Each.Begin : Each.Places.back());
    if (std::optional<WrittenDirective> Parsed = parseDirective(Each, Places, Report, Options))
      if (Parsed->IsEnd || validate(*Parsed, Options.IsForHostAlone, Report))
        All.push_back(std::move(*Parsed));
  }
  return All;
}

std::vector<StringRef> splitOutsideBrackets(StringRef Text, char Separator) {
  std::vector<StringRef> Parts;
  size_t Start = 0;
  int Depth = 0;
  char Quote = 0;
  for (const auto [Place, Letter] : enumerate(Text)) {
    if (Quote || Letter == '\'' || Letter == '"') {
      Quote = !Quote ? Letter : Letter == Quote ? 0 : Quote;
    } else if (Letter == Separator && Depth == 0) {
      Parts.push_back(Text.slice(Start, Place).trim());
      Start = Place + 1;
    } else {
      Depth += (Letter == '(' || Letter == '[') - (Letter == ')' || Letter == ']');
    }
  }
  Parts.push_back(Text.substr(Start).trim());
  return Parts;
}

} // namespace gangway::fortran
