// Gives the host's version of each region its gangs; see gangway_team in gangway/abi.h.
//
// The user's own text is kept, so a gang can call any function of the host. OpenMP only starts the
// threads. Sharing out loops, private copies, reductions and atomics are spelled out here, since
// OpenMP's own take fewer kinds of loop and of variable than OpenACC's.
//
// A template has one text for all its instantiations. It follows the first that can use gangs, and
// one that would need another text gets a team of one, for which any text is right.
#pragma once

#include "Launcher/HostPlan.h"
#include "Rewrite/Multicore/Binding.h"
#include "Rewrite/Multicore/LoopText.h"

namespace gangway {

class MulticoreWriter {
public:
  MulticoreWriter(const clang::ASTContext &AST, const DirectiveTable &Table,
                  const HostPlan &Planned, const TranslationOptions &Chosen,
                  std::deque<Occurrence> &Occurrences, Edits &Target);

  /// Decides on the teams of a compute construct, before the directives in it are rewritten.
  /// Returns how many the array `gangway_teams` must have.
  size_t prepare(llvm::ArrayRef<Occurrence *> Instances);
  /// Null for each team in which this instantiation has one gang.
  llvm::ArrayRef<const TeamPlan *> teamsOf(const ir::Construct &Construct) const;

  /// For a loop of a routine that only some of its Instances share among gangs, a '1' for each that
  /// does and a '0' for each other. Empty for any other loop.
  std::string sharingOf(llvm::ArrayRef<Occurrence *> Instances) const;

  /// Whether the private copies of a directive are made by the team that its loop starts.
  bool makesCopiesFor(const Directive &Written) const { return Absorbed.contains(&Written); }
  /// Whether a pragma that stood before the directive may still go before its loop.
  bool keeps(const LoopPragma &Pragma, const Directive &Written) const;

  /// For the statement of a parallel construct that has a team: adds its reductions to Copies.
  void addReductions(const Directive &Written, ShadowList &Copies) const;
  /// What goes around the statement of a team.
  std::vector<std::string> opening(size_t Team, const clang::Stmt &Code) const;
  static std::string closing(size_t Team);

  /// Rewrites the shared loops, once every directive has been.
  void finish();

  std::vector<ConstructSummary> Summaries;

private:
  /// What each instantiation of a construct would make of one team; null where it has none.
  using Versions = std::vector<const BoundTeam *>;

  bool prepareTeam(llvm::ArrayRef<Occurrence *> Instances, const Versions &Team, size_t Number);
  void prepareLoop(llvm::ArrayRef<Occurrence *> Instances, const Versions &Team, size_t Position,
                   const BoundTeam &Leader, std::optional<size_t> StartsTeam);
  void prepareRoutines();
  void queue(LoopText Loop, LoopFrame Frame, llvm::ArrayRef<const clang::Stmt *> WithPragma,
             clang::SourceLocation From);
  void describe(const Occurrence &Instance, llvm::ArrayRef<BoundTeam> Teams);

  const clang::ASTContext &Context;
  const DirectiveTable &Directives;
  const HostPlan &Plan;
  const TranslationOptions &Options;
  Edits &Changes;

  /// The loop directives in each instantiation, by the place of their loop.
  llvm::MapVector<clang::SourceLocation, std::vector<Occurrence *>> LoopDirectives;
  llvm::DenseMap<const Occurrence *, std::vector<Occurrence *>> Inside; ///< Of each region.
  llvm::DenseMap<const ir::Construct *, std::vector<const TeamPlan *>> Teams;
  llvm::DenseMap<const Directive *, std::vector<std::pair<BoundCopy, const clang::Stmt *>>>
      ConstructCopies;
  llvm::DenseSet<const Directive *> Absorbed, Shared;
  std::vector<std::pair<LoopText, LoopFrame>> Pending;
};

} // namespace gangway
