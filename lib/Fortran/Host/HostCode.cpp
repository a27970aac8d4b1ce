// Only what is listed here is plain, so a kind of statement that nobody thought of is opaque.
#include "Fortran/Host/HostCode.h"

#include "Fortran/Spelling.h"
#include "Fortran/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

namespace gangway::fortran {
namespace {

using ir::HostStep;
using Kind = HostStep::Kind;

/// Whether making, changing or dropping such an object may call a procedure.
bool mayRunCode(const Type &Ty, unsigned Depth = 0) {
  constexpr unsigned Deepest = 8;
  return Ty.IsPolymorphic ||
         (Ty.Derived && (Ty.Derived->HasBindings || Depth > Deepest ||
                         llvm::any_of(Ty.Derived->Components, [&](const Symbol *Each) {
                           return !Each->IsPointer && mayRunCode(Each->Ty, Depth + 1);
                         })));
}

bool hasFinalLocals(const Scope &Names) {
  return llvm::any_of(llvm::make_second_range(Names.Symbols), [&](const Symbol *Each) {
    return Each->Owner == &Names && !Each->IsProcedure && !Each->IsPointer &&
           (!Each->IsDummy || Each->IsIntentOut) && !Each->Selector && mayRunCode(Each->Ty);
  });
}

class HostLowering {
public:
  HostLowering(ModuleLowering &Owner, const std::deque<HostSite> &Sites)
      : Unit(Owner), Read(Owner.Read) {
    for (const HostSite &Each : Sites)
      if (Each.Where)
        SiteAt[Each.Where] = &Each;
  }

  void run() {
    const std::vector<const Scope *> Units = unitsOf(Read);
    for (const Scope *Each : Units)
      Result.Code.Defined.push_back(
          Functions[Each] = &Result.Code.Functions.emplace_back(
              ir::HostFunction{.Name = nameOf(*Each),
                               .MayPause = !Each->Own || !Each->Own->IsPure,
                               .Symbol = Each->Own ? Each->Own->LinkName : ""}));
    for (const Scope *Each : Units) {
      Within = Each;
      IsPure = Each->Own && Each->Own->IsPure;
      HostStep &Whole = add(Kind::Branch, nullptr);
      Whole.Loc = Read.Places.locate(Each->BodyEnd);
      if (hasFinalLocals(*Each))
        add(Kind::Opaque, &Whole);
      for (const Symbol *Var : llvm::make_second_range(Each->Symbols))
        for (const Bounds &Own :
             Var->Owner == Each ? llvm::ArrayRef(Var->Dimensions) : llvm::ArrayRef<Bounds>())
          for (const Expr *Bound : {Own.Lower, Own.Upper})
            addExpression(Bound, Whole);
      block(Each->Body, Whole);
      Functions[Each]->Body = &Whole;
    }
  }

  LoweredHost Result;

private:
  HostStep &add(Kind What, HostStep *Parent) {
    HostStep &Own = Result.Code.Steps.emplace_back(HostStep{What});
    if (Parent)
      Parent->Parts.push_back(&Own);
    return Own;
  }

  void place(HostStep &Step, const Stmt &First, const Stmt &Last) {
    Step.Loc = Read.Places.locate(First.Begin);
    Step.Origin = &Result.Texts.emplace_back(Within, &First, &Last, IsPure);
  }

  HostStep &block(const Block &Code, HostStep &Parent) {
    HostStep &Own = add(Kind::Sequence, &Parent);
    if (!Code.empty())
      place(Own, *Code.front(), *Code.back());
    for (const Stmt *Each : Code)
      statement(*Each, Own);
    return Own;
  }

  Kind kindOf(const Stmt &Node) const {
    using enum Stmt::Kind;
    const auto IsPlain = [](const Expr *Each) { return !mayRunCode(Each->Ty); };
    switch (Node.What) {
    case Assign:
      return IsPlain(Node.Target) && !SiteAt.contains(&Node) ? Kind::Compute : Kind::Opaque;
    case Allocate:
    case Deallocate:
      return llvm::all_of(Node.Items, IsPlain) && !SiteAt.contains(&Node) && !callsInText(Node)
                 ? Kind::Compute
                 : Kind::Opaque;
    case Call:
      return Node.Value->What == Expr::Kind::Call ? Kind::Compute : Kind::Opaque;
    case Block:
      return Node.Names && hasFinalLocals(*Node.Names) ? Kind::Opaque : Kind::Compute;
    case PointerAssign:
    case Nullify:
    case Associate:
    case Continue:
    case Cycle:
    case Exit:
    case Return:
      return Kind::Compute;
    case If:
    case SelectCase:
      return Kind::Branch;
    case Do:
    case DoWhile:
    case DoConcurrent:
    case Forall:
    case Where:
      return Kind::Loop;
    default:
      return Kind::Opaque;
    }
  }

  /// The Tree has no bounds for `allocate`, so any name of a procedure in it counts as a call.
  bool callsInText(const Stmt &Node) const {
    return llvm::any_of(Read.Syntax->Symbols, [&](const Symbol &Each) {
      return Each.IsProcedure && !Each.IsPure && mentionsItself(Node, Each);
    });
  }

