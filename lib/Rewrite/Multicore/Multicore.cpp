#include "Rewrite/Multicore/Multicore.h"
#include "Directive/Report.h"
#include "IR/Printer.h"
#include "Rewrite/Text/Mentions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include <set>

using namespace clang;

namespace gangway {
namespace {

bool isKernels(const Occurrence &Region) {
  return Region.Construct->Kind == ir::ConstructKind::Kernels;
}

void addCopy(const BoundCopy &Copy, const Stmt &Scope, ShadowList &List) {
  if (Copy.Item)
    List.addItem(*Copy.Item, *Copy.Object, Scope, Copy.Role);
  else
    List.addObject(*Copy.Object, Scope, Copy.Role);
}

/// Clang's OpenMP cannot capture a structured binding, so a reference must stand in for it.
void findOuterBindings(const Stmt &Code, SourceLocation Start, std::set<StringRef> &Names) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Code);
  const auto *Binding = Name ? dyn_cast<BindingDecl>(Name->getDecl()) : nullptr;
  if (Binding && Binding->getASTContext().getSourceManager().isBeforeInTranslationUnit(
                     Binding->getLocation(), Start))
    Names.insert(Binding->getName());
  for (const Stmt *Part : Code.children())
    if (Part)
      findOuterBindings(*Part, Start, Names);
}

/// The argument of gang(static:); empty if there is none, or for `*`.
std::string chunkOf(const Directive &Written) {
  if (const Clause *Gang = Written.find(ClauseKind::Gang))
    for (const ClauseArgument &Each : Gang->Arguments)
      if (Each.Label == "static" && Each.Value)
        return Each.Value->Text;
  return "";
}

/// Narrows Text to what suits another instantiation too. Other is null if that does not share it.
void narrow(LoopText &Text, const BoundLoop *Other) {
  Text.IsCounted &= Other && Other->IsCounted;
  Text.Nest.resize(Text.IsCounted ? std::min(Text.Nest.size(), Other->Nest.size()) : 1);
}

const BoundLoop *findLoop(const BoundTeam *Team, SourceLocation Begin) {
  if (Team)
    for (const BoundLoop &Each : Team->Loops)
      if (Each.Nest.front()->getBeginLoc() == Begin)
        return &Each;
  return nullptr;
}

Remark describeTeam(const TeamPlan &Team, unsigned Line) {
  Remark Code{Remark::Kind::Kernel, Line, "Generating Multicore code"};
  const auto AddReduction = [&](const TeamReduction &Each, unsigned At) {
    const ReductionPlan &Reduction = Each.Reduction;
    Code.Details.push_back(
        {Remark::Kind::Reduction, At,
         llvm::formatv("Generating {0}reduction({1}:{2})", Reduction.Inferred ? "implicit " : "",
                       ir::spelling(Reduction.Item.Op), Reduction.Item.Text)});
  };
  for (const TeamReduction &Each : Team.Reductions)
    if (Each.OfConstruct)
      AddReduction(Each, Line);
  for (const SharedLoop &Loop : Team.Loops) {
    const unsigned At = Loop.Nest.front().Line;
    Code.Details.push_back({Remark::Kind::Schedule, At, "#pragma acc loop gang"});
    for (const unsigned Number : Loop.Reductions)
      AddReduction(Team.Reductions[Number], At);
  }
  std::vector<std::string> Tests;
  for (const auto &[First, Second] : Team.Conditions.MustNotOverlap)
    Tests.push_back(First->Name + " and " + Second->Name + " overlap");
  for (const ir::Expr *Each : Team.Conditions.Assumptions)
    Tests.push_back("not " + ir::toString(*Each));
  for (const ir::Variable *Array : Team.Conditions.InBounds)
    Tests.push_back("a subscript of " + Array->Name + " may be out of its bounds");
  for (const ir::Variable *Flag : Team.Conditions.Flags)
    Tests.push_back(Flag->Name + " is not 0 or 1");
  llvm::sort(Tests);
  Tests.erase(llvm::unique(Tests), Tests.end());
  if (!Tests.empty())
    Code.Text += " [on one thread if " + llvm::join(Tests, ", or ") + "]";
  return Code;
}

} // namespace

