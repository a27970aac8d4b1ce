#include "Rewrite/Advice/RepeatedTransfers.h"
#include "Analysis/Memory/Paths.h"
#include "IR/Printer.h"
#include "Rewrite/Advice/LoopContents.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/CallGraph.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace gangway {
namespace {

using Transfer = LoopContents::Transfer;

bool overlapsAny(const Path &One, ArrayRef<Path> Others) {
  return llvm::any_of(Others, [&](const Path &Other) { return onePathHoldsOther(One, Other); });
}

/// Whether code outside the loop's function may know the array.
bool isShared(const Path &Array) {
  const auto *Var = dyn_cast<VarDecl>(Array.front());
  return !Var || !Var->isLocalVarDecl();
}

/// Array, and the pointers that it trades values with.
std::vector<Path> partnersOf(const Path &Array, const LoopContents &Loop) {
  std::vector<Path> Partners{Array};
  for (size_t Next = 0; Next < Partners.size(); ++Next)
    for (const auto &[Left, Right] : Loop.Swapped)
      if (const Path &Other = Left == Partners[Next] ? Right : Left;
          (Left == Partners[Next] || Right == Partners[Next]) &&
          !llvm::is_contained(Partners, Other))
        Partners.push_back(Other);
  return Partners;
}

bool canHoist(const Path &Array, const LoopContents &Loop) {
  const auto IsLeftAlone = [&](const Path &Pointer) {
    const auto *Var = dyn_cast<VarDecl>(Pointer.front());
    const bool IsCopied =
        llvm::is_contained(llvm::map_range(Loop.Transfers, std::mem_fn(&Transfer::Array)), Pointer);
    // A partner is either one of the arrays, or a temporary for the swap.
    return !overlapsAny(Pointer, Loop.Touched) && IsCopied != overlapsAny(Pointer, Loop.Assigned) &&
           !(Loop.CallsUnseen && (!Var || (Var->isFileVarDecl() && Var->isExternallyVisible())));
  };
  return llvm::all_of(partnersOf(Array, Loop), IsLeftAlone) &&
         llvm::none_of(Loop.Transfers, [&](const Transfer &Each) {
           return Each.Array == Array && llvm::any_of(Each.Bounds, [&](const Path &Bound) {
                    return Bound.empty() || overlapsAny(Bound, Loop.Assigned);
                  });
         });
}

/// The clause that would stand for all of the loop's transfers of one array.
struct Hoisted {
  const Transfer *First;
  ir::DataAction Action;
  bool IsSpelled; ///< The first transfer's text serves before the loop too.
};

std::string nameOf(const Path &Array) {
  return llvm::join(llvm::map_range(Array, [](const ValueDecl *Part) { return Part->getName(); }),
                    ".");
}

class LoopFinder : public DynamicRecursiveASTVisitor {
public:
  LoopFinder(ASTContext &Context, const std::deque<Occurrence> &All, const ModulePlan &Plan,
             std::vector<ConstructSummary> &Summaries)
      : Context(Context), All(All), Plan(Plan), Summaries(Summaries) {
    ShouldVisitTemplateInstantiations = true;
    Calls.addToCallGraph(Context.getTranslationUnitDecl());
    for (const Occurrence &Each : All)
      ByMarker[Each.Found.Statement] = &Each;
  }

  bool VisitFunctionDecl(FunctionDecl *Found) override {
    Function = Found;
    if (Found->doesThisDeclarationHaveABody() && Found->getBody() && !Found->isDependentContext() &&
        !Context.getSourceManager().isInSystemHeader(Found->getLocation()))
      search(*Found->getBody(), {});
    return true;
  }

private:
  static void appendItems(const Occurrence &Found, std::vector<Path> &Paths) {
    for (const Clause &Each : Found.directive().Clauses)
      for (const ClauseItem &Item : Each.Items)
        Paths.push_back(pathOf(Found.Found[Item.Base]));
  }