  void statement(const Stmt &Node, HostStep &Parent) {
    HostStep &Own = add(kindOf(Node), &Parent);
    place(Own, Node, Node);
    Own.IsEnteredByJump = Node.Label != 0 && Node.What != Stmt::Kind::Continue;
    if (Node.What == Stmt::Kind::Directive)
      return directive(Node, Own);
    for (const Expr *Each : expressionsOf(Node))
      addExpression(Each, Own);
    if (Node.Target && Node.Target->Rank > 0 && Node.What == Stmt::Kind::Assign)
      add(Kind::Loop, &Own);
    if (Node.Target && Node.Target->What == Expr::Kind::Name)
      Own.Assignments.push_back({Node.Target->Sym, stripped(*Node.Value).What == Expr::Kind::Name
                                                       ? stripped(*Node.Value).Sym
                                                       : nullptr});
    if (const LoopRange *Range = Node.What == Stmt::Kind::Do ? &Node.Ranges.front() : nullptr;
        Range && (!Range->Step || constantOf(Range->Step))) {
      Own.Counter = Range->Counter->Sym;
      Own.CounterStep = constantOf(Range->Step).value_or(1);
      // As in C, the step that adds to the counter is a part of the loop.
      add(Kind::Compute, &Own).Assignments.push_back({Own.Counter});
    }
    const llvm::SaveAndRestore Outer(
        IsPure, IsPure || llvm::is_contained(
                              {Stmt::Kind::DoConcurrent, Stmt::Kind::Forall, Stmt::Kind::Where},
                              Node.What));
    if (!Node.Body.empty())
      block(Node.Body, Own);
    for (const Arm &Each : Node.Arms)
      if (!Each.Body.empty())
        block(Each.Body, Own).IsArm = Own.What == Kind::Branch;
  }

  /// A region's own statements do not matter, since the host waits before it runs them.
  void directive(const Stmt &Node, HostStep &Own) {
    const HostSite *Site = SiteAt.lookup(&Node);
    if (Site && (!Site->construct().Compute || Site->construct().Compute->Body)) {
      Own.What = Kind::Directive;
      Own.Construct = &Site->construct();
    }
    HostStep &Clauses = add(Kind::Compute, &Own);
    for (const Expr *Each : Node.Items)
      addExpression(Each, Clauses);
    if (Site && Site->construct().Kind == ir::ConstructKind::Data)
      block(Node.Body, Own);
  }

  void addExpression(const Expr *Root, HostStep &Step) {
    if (Root)
      anyExpr(*Root, [&](const Expr &Each) {
        if (Each.What == Expr::Kind::Unsupported || (Each.Sym && Each.Sym->IsVolatile) ||
            (Each.What == Expr::Kind::Intrinsic && readsClock(Each.Text)))
          add(Kind::Opaque, &Step);
        else if (Each.What == Expr::Kind::Call)
          addCall(Each, Step);
        return false;
      });
  }

  static bool readsClock(llvm::StringRef Intrinsic) {
    return llvm::is_contained({"second", "etime", "dtime", "secnds", "dsecnds", "time", "time8",
                               "mclock", "mclock8", "system"},
                              Intrinsic);
  }

  void addCall(const Expr &Call, HostStep &Step) {
    if (Call.Sym->Definition)
      return addExpression(Call.Sym->Definition, Step);
    const auto Defined = Read.Definitions.find(Call.Sym->LinkName);
    const Symbol &Callee = Defined != Read.Definitions.end() ? *Defined->second : *Call.Sym;
    const auto Known = Functions.find(Callee.Inside);
    if (Known == Functions.end()) {
      const llvm::StringRef Name = Callee.LinkName;
      add(Name.empty() || Name.starts_with("gangway_") || Name.starts_with("acc_")
              ? Kind::Opaque
              : Kind::ForeignCall,
          &Step)
          .Symbol = Name;
      return;
    }
    HostStep &Own = add(Kind::Call, &Step);
    Own.Callee = Known->second;
    for (const auto [Dummy, Actual] : llvm::zip(Callee.Dummies, Call.Operands))
      if (Dummy && Actual)
        associate(*Dummy, *Actual, Own);
  }

  /// Arguments that are spelled alike are likely to be equal, and so are their bounds.
  void associate(const Symbol &Dummy, const Expr &Actual, HostStep &Call) {
    HostIdentities &Names = Unit.Identities;
    const void *Source = Actual.What == Expr::Kind::Name ? static_cast<const void *>(Actual.Sym)
                                                         : Names.of(Within, spell(Actual));
    Call.Assignments.push_back({&Dummy, Source});
    for (const size_t Number : llvm::seq(Dummy.Dimensions.size()))
      for (const char What : {'l', 'e', 'p'})
        Call.Assignments.push_back({Names.ofBound(Dummy, &Dummy, What, Number),
                                    Actual.Sym && Actual.Sym->rank() == Dummy.rank()
                                        ? Names.ofBound(*Actual.Sym, Source, What, Number)
                                        : Names.ofBound(Source, What, Number)});
  }

  ModuleLowering &Unit;
  const Program &Read;
  llvm::DenseMap<const Stmt *, const HostSite *> SiteAt;
  llvm::DenseMap<const Scope *, ir::HostFunction *> Functions;
  const Scope *Within = nullptr;
  bool IsPure = false;
};

} // namespace

LoweredHost lowerHostCode(ModuleLowering &Unit, const std::deque<HostSite> &Sites) {
  HostLowering Lowering(Unit, Sites);
  Lowering.run();
  return std::move(Lowering.Result);
}

} // namespace gangway::fortran
