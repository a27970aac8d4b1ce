#include "Fortran/Source/SourceText.h"

#include "Launcher/Launchers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

constexpr unsigned DeepestInclude = 32;
constexpr size_t LabelColumns = 5;

bool isWordLetter(char Letter) { return isAlnum(Letter) || Letter == '_' || Letter == '$'; }

class Reader {
public:
  Reader(ArrayRef<std::string> Searched, SourceText &Into) : Folders(Searched), Result(Into) {}

  void read(StringRef Text, StringRef Path, unsigned Depth) {
    Text.consume_front("\xEF\xBB\xBF");
    unsigned File = numberOf(Path), Number = 1;
    for (; !Text.empty(); ++Number) {
      StringRef Line;
      std::tie(Line, Text) = Text.split('\n');
      Line = Line.rtrim('\r');
      SmallVector<StringRef> Parts;
      if (Line.starts_with("#") && LineMark.match(Line, &Parts)) {
        Parts[2].getAsInteger(10, Number);
        --Number;
        File = numberOf(Parts[3]);
      } else if (!Line.contains_insensitive("include") || !Include.match(Line, &Parts) ||
                 !include(Parts[1], Result.Files[File], Depth)) {
        Result.Lines.push_back({enableConditional(Line.str()), File, Number});
      }
    }
  }

private:
  unsigned numberOf(StringRef Path) {
    const auto Known = find(Result.Files, Path);
    if (Known != Result.Files.end())
      return Known - Result.Files.begin();
    Result.Files.push_back(Path.str());
    return Result.Files.size() - 1;
  }

  bool include(StringRef Name, StringRef Includer, unsigned Depth) {
    std::vector<std::string> Places = {sys::path::parent_path(Includer).str()};
    append_range(Places, Folders);
    for (const std::string &Folder : Places) {
      SmallString<128> Path(sys::path::is_absolute(Name) ? "" : Folder);
      sys::path::append(Path, Name);
      if (const auto Text = MemoryBuffer::getFile(Path); Text && Depth < DeepestInclude) {
        read((*Text)->getBuffer(), Path, Depth + 1);
        return true;
      }
    }
    return false;
  }

  /// nvfortran compiles a line that starts with `!@acc` when directives are on, as any compiler
  /// does one that starts with `!$` under OpenMP.
  std::string enableConditional(std::string Line) const {
    replace(Line, '\f', ' ');
    SmallVector<StringRef> Parts;
    if (StringRef(Line).contains('@') && ForOpenACC.match(Line, &Parts)) {
      blank(Line, Parts[1]);
      Result.IsAltered = true;
    } else if (Result.Language.HasOpenMP && StringRef(Line).contains('$') &&
               (ForOpenMP.match(Line, &Parts) ||
                (Result.Language.IsFixedForm && ForFixedOpenMP.match(Line, &Parts)))) {
      blank(Line, Parts[1]);
    }
    return Line;
  }

