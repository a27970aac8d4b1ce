// `#pragma acc parallel loop if(big) copy(a[0:n])` and its loop become
//
//   {
//     int gangway_ran = 0;
//     if (big) {
//       const gangway_word gangway_in[] = {(gangway_word)(&a), (gangway_word)n, ...};
//       gangway_ran = gangway_scale_12(gangway_in);
//     }
//     if (!gangway_ran) {
//   for (...) ... } }
//
// A data construct keeps a handle whose cleanup ends it, so an exception releases its data too.
#include "Rewrite/Directives/Directives.h"
#include "Directive/Report.h"
#include "Frontend/HostInputs.h"
#include "Launcher/Launchers.h"
#include "Rewrite/Directives/DeviceNames.h"
#include "Rewrite/Directives/Shadows.h"
#include "Rewrite/Text/Extents.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gangway {
namespace {

constexpr size_t ListWidth = 80;

/// Lines of C. The blocks that are still open at the end are closed after the directive's
/// statement.
class Code {
public:
  void add(const Twine &Line) {
    Lines.push_back(std::string(2 * Endings.size(), ' ') + Line.str());
  }

  void open(const Twine &Head) {
    add(Head + "{");
    Endings.emplace_back();
  }

  void close() {
    Endings.pop_back();
    add("}");
  }

  void addList(const Twine &Head, ArrayRef<std::string> Elements) {
    add(Head + "{");
    add("   ");
    for (const std::string &Each : Elements) {
      if (Lines.back().size() + Each.size() > ListWidth && Lines.back().back() == ',')
        add("   ");
      Lines.back() += " " + Each + (&Each == &Elements.back() ? "};" : ",");
    }
  }

  std::vector<std::string> Lines;
  std::vector<std::string> Endings; ///< For each open block, the statements that end it.
};

/// When the directive is carried out on the device; empty for always.
std::string conditionOf(const Directive &Written) {
  std::vector<std::string> Terms;
  if (const Clause *If = Written.find(ClauseKind::If))
    Terms.push_back(operandText(If->Arguments.front().Value->Text));
  if (const Clause *Self = Written.find(ClauseKind::Self))
    Terms.push_back(
        Self->Arguments.empty() ? "0" : "!" + operandText(Self->Arguments.front().Value->Text));
  return llvm::join(Terms, " && ");
}

std::string commentOf(StringRef Text) {
  std::string Comment = "/* ";
  for (const char Letter : Text.rtrim()) {
    if ((Letter == '/' && Comment.back() == '*') || (Letter == '*' && Comment.back() == '/'))
      Comment += ' ';
    Comment += Letter;
  }
  return Comment + " */";
}

bool isFromPack(const ValueDecl &Var) {
  const auto *Owner = dyn_cast<FunctionDecl>(Var.getDeclContext());
  const FunctionDecl *Pattern = Owner ? Owner->getTemplateInstantiationPattern() : nullptr;
  return Pattern && llvm::any_of(Pattern->parameters(), [&](const ParmVarDecl *Each) {
           return Each->isParameterPack() && Each->getDeclName() == Var.getDeclName();
         });
}

/// A closure may be copied to the device, so it must capture what it did in the first parse, and in
/// that order. These lines name what a loop in a lambda captures, before private copies hide it.
/// Nothing if the copies might capture more.
std::optional<std::vector<std::string>> keepCaptures(const Occurrence &Loop) {
  for (const Clause &Each : Loop.directive().Clauses)
    if (Each.Kind == ClauseKind::Private &&
        llvm::any_of(Each.Items, [](const ClauseItem &Item) { return !Item.Subscripts.empty(); }))
      return std::nullopt;
  const SourceManager &Sources = Loop.Function->getASTContext().getSourceManager();
  std::vector<std::string> Lines;
  for (const LambdaCapture &Each : cast<CXXMethodDecl>(Loop.Function)->getParent()->captures()) {
    if (Each.isExplicit() || Each.capturesVLAType() ||
        !Sources.isPointWithin(Each.getLocation(), Loop.directive().Loc,
                               Loop.Found.Body->getEndLoc()))
      continue;
    const ValueDecl *Var = Each.capturesThis() ? nullptr : Each.getCapturedVar();
    if (Var && isFromPack(*Var))
      return std::nullopt;
    Lines.push_back("(void)" + (Var ? addressText(Var->getName(), true) : "this") + ";");
  }
  return Lines;
}

class DirectiveRewriter {
public:
  DirectiveRewriter(const Directive &Source, ArrayRef<Occurrence *> Found,
                    const RewriteContext &Using)
      : Written(Source), Instances(Found), With(Using), Sources(Using.Context.getSourceManager()) {}

