#include "Launcher/MulticoreText.h"
#include "Launcher/HostExpr.h"
#include "Launcher/Launchers.h"
#include <set>

namespace gangway {

using namespace ir;

namespace {

/// In a replay, many short sums lose fewer digits than one long one, and show how large its terms
/// are. Each gang has a copy of a reduced array.
constexpr unsigned GangsForSums = 1024, GangsForArrays = 32;

constexpr const char *Everything = "gangway_block_of(0)";

std::string markOf(const Function &Routine) { return "gangway_has_gangs_" + Routine.Symbol; }

const Type &reducedElement(const PrivateItem &Item) {
  const Type *Ty = Item.Length ? Item.Object->Ty->Element : Item.Object->Ty;
  while (Ty->isArray())
    Ty = Ty->Element;
  return *Ty;
}

const char *constantFor(ReductionOperator Op) {
  static constexpr const char *Names[] = {
      "ADD",         "MULTIPLY",   "MAX",        "MIN",        "AND",        "OR",        "XOR",
      "LOGICAL_AND", "LOGICAL_OR", "MAX_NUMBER", "MIN_NUMBER", "MAX_OR_NAN", "MIN_OR_NAN"};
  return Names[static_cast<unsigned>(Op)];
}

class TeamPrinter {
public:
  TeamPrinter(const TeamPlan &Planned, const TeamRequest &Asked)
      : Team(Planned), Request(Asked), Source(*Asked.Region.Construct) {
    Scope.addCaptures(*Source.Compute);
  }

  std::string run(size_t Number, TypeTable &Types) const {
    const std::string Tests = tests();
    std::vector<std::string> Lines = {Tests.empty() ? "{" : "if (" + Tests + ") {"};
    Lines.push_back(llvm::formatv(
        "  static gangway_site gangway_here = {{&gangway_this_module, {0}, {1}, {2}, 0, 0};",
        quoteForC(Source.Loc.File), quoteForC(Source.Function), Source.Loc.Line));
    std::vector<std::string> Reductions;
    for (const TeamReduction &Each : Team.Reductions)
      Reductions.push_back(llvm::formatv("{{GANGWAY_{0}, {1}}", constantFor(Each.Reduction.Item.Op),
                                         Types.rowOf(reducedElement(Each.Reduction.Item))));
    if (!Reductions.empty())
      Lines.push_back("  static const gangway_reduction gangway_reductions[] = {" +
                      llvm::join(Reductions, ", ") + "};");
    Lines.push_back(llvm::formatv(
        "  const gangway_team gangway_own = {{{0}, {1}, {{{2}}, &gangway_here, {3}, {4}, 0, 0};",
        Request.IsReplay ? "GANGWAY_TEAM_IN_TURN" : "GANGWAY_TEAM_CORES", Team.Dimension - 1,
        llvm::join(gangs(), ", "),
        Reductions.empty() ? "0, 0" : "gangway_types, gangway_reductions", Reductions.size()));
    Lines.push_back(llvm::formatv("  ((gangway_team *){0})[{1}] = gangway_own;",
                                  inputWord(Request.Teams), Number));
    Lines.emplace_back("}");
    std::string Text;
    for (const std::string &Line : Lines)
      Text += std::string(Request.IsReplay ? 6 : 2, ' ') + Line + '\n';
    return Text;
  }

private:
  std::vector<std::string> gangs() const {
    std::vector<std::string> Counts(3, "0");
    const std::vector<Region::Size> &Stated = Source.Compute->NumGangs;
    if (Source.Kind == ConstructKind::Parallel && !Stated.empty()) {
      for (const auto [Dimension, Count] : llvm::enumerate(Counts))
        Count = Dimension < Stated.size() ? inputWord(Stated[Dimension].Source) : "1";
    } else if (Request.IsReplay && Team.Loops.size() == 1 && !Team.Reductions.empty()) {
      const bool HasArray = llvm::any_of(Team.Reductions, [](const TeamReduction &Each) {
        return Each.Reduction.Item.Length || Each.Reduction.Item.Object->Ty->isArray();
      });
      Counts[Team.Dimension - 1] = std::to_string(HasArray ? GangsForArrays : GangsForSums);
    }
    return Counts;
  }

