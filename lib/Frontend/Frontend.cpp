#include "Frontend/Frontend.h"
#include "Directive/Declarations.h"
#include "Directive/Meaning.h"
#include "Directive/Report.h"
#include "Frontend/Clauses/ClauseTypes.h"
#include "Frontend/Clauses/DataItems.h"
#include "Frontend/Clauses/LoneSubscripts.h"
#include "Frontend/Host/HostLiveness.h"
#include "Frontend/Host/SeparateStatics.h"
#include "Frontend/Host/Surroundings.h"
#include "Frontend/Host/UninitializedData.h"
#include "Frontend/Lower/Lower.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gangway {
namespace {

using RootPart = ir::DataItem::RootPart;

const ir::Variable *captureOf(const ItemRoot &Root, const CaptureOrigins &Origins) {
  return Root.IsThis ? Origins.This : Origins.Variables.lookup(Root.Var);
}

/// The construct's own default clause, or that of the innermost data construct with one.
ir::DefaultClause defaultOf(const Occurrence &Region) {
  for (const Occurrence *Each = &Region; Each; Each = Each->Enclosing)
    if (const Clause *Default = Each->directive().find(ClauseKind::Default))
      return Default->Names.front() == "none" ? ir::DefaultClause::None
                                              : ir::DefaultClause::Present;
  return ir::DefaultClause::Unstated;
}

class ModuleBuilder {
public:
  ModuleBuilder(Sema &Parsed, const DirectiveTable &Table, ir::Module &Target,
                FrontendResult &Result, bool IsForHostAlone)
      : Context(Parsed.getASTContext()), Directives(Table), M(Target), Source(Result),
        Lowering(Parsed, Table, Target, IsForHostAlone), Report(Parsed.getDiagnostics()),
        HasDevice(!IsForHostAlone) {}

  void build() {
    for (Occurrence &Each : Source.Occurrences)
      if (std::optional<ir::ConstructKind> Kind = constructKindOf(Each.directive().Kind))
        if (Each.IsValid)
          buildConstruct(Each, *Kind);
    findUninitializedData(Context, Directives, Source.Occurrences);
    Lowering.finish();
    const auto IsStaticLocal = [](const ir::Global &Each) {
      return Each.Mode == ir::Global::Kind::Resident && !Each.IsConst;
    };
    if (HasDevice && llvm::any_of(M.Globals, IsStaticLocal))
      warnOfSeparateStatics(Context, Directives,
                            [&](const FunctionDecl &Each) { return Lowering.reaches(Each); });
    Source.Globals = Lowering.nameHostGlobals();
    // An error may have kept device code from being reached.
    if (Report.errorCount() == 0)
      for (Occurrence &Each : Source.Occurrences)
        warnOfIdleLoop(Each, Lowering.reaches(*Each.Function), Directives);
  }

private:
  void buildConstruct(Occurrence &Where, ir::ConstructKind Kind) {
    HostInputs *&Inputs = Sites[&Where.directive()];
    if (!Inputs)
      Inputs = &Source.Inputs.emplace_back(M.Sites.emplace_back());
    ir::Construct Result{.Kind = Kind,
                         .Loc = Lowering.locate(Where.directive().Loc),
                         .Text = Where.directive().Text};
    name(Result, *Where.Function);
    std::vector<ItemRoot> Roots;
    const unsigned Before = Report.errorCount();
    for (const Clause &Each : Where.directive().Clauses)
      readItems(Where.Found, Each, *Inputs, Result, Roots);
    readControlClauses(
        Where.directive(), [&](const ClauseExpr &Each) { return Inputs->add(Each.Text); }, Result);
    if (Report.errorCount() != Before)
      return;
    Where.Inputs = Inputs;
    Where.Construct = &Inputs->Site.Instances.emplace_back(std::move(Result));
    if (isCompute(Where.directive().Kind))
      buildRegion(Where, Roots);
  }

  void name(ir::Construct &Result, const FunctionDecl &Function) {
    Result.Function = Function.getNameAsString();
    llvm::raw_string_ostream Full(Result.FullFunction);
    Function.getNameForDiagnostic(Full, Context.getPrintingPolicy(), /*Qualified=*/true);
    std::string Stem;
    llvm::copy_if(Result.Function, std::back_inserter(Stem),
                  [](char Letter) { return llvm::isAlnum(Letter) || Letter == '_'; });
    const std::string Plain = llvm::formatv("gangway_{0}_{1}", Stem, Result.Loc.Line);
    Result.Launcher = Plain;
    for (unsigned &Count = Repeats[Plain]; !Launchers.insert(Result.Launcher).second;)
      Result.Launcher = Plain + "_" + std::to_string(++Count + 1);
  }

  void readItems(const Marker &Found, const Clause &Owner, HostInputs &Inputs,
                 ir::Construct &Result, std::vector<ItemRoot> &Roots) {
    // A linked variable is a Global, wherever its directive stands.
    if (!actionOf(Owner.Kind) || Owner.Kind == ClauseKind::Link)
      return;
    for (const ClauseItem &Written : Owner.Items) {
      std::optional<ir::DataItem> Item =
          buildDataItem(Found, Owner, Written, Context, Lowering, Inputs);
      if (!Item)
        continue;
      Item->Loc = Lowering.locate(Written.Base.Loc);
      Result.Data.push_back(std::move(*Item));
      Roots.push_back(findRoot(Found, Owner, Written));
    }
  }

  std::vector<ir::Region::Size> readSizes(const Occurrence &Where, ClauseKind Kind) const {
    std::vector<ir::Region::Size> Sizes;
    const Clause *Written = Where.directive().find(Kind);
    if (!Written)
      return Sizes;
    for (const ClauseArgument &Argument : Written->Arguments) {
      Sizes.push_back({Where.Inputs->add(Argument.Value->Text)});
      Expr::EvalResult Value;
      if (Where.Found[*Argument.Value].EvaluateAsInt(Value, Context))
        Sizes.back().Constant = Value.Val.getInt().tryExtValue();
    }
    return Sizes;
  }

