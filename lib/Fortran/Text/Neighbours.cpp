#include "Fortran/Text/Neighbours.h"

#include "Fortran/Walk.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

/// The code of some lines as one string, and where each of its letters is in Text.
struct Letters {
  Letters(const SourceText &Source, Position From, BracketWriter &Text) {
    const JoinedStatement Own = *find_if(statementsOf(Source), [&](const JoinedStatement &Each) {
      return Each.Last + 1 >= From.Line;
    });
    for (const size_t Index : seq<size_t>(From.Line - 1, Own.Last + 1)) {
      const StringRef Line = Source.isComment(Index) ? "" : Source.significant(Index);
      constexpr size_t FixedStart = 6;
      const size_t Start = Index + 1 == From.Line        ? From.Column - 1
                           : Source.Language.IsFixedForm ? FixedStart
                                                         : 0;
      for (size_t Place = Start; Place < Line.size() && Line[Place] != '!'; ++Place)
        if (Line[Place] == '&') {
          Ampersands.emplace_back(Index, &Text.Lines[Index][Place]);
        } else if (!isSpace(Line[Place])) {
          Code += toLower(Line[Place]);
          Places.emplace_back(Index, &Text.Lines[Index][Place]);
        }
    }
  }

  void blank(StringRef Part) const {
    for (const Place &Each : ArrayRef(Places).slice(Part.data() - Code.data(), Part.size()))
      *Each.second = ' ';
    // An ampersand must have code on its line, and no statement may end in one.
    const auto Left =
        make_filter_range(Places, [](const Place &Each) { return *Each.second != ' '; });
    for (const Place &Each : Ampersands)
      if (!is_contained(make_first_range(Left), Each.first) ||
          all_of(Left, [&](const Place &Letter) { return Letter < Each; }))
        *Each.second = ' ';
  }

  using Place = std::pair<size_t, char *>; ///< The number of a line, and a letter in it.
  std::string Code;
  std::vector<Place> Places, Ampersands;
};

/// The host runs the iterations in turn, so each can use the outer variable in place of its own,
/// if that gets its value back afterwards.
void keepOuterValues(const Stmt &Loop, BracketWriter &Text) {
  Statements Copies, Starts, Restores;
  for (const Expr *Each : concat<const Expr *const>(Loop.Locals, Loop.InitialisedLocals)) {
    if (Each->Sym->IsPointer)
      continue;
    const std::string Copy = formatv("gangway_k{0}_{1}", Loop.Begin.Line, Copies.size());
    Copies.push_back(Copy + " => (" + Each->Text + ")");
    Restores.push_back(Each->Text + " = " + Copy);
    if (is_contained(Loop.InitialisedLocals, Each))
      Starts.push_back(Restores.back());
  }
  if (Copies.empty() || Loop.Body.empty())
    return;
  Restores.emplace_back("end associate");
  Text.add({Bracket::Layer::Loop,
            Loop.Begin,
            Loop.End,
            {"associate (" + join(Copies, ", ") + ")"},
            Restores});
  Text.add({Bracket::Layer::Arm, Loop.Body.front()->Begin, Loop.Body.back()->End, Starts});
}

} // namespace

void takeInLoopDirectives(const SourceText &Source, Bracket &Own) {
  static const Regex OfLoop(
      R"(^[[:space:]]*[!c*](\$omp[a-z ]* (do|simd|loop|taskloop|distribute)|gcc\$ +(ivdep|unroll|vector|novector))([^a-z_]|$))",
      Regex::IgnoreCase),
      Ends(R"(\$omp +end)", Regex::IgnoreCase);
  const auto Counts = [&](size_t Index) {
    const StringRef Line = Source.significant(Index);
    return OfLoop.match(Line) && (Source.Language.HasOpenMP || !Line.contains_insensitive("$omp"));
  };
  const auto IsOwn = [&](size_t Index) {
    return Source.significant(Index).contains_insensitive("$acc");
  };
  for (size_t Line = Own.Begin.Line; Line > 1 && Source.isComment(Line - 2) && !IsOwn(Line - 2);
       --Line)
    if (Counts(Line - 2) && !Ends.match(Source.significant(Line - 2)))
      Own.Begin = {static_cast<unsigned>(Line - 1), 1};
  for (size_t Index = Own.End.Line;
       Index < Source.Lines.size() && Source.isComment(Index) && !IsOwn(Index); ++Index)
    if (Counts(Index) && Ends.match(Source.significant(Index))) {
      Own.End = {static_cast<unsigned>(Index + 1),
                 static_cast<unsigned>(Source.Lines[Index].Text.size())};
      break;
    }
}

void simplifyConcurrentLoops(const Program &Read, const HostSite &Region, BracketWriter &Text) {
  static const Regex Header(R"(concurrent\((integer[^:]*::)?)");
  anyStmt(*Region.Where, [&](const Stmt &Loop) {
    if (Loop.What != Stmt::Kind::DoConcurrent)
      return false;
    const Letters Own(Read.Source, Loop.Begin, Text);
    SmallVector<StringRef> Parts;
    if (!Header.match(Own.Code, &Parts))
      return false;
    StringRef Rest = StringRef(Own.Code).substr(Parts[0].end() - Own.Code.data());
    Rest = Rest.drop_front(splitOutsideBrackets(Rest, ')').front().size() + 1).split(';').first;
    // A pointer has no value to keep, so gfortran must give it its start in each iteration.
    const bool StartsPointer =
        any_of(Loop.InitialisedLocals, [](const Expr *Each) { return Each->Sym->IsPointer; });
    for (; Rest.contains(')'); Rest = Rest.split(')').second)
      if (!StartsPointer || !Rest.starts_with("local_init"))
        Own.blank(Rest.take_front(Rest.find(')') + 1));
    keepOuterValues(Loop, Text);
    if (Parts[1].empty())
      return false;
    Own.blank(Parts[1]);
    Bracket Counters{Bracket::Layer::Loop, Loop.Begin, Loop.End, {"block"}, {"end block"}};
    for (const LoopRange &Each : Loop.Ranges)
      Counters.Opening.push_back(
          formatv("integer({0}) :: {1}", Each.Counter->Ty.Kind, Each.Counter->Text));
    Text.add(std::move(Counters));
    return false;
  });
}

bool redirectInquiries(const Program &Read, const Stmt &Construct, StringRef Name,
                       BracketWriter &Text) {
  const Regex Inquiry("(^|[^a-z0-9_%])(present|allocated) *\\( *" + Regex::escape(Name) + " *\\)",
                      Regex::IgnoreCase);
  // It is short enough for the place of either word.
  constexpr StringRef Associated = "gw_here";
  bool Found = false;
  for (const size_t Index : seq<size_t>(Construct.Begin.Line, Construct.End.Line)) {
    std::string &Line = Text.Lines[Index];
    for (SmallVector<StringRef> Parts; !Read.Source.isComment(Index) && Inquiry.match(Line, &Parts);
         Found = true) {
      blank(Line, Parts[2]);
      Line.replace(Parts[2].data() - Line.data(), Associated.size(), Associated);
    }
  }
  return Found;
}

} // namespace gangway::fortran
