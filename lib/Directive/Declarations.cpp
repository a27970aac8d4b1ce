// A routine directive has no marker, since its name may stand for many overloads and it may come
// in the middle of a declaration. Its functions are found here, by position or by name.
#include "Directive/Declarations.h"
#include "Directive/Grammar.h"
#include "Directive/Report.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace gangway {
namespace {

using FunctionList = llvm::SmallVector<const FunctionDecl *, 2>;

class DeclarationFinder : public DynamicRecursiveASTVisitor {
public:
  explicit DeclarationFinder(const DirectiveTable &Directives) : Table(Directives) {}

  bool VisitDeclaratorDecl(DeclaratorDecl *Named) override {
    for (const AnnotateAttr *Mark : Named->specific_attrs<AnnotateAttr>())
      if (Mark->getAnnotation() == DeviceAnnotation && !Named->isTemplated())
        OnDevice.push_back(Named);
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    ByName[Function->getNameAsString()].emplace_back(Function, Function);
    notePosition(Function->getLocation(), *Function);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    notePosition(Lambda->getBeginLoc(), *Lambda->getCallOperator());
    return true;
  }

  bool VisitVarDecl(VarDecl *Var) override {
    const Expr *Initial = isa<ParmVarDecl>(Var) ? nullptr : Var->getInit();
    if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(
            Initial ? Initial->IgnoreUnlessSpelledInSource() : nullptr))
      ByName[Var->getNameAsString()].emplace_back(Var, Lambda->getCallOperator());
    return true;
  }

  bool VisitStaticAssertDecl(StaticAssertDecl *Assertion) override {
    if (std::optional<Marker> Found = Table.findMarker(*Assertion))
      Declares.emplace_back(*Found, Assertion->getDeclContext());
    return true;
  }

  /// The declaration that has the name, and the function that it stands for.
  llvm::StringMap<std::vector<std::pair<const NamedDecl *, const FunctionDecl *>>> ByName;
  llvm::DenseMap<const Directive *, FunctionList> ByPosition;
  std::vector<std::pair<Marker, const DeclContext *>> Declares;
  std::vector<const DeclaratorDecl *> OnDevice; ///< Those with the DeviceAnnotation.

private:
  void notePosition(SourceLocation Loc, const FunctionDecl &Function) {
    if (const Directive *Routine = Table.RoutineTokens.lookup(Loc))
      ByPosition[Routine].push_back(&Function);
  }

  const DirectiveTable &Table;
};

class Resolver {
public:
  Resolver(ASTContext &Parsed, DirectiveTable &Directives)
      : Context(Parsed), Table(Directives), Report(Parsed.getDiagnostics()), Found(Directives) {}

  void run() {
    Found.TraverseAST(Context);
    for (const Directive &Each : Table.Directives)
      if (Each.Kind == DirectiveKind::Routine)
        resolveRoutine(Each);
    for (const auto &[Declare, Scope] : Found.Declares)
      for (const Clause &Each : Declare.Source->Clauses)
        if (!Scope->isFunctionOrMethod() || Each.Kind == ClauseKind::Link)
          for (const ClauseItem &Item : Each.Items)
            declareGlobal(Declare, Each, Item);
    for (const DeclaratorDecl *Each : Found.OnDevice)
      placeOnDevice(*Each);
  }

private:
  /// A directive that names the same declaration wins.
  void placeOnDevice(const DeclaratorDecl &Named) {
    static const Directive Implied{.Kind = DirectiveKind::Routine};
    if (const auto *Function = dyn_cast<FunctionDecl>(&Named)) {
      if (!Table.findRoutine(*Function))
        addRoutine(*Function, {&Implied});
    } else if (const auto *Var = dyn_cast<VarDecl>(&Named);
               Var && Var->isFileVarDecl() && !Table.findDeclared(*Var)) {
      Table.Declared.push_back({Var, ClauseKind::Copyin});
    }
  }

  /// How deeply nested the scope of Named is if it holds Loc, and otherwise 0.
  unsigned closeness(const NamedDecl &Named, SourceLocation Loc) const {
    const DeclContext *Scope = Named.getDeclContext()->getRedeclContext();
    const auto Holds = [&](const Decl *Part) {
      const SourceRange Range = Part->getSourceRange();
      return Range.isValid() &&
             Context.getSourceManager().isPointWithin(Loc, Range.getBegin(), Range.getEnd());
    };
    if (!Scope->isTranslationUnit() && llvm::none_of(cast<Decl>(Scope)->redecls(), Holds))
      return 0;
    unsigned Depth = 0;
    for (; Scope; Scope = Scope->getParent())
      ++Depth;
    return Depth;
  }

