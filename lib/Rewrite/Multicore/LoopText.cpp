#include "Rewrite/Multicore/LoopText.h"
#include "Rewrite/Text/Extents.h"
#include "Rewrite/Text/Mentions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gangway {
namespace {

/// GANGWAY_MOST_LOOPS
constexpr size_t MostLoops = 6;

/// `for (...; counter < bound; counter += step)`
struct Header {
  const ForStmt *Loop = nullptr;
  const DeclRefExpr *Counter = nullptr;
  const Expr *Bound = nullptr;
  const Expr *Step = nullptr; ///< Null for 1.
  bool Subtracts = false, IsUpward = true, IsInclusive = false, EndsWhenEqual = false;
};

bool isWord(QualType Type, const ASTContext &Context) {
  return Type->isIntegralOrUnscopedEnumerationType() && Context.getTypeSize(Type) <= 64;
}

bool readStep(const Expr &Written, Header &Result) {
  const Expr *Changed = nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Written);
      Unary && Unary->isIncrementDecrementOp()) {
    Changed = Unary->getSubExpr();
    Result.Subtracts = Unary->isDecrementOp();
  } else if (const auto *Binary = dyn_cast<CompoundAssignOperator>(&Written);
             Binary && llvm::is_contained({BO_AddAssign, BO_SubAssign}, Binary->getOpcode())) {
    Changed = Binary->getLHS();
    Result.Step = Binary->getRHS();
    Result.Subtracts = Binary->getOpcode() == BO_SubAssign;
  }
  Result.Counter = Changed ? dyn_cast<DeclRefExpr>(Changed->IgnoreParens()) : nullptr;
  return Result.Counter && isPlainName(*Result.Counter);
}

bool readTest(const Expr &Written, Header &Result, const ASTContext &Context) {
  const auto *Test = dyn_cast<BinaryOperator>(&Written);
  if (!Test || !(Test->isRelationalOp() || (Test->getOpcode() == BO_NE && !Result.Step)))
    return false;
  const auto IsCounter = [&](const Expr *Side) {
    return namesSameObject(*Side->IgnoreParenImpCasts(), *Result.Counter, Context);
  };
  const bool IsOnLeft = IsCounter(Test->getLHS());
  if (!IsOnLeft && !IsCounter(Test->getRHS()))
    return false;
  Result.Bound = IsOnLeft ? Test->getRHS() : Test->getLHS();
  const BinaryOperatorKind Relation =
      IsOnLeft ? Test->getOpcode() : BinaryOperator::reverseComparisonOp(Test->getOpcode());
  Result.IsUpward = Relation == BO_NE ? !Result.Subtracts : Relation == BO_LT || Relation == BO_LE;
  Result.EndsWhenEqual = Relation == BO_NE;
  Result.IsInclusive = Relation == BO_LE || Relation == BO_GE;
  return true;
}

std::optional<Header> readHeader(const Stmt &Loop, const ASTContext &Context) {
  Header Result{dyn_cast<ForStmt>(&Loop)};
  if (!Result.Loop || !Result.Loop->getInc() || !Result.Loop->getCond() ||
      Result.Loop->getConditionVariable() ||
      !readStep(*Result.Loop->getInc()->IgnoreParens(), Result) ||
      !readTest(*Result.Loop->getCond()->IgnoreImplicit()->IgnoreParens(), Result, Context))
    return std::nullopt;
  const QualType Counter = Result.Counter->getType();
  const QualType Bound = Result.Bound->IgnoreUnlessSpelledInSource()->getType();
  if (Counter->isPointerType() ? !Context.hasSimilarType(Counter, Bound)
                               : !isWord(Counter, Context) || !isWord(Bound, Context))
    return std::nullopt;
  // A counter that moves away from its bound, as in `i < n; i--`, ends by wrapping around.
  if (!Result.Step)
    return Result.Subtracts == Result.IsUpward ? std::nullopt : std::optional(Result);
  // An unsigned step may count down by wrapping around.
  const QualType Step = Result.Step->IgnoreUnlessSpelledInSource()->getType();
  if (!isWord(Step, Context) ||
      (Result.Subtracts == Result.IsUpward && !Step->isSignedIntegerType()))
    return std::nullopt;
  return Result;
}

/// Whether the header of Inner would mean the same just before Outermost.
bool canHoist(const ForStmt &Inner, const Stmt &Outermost, const DirectiveTable &Directives,
              const SourceManager &Sources) {
  bool Can = Inner.getInit() != nullptr;
  const auto Check = [&](SourceLocation Declared) {
    Can &= !Sources.isPointWithin(Declared, Outermost.getBeginLoc(), Inner.getForLoc());
  };
  for (const Stmt *Part :
       std::array<const Stmt *, 3>{Inner.getInit(), Inner.getCond(), Inner.getInc()})
    if (Part)
      forEachNode(*Part, Directives, [&](const Stmt &Node) {
        if (const auto *Name = dyn_cast<DeclRefExpr>(&Node);
            Name && Name->getDecl()->getLocation().isValid())
          Check(Name->getDecl()->getLocation());
        return true;
      });
  // The text may also name a type that is declared between the loops.
  forEachNode(Outermost, Directives, [&](const Stmt &Node) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
      Can &= llvm::all_of(Declaration->decls(), llvm::IsaPred<VarDecl>);
    return &Node != &Inner;
  });
  return Can;
}

