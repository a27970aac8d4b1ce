#include "Rewrite/Waits/WaitElision.h"
#include "Frontend/Occurrences.h"
#include "Rewrite/Text/Extents.h"
#include "Rewrite/Waits/QuietCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

using namespace clang;

namespace gangway {
namespace {

using Extent = std::pair<SourceLocation, SourceLocation>;

/// Whether a switch or a goto outside Node may jump into it.
bool hasOuterLabel(const Stmt &Node, bool InSwitch = false) {
  if (isa<LabelStmt>(Node) || (isa<SwitchCase>(Node) && !InSwitch))
    return true;
  return !isa<Expr>(Node) && llvm::any_of(partsOf(Node), [&](const Stmt *Part) {
    return hasOuterLabel(*Part, InSwitch || isa<SwitchStmt>(Node));
  });
}

struct Stretch {
  unsigned Instances = 0;
  std::set<Extent> Pauses;
};

/// A template's text is marked only where every instantiation is quiet.
struct FunctionText {
  const FunctionDecl *First = nullptr;
  unsigned Instances = 0;
  std::map<Extent, Stretch> Stretches;
};

class StretchFinder : public DynamicRecursiveASTVisitor {
public:
  StretchFinder(const ASTContext &AST, const DirectiveTable &Table, const Edits &Target,
                bool MayEditHeaders)
      : Context(AST), Sources(AST.getSourceManager()), Directives(Table), Changes(Target),
        InHeaders(MayEditHeaders),
        Quiet(Table, [this](const Stmt &Branch) { return mayPause(Branch); }) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    const Stmt *Body = Function->doesThisDeclarationHaveABody() ? Function->getBody() : nullptr;
    if (!Body || Function->isDependentContext() || !isOwnText(Body->getBeginLoc()) ||
        !Seen.insert(Function).second)
      return true;
    Current = &Functions.try_emplace(Body->getBeginLoc(), FunctionText{Function}).first->second;
    ++Current->Instances;
    searchWithin(*Body);
    return true;
  }

  std::map<SourceLocation, FunctionText> Functions;

private:
  bool isOwnText(SourceLocation Loc) const {
    return Loc.isValid() && Loc.isFileID() && !Sources.isInSystemHeader(Loc) &&
           (InHeaders || Sources.isWrittenInMainFile(Loc));
  }

  /// This takes long, so it is asked only of what is about to be edited.
  bool isEditable(const Extent &Code) {
    const auto [Entry, IsNew] = EditableFiles.try_emplace(Sources.getFileID(Code.first));
    if (IsNew)
      Entry->second = Changes.isEditable(Entry->first);
    return Entry->second;
  }

  /// Nothing if braces cannot be written around the statements.
  std::optional<Extent> extentOf(const Stmt &First, const Stmt &Last) {
    SourceLocation Begin = First.getBeginLoc();
    if (Begin.isMacroID() &&
        !Lexer::isAtStartOfMacroExpansion(Begin, Sources, Context.getLangOpts(), &Begin))
      return std::nullopt;
    if (!isOwnText(Begin) || isa<AttributedStmt>(First) || followsForeignPragma(Begin))
      return std::nullopt;
    const SourceLocation End = endOf(Last, Context);
    if (End.isInvalid() || !Sources.isWrittenInSameFile(Begin, End))
      return std::nullopt;
    return Extent(Begin, End);
  }

  bool mayPause(const Stmt &Branch) {
    return isa<CompoundStmt, Expr, ReturnStmt>(Branch) && !hasOuterLabel(Branch) &&
           extentOf(Branch, Branch);
  }

  /// Nothing if Node cannot be part of a stretch.
  std::optional<unsigned> regionsIn(const Stmt &Node) {
    const QuietCode::Verdict Found = hasOuterLabel(Node) ? std::nullopt : Quiet.judge(Node);
    return Found ? std::optional(Found->Regions) : std::nullopt;
  }

  void searchWithin(const Stmt &Node) {
    if (const std::optional<Marker> Found = Directives.findMarker(Node)) {
      if (Found->Source->Kind == DirectiveKind::Data)
        searchSequence(Found->Body);
    } else if (isa<CompoundStmt>(Node)) {
      searchSequence(partsOf(Node), /*EndsScope=*/true);
    } else if (!isa<Expr, DeclStmt, AttributedStmt>(Node)) {
      // An OpenMP directive needs its loop as it is.
      const bool TakesBraces =
          isa<IfStmt, ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, SwitchCase, LabelStmt>(Node) &&
          !IsInOpenMP;
      const llvm::SaveAndRestore Restore(IsInOpenMP, IsInOpenMP || isa<CapturedStmt>(Node));
      for (const Stmt *Part : partsOf(Node))
        if (TakesBraces && !isa<Expr, CompoundStmt>(Part))
          searchSequence(Part);
        else
          searchWithin(*Part);
    }
  }

  /// A pause may hold stretches of its own.
  void searchPauses(const Stmt &Node) {
    const QuietCode::Verdict Found = Quiet.judge(Node);
    if (!Found)
      return searchWithin(Node);
    if (!Found->Pauses.empty() && !isa<Expr>(Node))
      for (const Stmt *Part : partsOf(Node))
        searchPauses(*Part);
  }

