#include "Fortran/Text/Stretches.h"

#include "Fortran/Walk.h"
#include "Plan/Host/WaitElision.h"

namespace gangway::fortran {
namespace {

const StepText &textOf(const ir::HostStep &Step) {
  return *static_cast<const StepText *>(Step.Origin);
}

/// Whether some line of the range, or the comment before it, is a directive for gfortran. Its
/// construct may not be cut, and its loop must follow it at once.
bool hasForeignDirective(const SourceText &Source, unsigned First, unsigned Last) {
  const auto Starts = [&](size_t Index, llvm::StringRef Sentinel) {
    return Source.isComment(Index) &&
           Source.significant(Index).ltrim().substr(1).starts_with_insensitive(Sentinel);
  };
  size_t Start = First - 1;
  for (; Start > 0 && Source.isComment(Start - 1); --Start)
    if (Starts(Start - 1, "gcc$"))
      return true;
  return Source.Language.HasOpenMP &&
         llvm::any_of(llvm::seq<size_t>(Start, Last),
                      [&](size_t Index) { return Starts(Index, "$omp"); });
}

/// Whether every way into the range passes its start, and every way out can close a bracket.
bool canEnclose(const Program &Read, const ir::HostStep &From, const ir::HostStep &To) {
  if (!From.Origin || !To.Origin || textOf(From).IsPure)
    return false;
  const Scope &Unit = *textOf(From).Unit;
  const Position Begin = textOf(From).First->Begin, End = textOf(To).Last->End;
  const auto IsInside = [&](const Stmt &Each) {
    return !(Each.Begin < Begin) && !(End < Each.End);
  };
  llvm::DenseSet<unsigned> Labels;
  anyStmt(Unit.Body, [&](const Stmt &Each) {
    if (IsInside(Each))
      Labels.insert_range(std::array{Each.Label, Each.EndLabel});
    return false;
  });
  const auto Crosses = [&](const Stmt &Each) {
    return llvm::any_of(labelsOf(Each), [&](unsigned Label) {
      return IsInside(Each) != Labels.contains(Label) &&
             !(IsInside(Each) && Each.What == Stmt::Kind::Goto);
    });
  };
  return !anyStmt(Unit.Body, Crosses) &&
         !hasForeignDirective(Read.Source,
                              Read.Source.Language.HasOpenMP ? std::max(Unit.Begin.Line, 1U)
                                                             : Begin.Line,
                              Unit.BodyEnd.Line);
}

} // namespace

std::vector<ConstructSummary> markStretches(const Program &Read, const ir::HostCode &Code,
                                            Entries &Calls, CallTables &Tables,
                                            BracketWriter &Text) {
  const auto CanPause = [&](const ir::HostStep &Arm) { return canEnclose(Read, Arm, Arm); };
  const auto CanMark = [&](const Stretch &Run) {
    return (!Run.First || canEnclose(Read, *Run.First, *Run.Last)) &&
           llvm::all_of(Run.Pauses, [&](const ir::HostStep *Arm) { return CanPause(*Arm); });
  };
  const auto Enclose = [&](Bracket::Layer Depth, const ir::HostStep &From, const ir::HostStep &To,
                           const std::string &Opening) {
    Text.add({Depth,
              textOf(From).First->Begin,
              textOf(To).Last->End,
              Calls.action(Opening),
              {CloseBracket},
              {CloseBracket}});
    const Location Start = Read.Places.locate(textOf(From).First->Begin);
    return LineSpan{Start.File.str(), nameOf(*textOf(From).Unit), Start.Line,
                    Read.Places.locate(textOf(To).Last->End).Line};
  };
  std::vector<ConstructSummary> Summaries;
  llvm::SetVector<const ir::HostStep *> Pauses;
  const std::vector<Stretches> Found = findStretches(Code, {CanMark, CanPause});
  for (const auto [Function, Its] : llvm::zip_equal(Code.Defined, Found)) {
    if (Its.Whole) {
      Tables.addFunction(Function->Symbol, Its.Whole->Callees);
      Pauses.insert_range(Its.Whole->Pauses);
    }
    for (const Stretch &Run : Its.Within) {
      const std::string Callees = Run.Callees.empty() ? "0" : Tables.addStretch(Run.Callees);
      const LineSpan Lines = Enclose(Bracket::Layer::Stretch, *Run.First, *Run.Last,
                                     "gangway_f_open_stretch(" + Callees + ")");
      if (Run.IsSure)
        Summaries.push_back(describeStretch(Lines, !Run.Callees.empty()));
      Pauses.insert_range(Run.Pauses);
    }
    for (const Stretch &Run : Its.Bursts) {
      Summaries.push_back(describeBurst(
          Enclose(Bracket::Layer::Stretch, *Run.First, *Run.Last, "gangway_f_open_burst()")));
      Pauses.insert_range(Run.Pauses);
    }
  }
  for (const ir::HostStep *Arm : Pauses)
    Enclose(Bracket::Layer::Pause, *Arm, *Arm, "gangway_f_open_pause()");
  return Summaries;
}

} // namespace gangway::fortran