/// The pieces of a Header, as C.
struct HeaderText {
  std::string Start, Trips, Counter, Step;
  std::string Advance; ///< Follows a variable, and comes before a number of trips.

  HeaderText(const Header &Parts, Edits &Changes) {
    const auto Text = [&](const Stmt *Part) { return Changes.textOf(Part->getSourceRange()); };
    if (const Stmt *Init = Parts.Loop->getInit())
      Start = Text(Init) + (isa<Expr>(Init) ? ";" : "");
    Step = Text(Parts.Loop->getInc());
    Counter = Text(Parts.Counter);
    const std::string Bound = "(" + Text(Parts.Bound) + ")";
    const std::string Amount = Parts.Step ? "(gangway_word)(" + Text(Parts.Step) + ")" : "1";
    // The distance is taken in the type that the test compares in, and then cannot overflow.
    const std::string Cast = Parts.Counter->getType()->isPointerType()
                                 ? ""
                                 : "(gangway_size)(__typeof__(" + Counter + " + " + Bound + "))";
    std::string Distance = llvm::formatv("{0}{1} - {0}{2}", Cast, Parts.IsUpward ? Bound : Counter,
                                         Parts.IsUpward ? Counter : Bound);
    // Such a counter may pass through zero on its way.
    if (Parts.EndsWhenEqual && !Cast.empty())
      Distance =
          llvm::formatv("({0}) & (~(gangway_size)0 >> (64 - 8 * sizeof({1})))", Distance, Counter);
    Trips = llvm::formatv(
        "({0}) ? gangway_trips({1}, {2}{3}, {4}) : 0", Text(Parts.Loop->getCond()), Distance,
        Parts.Subtracts == Parts.IsUpward ? "-" : "", Amount, static_cast<int>(Parts.IsInclusive));
    Advance = (Parts.Subtracts ? " -= " : " += ") + Amount + " * (gangway_word)";
  }
};

std::string countTrips(ArrayRef<HeaderText> Headers, unsigned Dimension) {
  std::string Text;
  for (const auto [Level, Each] : llvm::enumerate(Headers)) {
    const std::string Count =
        llvm::formatv("*gangway_trips_of(&gangway_share, {0}) = {1};", Level, Each.Trips);
    // The bounds of an inner loop may be valid only if the outer one has a trip.
    Text += Level == 0 ? Count
                       : llvm::formatv(" if (*gangway_trips_of(&gangway_share, {0})) {{ {1} {2} }",
                                       Level - 1, Each.Start, Count)
                             .str();
  }
  return Text +
         llvm::formatv(" gangway_deal(&gangway_share, {0}, {1});", Headers.size(), Dimension - 1)
             .str();
}

/// The innermost loop tests its own counter. With another, the optimiser would not widen that, and
/// would work out each subscript anew in each iteration.
std::string blockHeader(const HeaderText &Parts, size_t Level, bool IsInnermost) {
  const std::string Enter =
      llvm::formatv("{{ gangway_size gangway_trip_{0} = gangway_enter_loop(&gangway_share, {0}); "
                    "{1}{2}gangway_trip_{0}; ",
                    Level, Parts.Counter, Parts.Advance);
  if (!IsInnermost)
    return llvm::formatv("{0}for (; gangway_goes_on(&gangway_share, {1}, gangway_trip_{1}); "
                         "++gangway_trip_{1}, {2})",
                         Enter, Level, Parts.Step);
  return llvm::formatv("{0}__typeof__({1}) gangway_end = {1}; "
                       "gangway_end{2}gangway_take(&gangway_share, {3}, gangway_trip_{3}); "
                       "for (; {1} != gangway_end; {4})",
                       Enter, Parts.Counter, Parts.Advance, Level, Parts.Step);
}

SourceLocation closingParenthesis(const Stmt &Loop) {
  const auto *Plain = dyn_cast<ForStmt>(&Loop);
  return Plain ? Plain->getRParenLoc() : cast<CXXForRangeStmt>(Loop).getRParenLoc();
}