  /// The functions of that name in the innermost scope around Loc that has any; failing that,
  /// those of any scope, which a using declaration may have brought in.
  FunctionList lookUp(StringRef Name, SourceLocation Loc) const {
    const size_t Separator = Name.rfind("::");
    const auto Entry =
        Found.ByName.find(Name.substr(Separator == StringRef::npos ? 0 : Separator + 2));
    if (Entry == Found.ByName.end())
      return {};
    FunctionList Best;
    unsigned BestCloseness = 0;
    for (const auto &[Named, Function] : Entry->second) {
      if (Separator != StringRef::npos &&
          !StringRef("::" + Named->getQualifiedNameAsString()).ends_with(Name))
        continue;
      const unsigned Closeness = closeness(*Named, Loc);
      if (Closeness > BestCloseness)
        Best.clear();
      BestCloseness = std::max(BestCloseness, Closeness);
      if (Closeness == BestCloseness)
        Best.push_back(Function);
    }
    return Best;
  }

  void reportUnknown(StringRef Name, SourceLocation Loc) const {
    std::vector<StringRef> Known(Found.ByName.keys().begin(), Found.ByName.keys().end());
    llvm::sort(Known);
    Report.error(Loc, "no function is named '" + Name + "'" + suggestion(Name, Known));
  }

  RoutineInfo readLevel(const Directive &Routine) const {
    RoutineInfo Info{&Routine};
    if (Routine.find(ClauseKind::Worker))
      Info.Parallelism = ir::Level::Worker;
    if (Routine.find(ClauseKind::Vector))
      Info.Parallelism = ir::Level::Vector;
    if (const Clause *Gang = Routine.find(ClauseKind::Gang)) {
      Info.Parallelism = ir::Level::Gang;
      for (const ClauseArgument &Dimension : Gang->Arguments)
        if (StringRef(Dimension.Value->Text).trim("() ").getAsInteger(0, Info.GangDimension) ||
            Info.GangDimension < 1 || Info.GangDimension > 3)
          Report.error(Dimension.Value->Loc, "the gang dimension must be 1, 2 or 3");
    }
    return Info;
  }

  void bind(const Clause &Bind, const FunctionDecl &Function, RoutineInfo &Info) const {
    const std::string &Name = Bind.Names.front();
    const FunctionList Candidates = lookUp(Name, Bind.Loc);
    const auto *Match = llvm::find_if(Candidates, [&](const FunctionDecl *Each) {
      return Context.hasSameFunctionTypeIgnoringExceptionSpec(Each->getType(), Function.getType());
    });
    if (!Candidates.empty())
      Info.Bound = Match == Candidates.end() ? Candidates.front() : *Match;
    else if (Bind.NameIsString)
      Info.BoundSymbol = Name;
    else
      reportUnknown(Name, Bind.Loc);
  }

  void resolveRoutine(const Directive &Routine) {
    const bool IsNamed = !Routine.RoutineName.empty();
    const FunctionList Functions =
        IsNamed ? lookUp(Routine.RoutineName, Routine.Loc) : Found.ByPosition.lookup(&Routine);
    if (Functions.empty() && IsNamed)
      reportUnknown(Routine.RoutineName, Routine.Loc);
    else if (Functions.empty())
      Report.error(Routine.Loc,
                   "a 'routine' directive with no name must be followed by a function");
    const RoutineInfo Level = readLevel(Routine);
    for (const FunctionDecl *Function : Functions) {
      RoutineInfo Info = Level;
      if (const Clause *Bind = Routine.find(ClauseKind::Bind))
        bind(*Bind, *Function, Info);
      addRoutine(*Function, Info);
    }
  }

