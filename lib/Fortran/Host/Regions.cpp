#include "Fortran/Host/Regions.h"

#include "Fortran/Host/Clauses.h"
#include "Fortran/Host/Liveness.h"
#include "Fortran/Lower/Body.h"
#include "Fortran/Spelling.h"
#include "Fortran/Walk.h"

namespace gangway::fortran {
namespace {

using Origin = CaptureList::Origin;
using RootPart = ir::DataItem::RootPart;

/// How an item of a clause stands to a capture. It is Inside if either is a part of the other.
std::optional<RootPart> relate(const Expr &Designator, const Origin &Captured) {
  const Expr &Base = baseOf(Designator);
  const Expr &Root = *rootOf(Base);
  if (Root.Sym != Captured.Root)
    return std::nullopt;
  const std::string Path = spell(Base).substr(Root.Text.size());
  if (Path == Captured.Path)
    return Captured.Var->Ty->isPointer() ? RootPart::Pointee : RootPart::Whole;
  return Captured.Path.empty() || Path.empty() ? std::optional(RootPart::Inside) : std::nullopt;
}

/// Every gang of a `parallel` construct would do all of an array statement, where nvfortran shares
/// it out. Such a construct is run as `kernels` is, if nothing else in it can tell the difference.
bool actsAsKernels(const Program &Read, const Stmt &Marker) {
  using enum Stmt::Kind;
  const auto IsOnArrays = [](const Stmt *Each) {
    return (Each->What == Assign && Each->Target->Rank > 0) ||
           llvm::is_contained({Where, Forall, DoConcurrent}, Each->What);
  };
  const WrittenDirective &Written = Read.directiveOf(Marker);
  return Written.Kind == DirectiveKind::Parallel && llvm::any_of(Marker.Body, IsOnArrays) &&
         llvm::all_of(Marker.Body,
                      [&](const Stmt *Each) {
                        return IsOnArrays(Each) ||
                               (Each->What == Directive && isLoop(Read.directiveOf(*Each).Kind)) ||
                               Each->What == Do;
                      }) &&
         llvm::none_of(Written.Clauses,
                       [](const Clause &Each) {
                         return llvm::is_contained(
                             {ClauseKind::Private, ClauseKind::Firstprivate, ClauseKind::Reduction},
                             Each.Kind);
                       }) &&
         !anyExpr(Marker.Body, [&](const Expr &Each) {
           const auto Found = Each.What == Expr::Kind::Call ? Read.Routines.find(Each.Sym->LinkName)
                                                            : Read.Routines.end();
           return Found != Read.Routines.end() && Found->second.Parallelism == ir::Level::Gang;
         });
}

class RegionBuilder {
public:
  RegionBuilder(ModuleLowering &Owner, const Surroundings &Where,
                llvm::ArrayRef<const Expr *> Named, HostSite &Target)
      : Unit(Owner), Read(Owner.Read), Around(Where), Designators(Named), Site(Target) {
    for (const Surroundings::Level &Each : llvm::reverse(Around.Levels)) {
      if (Each.statement().What != Stmt::Kind::Directive)
        continue;
      llvm::append_range(Visible, dataOf(Read, Each.statement(), *Around.Names));
      if (const Clause *Own = Read.directiveOf(Each.statement()).find(ClauseKind::Default);
          Own && Default == ir::DefaultClause::Unstated)
        Default =
            Own->Names.front() == "none" ? ir::DefaultClause::None : ir::DefaultClause::Present;
    }
  }

