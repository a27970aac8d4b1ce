#include "Fortran/Host/Sites.h"

#include "Directive/Meaning.h"
#include "Fortran/Host/Clauses.h"
#include "Fortran/Host/Regions.h"
#include "Fortran/Source/Declarative.h"
#include "Fortran/Walk.h"

#include "llvm/Support/Regex.h"

namespace gangway::fortran {
namespace {

using Role = HostSite::Role;

class SiteBuilder {
public:
  explicit SiteBuilder(ModuleLowering &Owner) : Unit(Owner), Read(Owner.Read) {}

  void addUnit(const Scope &Own) {
    addDeclarations(Own);
    forEachHostStatement(Read, Own, [&](const Surroundings &Here) {
      const Stmt &Node = Here.statement();
      if (Node.What == Stmt::Kind::Directive)
        addDirective(Here);
      else if (Node.What == Stmt::Kind::Allocate || Node.What == Stmt::Kind::Deallocate)
        addAllocation(Here);
      else if (const Symbol *Var = replacedBy(Here))
        for (const Role What : {Role::Replacing, Role::Replaced})
          addCreation(What, *Here.Names, &Node, Node.Begin, Var);
      else if (Node.What == Stmt::Kind::Other && llvm::StringRef(Node.Text).starts_with("entry") &&
               llvm::any_of(Read.Declarations,
                            [&](const Declaration &Each) { return Each.Where == &Own; }))
        Unit.HostDiags.error(
            Read.Places.locate(Node.Begin),
            "a procedure with a 'declare' directive cannot have an 'entry' statement");
    });
  }

  std::deque<HostSite> Sites;

private:
  HostSite &start(Role What, const Scope &Within, const Stmt *Where, ir::ConstructKind Kind,
                  const Location &Loc, const std::string &Text) {
    const auto DescriptorOf = [this](const Symbol &Var) {
      return Read.Declared.contains(&Var) && !Var.LinkName.empty() ? Unit.symbolText(Var) : "";
    };
    HostSite &Site = Sites.emplace_back(What, Within, Where, Unit.M.Sites.emplace_back(),
                                        HostObjects(Unit.Layout, Loc, DescriptorOf));
    const std::string Function = nameOf(Within);
    if (Within.Own && Within.Own->IsPure)
      Unit.HostDiags.error(Loc,
                           "'" + Function +
                               "' is pure, so it cannot launch a region or move data; take 'pure' "
                               "or 'elemental' away, or make it a 'routine' that a region calls");
    Site.Own.Instances.push_back(
        {.Kind = Kind,
         .Loc = Loc,
         .Text = Text,
         .Function = Function,
         .FullFunction = Function,
         .Launcher =
             llvm::formatv("gangway_{0}_{1}_{2}", llvm::StringRef(Function).split('$').first,
                           Loc.Line, Sites.size())});
    return Site;
  }

  void addDirective(const Surroundings &Here) {
    const WrittenDirective &Written = Read.directiveOf(Here.statement());
    const std::optional<ir::ConstructKind> Kind = constructKindOf(Written.Kind);
    if (!Kind)
      return;
    HostSite &Site = start(Role::Directive, Here.unit(), &Here.statement(), *Kind,
                           Read.Places.locate(Written.Loc), Written.Text);
    for (const Surroundings::Level &Each : llvm::drop_end(Here.Levels))
      if (Each.statement().What == Stmt::Kind::Directive)
        for (const NamedData &Named : dataOf(Read, Each.statement(), *Here.Names))
          if (Named.Kind == ClauseKind::UseDevice)
            Site.Host.DeviceNames.insert(baseOf(*Named.Designator).Sym);
    ir::Construct &Own = Site.Own.Instances.front();
    if (isCompute(Written.Kind))
      Own.Compute.emplace();
    const std::vector<const Expr *> Designators = readClauses(Unit, Site, *Here.Names, Own);
    if (Own.Compute)
      buildRegion(Unit, Here, Designators, Site);
    if (Written.Kind == DirectiveKind::Wait)
      exposeArguments(Here, Site);
  }

  /// A callee may have started an asynchronous copy into its argument. gfortran takes it that the
  /// wait leaves a variable alone unless it has seen the variable's address escape.
  static void exposeArguments(const Surroundings &Here, HostSite &Site) {
    anyExpr(Here.unit().Body, [&](const Expr &Call) {
      for (const Expr *Each : Call.What == Expr::Kind::Call ? llvm::ArrayRef(Call.Operands)
                                                            : llvm::ArrayRef<const Expr *>())
        if (const Symbol *Var = Each && rootOf(*Each) ? rootOf(*Each)->Sym : nullptr;
            Var && (Var->rank() > 0 || Var->Ty.Derived) && Var->LinkName.empty() &&
            !Var->IsConstant && !Var->IsTarget && !Var->IsPointer && !Var->Selector &&
            !Var->Ty.IsPolymorphic && Var->Shape != Symbol::Form::AssumedRank &&
            Here.Names->find(Var->Name) == Var)
          Site.Host.variable(*Var, Var->Name);
      return false;
    });
  }