  void addRoutine(const FunctionDecl &Function, const RoutineInfo &Info) {
    auto [Entry, IsNew] = Table.RoutineInfos.try_emplace(Function.getCanonicalDecl(), Info);
    RoutineInfo &Earlier = Entry->second;
    if (IsNew && !Function.isTemplated())
      Table.Routines.push_back(&Function);
    if (Earlier.Parallelism != Info.Parallelism || Earlier.GangDimension != Info.GangDimension) {
      Report.error(Info.Source->Loc, "the 'routine' directives of '" + Function.getNameAsString() +
                                         "' give it different levels of parallelism");
      Report.note(Earlier.Source->Loc, "the earlier directive is here");
    } else if (const Clause *Bind = Info.Source->find(ClauseKind::Bind)) {
      if (const Clause *Other = Earlier.Source->find(ClauseKind::Bind);
          Other && Other->Names != Bind->Names) {
        Report.error(Bind->Loc, "'" + Function.getNameAsString() + "' is already bound to '" +
                                    Other->Names.front() + "'");
        Report.note(Other->Loc, "the earlier clause is here");
      }
      Earlier = Info;
    }
  }

  std::optional<int64_t> constantOf(const Marker &Declare, const std::optional<ClauseExpr> &Bound,
                                    int64_t Otherwise) const {
    if (!Bound)
      return Otherwise;
    Expr::EvalResult Result;
    if (Declare[*Bound].isValueDependent() || !Declare[*Bound].EvaluateAsInt(Result, Context))
      return std::nullopt;
    return Result.Val.getInt().tryExtValue();
  }

  /// A section of several dimensions stands for the whole rows that hold it.
  bool readSection(const Marker &Declare, const ClauseItem &Item, DeclareInfo &Info) const {
    const ConstantArrayType *Array = Context.getAsConstantArrayType(Declare[Item.Base].getType());
    if (!Array)
      return Report.error(Item.Base.Loc,
                          "outside a function, 'declare' takes sections only of arrays of known "
                          "size; declare '" +
                              Item.Base.Text + "' and map the section with 'enter data'");
    const Subscript &First = Item.Subscripts.front();
    const int64_t Extent = Array->getSExtSize();
    const std::optional<int64_t> Lower = constantOf(Declare, First.Lower, 0);
    const std::optional<int64_t> Length =
        constantOf(Declare, First.Length, Extent - Lower.value_or(0));
    if (!Lower || !Length || *Lower < 0 || *Length < 0 || *Length > Extent - *Lower)
      return Report.error(Item.Base.Loc,
                          "the bounds of '" + Item.Text + "' must be constants within the array");
    const int64_t Stride = Context.getTypeSizeInChars(Array->getElementType()).getQuantity();
    Info.Section = {*Lower * Stride, *Length * Stride};
    return true;
  }

  bool declareGlobal(const Marker &Declare, const Clause &Owner, const ClauseItem &Item) {
    const SourceLocation Loc = Item.Base.Loc;
    if (Owner.Kind == ClauseKind::Copyout || Owner.Kind == ClauseKind::Copy ||
        Owner.Kind == ClauseKind::Present)
      return Report.error(Owner.Loc, "clause '" + spelling(Owner.Kind) +
                                         "' is allowed on 'declare' only inside a function");
    const auto *Name = dyn_cast<DeclRefExpr>(Declare[Item.Base].IgnoreParens());
    const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (!Var || !Var->hasGlobalStorage() || Var->isStaticLocal() || Var->isTemplated())
      return Report.error(Loc, "'" + Item.Text + "' must be a global variable here");
    if (Owner.Kind == ClauseKind::Deviceptr && !Var->getType()->isPointerType())
      return Report.error(Loc, "'" + Item.Text + "' in clause 'deviceptr' must be a pointer");
    DeclareInfo Info{Var, Owner.Kind};
    if (!Item.Subscripts.empty() && !readSection(Declare, Item, Info))
      return false;
    // A header's directive for `extern int a[]` is often repeated beside the definition.
    const DeclareInfo *Earlier = Table.findDeclared(*Var);
    if (Earlier && Earlier->Kind != Info.Kind)
      return Report.error(Loc, "'" + Item.Text + "' is already declared with clause '" +
                                   spelling(Earlier->Kind) + "'");
    if (!Earlier)
      Table.Declared.push_back(Info);
    return true;
  }

  ASTContext &Context;
  DirectiveTable &Table;
  Reporter Report;
  DeclarationFinder Found;
};

} // namespace

void resolveDeclarations(ASTContext &Context, DirectiveTable &Table) {
  if (Table.HasDeviceMarks || llvm::any_of(Table.Directives, [](const Directive &Each) {
        return Each.Kind == DirectiveKind::Routine || Each.Kind == DirectiveKind::Declare;
      }))
    Resolver(Context, Table).run();
}

} // namespace gangway