  /// The longest run at the front that braces can go around, up to its last region. They would
  /// hide a declaration from the statements after them.
  ArrayRef<const Stmt *> leadingRun(ArrayRef<const Stmt *> Statements, bool EndsScope) {
    ArrayRef<const Stmt *> Run =
        Statements.take_while([&](const Stmt *Each) { return regionsIn(*Each).has_value(); });
    const bool HoldsDeclaration = llvm::any_of(Run, llvm::IsaPred<DeclStmt>);
    if (HoldsDeclaration && EndsScope && Run.size() == Statements.size())
      return Run;
    Run = Run.take_until(llvm::IsaPred<DeclStmt>);
    while (!Run.empty() && regionsIn(*Run.back()) == 0U)
      Run = Run.drop_back();
    return Run;
  }

  void searchSequence(ArrayRef<const Stmt *> Statements, bool EndsScope = false) {
    while (!Statements.empty()) {
      const bool IsIdle = regionsIn(*Statements.front()) == 0U;
      const ArrayRef<const Stmt *> Run =
          IsIdle ? Statements.take_front() : leadingRun(Statements, EndsScope);
      if (IsIdle || note(Run)) {
        for (const Stmt *Each : Run)
          searchPauses(*Each);
        Statements = Statements.drop_front(Run.size());
      } else {
        searchWithin(*Statements.consume_front());
      }
    }
  }

  bool note(ArrayRef<const Stmt *> Run) {
    unsigned Regions = 0;
    for (const Stmt *Each : Run)
      Regions += regionsIn(*Each).value_or(0);
    // A callee or a block that repeats a region is marked inside.
    if (Regions < QuietCode::Many ||
        (Run.size() == 1 && isa<Expr, ReturnStmt, CompoundStmt>(Run.front())))
      return false;
    const std::optional<Extent> Whole = extentOf(*Run.front(), *Run.back());
    if (!Whole)
      return false;
    std::set<Extent> Pauses;
    for (const Stmt *Each : Run)
      if (const QuietCode::Verdict Facts = Quiet.judge(*Each))
        for (const Stmt *Branch : Facts->Pauses)
          if (const std::optional<Extent> Paused = extentOf(*Branch, *Branch))
            Pauses.insert(*Paused);
    if (!isEditable(*Whole) ||
        !llvm::all_of(Pauses, [&](const Extent &Each) { return isEditable(Each); }))
      return false;
    Stretch &Found = Current->Stretches[*Whole];
    ++Found.Instances;
    Found.Pauses.merge(Pauses);
    return true;
  }

  /// Another compiler may need the statement to come right after it.
  bool followsForeignPragma(SourceLocation Begin) const {
    const auto [File, Offset] = Sources.getDecomposedLoc(Begin);
    const StringRef Line =
        Sources.getBufferData(File).take_front(Offset).rtrim().rsplit('\n').second.ltrim();
    return Line.starts_with("#") && Line.contains("pragma") && !Line.contains("acc ");
  }

  const ASTContext &Context;
  const SourceManager &Sources;
  const DirectiveTable &Directives;
  const Edits &Changes;
  bool InHeaders;
  llvm::DenseMap<FileID, bool> EditableFiles;
  QuietCode Quiet;
  llvm::DenseSet<const FunctionDecl *> Seen;
  FunctionText *Current = nullptr;
  bool IsInOpenMP = false;
};

ConstructSummary describe(const FunctionDecl &Function, SourceLocation Begin, SourceLocation End) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  const PresumedLoc Start = Sources.getPresumedLoc(Begin);
  ConstructSummary Summary{Start.getFilename(), "", Start.getLine()};
  llvm::raw_string_ostream Name(Summary.Function);
  Function.getNameForDiagnostic(Name, Function.getASTContext().getPrintingPolicy(),
                                /*Qualified=*/true);
  Summary.Remarks.push_back(
      {Remark::Kind::Schedule, Start.getLine(),
       llvm::formatv("Dropping waits between regions up to line {0} [unless they transfer data]",
                     Sources.getPresumedLineNumber(End)),
       "the host does nothing there that could tell whether a kernel has finished"});
  return Summary;
}

void enclose(Extent Code, StringRef Declaration, Edits &Changes) {
  Changes.insert(Code.first, ("{ " + Declaration + " ").str());
  Changes.close(Code.first, Code.second, " }");
}

} // namespace

std::vector<ConstructSummary> elideWaits(ASTContext &Context, const DirectiveTable &Directives,
                                         Edits &Changes, bool InHeaders) {
  StretchFinder Finder(Context, Directives, Changes, InHeaders);
  Finder.TraverseAST(Context);
  std::vector<ConstructSummary> Summaries;
  std::set<Extent> Pauses;
  for (const FunctionText &Text : llvm::make_second_range(Finder.Functions)) {
    for (const auto &[Code, Found] : Text.Stretches) {
      if (Found.Instances != Text.Instances)
        continue;
      enclose(Code,
              "int gangway_quiet __attribute__((__cleanup__(gangway_quiet_end))) = "
              "gangway_quiet_begin();",
              Changes);
      Pauses.insert(Found.Pauses.begin(), Found.Pauses.end());
      Summaries.push_back(describe(*Text.First, Code.first, Code.second));
    }
  }
  for (const Extent &Branch : Pauses)
    enclose(Branch,
            "unsigned gangway_pause __attribute__((__cleanup__(gangway_quiet_resume))) = "
            "gangway_quiet_pause();",
            Changes);
  return Summaries;
}

} // namespace gangway