  void buildRegion(const Occurrence &Where, ArrayRef<ItemRoot> Roots) {
    ir::Region &Region = Where.Construct->Compute.emplace();
    Region.Default = defaultOf(Where);
    Region.NumGangs = readSizes(Where, ClauseKind::NumGangs);
    for (const ir::Region::Size &Workers : readSizes(Where, ClauseKind::NumWorkers))
      Region.NumWorkers = Workers;
    for (const ir::Region::Size &Lanes : readSizes(Where, ClauseKind::VectorLength))
      Region.VectorLength = Lanes;

    const CaptureOrigins Origins =
        Lowering.lowerRegion(Where.Found, *Where.Function, *Where.Inputs, Region);
    if (!Region.Body)
      return;
    for (auto [Item, Root] : llvm::zip_equal(Where.Construct->Data, Roots))
      Item.Root = captureOf(Root, Origins);

    CaptureMap Captures;
    for (ir::Capture &Each : Region.Captures)
      Captures[Each.Var] = &Each;
    for (const Occurrence *Outer = Where.Enclosing; Outer; Outer = Outer->Enclosing)
      noteVisibleClauses(Outer->Found, Origins, Captures);
    for (const auto &[Named, Var] : Origins.Variables)
      if (ir::Capture *Capture = Captures.lookup(Var))
        noteHostFacts(Where, *Named, *Capture);
  }

  using CaptureMap = llvm::DenseMap<const ir::Variable *, ir::Capture *>;

  /// Call it from the inside out. A clause on what a pointer points to says the most about how a
  /// region uses it, and one on a member the least.
  static void noteVisible(ir::Capture &Capture, RootPart Part, bool IsDevicePointer) {
    const std::optional<RootPart> Inner = Capture.VisibleClause;
    if (Inner && (Inner == RootPart::Pointee || Part == RootPart::Inside))
      return;
    Capture.VisibleClause = Part;
    Capture.VisibleDeviceptr = IsDevicePointer && Part == RootPart::Pointee;
  }

  static void noteVisibleClauses(const Marker &Outer, const CaptureOrigins &Origins,
                                 const CaptureMap &Captures) {
    for (const Clause &Each : Outer.Source->Clauses) {
      if (!actionOf(Each.Kind))
        continue;
      for (const ClauseItem &Item : Each.Items) {
        const ItemRoot Root = findRoot(Outer, Each, Item);
        if (ir::Capture *Capture = Captures.lookup(captureOf(Root, Origins)))
          noteVisible(*Capture, Root.Part,
                      Each.Kind == ClauseKind::Deviceptr || Each.Kind == ClauseKind::UseDevice);
      }
    }
  }

  void noteHostFacts(const Occurrence &Where, const ValueDecl &Named, ir::Capture &Capture) {
    const auto *Var = dyn_cast<VarDecl>(&Named);
    if (const DeclareInfo *Declared = Var ? Directives.findDeclared(*Var) : nullptr) {
      const bool IsDeviceptr = Declared->Kind == ClauseKind::Deviceptr;
      noteVisible(Capture, IsDeviceptr ? RootPart::Pointee : RootPart::Whole, IsDeviceptr);
    }
    std::unique_ptr<HostLiveness> &Liveness = Livenesses[Where.Function];
    if (!Liveness)
      Liveness = std::make_unique<HostLiveness>(*Where.Function, Directives);
    Capture.LiveAfter =
        Capture.VisibleClause == RootPart::Whole || Liveness->isLiveAfter(Named, Where.Found);
    if (Capture.LiveAfter && !Capture.IsConst)
      if (const Stmt *Use = Liveness->findNextUse(Named, Where.Found)) {
        Capture.NextUse = Lowering.locate(Use->getBeginLoc());
        Capture.IsNextUseByHost = Liveness->isUsedByHost(*Use);
      }
  }

  ASTContext &Context;
  const DirectiveTable &Directives;
  ir::Module &M;
  FrontendResult &Source;
  DeviceLowering Lowering;
  Reporter Report;
  const bool HasDevice;
  llvm::DenseMap<const Directive *, HostInputs *> Sites;
  llvm::StringSet<> Launchers;
  llvm::StringMap<unsigned> Repeats;
  llvm::DenseMap<const FunctionDecl *, std::unique_ptr<HostLiveness>> Livenesses;
};

} // namespace

FrontendResult buildModule(Sema &Sema, DirectiveTable &Directives, ir::Module &M,
                           bool IsForHostAlone) {
  if (Directives.Directives.empty() && !Directives.HasDeviceMarks)
    return {};
  ASTContext &Context = Sema.getASTContext();
  resolveDeclarations(Context, Directives);
  OccurrenceSearch Search = findOccurrences(Context, Directives);
  for (Occurrence &Each : Search.Occurrences)
    if (!checkClauseTypes(Each.Found, Context) || (Each.IsValid && !checkSurroundings(Each)))
      Each.invalidate();
    else if (Each.Function)
      warnOfLoneSubscripts(Each.Found, *Each.Function, Directives);
  // Clang cannot lay out or evaluate a declaration that it has refused.
  const bool IsBroken =
      Search.HasInvalidDeclarations && Context.getDiagnostics().hasErrorOccurred();
  FrontendResult Result{.Occurrences = std::move(Search.Occurrences), .IsSound = !IsBroken};
  if (Result.IsSound)
    ModuleBuilder(Sema, Directives, M, Result, IsForHostAlone).build();
  return Result;
}

} // namespace gangway