  ArrayRef<std::string> Folders;
  SourceText &Result;
  const Regex ForOpenACC{"^[[:space:]]*(!@acc)[[:space:]]", Regex::IgnoreCase};
  const Regex ForOpenMP{R"(^[[:space:]]*(!\$)[[:space:]&])"};
  const Regex ForFixedOpenMP{R"(^([cC*!]\$)([ 0-9]{3}|[ 0-9]*[[:space:]]))"};
  const Regex LineMark{R"re(^# *(line +)?([0-9]+) +"([^"]*)")re"};
  const Regex Include{R"(^[[:space:]]*include[[:space:]]*['"]([^'"]+)['"][[:space:]]*(!.*)?$)",
                      Regex::IgnoreCase};
};

/// Where the text of a fixed-form line starts, and whether it continues the line before.
std::pair<size_t, bool> startOfFixedLine(StringRef Line) {
  if (const size_t Tab = Line.find('\t'); Tab <= LabelColumns) {
    const bool Continues = Tab + 1 < Line.size() && Line[Tab + 1] >= '1' && Line[Tab + 1] <= '9';
    return {Tab + 1 + Continues, Continues};
  }
  return {LabelColumns + 1,
          Line.size() > LabelColumns && Line[LabelColumns] != ' ' && Line[LabelColumns] != '0'};
}

void addWords(StringRef Text, StringSet<> &Words) {
  while (!(Text = Text.drop_until(isWordLetter)).empty()) {
    const StringRef Word = Text.take_while(isWordLetter);
    Words.insert(Word);
    // The kind of `1.0_dp` is a name too, and fixed form needs no blank in `callsolve`.
    if (isDigit(Word.front()) || Word.front() == '_')
      Words.insert(Word.split('_').second);
    if (Word.starts_with("call"))
      Words.insert(Word.drop_front(4));
    Text = Text.drop_front(Word.size());
  }
}

} // namespace

StringRef SourceText::significant(size_t Index) const {
  const StringRef Line = Lines[Index].Text;
  if (!Language.IsFixedForm)
    return Line;
  const size_t Tab = Line.find('\t');
  return Line.take_front(Language.FixedColumns - (Tab <= LabelColumns ? LabelColumns - Tab : 0));
}

bool SourceText::isComment(size_t Index) const {
  const StringRef Line = significant(Index);
  if (Language.IsFixedForm && !Line.empty() && StringRef("cC*").contains(Line.front()))
    return true;
  const size_t Start = Line.find_first_not_of(" \t");
  return Start == StringRef::npos ||
         (Line[Start] == '!' && (!Language.IsFixedForm || Start != LabelColumns));
}

bool SourceText::isInWorkshare(size_t Index) const {
  static const Regex Directive(R"(^[[:space:]]*[!c*]\$omp[ &]*(end)?[^!]*workshare)",
                               Regex::IgnoreCase);
  while (Language.HasOpenMP && Index-- != 0)
    if (SmallVector<StringRef> Parts; Directive.match(significant(Index), &Parts))
      return Parts[1].empty();
  return false;
}

SourceText readSource(StringRef Text, StringRef Path, ArrayRef<std::string> Folders,
                      const Dialect &Language) {
  SourceText Result{Language};
  Reader(Folders, Result).read(Text, Path, 0);
  return Result;
}

std::vector<JoinedStatement> statementsOf(const SourceText &Source) {
  std::vector<JoinedStatement> All;
  bool Continues = false;
  for (size_t Index = 0; Index < Source.Lines.size(); ++Index) {
    if (Source.isComment(Index))
      continue;
    StringRef Line = Source.significant(Index);
    if (Source.Language.IsFixedForm) {
      size_t Start = 0;
      std::tie(Start, Continues) = startOfFixedLine(Line);
      Line = Line.substr(Start);
    } else if (StringRef Rest = Line.ltrim(); Continues && Rest.consume_front("&")) {
      Line = Rest;
    }
    if (!Continues || All.empty())
      All.push_back({.First = Index});
    Line = Line.split('!').first.rtrim();
    Continues = Line.consume_back("&");
    All.back().Text += Line.lower();
    All.back().Last = Index;
  }
  return All;
}

std::string textOf(const SourceText &Source) {
  std::string Text = "# 1 " + quoteForC(Source.Files.front()) + "\n";
  for (const SourceLine &Each : Source.Lines)
    Text += formatv("# {0} {1}\n{2}\n", Each.Number, quoteForC(Source.Files[Each.File]), Each.Text);
  return Text;
}

Vocabulary vocabularyOf(const SourceText &Source) {
  constexpr StringRef Intrinsic[] = {"iso_c_binding", "iso_fortran_env", "ieee_arithmetic",
                                     "ieee_exceptions", "ieee_features"};
  const Regex Use(
      R"(^(use *(, *(non_)?intrinsic *)?:: *|use +|submodule *\( *)([a-z][a-z0-9_$]*) *($|[,):]))");
  const Regex Module("^module +([a-z][a-z0-9_$]*)$");
  Vocabulary Result;
  for (const SourceLine &Each : Source.Lines)
    addWords(StringRef(Each.Text).lower(), Result.Words);
  StringSet<> Defined;
  for (const JoinedStatement &Joined : statementsOf(Source)) {
    addWords(Joined.Text, Result.Words);
    for (const StringRef Each : split(Joined.Text, ';')) {
      const StringRef Statement = Each.trim();
      SmallVector<StringRef> Parts;
      if (Statement.starts_with("module") && Module.match(Statement, &Parts))
        Defined.insert(Parts[1]);
      const bool Extends = Statement.starts_with("submodule");
      if (!(Extends || Statement.starts_with("use")) || !Use.match(Statement, &Parts))
        continue;
      const StringRef Name = Parts[4];
      Result.UsesOwnModules |= Defined.contains(Name);
      if (Defined.contains(Name) || is_contained(Intrinsic, Name))
        continue;
      if (!is_contained(Result.Modules, Name))
        Result.Modules.push_back(Name.str());
      if (Extends)
        Result.Parents.try_emplace(Name, Statement.split(')').first.split(':').second.trim());
    }
  }
  return Result;
}

std::vector<std::string> layOut(StringRef Statement, const Dialect &Language, unsigned Indent) {
  constexpr size_t FixedWidth = 72, FreeWidth = 100, DeepestIndent = 24;
  const bool IsFixed = Language.IsFixedForm;
  std::string Start(IsFixed ? LabelColumns + 1 : std::min<size_t>(Indent, DeepestIndent), ' ');
  const std::string Continued = IsFixed ? "     &" : Start + "  &";
  std::vector<std::string> Lines;
  for (size_t Room; Statement.size() > (Room = (IsFixed ? FixedWidth : FreeWidth) - Start.size());
       Start = Continued) {
    // Both forms allow a break within a name, but fixed form would pad a string that is cut short.
    size_t Length = Room;
    bool IsInString = false;
    for (size_t Place = 1; Place < Room; ++Place) {
      IsInString ^= Statement[Place - 1] == '\'';
      if (!IsInString && StringRef(" ,(").contains(Statement[Place - 1]))
        Length = Place;
    }
    Lines.push_back(Start + Statement.take_front(Length).str() + (IsFixed ? "" : "&"));
    Statement = Statement.drop_front(Length);
  }
  Lines.push_back(Start + Statement.str());
  return Lines;
}

} // namespace gangway::fortran
