#include "Fortran/Text/Brackets.h"

#include "Fortran/Host/Surroundings.h"
#include "Fortran/Walk.h"
#include "Launcher/Launchers.h"

#include "llvm/Support/Regex.h"

namespace gangway::fortran {
namespace {

using Layer = Bracket::Layer;

/// This stands for the word that ends the first line of a block `if`.
constexpr llvm::StringRef Then = "then";

bool holds(const Bracket &Outer, Position Where) {
  return !(Where < Outer.Begin) && !(Outer.End < Where);
}

bool isOuter(const Bracket &One, const Bracket &Other) {
  return One.Begin < Other.Begin ||
         (!(Other.Begin < One.Begin) &&
          (Other.End < One.End || (!(One.End < Other.End) && One.Depth < Other.Depth)));
}

/// Where each label of a unit is.
std::map<unsigned, Position> placesOfLabels(const Scope &Unit) {
  std::map<unsigned, Position> Places = {{Unit.EndLabel, Unit.End}};
  anyStmt(Unit.Body, [&](const Stmt &Each) {
    Places[Each.Label] = Each.Begin;
    Places[Each.EndLabel] = Each.End;
    return false;
  });
  return Places;
}

/// The first and the last place of what a jump stays within.
std::pair<Position, Position> destinationOf(const Surroundings &Here) {
  const Stmt &Jump = Here.statement();
  for (const Surroundings::Level &Each : llvm::drop_begin(llvm::reverse(Here.Levels)))
    if (const Stmt &Outer = Each.statement();
        Jump.What != Stmt::Kind::Return &&
        (Jump.Name.empty() ? isLoop(Outer) : Outer.Name == Jump.Name))
      return {Outer.Begin, Outer.End};
  return {};
}

/// Writes lines, with a mark before each that is not where gfortran would think it is.
class LineWriter {
public:
  LineWriter(const SourceText &Text, bool Marks) : Source(Text), HasMarks(Marks) {
    // gfortran names the file in its debugging information by this line, if another mark follows.
    Result = "# 1 " + quoteForC(Source.Files.front()) + "\n";
  }

  void add(llvm::StringRef Line, unsigned Origin, bool IsOwn) {
    const SourceLine &From = Source.Lines[Origin - 1];
    if ((HasMarks || IsOwn) && Next != std::pair(From.File, From.Number)) {
      Result += llvm::formatv("# {0} {1}\n", From.Number, quoteForC(Source.Files[From.File]));
      Next = {From.File, From.Number};
    }
    (Result += Line) += '\n';
    ++Next.second;
  }

  void addStatement(llvm::StringRef Statement, unsigned Origin) {
    constexpr size_t LabelColumns = 5;
    const llvm::StringRef Label = Statement.take_while(llvm::isDigit);
    const size_t Indent = std::min(Source.Lines[Origin - 1].Text.find_first_not_of(' '),
                                   Source.Lines[Origin - 1].Text.size());
    if (Statement.starts_with("!$"))
      return add(Statement, Origin, false);
    std::vector<std::string> Parts =
        layOut(Statement.drop_front(Label.size()), Source.Language,
               Label.empty() ? Indent : std::max(Indent, LabelColumns));
    Parts.front().replace(0, Label.size(), Label);
    for (const std::string &Each : Parts)
      add(Each, Origin, false);
  }