  /// Settled holds what is present, and what an outer loop has been told to make so.
  void search(const Stmt &Node, std::vector<Path> Settled) {
    if (const Occurrence *Found = ByMarker.lookup(&Node)) {
      if (Found->directive().Kind != DirectiveKind::Data)
        return;
      appendItems(*Found, Settled);
      return search(*Found->Found.Body, Settled);
    }
    if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Node) && repeats(Node))
      examine(Node, Settled);
    for (const Stmt *Part : partsOf(Node))
      if (!isa<Expr>(Part))
        search(*Part, Settled);
  }

  bool repeats(const Stmt &Loop) const {
    const auto *Once = dyn_cast<DoStmt>(&Loop);
    bool GoesOn = true;
    return !Once || !Once->getCond()->EvaluateAsBooleanCondition(GoesOn, Context) || GoesOn;
  }

  bool reaches(const CallGraphNode *Caller, const FunctionDecl &Callee) const {
    return Caller && llvm::is_contained(llvm::depth_first(Caller), nodeOf(Callee));
  }
  const CallGraphNode *nodeOf(const FunctionDecl &Each) const {
    return Calls.getNode(Each.getCanonicalDecl());
  }

  /// Whether the directive may have given the array a device copy, maybe under another name.
  bool mayHold(const Occurrence &Other, const Path &Array) const {
    const DirectiveKind Kind = Other.directive().Kind;
    const bool Lasts = Kind == DirectiveKind::EnterData || Kind == DirectiveKind::Declare;
    if (!Other.Function || (!Lasts && Kind != DirectiveKind::Data))
      return false;
    std::vector<Path> Named;
    appendItems(Other, Named);
    if (Lasts && overlapsAny(Array, Named))
      return true;
    if (Other.Function == Function)
      return false;
    if (!Lasts)
      return isShared(Array) && reaches(nodeOf(*Other.Function), *Function);
    if (!isShared(Array))
      return reaches(nodeOf(*Function), *Other.Function);
    return llvm::any_of(Calls, [&](const auto &Entry) {
      return Entry.first && reaches(Entry.second.get(), *Function) &&
             reaches(Entry.second.get(), *Other.Function);
    });
  }

  bool mayBePresent(const Path &Array) const {
    return llvm::any_of(All, [&](const Occurrence &Each) { return mayHold(Each, Array); });
  }

  void examine(const Stmt &Loop, std::vector<Path> &Settled) {
    const LoopContents Contents = examineLoop(Loop, ByMarker, Plan);
    std::vector<Hoisted> Arrays;
    for (const Transfer &Each : Contents.Transfers) {
      const auto Same = llvm::find_if(
          Arrays, [&](const Hoisted &Other) { return Other.First->Array == Each.Array; });
      const bool IsSpelled = !Each.IsInCallee && !StringRef(Each.Text).contains("...");
      if (Same != Arrays.end()) {
        Same->Action = Same->Action == Each.Action ? Each.Action : ir::DataAction::Copy;
        Same->IsSpelled &= IsSpelled && Each.Text == Same->First->Text;
      } else if (!overlapsAny(Each.Array, Settled) && canHoist(Each.Array, Contents) &&
                 !mayBePresent(Each.Array)) {
        const bool IsSwapped = partnersOf(Each.Array, Contents).size() > 1;
        Arrays.push_back({&Each, IsSwapped ? ir::DataAction::Copy : Each.Action, IsSpelled});
      }
    }
    for (const Hoisted &Each : Arrays)
      Settled.push_back(Each.First->Array);
    if (!Arrays.empty())
      report(Loop, Arrays, Contents.HasJumpOut);
  }

  void report(const Stmt &Loop, ArrayRef<Hoisted> Arrays, bool HasJumpOut) {
    std::vector<std::string> Names;
    std::string Directive = "#pragma acc data";
    for (const Hoisted &Each : Arrays) {
      Names.push_back("'" + nameOf(Each.First->Array) + "'");
      Directive += llvm::formatv(" {0}({1})", spelling(Each.Action), Each.First->Text);
    }
    const Spelling Start = spellingOf(Loop.getBeginLoc(), Context);
    const size_t Before = std::max(Start.Column, 1U) - 1;
    const StringRef Indent(Start.Rest.data() - Before, Before);
    std::vector<FixIt> Fixes;
    if (!HasJumpOut && Loop.getBeginLoc().isFileID() && Indent.trim().empty() &&
        llvm::all_of(Arrays, std::mem_fn(&Hoisted::IsSpelled)))
      Fixes.push_back({Start.File, Start.Line, 1, "", Directive + "\n"});

    const ir::Construct &Owner = *Arrays.front().First->Construct;
    const bool IsOne = Names.size() == 1;
    addAdvice(
        Owner,
        adviceAt(Owner.Loc,
                 llvm::formatv("{0} {1} transferred again in each iteration of the host loop "
                               "at line {2}, which does not use {3}; hoist the transfers with "
                               "a data construct around that loop",
                               llvm::join(Names, ", "), IsOne ? "is" : "are",
                               Context.getSourceManager().getPresumedLineNumber(Loop.getBeginLoc()),
                               IsOne ? "it" : "them"),
                 std::move(Fixes)),
        Summaries);
  }

  const ASTContext &Context;
  const std::deque<Occurrence> &All;
  const ModulePlan &Plan;
  std::vector<ConstructSummary> &Summaries;
  OccurrenceMap ByMarker;
  CallGraph Calls;
  const FunctionDecl *Function = nullptr;
};

} // namespace

Spelling spellingOf(SourceLocation Loc, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  if (Loc.isInvalid())
    return {};
  SourceLocation Written = Sources.getSpellingLoc(Loc);
  while (Loc.isMacroID() && (Sources.isInSystemHeader(Written) ||
                             !Sources.getFileEntryRefForID(Sources.getFileID(Written)))) {
    Loc = Sources.getImmediateExpansionRange(Loc).getBegin();
    Written = Sources.getSpellingLoc(Loc);
  }
  const auto [File, Offset] = Sources.getDecomposedLoc(Written);
  if (Sources.isInSystemHeader(Written))
    return {};
  return {Sources.getFilename(Written).str(), Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset), Sources.getBufferData(File).drop_front(Offset)};
}

void adviseOnRepeatedTransfers(ASTContext &Context, const std::deque<Occurrence> &Occurrences,
                               const ModulePlan &Plan, std::vector<ConstructSummary> &Summaries) {
  if (Occurrences.empty())
    return;
  // What a routine of the API makes present, no directive shows.
  for (const char *Routine :
       {"acc_copyin", "acc_create", "acc_pcopyin", "acc_pcreate", "acc_map_data"})
    for (const NamedDecl *Each :
         Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Routine)))
      if (Each->isReferenced())
        return;
  LoopFinder(Context, Occurrences, Plan, Summaries).TraverseAST(Context);
}

} // namespace gangway