  /// Returns false after errors.
  bool lower(ir::Construct &Construct, Strides Assumed) {
    const auto IsInDataClause = [&](const Symbol &Var) {
      return Read.Declared.contains(&Var) || llvm::any_of(Visible, [&](const NamedData &Each) {
               return rootOf(*Each.Designator)->Sym == &Var;
             });
    };
    const auto IsDeviceptr = [&](const Symbol &Var) {
      const auto Declared = Read.Declared.find(&Var);
      return (Declared != Read.Declared.end() && Declared->second == ClauseKind::Deviceptr) ||
             llvm::any_of(Visible, [&](const NamedData &Each) {
               return (Each.Kind == ClauseKind::Deviceptr || Each.Kind == ClauseKind::UseDevice) &&
                      baseOf(*Each.Designator).Sym == &Var;
             });
    };
    const RegionContext Context{Around.statement(), *Around.Names,  Construct,  Assumed,
                                Site.Host,          IsInDataClause, IsDeviceptr};
    const unsigned Before = Unit.Diags.errorCount();
    Construct.Compute->Default = Default;
    const bool IsRecast = actsAsKernels(Read, Around.statement());
    if (IsRecast)
      Construct.Kind = ir::ConstructKind::Kernels;
    BodyLowering Body(Unit, &Context);
    Body.lowerRegion();
    if (Unit.Diags.errorCount() != Before) {
      Construct.Compute->Body = nullptr;
      return false;
    }
    for (const Origin &Each : Body.Captures->Origins) {
      ir::Capture &Captured = *llvm::find_if(
          Construct.Compute->Captures, [&](const ir::Capture &Own) { return Own.Var == Each.Var; });
      Site.Symbols[Each.Var] = Each.Path.empty() ? Each.Root : nullptr;
      findClauses(Each, Construct, Captured);
      if (const Symbol &Var = *Each.Root;
          Var.IsDummy && Var.IsContiguous && Var.Shape == Symbol::Form::AssumedShape &&
          !Captured.VisibleClause &&
          llvm::none_of(Construct.Data,
                        [&](const ir::DataItem &Item) { return Item.Root == Each.Var; }) &&
          Default != ir::DefaultClause::Present && Each.Var->Ty->isPointer())
        Unit.Diags.warning(Construct.Loc,
                           "gfortran may pass a copy for '" + Var.Name +
                               "', which is 'contiguous', and a copy is not present; name it in a "
                               "'present' clause to find out, or take the attribute away");
      if (Each.Path.empty() && Each.Var->Ty->isScalar() && !Each.Var->Ty->isPointer())
        findUse(*Each.Root, Captured);
      // A scalar of a parallel construct has the host's value, even if the device has a copy.
      Captured.IsConst |=
          IsRecast && Each.Var->Ty->isScalar() && !mayAssign(Around.statement().Body, *Each.Root);
      // A scalar that is allocatable, a pointer or a character is an aggregate (OpenACC 3.4,
      // section 6).
      if (Each.Var->Ty->isScalar() && !Each.Var->Ty->isPointer() &&
          (!Each.Path.empty() || Each.Root->isIndirect() ||
           Each.Root->Ty.is(Type::Category::Character)))
        Captured.VisibleClause = RootPart::Whole;
      if (Assumed == Strides::OfRows && Each.Path.empty() && !Each.Var->Ty->isPointer() &&
          isPrivate(*Each.Root))
        Site.Privates.push_back(Each.Var);
    }
    llvm::append_range(Site.StrideConditions, Body.Captures->StrideConditions);
    return true;
  }

private:
  void findClauses(const Origin &From, ir::Construct &Construct, ir::Capture &Captured) const {
    for (const auto [Item, Named] : llvm::zip(Construct.Data, Designators))
      if (const std::optional<RootPart> Part = Named ? relate(*Named, From) : std::nullopt;
          Part && (Part != RootPart::Inside || (From.Path.empty() && !Item.Root))) {
        Item.Root = From.Var;
        Item.Part = *Part;
      }
    const auto Note = [&](std::optional<RootPart> Part, ClauseKind Kind) {
      if (Part && Captured.VisibleClause.value_or(RootPart::Inside) == RootPart::Inside) {
        Captured.VisibleClause = Part;
        Captured.VisibleDeviceptr = Part == RootPart::Pointee && (Kind == ClauseKind::Deviceptr ||
                                                                  Kind == ClauseKind::UseDevice);
      }
    };
    for (const NamedData &Each : Visible)
      if (const std::optional<RootPart> Part = relate(*Each.Designator, From);
          Part == RootPart::Inside || !llvm::is_contained(Designators, Each.Designator))
        Note(Part, Each.Kind);
    if (const auto Declared = Read.Declared.find(From.Root); Declared != Read.Declared.end())
      Note(!From.Path.empty()          ? RootPart::Inside
           : From.Var->Ty->isPointer() ? RootPart::Pointee
                                       : RootPart::Whole,
           Declared->second);
  }

  void findUse(const Symbol &Var, ir::Capture &Captured) const {
    const LaterUse Later = findLaterUse(Read, Around, Var);
    Captured.LiveAfter = Later.IsPossible || Captured.VisibleClause == RootPart::Whole;
    if (Later.Reader)
      Captured.NextUse = Read.Places.locate(Later.Reader->Begin);
    Captured.IsNextUseByHost = Later.Reader && Later.Reader->What != Stmt::Kind::If;
  }

  bool isPrivate(const Symbol &Var) const {
    const auto Copies = [&](const Stmt &Each) {
      return Each.What == Stmt::Kind::Directive &&
             (isInClause(Read, Each, ClauseKind::Private, Var) ||
              isInClause(Read, Each, ClauseKind::Firstprivate, Var));
    };
    const auto IsLocal = [&](const Stmt &Each) {
      return llvm::any_of(Each.Locals, [&](const Expr *Own) { return Own->Sym == &Var; });
    };
    const auto Hides = [&](const Stmt &Each) { return Copies(Each) || IsLocal(Each); };
    return anyStmt(Around.statement(), Hides) &&
           isOnlyNamedWithin({&Around.statement()}, Var, Hides);
  }

  ModuleLowering &Unit;
  const Program &Read;
  const Surroundings &Around;
  llvm::ArrayRef<const Expr *> Designators;
  HostSite &Site;
  std::vector<NamedData> Visible; ///< From the construct itself outwards.
  ir::DefaultClause Default = ir::DefaultClause::Unstated;
};

} // namespace

void buildRegion(ModuleLowering &Unit, const Surroundings &Around,
                 llvm::ArrayRef<const Expr *> Designators, HostSite &Site) {
  RegionBuilder Builder(Unit, Around, Designators, Site);
  Site.Names = Around.Names;
  ir::Construct General = Site.construct();
  if (!Builder.lower(Site.Own.Instances.front(), Strides::OfRows) || Site.StrideConditions.empty())
    return;
  General.Launcher += "_strided";
  Builder.lower(Site.Own.Instances.emplace_back(std::move(General)), Strides::Any);
}

} // namespace gangway::fortran