  void run() {
    if (!Instances.empty())
      generate();
    // The host's compiler ignores a directive, so no header or macro need change just to drop one.
    if (Out.Lines.empty() && Written.PragmasBefore.empty() &&
        !Sources.isWrittenInMainFile(Written.Loc))
      return;
    const CharSourceRange Extent = extentOf(Written, With.Context);
    if (Extent.isInvalid())
      return With.Changes.giveUp(Written.Loc, "a directive comes from a macro");
    for (const std::string &Line : Out.Lines)
      With.Changes.checkExpanded(Line, Written.Loc);
    for (const LoopPragma &Each : Written.PragmasBefore) {
      With.Changes.replace(CharSourceRange::getCharRange(Each.Loc, Each.End), "");
      if (With.Teams.keeps(Each, Written))
        Out.add("_Pragma(\"" + Lexer::Stringify(Each.Text) + "\")");
    }
    With.Changes.replace(Extent, With.ForPeople ? spreadOut(Extent) : onOneLine());
    if (!Out.Endings.empty())
      closeBlocks();
  }

private:
  const Occurrence &first() const { return *Instances.front(); }

  void generate() {
    if (Written.Kind == DirectiveKind::Loop)
      return addLoop();
    if (!first().Construct)
      return;
    for (const Occurrence *Each : Instances)
      if (const Occurrence *Outer = Each->Enclosing; !Outer || Outer->Function != Each->Function ||
                                                     !Outer->Construct ||
                                                     Outer->directive().Kind != DirectiveKind::Data)
        dropRegisters(*Each->Found.Statement);
    if (Written.Kind == DirectiveKind::Declare)
      return addDeclare();
    Out.open("");
    if (isCompute(Written.Kind))
      return addCompute();
    if (Written.Kind == DirectiveKind::Data)
      return addData();
    if (Written.Kind == DirectiveKind::HostData)
      return addHostData();
    addCall("", conditionOf(Written));
    Out.close();
  }

  /// Declares the inputs, and returns the call of the launcher.
  std::string prepareCall(StringRef MoreArguments = "") {
    const Callee Launcher = With.Launchers.addLaunchers(Instances);
    if (!Launcher.Setup.empty())
      Out.add(Launcher.Setup);
    std::vector<std::string> Words;
    for (ir::Input Number = 0; Number < first().Inputs->Site.InputCount; ++Number)
      Words.push_back(wordOf(Number));
    if (TeamCount > 0)
      Words.emplace_back("(gangway_word)gangway_teams");
    if (!Words.empty())
      Out.addList("const gangway_word gangway_in[] = ", Words);
    return (Launcher.Name + (Words.empty() ? "(0" : "(gangway_in") + MoreArguments + ")").str();
  }

  /// The clauses may be invalid when the condition is false, so they are evaluated under it.
  void addCall(const Twine &Target, const std::string &Condition, StringRef MoreArguments = "") {
    if (!Condition.empty())
      Out.open("if (" + Condition + ") ");
    const std::string Call = prepareCall(MoreArguments);
    Out.add(Target + Call + ";");
    if (Condition.empty())
      return;
    Out.close();
    addSkip();
  }