bool needsItsLoop(ArrayRef<StringRef> Line, Pragmas Which) {
  if (Line.size() < 3 || Line[1] != "pragma")
    return false;
  if (Line[2] == "omp" || Which == Pragmas::OpenMP)
    return Line[2] == "omp" && llvm::any_of(Line, [](StringRef Word) {
             return llvm::is_contained({"for", "simd", "loop", "distribute", "taskloop"}, Word);
           });
  const StringRef Name =
      Line.size() > 3 && (Line[2] == "GCC" || Line[2] == "clang") ? Line[3] : Line[2];
  return llvm::is_contained({"unroll", "nounroll", "unroll_and_jam", "loop", "ivdep"}, Name);
}

} // namespace

size_t countableDepth(ArrayRef<const Stmt *> Nest, const DirectiveTable &Directives,
                      const ASTContext &Context) {
  return Nest.take_front(MostLoops)
      .take_while([&](const Stmt *Loop) {
        const std::optional<Header> Parts = readHeader(*Loop, Context);
        return Parts && (Loop == Nest.front() || canHoist(*Parts->Loop, *Nest.front(), Directives,
                                                          Context.getSourceManager()));
      })
      .size();
}

void shareLoop(const LoopText &Loop, const LoopFrame &Frame, const ASTContext &Context,
               Edits &Changes) {
  for (const Stmt *Each : Loop.Nest)
    if (Each->getBeginLoc().isMacroID() || closingParenthesis(*Each).isMacroID() ||
        endOf(*Each, Context).isInvalid())
      return Changes.giveUp(Each->getBeginLoc(), "a loop that gangs share comes from a macro");
  const Stmt &Outermost = *Loop.Nest.front();
  const std::string Opening =
      Frame.OutsideBefore + "{ gangway_portion gangway_share = {{0}}; " + Frame.Before + " ";
  Changes.checkExpanded(Opening + Loop.Chunk, Outermost.getBeginLoc());
  Changes.close(Outermost.getBeginLoc(), endOf(Outermost, Context),
                Frame.After + " }" + Frame.OutsideAfter);
  if (!Loop.IsCounted) {
    Changes.replace(CharSourceRange::getTokenRange(Outermost.getBeginLoc()),
                    Opening + llvm::formatv("gangway_deal_turns(&gangway_share, {0}, {1}); for",
                                            Loop.Chunk.empty() ? "0" : Loop.Chunk,
                                            Loop.Dimension - 1)
                                  .str());
    Changes.replace(CharSourceRange::getTokenRange(closingParenthesis(Outermost)),
                    llvm::formatv(") if ({0}!gangway_is_turn(&gangway_share)) {{} else ",
                                  Loop.IsConditional ? "gangway_is_shared && " : ""));
    return;
  }

  std::vector<HeaderText> Headers;
  for (const Stmt *Each : Loop.Nest)
    if (const std::optional<Header> Parts = readHeader(*Each, Context))
      Headers.emplace_back(*Parts, Changes);
  for (const auto [Level, Each, Parts] : llvm::enumerate(Loop.Nest, Headers)) {
    std::string Text = (Level == 0 ? Opening : "") + "{ " + Parts.Start + " ";
    if (Level == 0)
      Text += countTrips(Headers, Loop.Dimension) + " ";
    Changes.replace(CharSourceRange::getTokenRange(Each->getBeginLoc(), closingParenthesis(*Each)),
                    Text + blockHeader(Parts, Level, Level + 1 == Headers.size()));
    Changes.close(Each->getBeginLoc(), endOf(*Each, Context), " } }");
  }
}

bool dropLoopPragmas(const Stmt &Loop, SourceLocation From, Pragmas Which,
                     const ASTContext &Context, Edits &Changes) {
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation To = Loop.getBeginLoc();
  if (To.isMacroID())
    return false;
  const FileID File = Sources.getFileID(To);
  const SourceLocation Start = Sources.getLocForStartOfFile(File);
  const StringRef Buffer = Sources.getBufferData(File);
  Lexer Raw(Start, Context.getLangOpts(), Buffer.begin(),
            Sources.getCharacterData(Sources.getFileID(From) == File ? From : Start), Buffer.end());
  std::vector<CharSourceRange> Found;
  Token Next;
  Raw.LexFromRawLexer(Next);
  while (Next.isNot(tok::eof) && Next.getLocation() < To) {
    const bool IsLine = Next.is(tok::hash);
    CharSourceRange Extent = CharSourceRange::getCharRange(Next.getLocation());
    SmallVector<StringRef> Words;
    do {
      Words.push_back(Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "");
      Extent.setEnd(Next.getEndLoc());
      Raw.LexFromRawLexer(Next);
    } while (IsLine && Next.isNot(tok::eof) && !Next.isAtStartOfLine());
    if (!IsLine)
      Found.clear();
    else if (needsItsLoop(Words, Which))
      Found.push_back(Extent);
  }
  for (const CharSourceRange Each : Found)
    Changes.replace(Each, "");
  return !Found.empty();
}

} // namespace gangway