  std::string tests() const {
    llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Tests;
    for (const auto &[First, Second] : Team.Conditions.MustNotOverlap)
      Tests.insert("gangway_are_apart(" + rangeOf(*First) + ", " + rangeOf(*Second) + ")");
    for (const Expr *Each : Team.Conditions.Assumptions)
      Tests.insert(Scope.value(*Each));
    for (const Variable *Array : Team.Conditions.InBounds) {
      const InferredSection Section = Request.Region.Reaches.lookup(Array);
      const std::string Whole = statedRangeOf(*Array);
      const std::string Base =
          (Array->Ty->isPointer() ? "*(void **)" : "(void *)") + Scope.Addresses.lookup(Array);
      Tests.insert(!Section.Length || Whole == Everything
                       ? "0"
                       : "gangway_holds(" + Whole + ", " +
                             Scope.rangeOf(Base, Section, strideOf(*Array->Ty), Everything) + ")");
    }
    for (const Variable *Flag : Team.Conditions.Flags)
      Tests.insert(Scope.isFlag(*Flag));
    if (Team.CallsGangRoutine)
      for (const Function *Each : Request.M.Functions)
        if (!Each->Body && Each->Parallelism == Level::Gang)
          Tests.insert("&" + markOf(*Each));
    return llvm::join(Tests, " &&\n      ");
  }

  /// The host's memory that the team may reach through Var.
  std::string rangeOf(const Variable &Var) const {
    if (const InferredSection Known = Request.Region.Reaches.lookup(&Var);
        Known.Length && Var.Ty->isPointer())
      return Scope.rangeOf("*(void **)" + Scope.Addresses.lookup(&Var), Known, strideOf(*Var.Ty),
                           Everything);
    return statedRangeOf(Var);
  }

  /// The memory that the declaration of Var, or the construct's clause for it, gives it.
  std::string statedRangeOf(const Variable &Var) const {
    const std::string Address = Scope.Addresses.lookup(&Var);
    if (!Var.Ty->isPointer()) {
      const Capture *From = Request.Region.Variables.lookup(&Var).Source;
      if (Var.Ty->Size == 0 && !(From && From->Bytes))
        return Everything;
      return llvm::formatv("gangway_range_of((void *){0}, 0, {1})", Address,
                           From && From->Bytes ? inputWord(*From->Bytes)
                                               : std::to_string(Var.Ty->Size));
    }

    const auto NamesPointee = [&](const DataItem &Item) {
      return Item.Root == &Var && Item.Part == DataItem::RootPart::Pointee;
    };
    const auto Item = llvm::find_if(Source.Data, NamesPointee);
    if (llvm::count_if(Source.Data, NamesPointee) != 1 || Item->Dimensions.empty())
      return Everything;
    const Dimension &Outer = Item->Dimensions.front();
    return llvm::formatv("gangway_range_of(*(void **){0}, {1} * {3}, {2} * {3})", Address,
                         inputWord(Outer.Lower), inputWord(Outer.Length), inputWord(Outer.Stride));
  }

  const TeamPlan &Team;
  const TeamRequest &Request;
  const Construct &Source;
  HostScope Scope;
};

} // namespace

std::string describeTeam(const TeamPlan &Team, size_t Number, const TeamRequest &Request,
                         TypeTable &Types) {
  return TeamPrinter(Team, Request).run(Number, Types);
}

void printGangRoutineMarks(const Module &M, llvm::raw_ostream &Out) {
  for (const Function *Each : M.Functions)
    if (Each->Parallelism == Level::Gang && !Each->Symbol.empty())
      Out << (Each->Body ? "" : "extern ") << "char " << markOf(*Each)
          << " __attribute__((__weak__));\n";
}

} // namespace gangway