  /// A wait clause holds whatever the condition is (OpenACC 3.4, section 2.16.2). Only the wait
  /// directive's own condition is about waiting.
  void addSkip() {
    const ir::QueueClauses &Queues = first().Construct->Queues;
    const bool RunsOnHost = isCompute(Written.Kind);
    if (!RunsOnHost && (!Queues.Wait || Written.Kind == DirectiveKind::Wait))
      return;
    Out.open("else ");
    std::string Lines;
    llvm::raw_string_ostream LinesOut(Lines);
    const std::string Order =
        printQueues(Queues, [&](ir::Input Number) { return wordOf(Number); }, LinesOut);
    for (const StringRef Line : llvm::split(Lines, '\n'))
      if (!Line.empty())
        Out.add(Line.ltrim());
    Out.add(llvm::formatv("gangway_skip({0}, {1}, {2}, {3});",
                          quoteForC(first().Construct->Loc.File), first().Construct->Loc.Line,
                          Order, static_cast<int>(RunsOnHost)));
    Out.close();
  }

  std::string wordOf(ir::Input Number) const {
    return "(gangway_word)" + operandText(first().Inputs->text(Number));
  }

  ShadowList shadows() const {
    ShadowList List(With.Context, With.Directives, With.Changes);
    if (!With.Teams.makesCopiesFor(Written))
      for (Occurrence *Each : Instances)
        List.addDirective(*Each, With.Plan);
    return List;
  }

  void addAll(ArrayRef<std::string> Lines) {
    for (const std::string &Line : Lines)
      Out.add(Line);
  }

  void addLoop() {
    if (const std::string Flags = With.Teams.sharingOf(Instances); !Flags.empty()) {
      const Callee Number = With.Launchers.numberInstances(
          Instances, "gangway_loop_" + std::to_string(Written.Loc.getRawEncoding()));
      Out.open("");
      Out.add(Number.Setup + " const int gangway_is_shared = \"" + Flags + "\"[" + Number.Name +
              "] == '1';");
    }
    std::optional<std::vector<std::string>> Captures = std::vector<std::string>();
    if (With.Options.hasDeviceCode() && isLambdaCallOperator(first().Function) &&
        !Instances.front()->region())
      Captures = keepCaptures(first());
    if (!Captures) {
      if (With.Options.TargetMulticore && Written.find(ClauseKind::Private))
        Reporter(With.Context.getDiagnostics())
            .warning(Written.Loc, "the host's threads share what this loop in a lambda makes "
                                  "private; declare those variables in the loop");
      return;
    }
    const std::vector<std::string> Shadows = shadows().declare();
    if (Shadows.empty())
      return;
    Out.open("");
    addAll(*Captures);
    addAll(Shadows);
  }

  void addCompute() {
    TeamCount = With.Teams.prepare(Instances);
    if (TeamCount > 0)
      Out.add("gangway_team gangway_teams[" + Twine(TeamCount) + "] = {{0}};");
    std::string Ran = "gangway_ran";
    if (const std::string Condition = conditionOf(Written); Condition.empty()) {
      Ran = prepareCall();
    } else {
      Out.add("int " + Ran + " = 0;");
      addCall(Ran + " = ", Condition);
    }
    Out.open("if (!" + Ran + ") ");
    ShadowList Copies = shadows();
    const bool IsTeam = TeamCount > 0 && first().Construct->Kind == ir::ConstructKind::Parallel;
    Out.Endings.back() = (IsTeam ? MulticoreWriter::closing(0) : "") +
                         (With.Options.comparesResults() ? " gangway_compare_end();" : "");
    if (IsTeam) {
      addAll(With.Teams.opening(0, *first().Found.Statement));
      Out.open("");
      With.Teams.addReductions(Written, Copies);
      Out.Endings.back() = Copies.finish();
    }
    addAll(Copies.declare());
  }

  std::string handleName() const { return first().Construct->Launcher + "_handle"; }

  void declareHandle() {
    Out.add("void *" + handleName() + " __attribute__((__cleanup__(gangway_data_end))) = 0;");
  }

  void addData() {
    declareHandle();
    addCall(handleName() + " = ", conditionOf(Written));
  }

