// Puts a plan into words: the remarks of -Minfo, and `--dump=plan`.
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Data/Parts.h"
#include "Plan/Plan.h"

#include "Plan/Schedule/StatedSizes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {

using namespace ir;
using Topic = Remark::Kind;

namespace {

template <class T, class Key> void sortStably(std::vector<T> &List, Key KeyOf) {
  std::multimap<unsigned, T> Sorted;
  for (T &Each : List)
    Sorted.emplace(KeyOf(Each), Each);
  List.clear();
  llvm::append_range(List, llvm::make_second_range(Sorted));
}

/// nvc leaves out a lower bound of zero.
std::string shorten(std::string Item) {
  for (size_t At = 0; (At = Item.find("[0:", At)) != std::string::npos;)
    Item.erase(++At, 1);
  return Item;
}

llvm::StringRef suffixFor(DataAction Action) {
  bool Allocates = Action == DataAction::Copy || Action == DataAction::Copyin ||
                   Action == DataAction::Copyout || Action == DataAction::Create;
  return Allocates ? " [if not already present]" : "";
}

void describeClauses(const Construct &Source, std::vector<Remark> &Remarks) {
  llvm::MapVector<DataAction, std::vector<std::string>, std::map<DataAction, unsigned>> Items;
  for (const DataItem &Item : Source.Data)
    Items[Item.Action].push_back(shorten(Item.Text));
  bool IsExecutable = Source.Kind == ConstructKind::EnterData ||
                      Source.Kind == ConstructKind::ExitData ||
                      Source.Kind == ConstructKind::Update;
  std::string Directive = IsExecutable ? (spelling(Source.Kind) + " ").str() : "";
  for (const auto &[Action, Texts] : Items)
    Remarks.push_back({Topic::Data, Source.Loc.Line,
                       ("Generating " + Directive + spelling(Action) + "(" +
                        llvm::join(Texts, ",") + ")" + (IsExecutable ? "" : suffixFor(Action)))
                           .str()});
}

void describeImplicitData(const RegionPlan &Region, std::vector<Remark> &Remarks) {
  const Construct &Source = *Region.Construct;
  for (const ItemPlan &Item : Region.Items) {
    if (Item.Clause || Item.Silent)
      continue;
    DataAction Action = Item.Action == DataAction::NoCreate ? DataAction::Present : Item.Action;
    bool IsDefault =
        Action == DataAction::Present && Source.Compute->Default == DefaultClause::Present;
    Remarks.push_back({Topic::Data, Source.Loc.Line,
                       (llvm::Twine(IsDefault ? "Generating default " : "Generating implicit ") +
                        spelling(Action) + "(" + shorten(Item.Text) + ")" + suffixFor(Action))
                           .str(),
                       Item.Reason});
  }
}

std::string sized(llvm::StringRef Level, std::optional<int64_t> Size) {
  return Size ? (Level + "(" + llvm::Twine(*Size) + ")").str() : Level.str();
}

/// The vector length, where the launcher does not choose it.
std::optional<int64_t> fixedLanes(const LaunchPlan &Launch) {
  if (Launch.Lanes.isStated())
    return Launch.Lanes.Constant;
  if (Launch.Workers.isStated())
    return 32;
  if (Launch.Form == LaunchPlan::Block::Flat && !Launch.LaneTrips)
    return Launch.Threads;
  return std::nullopt;
}

bool spreadsOverWorkers(const LoopPlan &Loop, const LaunchPlan *Launch) {
  return Loop.Spread == Split::Workers ||
         (Loop.Spread == Split::Threads && !Loop.InWorker &&
          (Launch ? Launch->Workers.isStated() || Launch->Form == LaunchPlan::Block::Rows
                  : Loop.Loop->Acc && Loop.Loop->Acc->Worker));
}

std::string hardwareOf(const LoopPlan &Loop, const LaunchPlan *Launch) {
  std::vector<std::string> Indexes;
  if (Loop.Gang)
    Indexes.push_back(std::string("blockIdx.") + "xyz"[Loop.GangDimension - 1]);
  if (spreadsOverWorkers(Loop, Launch))
    Indexes.emplace_back("threadIdx.y");
  if (Loop.Spread == Split::Threads)
    Indexes.emplace_back("threadIdx.x");
  return llvm::join(Indexes, " ");
}

Remark describeReduction(const ReductionPlan &Reduction, unsigned Line) {
  return {Topic::Reduction, Line,
          (llvm::Twine(Reduction.Inferred ? "Generating implicit reduction("
                                          : "Generating reduction(") +
           spelling(Reduction.Item.Op) + ":" + shorten(Reduction.Item.Text) + ")")
              .str(),
          Reduction.AcrossGangs ? "the last gang to finish combines the others' results, in order"
                                : ""};
}

void describeSchedule(const Schedule &Loops, const Candidate &Chosen, const LaunchPlan *Launch,
                      const std::string &Sentinel, std::vector<Remark> &Out) {
  for (const auto &[Statement, Loop] : Loops.Loops) {
    unsigned Line = Statement->Loc.Line;
    std::string Text = Sentinel + "loop " + describeLevels(Loop, Launch);
    if (Loop.isPartitioned())
      Text += " /* " + hardwareOf(Loop, Launch) + " */";
    Out.push_back({Topic::Schedule, Line, Text, Loop.Reason});
    for (const ReductionPlan &Reduction : Loop.Reductions)
      if (!Chosen.replaces(Reduction.Item))
        Out.push_back(describeReduction(Reduction, Line));
    for (const NestedLoop &Inner : llvm::drop_begin(Loop.Nest, Loop.isPartitioned()))
      Out.push_back({Topic::Schedule, Inner.Loop->Loc.Line,
                     (Inner.Loop->Acc && Inner.Loop->Acc->Vector && Launch
                          ? Sentinel + "loop " + sized("vector", fixedLanes(*Launch))
                          : " ") +
                         " /* " + hardwareOf(Loop, Launch) + " collapsed */"});
  }
}

/// Conditions that are too long to read are given by the variables that they are about.
std::string describeAssumptions(llvm::ArrayRef<const Expr *> Assumptions) {
  constexpr size_t LongestText = 120;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Texts, Names;
  for (const Expr *Each : Assumptions) {
    Texts.insert(toString(*Each));
    forEachExpr(*Each, [&](const Expr &E) {
      if (E.Var && !E.Var->Temporary)
        Names.insert(E.Var->Name);
    });
  }
  std::string All = llvm::join(Texts, ", ");
  if (All.size() <= LongestText)
    return All;
  return "the subscripts of different iterations lie apart" +
         (Names.empty() ? "" : " for these values of " + llvm::join(Names, ","));
}

std::string describeConditions(const LaunchConditions &Needs) {
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Parts;
  constexpr size_t MostPairs = 6;
  if (Needs.MustNotOverlap.size() > MostPairs)
    Parts.insert("the arrays that the kernel writes overlap no others");
  else
    for (const auto &[First, Second] : Needs.MustNotOverlap)
      if (!Parts.contains(Second->Name + " and " + First->Name + " do not overlap"))
        Parts.insert(First->Name + " and " + Second->Name + " do not overlap");
  if (!Needs.Assumptions.empty())
    Parts.insert(describeAssumptions(Needs.Assumptions));
  for (const Variable *Array : Needs.InBounds)
    Parts.insert("all subscripts of " + Array->Name + " are in its bounds");
  for (const Function *Routine : Needs.Pure)
    Parts.insert(Routine->Name + " is pure");
  for (const Variable *Flag : Needs.Flags)
    Parts.insert(Flag->Name + " is 0 or 1");
  for (const Variable *Array : Needs.Aligned)
    Parts.insert(Array->Name + " is aligned to 16 bytes");
  return llvm::join(Parts, ", ");
}

std::vector<std::string> stagedArrays(const NestParameters &Own) {
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Names;
  if (Own.Tiles)
    for (const TileBuffer &Each : Own.Tiles->Buffers)
      Names.insert(arrayName(*Each.Reads.front().Object));
  return Names.takeVector();
}

std::string describeExtents(const NestParameters &Own) {
  std::vector<std::string> Extents;
  for (const Unrolling &Member : Own.Members)
    Extents.push_back(std::to_string(Member.extent()));
  return llvm::join(Extents, "x");
}

void describeRecurrences(const NestParameters &Own, std::vector<Remark> &Out) {
  for (const Recurrence &Each : Own.Recurrences) {
    std::set<std::string> Held, Rows;
    for (const Line &One : Each.Lines) {
      Held.insert(One.Name);
      if (constantValue(*One.IsRow) != 0)
        Rows.insert(One.Name);
    }
    const unsigned Number = Each.Loop->Loc.Line;
    Out.push_back({Topic::Schedule, Number,
                   "Keeping elements of " + llvm::join(Held, ",") + " in registers, for " +
                       std::to_string(Each.StripTrips) +
                       (Each.StripTrips == 1 ? " trip" : " trips") + " at a time",
                   "the thread then need not wait for memory in each trip"});
    if (!Rows.empty())
      Out.push_back({Topic::Schedule, Number,
                     "Moving rows of " + llvm::join(Rows, ",") + " through shared memory",
                     "the lanes would walk through memory far apart"});
  }
}

/// Says what is kept in shared memory, and what a directive asks for there in vain.
void describeCaches(const LoopPlan &Loop, const NestParameters &Own, std::vector<Remark> &Out) {
  if (!Loop.Gang)
    return;
  if (Own.Product)
    return;
  const std::vector<std::string> Staged = stagedArrays(Own);
  if (Own.Tiles)
    Out.push_back({Topic::Schedule, Loop.Loop->Loc.Line,
                   "Cached references to " + llvm::join(Staged, ",") +
                       " in shared memory, for tiles of " + describeExtents(Own) + " iterations",
                   "several threads load each element, or the lanes would load it from far apart"});
  forEachStmt(*Loop.Loop, [&](const Stmt &Each) {
    for (const std::string &Name : Each.Cached)
      if (!llvm::is_contained(Staged, Name) &&
          llvm::none_of(Loop.Privates,
                        [&](const PrivatePlan &P) { return arrayName(*P.Item.Object) == Name; }))
        Out.push_back({Topic::Schedule, Each.Loc.Line,
                       "References to " + Name + " are left to the hardware's cache",
                       "only what neighbouring iterations are sure to load, and none stores to, "
                       "is copied to shared memory"});
  });
}

void describeAnalysis(const Schedule &Loops, const Candidate &Chosen, std::vector<Remark> &Out) {
  for (const auto &[Statement, Loop] : Loops.Loops) {
    unsigned Line = Statement->Loc.Line;
    for (const NestedLoop &Member : Loop.Nest)
      if (Loop.Proved || !Loop.Gang || &Member != &Loop.Nest.front())
        Out.push_back({Topic::Parallelism, Member.Loop->Loc.Line, "Loop is parallelizable"});
    if (!Loop.Obstacle.empty())
      Out.push_back({Topic::Parallelism, Line,
                     "Loop is not parallelized: " + Loop.Obstacle +
                         (Loop.Remedy.empty() ? "" : "; " + Loop.Remedy)});
    const NestParameters Own = Chosen.of(Loop);
    describeCaches(Loop, Own, Out);
    describeRecurrences(Own, Out);
    if (Own.Product)
      Out.push_back(
          {Topic::Schedule, Line,
           "Recognised a matrix product, for tiles of " + describeExtents(Own) + " iterations",
           "its rows share one factor and its columns the other"});
    else if (Own.copies() > 1)
      Out.push_back({Topic::Schedule, Line, describeJam(Loop, Own), "their loads overlap"});
    std::vector<std::string> Privates;
    for (const PrivatePlan &Private : Loop.Privates)
      if (Private.Inferred && Loop.isPartitioned() && !Private.Item.Object->Var->Temporary)
        Privates.push_back(Private.Item.Text);
    if (!Privates.empty())
      Out.push_back({Topic::Inference, Line,
                     "Generating implicit private(" + llvm::join(Privates, ",") + ")",
                     "no iteration reads what another assigned"});
  }
}

void describeSteps(llvm::ArrayRef<Step> Steps, unsigned Line, std::vector<Remark> &Out) {
  for (const Step &Each : Steps) {
    if (!Each.Guard.empty())
      Out.push_back({Topic::Inference, Line,
                     "Testing at launch that " + describeConditions(Each.Guard),
                     "the loops can then be restructured"});
    if (Each.What == Step::Kind::Loop)
      Out.push_back(
          {Topic::Parallelism, Each.Control->Loc.Line,
           "Sequential loop scheduled on host" + (Each.Reason.empty() ? "" : ": " + Each.Reason)});
    describeSteps(Each.Body, Line, Out);
    if (Each.Guard.empty())
      describeSteps(Each.Else, Line, Out);
  }
}

void describeKernel(const Region &Source, const KernelVersion &Kernel, const std::string &Sentinel,
                    ConstructSummary &Summary) {
  const KernelPlan &Plain = *Kernel.Plain;
  const Candidate &Chosen = Kernel.Parameters;
  Remark Code{Topic::Kernel, Plain.Loc.Line, "Generating NVIDIA GPU code"};
  const auto Say = [&](Topic About, const std::string &Text, const char *Reason = "") {
    if (Kernel.Purpose.empty())
      Summary.Remarks.push_back({About, Code.Line, Text, Reason});
  };
  if (!Kernel.Purpose.empty())
    Code.Text += " for when " + Kernel.Purpose;
  if (Kernel.Launch.Form == LaunchPlan::Block::Single && !Plain.Loops.usesGangs() &&
      Kernel.Launch.Gangs.empty())
    Say(Topic::Kernel, "Accelerator serial kernel generated");
  if (!Plain.Loops.Conditions.empty())
    Say(Topic::Inference, "Testing at launch that " + describeConditions(Plain.Loops.Conditions));
  if (const std::string Sizes = listStatedSizes(Source, *Plain.Body);
      !Sizes.empty() && Plain.Loops.Sizes != StatedSizes::Exact)
    Say(Topic::Schedule,
        (Plain.Loops.Sizes == StatedSizes::Hints
             ? "Treating " + Sizes + " as a hint, which gives way if it would starve the device"
             : "Treating " + Sizes + " as a hint, and choosing sizes that fill the device") +
            "; -gpu=exactsizes keeps the stated sizes",
        "the program cannot tell the difference");
  if (Kernel.ReplacesSpilled)
    Say(Topic::Schedule,
        std::string("Each thread takes ") +
            (Chosen.isJammed() || Chosen.hasRecurrences() ? "fewer iterations" : "one iteration") +
            " at a time, since more would spill registers");
  if (!Chosen.Conditions.empty())
    Say(Topic::Inference, "Testing at launch that " + describeConditions(Chosen.Conditions),
        "loads can then be wider, earlier or fewer");
  for (const GangReduction &Each : Plain.Reductions)
    if (Each.OfConstruct && !Chosen.replaces(Each.Reduction.Item))
      Code.Details.push_back(describeReduction(Each.Reduction, Code.Line));
  describeSchedule(Plain.Loops, Chosen, &Kernel.Launch, Sentinel, Code.Details);
  for (const Histogram &Each : Chosen.Histograms)
    Code.Details.push_back({Topic::Reduction, Code.Line,
                            llvm::formatv("Generating sums of {0}[:{1}] in shared memory",
                                          Each.Array->Name, Each.Bins),
                            "the kernel only adds to it, so each gang need do so only once"});
  Summary.Remarks.push_back(std::move(Code));
  if (Kernel.Purpose.empty())
    describeAnalysis(Plain.Loops, Chosen, Summary.Remarks);
  Summary.Kernels.push_back({Kernel.Name, Plain.Loc.Line, plannedThreads(Kernel.Launch),
                             Summary.File, Kernel.CandidateId});
}

/// A fused kernel is listed under each of its regions.
void describeFusion(const FusionPlan &Fusion, ConstructSummary &Summary) {
  std::vector<std::string> Lines, Names;
  for (const RegionPlan *Member : Fusion.Members)
    Lines.push_back(std::to_string(Member->Construct->Loc.Line));
  for (const KernelVersion *Kernel : kernelsOf(Fusion.Fused)) {
    Names.push_back(Kernel->Name);
    Summary.Kernels.push_back({Kernel->Name, Summary.Line, plannedThreads(Kernel->Launch),
                               Summary.File, Kernel->CandidateId});
  }
  std::string Text = Lines.size() > 1 ? "Fusing the regions at lines " + llvm::join(Lines, ", ")
                                      : "Fusing the region";
  if (Fusion.Loop)
    Text += " with the host's loop at line " + std::to_string(Fusion.Loop->Line);
  Text += " into kernel " + Names.front() + " [if nothing comes between, and no arrays overlap]";
  Remark Code{Topic::Schedule, Summary.Line, Text, "each thread then depends only on itself"};
  std::set<std::string> Scratch(Fusion.Scratch.begin(), Fusion.Scratch.end());
  if (!Scratch.empty() && Fusion.Members.front()->Construct->Loc.Line == Summary.Line)
    Code.Details.push_back(
        {Topic::Data, Summary.Line,
         "Keeping " + llvm::join(Scratch, ",") + " in registers [and storing what stays present]"});
  Summary.Remarks.push_back(std::move(Code));
}

ConstructSummary describeConstruct(const Construct &Source, const ModulePlan &Plan) {
  const RegionPlan *Region = Plan.RegionOf.lookup(&Source);
  ConstructSummary Summary{Source.Loc.File.str(),
                           Source.FullFunction.empty() ? Source.Function : Source.FullFunction,
                           Source.Loc.Line};
  describeClauses(Source, Summary.Remarks);
  if (!Region)
    return Summary;
  describeImplicitData(*Region, Summary.Remarks);
  llvm::append_range(Summary.Remarks, describeParts(*Region));
  llvm::append_range(Summary.Remarks, Region->Restructurings);
  describeSteps(Region->Steps, Source.Loc.Line, Summary.Remarks);
  for (const RegionPlan *Each = Region; Each; Each = Each->Cautious)
    for (const KernelVersion *Kernel : kernelsOf(*Each))
      describeKernel(*Source.Compute, *Kernel, Plan.Sentinel, Summary);
  for (const FusionPlan &Fusion : Plan.Fusions)
    if (llvm::is_contained(Fusion.Members, Region))
      describeFusion(Fusion, Summary);
  std::set<std::string> Tests;
  llvm::erase_if(Summary.Remarks, [&](const Remark &Each) {
    return Each.Text.starts_with("Testing at launch") && !Tests.insert(Each.Text).second;
  });
  sortStably(Summary.Remarks, [](const Remark &Each) { return Each.Line; });
  return Summary;
}

ConstructSummary describeRoutine(const Function &Routine, const ModulePlan &Plan) {
  unsigned Line = Routine.Loc.Line;
  ConstructSummary Summary{Routine.Loc.File.str(), Routine.Name, Line};
  Summary.Remarks.push_back({Topic::Routine, Line,
                             (llvm::Twine(Routine.IsRoutine ? "Generating acc routine "
                                                            : "Generating implicit acc routine ") +
                              spelling(Routine.Parallelism))
                                 .str()});
  Remark Code{Topic::Kernel, Line, "Generating NVIDIA GPU code"};
  for (const RoutinePlan &Each : Plan.Routines)
    if (Each.Function == &Routine)
      describeSchedule(Each.Loops, Each.Parameters, nullptr, Plan.Sentinel, Code.Details);
  Summary.Remarks.push_back(std::move(Code));
  return Summary;
}

/// It is cited at the variable's declaration.
ConstructSummary describeGlobal(const Global &Each) {
  const Variable &Var = *Each.Var;
  ConstructSummary Summary{Var.Loc.File.str(), "", Var.Loc.Line};
  const auto Add = [&](const std::string &Action, const char *Reason = "") {
    Summary.Remarks.push_back(
        {Topic::Data, Var.Loc.Line, "Generating " + Action + "(" + Var.Name + ")", Reason});
  };
  switch (Each.Mode) {
  case Global::Kind::Resident:
    break;
  case Global::Kind::Create:
    Add("declare create");
    break;
  case Global::Kind::Copyin:
    Add("declare copyin");
    break;
  case Global::Kind::Deviceptr:
    Add("declare deviceptr");
    break;
  case Global::Kind::Link:
    Add("declare link");
    break;
  case Global::Kind::Undeclared:
    Add("implicit copyin",
        "a routine reads it, so each launch sends any new value unless it is present");
  }
  return Summary;
}

llvm::StringRef spelling(Passing Mode) {
  switch (Mode) {
  case Passing::Local:
    return "local";
  case Passing::Value:
    return "by value";
  case Passing::Pointer:
    return "translated pointer";
  case Passing::Mapped:
    return "mapped";
  case Passing::Firstprivate:
    return "temporary copy";
  case Passing::Result:
    return "reduction result";
  case Passing::Carried:
    return "carried between kernels";
  case Passing::Computed:
    return "computed by the launcher";
  }
  llvm_unreachable("every mode has a name");
}

void printRemarks(llvm::ArrayRef<Remark> Remarks, unsigned Indent, llvm::raw_ostream &Out) {
  for (const Remark &Each : Remarks) {
    Out.indent(Indent) << Each.Line << ": " << Each.Text << "\n";
    if (!Each.Reason.empty())
      Out.indent(Indent + 4) << "because " << Each.Reason << "\n";
    printRemarks(Each.Details, Indent + 2, Out);
  }
}

} // namespace