  std::string Result;

private:
  const SourceText &Source;
  bool HasMarks;
  std::pair<unsigned, unsigned> Next;
};

} // namespace

std::vector<unsigned> labelsOf(const Stmt &Node) {
  static const llvm::Regex Specifier(R"([(,] *((err|end|eor) *=|[*&]) *([0-9]+) *([,)].*))");
  std::vector<unsigned> All = Node.Labels;
  llvm::SmallVector<llvm::StringRef> Parts;
  if (Node.What == Stmt::Kind::Other ||
      (Node.What == Stmt::Kind::Call && Node.Value->What == Expr::Kind::Unsupported))
    for (llvm::StringRef Rest = Node.Text; Specifier.match(Rest, &Parts); Rest = Parts[4])
      Parts[3].getAsInteger(10, All.emplace_back());
  return All;
}

BracketWriter::BracketWriter(const Program &Source, Diagnostics &Report)
    : Read(Source), Diags(Report), Words(vocabularyOf(Source.Source).Words) {
  for (const SourceLine &Each : Read.Source.Lines)
    Lines.push_back(Each.Text);
}

unsigned BracketWriter::newLabel() {
  while (Words.contains(std::to_string(NextLabel)))
    --NextLabel;
  return NextLabel--;
}

void BracketWriter::addAtEnd(const Scope &Unit, const Statements &Added) {
  const bool IsLast = Unit.BodyEnd.Line == Unit.End.Line;
  add({.Depth = Layer::Statement,
       .Begin = Unit.BodyEnd,
       .End = Unit.BodyEnd,
       .Opening = Added,
       .TakesLabel = IsLast ? Unit.EndLabel : 0});
}

void BracketWriter::closeBeforeJumps(const Scope &Unit) {
  const std::map<unsigned, Position> Labels = placesOfLabels(Unit);
  std::vector<Bracket> Added;
  forEachHostStatement(Read, Unit, [&](const Surroundings &Here) {
    const Stmt &Jump = Here.statement();
    std::vector<std::pair<Position, Position>> Destinations;
    if (llvm::is_contained({Stmt::Kind::Return, Stmt::Kind::Exit, Stmt::Kind::Cycle}, Jump.What))
      Destinations.push_back(destinationOf(Here));
    for (const unsigned Label : labelsOf(Jump))
      if (Labels.contains(Label))
        Destinations.emplace_back(Labels.at(Label), Labels.at(Label));
    Statements Leaving;
    for (const auto &[First, Last] : Destinations)
      for (const Bracket &Each : llvm::reverse(All)) {
        const bool IsInside = holds(Each, Jump.Begin),
                   Stays = holds(Each, First) && holds(Each, Last);
        if (!IsInside && Stays && !Each.Name.empty() &&
            (Each.TakesLabel == 0 || Each.Begin < First))
          Diags.error(Read.Places.locate(Jump.Begin),
                      "a jump cannot enter a '" + Each.Name + "' construct");
        if (IsInside && !Stays && !Each.Leaving.empty() && Destinations.size() == 1 &&
            Jump.What != Stmt::Kind::Other && Jump.What != Stmt::Kind::Call && !Jump.Value)
          llvm::append_range(Leaving, Each.Leaving);
        else if (IsInside && !Stays && !Each.Leaving.empty())
          Diags.error(Read.Places.locate(Jump.Begin),
                      "only 'return', 'exit', 'cycle' and a plain 'go to' can leave a '" +
                          Each.Name + "' construct");
      }
    if (!Leaving.empty())
      Added.push_back({.Depth = Layer::Statement,
                       .Begin = Jump.Begin,
                       .End = Jump.End,
                       .Opening = Leaving,
                       .TakesLabel = Jump.Label});
  });
  llvm::append_range(All, Added);
  All.sort(isOuter);
}

/// Overwrites a statement's label, or the one after its `do`, with blanks.
void BracketWriter::blankLabel(Position From, bool FollowsDo) {
  static const llvm::Regex Own(R"(^()([ 0-9]*))"),
      OfDo(R"(^([[:space:]0-9]*([a-z][a-z0-9_ ]*:)? *d *o)([ 0-9]*,?))", llvm::Regex::IgnoreCase);
  std::string &Line = Lines[From.Line - 1];
  const llvm::StringRef Text = Line, Before = Text.take_front(From.Column - 1);
  llvm::SmallVector<llvm::StringRef> Parts;
  if ((FollowsDo ? OfDo : Own)
          .match(Before.find_first_not_of("0123456789 \t") == llvm::StringRef::npos
                     ? Text.ltrim('\t')
                     : Text.drop_front(Before.size()),
                 &Parts))
    blank(Line, Parts.back());
}

/// Turns `if (c) statement` and `do 10` into blocks where statements are added inside or after
/// them.
void BracketWriter::makeRoom(const Stmt &Node) {
  const Stmt *Last = Node.IsOneStatement                       ? Node.Arms.front().Body.front()
                     : Node.DoLabel != 0 && !Node.Body.empty() ? Node.Body.back()
                                                               : nullptr;
  if (!Last || llvm::none_of(All, [&](const Bracket &Each) {
        return (!Node.IsOneStatement || !(Each.Begin < Last->Begin)) &&
               Each.End.Line == Node.End.Line && Each.End.Column == Node.End.Column;
      }))
    return;
  if (Node.IsOneStatement)
    return add({.Depth = Layer::Arm,
                .Begin = Last->Begin,
                .End = Last->End,
                .Opening = {Then.str()},
                .Closing = {"end if"}});
  static const llvm::Regex EndDo("^[0-9 ]*end *do");
  const std::string Ending = llvm::StringRef(Lines[Node.End.Line - 1]).lower();
  if (Node.EndLabel == Node.DoLabel || EndDo.match(llvm::StringRef(Ending).ltrim()) ||
      EndDo.match(llvm::join(llvm::split(Ending, '\t'), " ")))
    return;
  blankLabel(Node.Begin, /*FollowsDo=*/true);
  add({.Depth = Layer::Loop,
       .Begin = Node.Begin,
       .End = Node.End,
       .Closing = {"end do " + Node.Name}});
}

std::string BracketWriter::write(bool HasMarks) {
  All.sort(isOuter);
  for (const Scope *Unit : unitsOf(Read))
    closeBeforeJumps(*Unit);
  for (const Scope *Unit : unitsOf(Read))
    anyStmt(Unit->Body, [&](const Stmt &Each) {
      makeRoom(Each);
      return false;
    });
  All.sort(isOuter);

  // By line and column: the statements that come before that letter.
  std::map<unsigned, std::map<unsigned, std::vector<std::pair<std::string, unsigned>>>> Added;
  for (const Bracket &Each : llvm::reverse(All))
    for (const std::string &Statement : Each.Closing)
      Added[Each.End.Line][Each.End.Column + 1].emplace_back(Statement, Each.End.Line);
  for (const Bracket &Each : All) {
    auto &List = Added[Each.Begin.Line][Each.Begin.Column];
    if (Each.TakesLabel != 0 && !Each.Opening.empty() &&
        !llvm::is_contained(llvm::make_first_range(List),
                            std::to_string(Each.TakesLabel) + " continue")) {
      blankLabel(Each.Begin, /*FollowsDo=*/false);
      List.emplace_back(std::to_string(Each.TakesLabel) + " continue", Each.Begin.Line);
    }
    for (const std::string &Statement : Each.Opening)
      List.emplace_back(Statement, Each.Begin.Line);
  }

  const bool IsFixed = Read.Source.Language.IsFixedForm;
  LineWriter Out(Read.Source, HasMarks);
  for (unsigned Number = 1; Number <= Lines.size(); ++Number) {
    const llvm::StringRef Whole = Lines[Number - 1],
                          Code = Whole.take_front(Read.Source.significant(Number - 1).size());
    size_t Done = 0;
    const auto Piece = [&](size_t End) {
      const llvm::StringRef Rest = Code.slice(Done, End);
      constexpr size_t FirstColumn = 6;
      return Done == 0 ? Rest.str()
                       : std::string(std::max(Done, IsFixed ? FirstColumn : 0), ' ') +
                             Rest.ltrim(" ;").str();
    };
    for (const auto &[Column, List] : Added[Number]) {
      if (List.empty())
        continue;
      const bool OpensIf = List.front().first == Then;
      const llvm::StringRef After = Code.substr(Column - 1).ltrim(" \t;");
      if (OpensIf || Code.slice(Done, Column - 1).find_first_not_of("0123456789 \t;") !=
                         llvm::StringRef::npos) {
        const bool EndsLine = !OpensIf && (After.empty() || After.starts_with("!"));
        Out.add(EndsLine && Done == 0 ? Whole.str()
                                      : Piece(Column - 1) + (OpensIf ? Then.str() : ""),
                Number, true);
        Done = EndsLine ? llvm::StringRef::npos : Column - 1;
      }
      for (const auto &[Statement, Origin] : llvm::drop_begin(List, OpensIf))
        Out.addStatement(Statement, Origin);
    }
    if (Done != llvm::StringRef::npos)
      Out.add(Done == 0 ? Whole.str() : Piece(Code.size()), Number, true);
  }
  return std::move(Out.Result);
}

} // namespace gangway::fortran
