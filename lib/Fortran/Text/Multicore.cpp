#include "Fortran/Text/Multicore.h"

#include "Directive/Grammar.h"
#include "Fortran/Text/Neighbours.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"
#include "Launcher/MulticoreText.h"
#include "Plan/Plan.h"

namespace gangway::fortran {
namespace {

/// One clause to a line, so that none is too long.
Statements directiveLines(const Statements &Parts, const Dialect &Language) {
  Statements Lines;
  for (const std::string &Each : Parts)
    Lines.push_back((Lines.empty() ? "!$omp " : "!$omp& ") + Each +
                    (Language.IsFixedForm || &Each == &Parts.back() ? "" : " &"));
  return Lines;
}

const char *operatorText(ir::ReductionOperator Op, bool IsLogical) {
  constexpr const char *Names[] = {"+", "*", "max", "min", "iand", "ior", "ieor", ".and.", ".or."};
  return IsLogical && Op == ir::ReductionOperator::Xor
             ? ".neqv."
             : Names[static_cast<unsigned>(ir::statedOperator(Op))];
}

/// The clauses of one loop.
class LoopClauses {
public:
  LoopClauses(const Program &Source, const HostSite &Region, const Stmt &Shared)
      : Read(Source), Site(Region), Loop(Shared) {}

  /// The first role that a variable is given stands.
  void add(const std::string &Role, const ir::PrivateItem &Item, bool IsReduction = false) {
    const Symbol *Var = Site.Symbols.lookup(Item.Object->Var);
    // What the loop declares itself, each thread has already.
    if (const ir::Variable *Whole = ir::containingVariable(*Item.Object);
        Whole && !Site.Symbols.contains(Whole))
      return;
    if (!Var || Var->Selector || isAssumedSize(*Var) || Var->IsIntentIn ||
        (Var->IsPointer && Var->rank() > 0))
      Obstacle = "OpenMP cannot give each thread a copy of '" + Item.Text + "'";
    else
      add(IsReduction ? llvm::formatv("reduction({0}:",
                                      operatorText(Item.Op, Var->Ty.is(Type::Category::Logical)))
                            .str()
                      : Role + "(",
          *Var);
  }

  void add(const std::string &Opening, const Symbol &Var) {
    const bool IsUsed = anyStmt(Loop, [&](const Stmt &Each) {
      return Each.What != Stmt::Kind::Directive && mentionsItself(Each, Var);
    });
    if (IsUsed && !Var.IsIntentIn &&
        !anyStmt(Loop,
                 [&](const Stmt &Each) {
                   return Each.What == Stmt::Kind::Do && Each.Ranges.front().Counter->Sym == &Var;
                 }) &&
        Named.insert(&Var).second)
      Parts.push_back(Opening + Site.Names->nameOf(Var).value_or(Var.Name) + ")");
  }

  void addStated(const Stmt &Marker, ClauseKind Kind, const std::string &Opening) {
    for (const Clause &Each : Read.directiveOf(Marker).Clauses)
      for (const ClauseItem &Item :
           Each.Kind == Kind ? llvm::ArrayRef(Each.Items) : llvm::ArrayRef<ClauseItem>()) {
        const Expr *Base = isCommonBlock(Item) ? nullptr : &baseOf(*Marker.Items[Item.Base.Number]);
        if (!Base || Base->What == Expr::Kind::Component ||
            (Base->Sym && (isAssumedSize(*Base->Sym) || Base->Sym->Selector)))
          Obstacle = "OpenMP cannot give each thread a copy of '" + Item.Text + "'";
        else if (Base->Sym && Site.Names->nameOf(*Base->Sym))
          add(Opening, *Base->Sym);
      }
  }