MulticoreWriter::MulticoreWriter(const ASTContext &AST, const DirectiveTable &Table,
                                 const HostPlan &Planned, const TranslationOptions &Chosen,
                                 std::deque<Occurrence> &Occurrences, Edits &Target)
    : Context(AST), Directives(Table), Plan(Planned), Options(Chosen), Changes(Target) {
  if (!Options.hostRunsGangs())
    return;
  for (Occurrence &Each : Occurrences) {
    if (const Occurrence *Region = Each.region())
      Inside[Region].push_back(&Each);
    if (!isLoop(Each.directive().Kind))
      continue;
    const Stmt &Loop = unwrap(*Each.Found.Body);
    LoopDirectives[Loop.getBeginLoc()].push_back(&Each);
    // Such a loop would be shared out again, among the threads of the team.
    if (Options.TargetMulticore)
      dropLoopPragmas(Loop, Each.directive().Loc, Pragmas::OpenMP, Context, Changes);
  }
  prepareRoutines();
}

size_t MulticoreWriter::prepare(ArrayRef<Occurrence *> Instances) {
  if (!Options.hostRunsGangs())
    return 0;
  std::vector<std::vector<BoundTeam>> Bound(Instances.size());
  // The teams of a kernels construct are told apart by the places of their loops.
  llvm::MapVector<SourceLocation, Versions> ByPlace;
  for (const auto [Number, Instance] : llvm::enumerate(Instances)) {
    for (const TeamPlan &Each : Plan.Regions.at(Instance->Construct).Gangs.Teams)
      Bound[Number].push_back(bindTeam(Each, Inside[Instance], Directives));
    for (const BoundTeam &Each : Bound[Number]) {
      const Location &Place =
          isKernels(*Instance) ? Each.Plan->Loops.front().Nest.front() : Instance->Construct->Loc;
      ByPlace.try_emplace(locationOf(Place), Instances.size()).first->second[Number] = &Each;
    }
  }
  size_t Count = 0;
  for (const Versions &Team : llvm::make_second_range(ByPlace))
    Count += prepareTeam(Instances, Team, Count);
  if (Options.TargetMulticore)
    for (const auto [Instance, Own] : llvm::zip_equal(Instances, Bound))
      describe(*Instance, Own);
  return Count;
}

bool MulticoreWriter::prepareTeam(ArrayRef<Occurrence *> Instances, const Versions &Team,
                                  size_t Number) {
  const auto Found =
      llvm::find_if(Team, [](const BoundTeam *Each) { return Each && Each->Obstacle.empty(); });
  if (Found == Team.end())
    return false;
  const BoundTeam &Leader = **Found;
  for (const auto [Instance, Own] : llvm::zip_equal(Instances, Team)) {
    const bool Follows = Own && Own->Obstacle.empty() && Own->Signature == Leader.Signature;
    Teams[Instance->Construct].push_back(Follows ? Own->Plan : nullptr);
    if (Follows)
      for (const BoundCopy &Each : Own->Copies)
        ConstructCopies[&Instance->directive()].emplace_back(Each, Instance->Found.Body);
  }
  for (size_t Position = 0; Position < Leader.Loops.size(); ++Position)
    prepareLoop(Instances, Team, Position, Leader,
                isKernels(*Instances.front()) ? std::optional(Number) : std::nullopt);
  return true;
}