  bool followsAllocation(const Symbol &Var) const {
    const auto Found = Read.Declared.find(&Var);
    return Var.isIndirect() && Found != Read.Declared.end() &&
           llvm::is_contained({ClauseKind::Create, ClauseKind::DeviceResident, ClauseKind::Copyin},
                              Found->second);
  }

  void addCreation(Role What, const Scope &Names, const Stmt *Where, Position Place,
                   llvm::ArrayRef<const Symbol *> Variables) {
    if (Variables.empty())
      return;
    const bool Enters = What == Role::Allocated || What == Role::Replaced;
    const Location Loc = Read.Places.locate(Place);
    HostSite &Site = start(What, Names.unit(), Where,
                           Enters ? ir::ConstructKind::EnterData : ir::ConstructKind::ExitData, Loc,
                           "declare create");
    ir::Construct &Own = Site.Own.Instances.front();
    Own.Finalize = !Enters;
    for (const Symbol *Var : Variables) {
      const Expr &Named = nameFor(Read, *Var, Names);
      // The descriptors of its components, if it has any, must be those that `allocate` has set.
      const bool HasValue =
          Var->Ty.Derived || What == Role::Replaced ||
          (Where && llvm::Regex("source *=", llvm::Regex::IgnoreCase).match(Where->Text));
      addDataItem(Unit, Site, Named, Named.Text,
                  !Enters    ? ir::DataAction::Delete
                  : HasValue ? ir::DataAction::Copyin
                             : ir::DataAction::Create,
                  Loc, Own);
    }
  }

  /// The declared allocatable that the statement may give other storage, if there is one.
  const Symbol *replacedBy(const Surroundings &Here) const {
    const Stmt &Node = Here.statement();
    const Expr *Target = nullptr;
    if (Node.What == Stmt::Kind::Assign && (Node.Value->Rank > 0 || Node.Target->Rank == 0))
      Target = Node.Target;
    else if (Node.What == Stmt::Kind::Call && Node.Value->What == Expr::Kind::Intrinsic &&
             Node.Value->Text == "move_alloc")
      Target = Node.Value->Operands[1];
    // These constructs take no statements of ours, and the first two never allocate.
    const auto IsClosed = [](const Surroundings::Level &Each) {
      return llvm::is_contained({Stmt::Kind::Where, Stmt::Kind::Forall, Stmt::Kind::DoConcurrent},
                                Each.statement().What);
    };
    return Target && Target->What == Expr::Kind::Name && Target->Sym->IsAllocatable &&
                   followsAllocation(*Target->Sym) && llvm::none_of(Here.Levels, IsClosed) &&
                   !Read.Source.isInWorkshare(Node.Begin.Line - 1)
               ? Target->Sym
               : nullptr;
  }

  void addAllocation(const Surroundings &Here) {
    const Stmt &Node = Here.statement();
    std::vector<const Symbol *> Variables;
    for (const Expr *Each : Node.Items)
      if (Each->What == Expr::Kind::Name && followsAllocation(*Each->Sym))
        Variables.push_back(Each->Sym);
    addCreation(Node.What == Stmt::Kind::Allocate ? Role::Allocated : Role::Deallocated,
                *Here.Names, &Node, Node.Begin, Variables);
  }

  void addDeclarations(const Scope &Own) {
    std::map<Role, HostSite *> Started;
    std::vector<const Symbol *> Allocatables;
    for (const Declaration &Each : Read.Declarations) {
      if (Each.Where != &Own || Own.Body.empty() || Each.Owner->Kind == ClauseKind::Link)
        continue;
      const Symbol &Var = *Each.Var;
      const bool Stays =
          Own.What == Scope::Kind::Program ||
          ((Var.IsSaved || Var.CommonBlock) && Each.Owner->Kind != ClauseKind::Copy &&
           Each.Owner->Kind != ClauseKind::Copyout && Each.Owner->Kind != ClauseKind::Present);
      if (followsAllocation(Var) && !Var.IsDummy) {
        if (Var.IsAllocatable && !Stays && Var.Owner == &Own)
          Allocatables.push_back(&Var);
        continue;
      }
      HostSite *&Site = Started[Stays ? Role::Once : Role::Procedure];
      if (!Site)
        Site =
            &start(Stays ? Role::Once : Role::Procedure, Own, nullptr, ir::ConstructKind::Declare,
                   Read.Places.locate(Each.Written->Loc), Each.Written->Text);
      const Expr &Named = nameFor(Read, Var, Own);
      ir::Construct &Construct = Site->Own.Instances.front();
      if (addDataItem(Unit, *Site, Named, Named.Text, *actionOf(Each.Owner->Kind),
                      Read.Places.locate(Each.Item->Base.Loc), Construct))
        Construct.Data.back().Modifiers = Each.Owner->Modifiers;
    }
    addCreation(Role::Leaving, Own, nullptr, Own.BodyEnd, Allocatables);
  }

  ModuleLowering &Unit;
  const Program &Read;
};

} // namespace

std::deque<HostSite> buildSites(ModuleLowering &Unit) {
  SiteBuilder Builder(Unit);
  for (const Scope *Each : unitsOf(Unit.Read))
    Builder.addUnit(*Each);
  for (HostSite &Each : Builder.Sites)
    Each.Own.InputCount = Each.Host.Frame.Inputs.size();
  return std::move(Builder.Sites);
}

} // namespace gangway::fortran