std::string describeLevels(const LoopPlan &Loop, const LaunchPlan *Launch) {
  if (!Loop.isPartitioned())
    return "seq";
  std::vector<std::string> Levels;
  if (Loop.Gang && Loop.GangDimension > 1)
    Levels.push_back("gang(dim:" + std::to_string(Loop.GangDimension) + ")");
  else if (Loop.Gang)
    Levels.push_back(
        sized("gang", Launch && !Launch->Gangs.empty() ? Launch->Gangs[0].Constant : std::nullopt));
  if (spreadsOverWorkers(Loop, Launch))
    Levels.push_back(sized("worker", Launch ? Launch->Workers.Constant : std::nullopt));
  if (Loop.Spread == Split::Threads)
    Levels.push_back(sized("vector", Launch ? fixedLanes(*Launch) : std::nullopt));
  std::string Text = llvm::join(Levels, ", ");
  std::vector<std::string> Tile;
  for (const NestedLoop &Member : llvm::reverse(Loop.Nest))
    if (Member.Tile)
      Tile.push_back(toString(*Member.Tile));
  if (!Tile.empty())
    return Text + " tile(" + llvm::join(Tile, ",") + ")";
  return Loop.Nest.size() > 1 ? Text + " collapse(" + std::to_string(Loop.Nest.size()) + ")" : Text;
}