void MulticoreWriter::prepareLoop(ArrayRef<Occurrence *> Instances, const Versions &Team,
                                  size_t Position, const BoundTeam &Leader,
                                  std::optional<size_t> StartsTeam) {
  const BoundLoop &Loop = Leader.Loops[Position];
  const SourceLocation Begin = Loop.Nest.front()->getBeginLoc();
  LoopText Text{Loop.Nest, Loop.IsCounted, Loop.Plan->Dimension};
  ShadowList Copies(Context, Directives, Changes);
  for (const auto [Instance, Own] : llvm::zip_equal(Instances, Team)) {
    const BoundLoop *Same = findLoop(Own, Begin);
    if (Same || !bindLoop(*Loop.Plan, *Instance->Found.Body, Directives, Context).Nest.empty())
      narrow(Text, Same);
    if (Same && Teams[Instance->Construct].back())
      for (const BoundCopy &Each : Same->Copies)
        if (Own == &Leader || Each.Item || isa<DeclRefExpr>(Each.Object))
          addCopy(Each, *Same->Nest.front(), Copies);
  }
  LoopFrame Frame;
  if (StartsTeam) {
    for (Occurrence *Each : LoopDirectives.lookup(Begin)) {
      Absorbed.insert(&Each->directive());
      Copies.addDirective(*Each, Plan);
    }
    Frame.OutsideBefore = "{ " + llvm::join(opening(*StartsTeam, *Loop.Nest.front()), " ") + " ";
    Frame.OutsideAfter = closing(*StartsTeam) + " }";
  }
  Frame.Before = llvm::join(Copies.declare(), " ") + " {";
  Frame.After = " }" + Copies.finish();
  queue(std::move(Text), std::move(Frame), Loop.WithPragma, Instances.front()->directive().Loc);
}

/// A routine's loop has a directive, or it would not have the gangs.
void MulticoreWriter::prepareRoutines() {
  llvm::MapVector<SourceLocation, std::vector<const SharedLoop *>> Loops;
  for (const SharedLoop &Each : Plan.RoutineLoops)
    Loops[locationOf(Each.Nest.front())].push_back(&Each);
  for (const auto &[Begin, Plans] : Loops) {
    const std::vector<Occurrence *> Instances = LoopDirectives.lookup(Begin);
    if (Instances.empty())
      continue;
    const SharedLoop &Loop = *Plans.front();
    const BoundLoop First = bindLoop(Loop, *Instances.front()->Found.Body, Directives, Context);
    LoopText Text{First.Nest, First.IsCounted, Loop.Dimension};
    for (const Occurrence *Each : Instances) {
      const BoundLoop Other = bindLoop(Loop, *Each->Found.Body, Directives, Context);
      narrow(Text, &Other);
    }
    if (!sharingOf(Instances).empty()) {
      narrow(Text, nullptr);
      Text.IsConditional = true;
    }
    queue(std::move(Text), {"", "{", " }", ""}, First.WithPragma,
          Instances.front()->directive().Loc);
  }
}

std::string MulticoreWriter::sharingOf(ArrayRef<Occurrence *> Instances) const {
  const SourceLocation Begin = unwrap(*Instances.front()->Found.Body).getBeginLoc();
  std::string Flags;
  for (const Occurrence *Each : Instances)
    Flags += Plan.UnsharedLoops.contains(Each->Found.Statement) ? '0' : '1';
  const bool IsShared = llvm::any_of(Plan.RoutineLoops, [&](const SharedLoop &Each) {
    return locationOf(Each.Nest.front()) == Begin;
  });
  return IsShared && StringRef(Flags).contains('0') ? Flags : "";
}

void MulticoreWriter::queue(LoopText Loop, LoopFrame Frame, ArrayRef<const Stmt *> WithPragma,
                            SourceLocation From) {
  for (const Occurrence *Each : LoopDirectives.lookup(Loop.Nest.front()->getBeginLoc()))
    Loop.Chunk = chunkOf(Each->directive());
  if (!Loop.Chunk.empty())
    narrow(Loop, nullptr);
  for (const Stmt *Member : Loop.Nest) {
    bool HasDropped = dropLoopPragmas(*Member, From, Pragmas::All, Context, Changes);
    for (const Occurrence *Each : LoopDirectives.lookup(Member->getBeginLoc())) {
      Shared.insert(&Each->directive());
      HasDropped |= !Each->directive().PragmasBefore.empty();
    }
    if (!HasDropped && llvm::is_contained(WithPragma, Member))
      Changes.giveUp(Member->getBeginLoc(), "a loop's pragma comes from a macro");
  }
  Pending.emplace_back(std::move(Loop), std::move(Frame));
}