  /// The data of static variables stays for the rest of the program.
  void addDeclare() {
    if (first().Construct->Data.empty())
      return;
    if (namesOnlyStaticLocals()) {
      Out.add("static void *" + handleName() + ";");
      return addCall(handleName() + " = ", "!" + handleName());
    }
    declareHandle();
    Out.open("");
    addCall(handleName() + " = ", "");
    Out.close();
  }

  bool namesOnlyStaticLocals() const {
    return llvm::all_of(Written.Clauses, [&](const Clause &Each) {
      const bool NeverCopiesOut = llvm::is_contained(
          {ClauseKind::Create, ClauseKind::Copyin, ClauseKind::DeviceResident}, Each.Kind);
      return NeverCopiesOut && llvm::all_of(Each.Items, [&](const ClauseItem &Item) {
               const auto *Name = dyn_cast<DeclRefExpr>(first().Found[Item.Base].IgnoreParens());
               const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
               return Var && Var->isStaticLocal() &&
                      (Item.Subscripts.empty() || Var->getType()->isArrayType());
             });
    });
  }

  void addHostData() {
    const DeviceNames Names = useDeviceNames(Instances, With.Directives, With.Changes);
    Out.add(Names.Declaration);
    addCall("", conditionOf(Written), ", " + Names.Table);
    addAll(Names.Shadows);
  }

  /// C gives a `register` variable no address. This covers the constructs inside Node too.
  void dropRegisters(const Stmt &Node) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Var && Var->getStorageClass() == SC_Register) {
      if (const SourceLocation Keyword = findRegisterKeyword(*Var); Keyword.isValid())
        With.Changes.replace(CharSourceRange::getTokenRange(Keyword), "");
      else
        With.Changes.giveUp(Var->getLocation(), "'register' comes from a macro");
    }
    if (std::optional<Marker> Found = With.Directives.findMarker(Node))
      for (const Expr *Each : Found->Expressions)
        dropRegisters(*Each);
    for (const Stmt *Part : partsOf(Node))
      dropRegisters(*Part);
  }

  void closeBlocks() {
    const SourceLocation End = endOf(*first().Found.Body, With.Context);
    if (End.isInvalid())
      return With.Changes.giveUp(Written.Loc, "the statement of a directive ends inside a macro");
    for (const std::string &Ending : Out.Endings)
      With.Changes.close(Written.Loc, End, Ending + " }");
  }

  std::string onOneLine() const {
    return llvm::join(llvm::map_range(Out.Lines, [](StringRef Line) { return Line.ltrim(); }), " ");
  }

  std::string spreadOut(CharSourceRange Extent) const {
    std::string Text = commentOf(Lexer::getSourceText(Extent, Sources, With.Context.getLangOpts()));
    if (Out.Lines.empty())
      return Text;
    const StringRef After = Sources.getCharacterData(Extent.getEnd());
    StringRef NextLine = After.split('\n').second;
    while (NextLine.starts_with("#"))
      NextLine = NextLine.split('\n').second;
    const StringRef Indent =
        NextLine.take_while([](char Letter) { return Letter == ' ' || Letter == '\t'; });
    for (const std::string &Line : Out.Lines)
      Text += ("\n" + Indent + Line).str();
    const unsigned Last = Sources.getPresumedLineNumber(Extent.getEnd());
    const bool EndsLine = After.starts_with("\n") || After.starts_with("\r");
    return Text + "\n#line " + (EndsLine ? std::to_string(Last + 1) : std::to_string(Last) + "\n");
  }

  const Directive &Written;
  ArrayRef<Occurrence *> Instances;
  const RewriteContext &With;
  const SourceManager &Sources;
  Code Out;
  size_t TeamCount = 0;
};

} // namespace

void rewriteDirective(const Directive &Written, ArrayRef<Occurrence *> Instances,
                      const RewriteContext &With) {
  DirectiveRewriter(Written, Instances, With).run();
}

} // namespace gangway