std::string describeJam(const LoopPlan &Loop, const NestParameters &Parameters) {
  std::vector<std::string> Parts;
  for (const auto [Member, Own] : llvm::zip_equal(Loop.Nest, Parameters.Members))
    if (Own.Factor > 1)
      Parts.push_back(std::to_string(Own.Factor) +
                      (Member.Shape.Counter->Temporary
                           ? " iterations"
                           : " values of '" + Member.Shape.Counter->Name + "'"));
  return "Where the loop is long, each thread takes " + llvm::join(Parts, " by ") + " at a time" +
         (Parameters.VectorAccesses.empty()
              ? ""
              : ", with wide loads and stores if the arrays are aligned alike");
}

std::vector<ConstructSummary> summarize(const Module &M, const ModulePlan &Plan) {
  std::vector<ConstructSummary> Summaries;
  for (const Site &Each : M.Sites)
    for (const Construct &Instance : Each.Instances)
      Summaries.push_back(describeConstruct(Instance, Plan));
  for (const Function *Routine : M.Functions)
    if (Routine->Body && !Routine->IsKernel && (Routine->IsRoutine || Routine->Loc.File == M.File))
      Summaries.push_back(describeRoutine(*Routine, Plan));
  for (const Global &Each : M.Globals)
    Summaries.push_back(describeGlobal(Each));
  llvm::erase_if(Summaries, [](const ConstructSummary &S) { return S.Remarks.empty(); });
  sortStably(Summaries,
             [&](const ConstructSummary &Each) { return Each.File == M.File ? Each.Line + 1 : 0; });
  return Summaries;
}

void print(const ModulePlan &Plan, llvm::raw_ostream &Out) {
  for (const RegionPlan &Region : Plan.Regions) {
    const Construct &Source = *Region.Construct;
    ConstructSummary Summary = describeConstruct(Source, Plan);
    Out << ir::spelling(Source.Kind) << " in " << Summary.Function << ", line " << Summary.Line
        << "\n";
    for (const auto &[Var, Each] : Region.Variables)
      Out << "  variable " << Var->Name << ": " << spelling(Each.Mode) << "\n";
    for (const KernelSummary &Kernel : Summary.Kernels)
      Out << "  kernel " << Kernel.Name << ": " << Kernel.Threads << " threads a gang\n";
    printRemarks(Summary.Remarks, 2, Out);
  }
  for (const RoutinePlan &Routine : Plan.Routines) {
    Out << "routine " << Routine.Function->Name << "\n";
    printRemarks(describeRoutine(*Routine.Function, Plan).Remarks, 2, Out);
  }
}

} // namespace gangway