ArrayRef<const TeamPlan *> MulticoreWriter::teamsOf(const ir::Construct &Construct) const {
  const auto Found = Teams.find(&Construct);
  if (Found == Teams.end())
    return {};
  return Found->second;
}

bool MulticoreWriter::keeps(const LoopPragma &Pragma, const Directive &Written) const {
  return !Shared.contains(&Written) &&
         !(Options.TargetMulticore && StringRef(Pragma.Text).starts_with("omp"));
}

void MulticoreWriter::addReductions(const Directive &Written, ShadowList &Copies) const {
  for (const auto &[Copy, Scope] : ConstructCopies.lookup(&Written))
    addCopy(Copy, *Scope, Copies);
}

/// The loop over threads is right however many of them OpenMP provides.
std::vector<std::string> MulticoreWriter::opening(size_t Team, const Stmt &Code) const {
  std::set<StringRef> Bindings;
  findOuterBindings(Code, Code.getBeginLoc(), Bindings);
  std::vector<std::string> Lines;
  for (const StringRef Name : Bindings)
    Lines.push_back(
        llvm::formatv("auto &gangway_bound_{0} = {0}; auto &{0} = gangway_bound_{0};", Name));
  Lines.push_back(llvm::formatv(
      "int gangway_thread, gangway_threads = gangway_team_begin(&gangway_teams[{0}]);", Team));
  if (Options.TargetMulticore)
    Lines.emplace_back("_Pragma(\"omp parallel for schedule(static, 1) "
                       "num_threads(gangway_threads) if(gangway_threads > 1)\")");
  Lines.emplace_back(
      "for (gangway_thread = 0; gangway_thread < gangway_threads; ++gangway_thread)");
  Lines.push_back(
      llvm::formatv("while (gangway_next_gang(&gangway_teams[{0}], gangway_thread))", Team));
  return Lines;
}

std::string MulticoreWriter::closing(size_t Team) {
  return llvm::formatv(" gangway_team_end(&gangway_teams[{0}]);", Team);
}

void MulticoreWriter::finish() {
  for (const auto &[Loop, Frame] : Pending)
    shareLoop(Loop, Frame, Context, Changes);
}

void MulticoreWriter::describe(const Occurrence &Instance, ArrayRef<BoundTeam> Own) {
  const ir::Construct &Construct = *Instance.Construct;
  ConstructSummary &Summary = Summaries.emplace_back(
      ConstructSummary{Construct.Loc.File.str(), Construct.FullFunction, Construct.Loc.Line});
  const auto OnOneThread = [&](unsigned Line, const std::string &Why) {
    Summary.Remarks.push_back(
        {Remark::Kind::Kernel, Line, "Running on one thread of the host: " + Why});
  };
  if (Own.empty())
    OnOneThread(Summary.Line, Construct.Kind == ir::ConstructKind::Serial
                                  ? "it is a serial construct"
                                  : "no loop in it is shared among gangs");
  for (const BoundTeam &Team : Own) {
    const Location &Place = isKernels(Instance) && !Construct.Compute->Combined
                                ? Team.Plan->Loops.front().Nest.front()
                                : Construct.Loc;
    if (llvm::is_contained(teamsOf(Construct), Team.Plan)) {
      Summary.Remarks.push_back(describeTeam(*Team.Plan, Place.Line));
      continue;
    }
    const std::string Why = Team.Obstacle.empty()
                                ? "it needs other private copies than the template's first use"
                                : Team.Obstacle;
    OnOneThread(Place.Line, Why);
    Reporter(Context.getDiagnostics())
        .warning(Instance.directive().Loc, "with 'multicore', " +
                                               Twine(isKernels(Instance) ? "a loop of " : "") +
                                               "this region in '" + Construct.FullFunction +
                                               "' runs on one thread, because " + Why);
  }
  // The device's own remarks say the same.
  if (Options.hasDeviceCode())
    return;
  for (const Remark &Refusal : Plan.Regions.at(&Construct).Gangs.Refusals)
    Summary.Remarks.insert(
        llvm::find_if(Summary.Remarks,
                      [&](const Remark &Each) { return Each.Line > Refusal.Line; }),
        Refusal);
}

} // namespace gangway
