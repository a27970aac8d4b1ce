#include "Host/Quiet.h"
#include "Frontend/Occurrences.h"
#include "Host/Extents.h"
#include "Host/QuietCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gangway {
namespace {

/// Whether a switch outside Node may jump into it.
bool hasOuterCase(const Stmt *Node) {
  return isa<SwitchCase>(Node) ||
         (!isa<SwitchStmt, Expr>(Node) && llvm::any_of(partsOf(*Node), hasOuterCase));
}

/// A template's text is marked only where every instantiation is quiet.
struct FunctionText {
  const FunctionDecl *First = nullptr;
  unsigned Instances = 0;
  std::map<std::pair<SourceLocation, SourceLocation>, unsigned> Stretches;
};

class StretchFinder : public DynamicRecursiveASTVisitor {
public:
  StretchFinder(const ASTContext &AST, const DirectiveTable &Table)
      : Context(AST), Sources(AST.getSourceManager()), Directives(Table), Quiet(Table) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    const Stmt *Body = Function->doesThisDeclarationHaveABody() ? Function->getBody() : nullptr;
    if (!Body || Function->isDependentContext() ||
        !Sources.isWrittenInMainFile(Body->getBeginLoc()) || !Seen.insert(Function).second)
      return true;
    Current = &Functions.try_emplace(Body->getBeginLoc(), FunctionText{Function}).first->second;
    ++Current->Instances;
    searchWithin(*Body);
    return true;
  }

  std::map<SourceLocation, FunctionText> Functions;

private:
  /// Nothing if braces cannot go around Node.
  QuietCode::Regions regionsIn(const Stmt &Node) {
    return isa<DeclStmt>(Node) || hasOuterCase(&Node) ? std::nullopt : Quiet.regionsIn(Node);
  }

  void searchWithin(const Stmt &Node) {
    if (const std::optional<Marker> Found = Directives.findMarker(Node)) {
      if (Found->Source->Kind == DirectiveKind::Data)
        searchSequence(Found->Body);
    } else if (isa<CompoundStmt>(Node)) {
      searchSequence(partsOf(Node));
    } else if (!isa<Expr, DeclStmt, AttributedStmt>(Node)) {
      // An OpenMP directive needs its loop as it is.
      const bool TakesBraces =
          isa<IfStmt, ForStmt, WhileStmt, DoStmt, SwitchCase, LabelStmt>(Node) && !IsInOpenMP;
      const llvm::SaveAndRestore Restore(IsInOpenMP, IsInOpenMP || isa<CapturedStmt>(Node));
      for (const Stmt *Part : partsOf(Node))
        if (TakesBraces && !isa<Expr, CompoundStmt>(Part))
          searchSequence(Part);
        else
          searchWithin(*Part);
    }
  }

  void searchSequence(ArrayRef<const Stmt *> Statements) {
    const auto IsQuiet = [&](const Stmt *Each) { return regionsIn(*Each).has_value(); };
    const auto IsIdle = [&](const Stmt *Each) { return regionsIn(*Each) == 0U; };
    while (!(Statements = Statements.drop_while(IsIdle)).empty()) {
      ArrayRef<const Stmt *> Run = Statements.take_while(IsQuiet);
      while (!Run.empty() && IsIdle(Run.back()))
        Run = Run.drop_back();
      const bool Repeats =
          Run.size() > 1 || (!Run.empty() && regionsIn(*Run.front()) == QuietCode::Many);
      if (Repeats && note(Run)) {
        Statements = Statements.drop_front(Run.size());
        continue;
      }
      searchWithin(*Statements.front());
      Statements = Statements.drop_front();
    }
  }

  bool note(ArrayRef<const Stmt *> Run) {
    // A callee or a block that repeats a region is marked inside.
    if (Run.size() == 1 && isa<Expr, ReturnStmt, CompoundStmt>(Run.front()))
      return false;
    SourceLocation Begin = Run.front()->getBeginLoc();
    if (Begin.isMacroID() &&
        !Lexer::isAtStartOfMacroExpansion(Begin, Sources, Context.getLangOpts(), &Begin))
      return false;
    const SourceLocation End = endOf(*Run.back(), Context);
    if (End.isInvalid() || !Sources.isWrittenInMainFile(Begin) ||
        !Sources.isWrittenInMainFile(End) || isa<AttributedStmt>(Run.front()) ||
        followsForeignPragma(Begin))
      return false;
    ++Current->Stretches[{Begin, End}];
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

} // namespace

std::vector<ConstructSummary> markQuietStretches(ASTContext &Context,
                                                 const DirectiveTable &Directives, Edits &Changes) {
  StretchFinder Finder(Context, Directives);
  Finder.TraverseAST(Context);
  std::vector<ConstructSummary> Summaries;
  for (const FunctionText &Text : llvm::make_second_range(Finder.Functions)) {
    for (const auto &[Range, Count] : Text.Stretches) {
      if (Count != Text.Instances)
        continue;
      Changes.insert(Range.first,
                     "{ int gangway_quiet __attribute__((__cleanup__(gangway_quiet_end))) = "
                     "gangway_quiet_begin(); ");
      Changes.insert(Range.second, " }");
      Summaries.push_back(describe(*Text.First, Range.first, Range.second));
    }
  }
  return Summaries;
}

} // namespace gangway