  Statements Parts;
  std::string Obstacle;

private:
  const Program &Read;
  const HostSite &Site;
  const Stmt &Loop;
  llvm::SmallPtrSet<const Symbol *, 8> Named;
};

/// How many loops OpenMP can collapse, of at most Most.
size_t collapsible(const Stmt &Loop, size_t Most, std::vector<const Symbol *> Outer = {}) {
  Outer.push_back(Loop.Ranges.front().Counter->Sym);
  const Stmt *Inner = Loop.Body.size() == 1 ? Loop.Body.front() : nullptr;
  if (Inner && Inner->What == Stmt::Kind::Directive && Inner->Body.size() == 1)
    Inner = Inner->Body.front();
  if (Most <= 1 || !Inner || Inner->What != Stmt::Kind::Do ||
      llvm::any_of(Outer, [&](const Symbol *Each) { return mentionsItself(*Inner, *Each); }))
    return 1;
  return 1 + collapsible(*Inner, Most - 1, Outer);
}

} // namespace

MulticoreWriter::MulticoreWriter(const HostTextRequest &Asked, BracketWriter &Target)
    : Request(Asked), Read(Asked.Unit.Read), Text(Target) {
  if (!Request.Options.TargetMulticore)
    return;
  // The program's own OpenMP stays off unless it is asked for.
  for (const auto [Index, Line] : llvm::enumerate(Text.Lines))
    if (const size_t Start = Line.find_first_not_of(" \t");
        !Read.Source.Language.HasOpenMP && Start != std::string::npos &&
        Read.Source.isComment(Index) && Line[Start + 1] == '$' &&
        !llvm::StringRef(Line).substr(Start + 2).starts_with_insensitive("acc"))
      Line[Start + 1] = ' ';
  for (const Stmt &Each : Read.Syntax->Stmts) {
    const WrittenDirective *Written =
        Each.What == Stmt::Kind::Directive ? &Read.directiveOf(Each) : nullptr;
    if (!Written || Written->Kind != DirectiveKind::Atomic || Written->IsEnd)
      continue;
    Bracket Own{.Depth = Bracket::Layer::Statement,
                .Begin = Each.Body.front()->Begin,
                .End = Each.Body.back()->End,
                .Opening = {"!$omp atomic"}};
    for (const Clause &Form : Written->Clauses)
      if (Form.Kind != ClauseKind::If)
        Own.Opening.front() += " " + spelling(Form.Kind).str();
    if (Each.Body.size() > 1)
      Own.Closing = {"!$omp end atomic"};
    Text.add(std::move(Own));
  }
}

std::string MulticoreWriter::addRegion(const HostSite &Site) {
  if (!Request.Options.TargetMulticore)
    return "";
  const ir::Construct &Construct = Site.construct();
  const RegionTeams &Gangs = Request.Plan.Regions.at(&Construct).Gangs;
  const RegionPlan &Plan = planOfGangs(*Request.Plan.Device.RegionOf.lookup(&Construct));
  ConstructSummary Summary{Construct.Loc.File.str(), Construct.Function, Construct.Loc.Line,
                           Gangs.Refusals};
  Remark Code{Remark::Kind::Kernel, Construct.Loc.Line, "Generating Multicore code"};
  std::string Teams;
  for (const auto [Number, Team] : llvm::enumerate(Gangs.Teams)) {
    const Stmt *Outer = nullptr;
    for (const SharedLoop &Shared : Team.Loops) {
      const Stmt *Loop = nullptr;
      anyStmt(*Site.Where, [&](const Stmt &Each) {
        return (Loop = Each.What != Stmt::Kind::Directive &&
                               Read.Places.locate(Each.Begin).Handle == Shared.Nest.front().Handle
                           ? &Each
                           : nullptr) != nullptr;
      });
      if (!Loop || (Outer && Loop->Begin < Outer->End))
        continue;
      LoopClauses Clauses(Read, Site, *Loop);
      for (const auto [Place, Each] : llvm::enumerate(Team.Reductions))
        if (Each.OfConstruct || llvm::is_contained(Shared.Reductions, Place))
          Clauses.add("", Each.Reduction.Item, /*IsReduction=*/true);
      for (const PrivatePlan &Each : Shared.Copies) {
        Clauses.add(Each.How == PrivatePlan::Kind::Fresh    ? "private"
                    : Each.How == PrivatePlan::Kind::Copied ? "firstprivate"
                                                            : "lastprivate",
                    Each.Item);
        if (Each.How == PrivatePlan::Kind::WriteThrough)
          Clauses.Obstacle = "only some iterations assign to '" + Each.Item.Text + "'";
      }
      anyStmt(*Site.Where, [&](const Stmt &Each) {
        // A copy that is made outside the loop may have been given a value there.
        if (Each.What == Stmt::Kind::Directive && !Each.Body.empty() && !(Each.End < Loop->Begin) &&
            !(Loop->End < Each.Begin)) {
          const bool IsOutside = Each.Begin < Loop->Begin && Each.Body.front() != Loop;
          Clauses.addStated(Each, ClauseKind::Firstprivate, "firstprivate(");
          Clauses.addStated(Each, ClauseKind::Private, IsOutside ? "firstprivate(" : "private(");
        }
        return false;
      });
      for (const ir::Variable *Each : Plan.KeptOnHost)
        if (const Symbol *Var = Site.Symbols.lookup(Each))
          Clauses.add("firstprivate(", *Var);
      if (Bracket Whole{.Begin = Site.Where->Begin, .End = Site.Where->End};
          Read.Source.Language.HasOpenMP) {
        takeInLoopDirectives(Read.Source, Whole);
        if (llvm::any_of(llvm::seq<size_t>(Whole.Begin.Line - 1, Whole.End.Line),
                         [&](size_t Index) {
                           return Read.Source.significant(Index).contains_insensitive("$omp");
                         }))
          Clauses.Obstacle = "the region has OpenMP directives of its own";
      }
      if (Loop->What != Stmt::Kind::Do)
        Clauses.Obstacle = "gfortran's OpenMP shares out only 'do' loops with a counter";
      if (anyExpr(Loop->Body,
                  [](const Expr &Each) {
                    return Each.What == Expr::Kind::Call && Each.Sym->isInternal() &&
                           !Each.Sym->Definition;
                  }) ||
          !Shared.HasSteadyBounds)
        Clauses.Obstacle = Shared.HasSteadyBounds
                               ? "an internal procedure would not see the threads' own variables"
                               : "its bounds may change";
      if (!Clauses.Obstacle.empty()) {
        Summary.Remarks.push_back({Remark::Kind::Parallelism, Shared.Nest.front().Line,
                                   "Loop is not parallelized: " + Clauses.Obstacle});
        continue;
      }
      Outer = Loop;
      // The innermost loop is left to the host's vector instructions.
      const size_t Depth = collapsible(*Loop, Shared.Nest.size() - 1);
      Statements Parts = {llvm::formatv("parallel do schedule(static) collapse({0})", Depth),
                          llvm::formatv("num_threads(gangway_f_threads({0}_4))", Number)};
      llvm::append_range(Parts, Clauses.Parts);
      Bracket Own{.Depth = Bracket::Layer::Construct,
                  .Begin = Loop->Begin,
                  .End = Loop->End,
                  .Opening = {"block", "use gangway_host"},
                  .Closing = {"end block"}};
      llvm::append_range(Own.Opening, directiveLines(Parts, Read.Source.Language));
      Text.add(std::move(Own));
      Code.Details.push_back(
          {Remark::Kind::Schedule, Shared.Nest.front().Line,
           "!$acc loop gang" + (Depth > 1 ? " collapse(" + std::to_string(Depth) + ")" : "")});
    }
    Teams += describeTeam(Team, Number, {Request.Unit.M, Plan, Site.Own.InputCount}, Types);
  }
  if (!Code.Details.empty())
    Summary.Remarks.push_back(std::move(Code));
  Summaries.push_back(std::move(Summary));
  return Teams;
}

} // namespace gangway::fortran
