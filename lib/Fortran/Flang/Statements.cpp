// Copies the executable statements of each program unit from Flang's parse tree.
#include "Fortran/Flang/Converter.h"
#include "Fortran/Flang/Parse.h"

#include "llvm/Support/Regex.h"

namespace gangway::fortran {
namespace {

using Fortran::common::Indirection;
using Kind = Stmt::Kind;

template <typename T> const T *plain(const T &Node) { return &Node; }
template <typename T> const T *plain(const Indirection<T> &Node) { return &Node.value(); }

std::string nameOf(const std::optional<parser::Name> &Name) { return Name ? Name->ToString() : ""; }

class StatementCopier {
public:
  explicit StatementCopier(Converter &Owner) : C(Owner) {}

  template <typename Variant> void units(const Variant &Choices) {
    std::visit([&](const auto &Each) { unit(*plain(Each)); }, Choices);
  }

private:
  // Program units.

  template <typename T> void unit(const T &) {}
  void unit(const parser::MainProgram &Source) {
    const auto &Head = std::get<0>(Source.t);
    for (const semantics::Scope &Each : C.Context.globalScope().children())
      if (Each.kind() == semantics::Scope::Kind::MainProgram)
        procedure(Source.t, C.scope(Each), Head ? Head->source : Each.sourceRange());
  }
  void unit(const parser::FunctionSubprogram &Source) { subprogram(Source.t); }
  void unit(const parser::SubroutineSubprogram &Source) { subprogram(Source.t); }
  void unit(const parser::SeparateModuleSubprogram &Source) { subprogram(Source.t); }
  void unit(const parser::Module &Source) { module(Source.t, std::get<0>(Source.t).statement.v); }
  void unit(const parser::Submodule &Source) {
    module(Source.t, std::get<parser::Name>(std::get<0>(Source.t).statement.t));
  }

  Scope *scopeAt(parser::CharBlock Text) { return C.scope(C.Context.FindScope(Text)); }

  template <typename Parts> void module(const Parts &All, const parser::Name &Name) {
    if (Scope *Own =
            Name.symbol && Name.symbol->scope() ? C.scope(*Name.symbol->scope()) : nullptr) {
      Own->Begin = C.begin(std::get<0>(All).source);
      Own->End = C.end(std::get<3>(All).source);
      Own->BodyEnd = C.begin(std::get<2>(All) ? std::get<0>(std::get<2>(All)->t).source
                                              : std::get<3>(All).source);
    }
    if (const auto &Procedures = std::get<2>(All))
      for (const parser::ModuleSubprogram &Each : std::get<1>(Procedures->t))
        units(Each.u);
  }

  static const parser::Name &nameIn(const parser::MpSubprogramStmt &Head) { return Head.v; }
  template <typename T> static const parser::Name &nameIn(const T &Head) {
    return std::get<parser::Name>(Head.t);
  }

  /// In a function with no `result` clause, the function's name is that of its result.
  template <typename Parts> void subprogram(const Parts &All) {
    const semantics::Symbol *Named = nameIn(std::get<0>(All).statement).symbol;
    const semantics::Scope *Inside = !Named           ? nullptr
                                     : Named->scope() ? Named->scope()
                                                      : &Named->owner();
    procedure(All, Inside ? C.scope(*Inside) : nullptr, std::get<0>(All).source);
  }

  template <typename Parts> void procedure(const Parts &All, Scope *Own, parser::CharBlock Head) {
    const auto &Internal = std::get<3>(All);
    const auto &Last = std::get<4>(All);
    // The directives of a procedure that Flang could not place are then reported as strays.
    if (!Own || Own->What == Scope::Kind::Module)
      return;
    Own->Begin = C.begin(Head);
    Own->End = C.end(Last.source);
    Own->Body = block(std::get<2>(All).v);
    Own->BodyEnd = C.begin(Internal ? std::get<0>(Internal->t).source : Last.source);
    Own->EndLabel = Last.label.value_or(0);
    if (Internal)
      for (const parser::InternalSubprogram &Each : std::get<1>(Internal->t))
        units(Each.u);
  }

  // Pieces.

  template <typename T> const Expr *value(const T &Node) {
    return C.expression(semantics::GetExpr(nullptr, Node));
  }
  template <typename T> const Expr *value(const std::optional<T> &Node) {
    return Node ? value(*Node) : nullptr;
  }
  const Expr *value(const parser::Name &Name) {
    return Name.symbol ? C.name(*Name.symbol) : C.expression(nullptr);
  }
  template <typename T> const Expr *object(const T &Node) {
    return C.expression(Node.typedExpr && Node.typedExpr->v ? &*Node.typedExpr->v : nullptr);
  }

  Stmt &start(Kind What, parser::CharBlock Text, std::optional<parser::Label> Label = {}) {
    Stmt &Own = C.Result.Stmts.emplace_back();
    Own.What = What;
    Own.Begin = C.begin(Text);
    Own.End = C.end(Text);
    Own.Text = Text.ToString();
    Own.Label = Label.value_or(0);
    return Own;
  }

  /// For a construct whose parts begin and end with statements.
  template <typename Parts> Stmt &construct(Kind What, const Parts &All) {
    const auto &First = std::get<0>(All);
    const auto &Last = std::get<std::tuple_size_v<Parts> - 1>(All);
    Stmt &Own = start(What, First.source, First.label);
    Own.End = C.end(Last.source);
    Own.EndLabel = Last.label.value_or(0);
    return Own;
  }

  Block block(const parser::Block &Source) { return list(Source); }

  template <typename List> Block list(const List &Source) {
    Block All;
    for (const auto &Each : Source)
      if (const Stmt *Own = visit(Each.u))
        All.push_back(Own);
    return All;
  }

  template <typename Variant> const Stmt *visit(const Variant &Choices) {
    return std::visit([&](const auto &Each) { return statement(*plain(Each)); }, Choices);
  }

  // Statements.

  /// Those that do nothing when the program runs, and constructs that take no directives.
  template <typename T> const Stmt *statement(const T &) { return nullptr; }
  const Stmt *statement(const parser::ExecutableConstruct &Source) { return visit(Source.u); }

  template <typename T> const Stmt *statement(const parser::Statement<T> &Source) {
    Stmt &Own = start(Kind::Other, Source.source, Source.label);
    fill(*plain(Source.statement), Own);
    return &Own;
  }
  static const Stmt *statement(const parser::Statement<Indirection<parser::FormatStmt>> &) {
    return nullptr;
  }
  static const Stmt *statement(const parser::Statement<Indirection<parser::DataStmt>> &) {
    return nullptr;
  }

  template <typename T> const Stmt *inner(const parser::UnlabeledStatement<T> &Source) {
    Stmt &Own = start(Kind::Other, Source.source);
    fill(Source.statement, Own);
    return &Own;
  }

  template <typename T> void fill(const T &, Stmt &) {}
  template <typename Variant> void fillFrom(const Variant &Choices, Stmt &Own) {
    std::visit([&](const auto &Each) { fill(*plain(Each), Own); }, Choices);
  }
  void fill(const parser::ActionStmt &Source, Stmt &Own) { fillFrom(Source.u, Own); }
  void fill(const parser::ForallAssignmentStmt &Source, Stmt &Own) { fillFrom(Source.u, Own); }

  void assign(const evaluate::Assignment *Typed, Kind What, Stmt &Own) {
    Own.What = What;
    if (const auto *Defined = Typed ? std::get_if<evaluate::ProcedureRef>(&Typed->u) : nullptr) {
      Own.What = Kind::Call;
      Own.Value = C.call(*Defined);
      return;
    }
    Own.Target = C.expression(Typed ? &Typed->lhs : nullptr);
    Own.Value = C.expression(Typed ? &Typed->rhs : nullptr);
    if (const auto *All =
            Typed ? std::get_if<evaluate::Assignment::BoundsSpec>(&Typed->u) : nullptr)
      for (const auto &Lower : *All)
        Own.Remapping.push_back({C.expression(Lower)});
    if (const auto *All =
            Typed ? std::get_if<evaluate::Assignment::BoundsRemapping>(&Typed->u) : nullptr)
      for (const auto &[Lower, Upper] : *All)
        Own.Remapping.push_back({C.expression(Lower), C.expression(Upper)});
  }
  template <typename T> static const evaluate::Assignment *typed(const T &Source) {
    return Source.typedAssignment && Source.typedAssignment->v ? &*Source.typedAssignment->v
                                                               : nullptr;
  }
  void fill(const parser::AssignmentStmt &Source, Stmt &Own) {
    assign(typed(Source), Kind::Assign, Own);
  }
  void fill(const parser::PointerAssignmentStmt &Source, Stmt &Own) {
    assign(typed(Source), Kind::PointerAssign, Own);
  }

  void fill(const parser::CallStmt &Source, Stmt &Own) {
    const auto *Name = std::get_if<parser::Name>(&std::get<0>(Source.call.t).u);
    const std::string Spelled = Name ? Name->ToString() : "";
    if (llvm::StringRef Rest = Spelled;
        Rest.consume_front(MarkerPrefix) && !Rest.getAsInteger(10, Own.Number)) {
      Own.What = Kind::Directive;
      for (const parser::ActualArgSpec &Each : std::get<1>(Source.call.t)) {
        const auto *Value = std::get_if<Indirection<parser::Expr>>(&std::get<1>(Each.t).u);
        Own.Items.push_back(Value ? object(Value->value()) : C.expression(nullptr));
      }
      return;
    }
    Own.What = Kind::Call;
    Own.Value = Source.typedCall ? C.call(*Source.typedCall) : C.expression(nullptr);
  }

  void fill(const parser::IfStmt &Source, Stmt &Own) {
    Own.What = Kind::If;
    Own.IsOneStatement = true;
    Own.Arms.push_back({value(std::get<0>(Source.t)), {}, nullptr, {inner(std::get<1>(Source.t))}});
  }

  void fill(const parser::WhereStmt &Source, Stmt &Own) {
    Stmt &Masked = C.Result.Stmts.emplace_back(Own);
    Masked.Label = 0;
    fill(std::get<1>(Source.t), Masked);
    Own.What = Kind::Where;
    Own.Arms.push_back({value(std::get<0>(Source.t)), {}, nullptr, {&Masked}});
  }

  void fill(const parser::ConcurrentHeader &Source, Stmt &Own) {
    for (const parser::ConcurrentControl &Each : std::get<1>(Source.t))
      Own.Ranges.push_back({value(std::get<0>(Each.t)), value(std::get<1>(Each.t)),
                            value(std::get<2>(Each.t)), value(std::get<3>(Each.t))});
    Own.Value = value(std::get<2>(Source.t));
  }

  void fill(const parser::ForallStmt &Source, Stmt &Own) {
    Own.What = Kind::Forall;
    fill(std::get<0>(Source.t).value(), Own);
    Own.Body = {inner(std::get<1>(Source.t))};
  }

  static void fill(const parser::ContinueStmt &, Stmt &Own) { Own.What = Kind::Continue; }
  static void fill(const parser::ReturnStmt &Source, Stmt &Own) {
    Own.What = Kind::Return;
    Own.IsError = Source.v.has_value();
  }
  static void fill(const parser::CycleStmt &Source, Stmt &Own) {
    Own.What = Kind::Cycle;
    Own.Name = nameOf(Source.v);
  }
  static void fill(const parser::ExitStmt &Source, Stmt &Own) {
    Own.What = Kind::Exit;
    Own.Name = nameOf(Source.v);
  }
  static void fill(const parser::GotoStmt &Source, Stmt &Own) {
    Own.What = Kind::Goto;
    Own.Labels.push_back(Source.v);
  }
  void fill(const parser::ComputedGotoStmt &Source, Stmt &Own) {
    Own.What = Kind::ComputedGoto;
    Own.Labels.assign(std::get<0>(Source.t).begin(), std::get<0>(Source.t).end());
    Own.Value = value(std::get<1>(Source.t));
  }
  void fill(const parser::ArithmeticIfStmt &Source, Stmt &Own) {
    Own.What = Kind::ArithmeticIf;
    Own.Value = value(std::get<0>(Source.t));
    for (const parser::Label Each :
         {std::get<1>(Source.t), std::get<2>(Source.t), std::get<3>(Source.t)})
      Own.Labels.push_back(Each);
  }
  void fill(const parser::StopStmt &Source, Stmt &Own) {
    Own.What = Kind::Stop;
    Own.IsError = std::get<0>(Source.t) == parser::StopStmt::Kind::ErrorStop;
    if (const auto &Code = std::get<1>(Source.t))
      Own.Value = value(Code->v);
  }

  /// Only list-directed output of plain items becomes a Print.
  void output(const parser::Format *Format, const std::list<parser::OutputItem> &Items, Stmt &Own) {
    if (!Format || !std::holds_alternative<parser::Star>(Format->u))
      return;
    for (const parser::OutputItem &Each : Items) {
      const auto *Value = std::get_if<parser::Expr>(&Each.u);
      if (!Value)
        return;
      Own.Items.push_back(value(*Value));
    }
    Own.What = Kind::Print;
  }
  void fill(const parser::PrintStmt &Source, Stmt &Own) {
    output(&std::get<0>(Source.t), std::get<1>(Source.t), Own);
  }
  void fill(const parser::WriteStmt &Source, Stmt &Own) {
    if (!Source.iounit || !Source.format || !Source.controls.empty())
      return;
    constexpr int64_t StandardError = 0, StandardOutput = 6;
    int64_t Unit = std::holds_alternative<parser::Star>(Source.iounit->u) ? StandardOutput : -1;
    if (const auto *Number = std::get_if<Indirection<parser::Expr>>(&Source.iounit->u))
      if (const Expr *Value = value(Number->value()); Value->What == Expr::Kind::Integer)
        Unit = Value->Value;
    Own.IsError = Unit == StandardError;
    if (Unit == StandardOutput || Own.IsError)
      output(&*Source.format, Source.items, Own);
  }

  void fill(const parser::AllocateStmt &Source, Stmt &Own) {
    Own.What = Kind::Allocate;
    for (const parser::Allocation &Each : std::get<1>(Source.t))
      Own.Items.push_back(object(std::get<0>(Each.t)));
  }
  void fill(const parser::DeallocateStmt &Source, Stmt &Own) {
    Own.What = Kind::Deallocate;
    for (const parser::AllocateObject &Each : std::get<0>(Source.t))
      Own.Items.push_back(object(Each));
  }
  void fill(const parser::NullifyStmt &Source, Stmt &Own) {
    Own.What = Kind::Nullify;
    for (const parser::PointerObject &Each : Source.v)
      Own.Items.push_back(object(Each));
  }

  // Constructs.

  const Stmt *statement(const parser::IfConstruct &Source) {
    Stmt &Own = construct(Kind::If, Source.t);
    const parser::IfThenStmt &Head = std::get<0>(Source.t).statement;
    Own.Name = nameOf(std::get<0>(Head.t));
    Own.Arms.push_back({value(std::get<1>(Head.t)), {}, nullptr, block(std::get<1>(Source.t))});
    for (const auto &Each : std::get<2>(Source.t))
      Own.Arms.push_back({value(std::get<0>(std::get<0>(Each.t).statement.t)),
                          {},
                          nullptr,
                          block(std::get<1>(Each.t))});
    if (const auto &Else = std::get<3>(Source.t))
      Own.Arms.push_back({nullptr, {}, nullptr, block(std::get<1>(Else->t))});
    return &Own;
  }

  const Stmt *statement(const parser::WhereConstruct &Source) {
    Stmt &Own = construct(Kind::Where, Source.t);
    Own.Arms.push_back({value(std::get<1>(std::get<0>(Source.t).statement.t)),
                        {},
                        nullptr,
                        list(std::get<1>(Source.t))});
    for (const auto &Each : std::get<2>(Source.t))
      Own.Arms.push_back({value(std::get<0>(std::get<0>(Each.t).statement.t)),
                          {},
                          nullptr,
                          list(std::get<1>(Each.t))});
    if (const auto &Else = std::get<3>(Source.t))
      Own.Arms.push_back({nullptr, {}, nullptr, list(std::get<1>(Else->t))});
    return &Own;
  }

  const Stmt *statement(const parser::ForallConstruct &Source) {
    Stmt &Own = construct(Kind::Forall, Source.t);
    fill(std::get<1>(std::get<0>(Source.t).statement.t).value(), Own);
    Own.Body = list(std::get<1>(Source.t));
    return &Own;
  }

  const Stmt *statement(const parser::CaseConstruct &Source) {
    Stmt &Own = construct(Kind::SelectCase, Source.t);
    const parser::SelectCaseStmt &Head = std::get<0>(Source.t).statement;
    Own.Name = nameOf(std::get<0>(Head.t));
    Own.Value = value(std::get<1>(Head.t));
    for (const parser::CaseConstruct::Case &Each : std::get<1>(Source.t)) {
      Arm &Added = Own.Arms.emplace_back();
      if (const auto *Ranges = std::get_if<0>(&std::get<0>(std::get<0>(Each.t).statement.t).u))
        for (const parser::CaseValueRange &Range : *Ranges) {
          if (const auto *Both = std::get_if<parser::CaseValueRange::Range>(&Range.u)) {
            Added.Cases.push_back({value(std::get<0>(Both->t)), value(std::get<1>(Both->t))});
          } else {
            const Expr *One = value(std::get<0>(Range.u));
            Added.Cases.push_back({One, One});
          }
        }
      Added.Body = block(std::get<1>(Each.t));
    }
    return &Own;
  }

  template <typename Parts> const Stmt *select(const Parts &All) {
    Stmt &Own = construct(Kind::SelectOther, All);
    for (const auto &Each : std::get<1>(All))
      Own.Arms.push_back(
          {nullptr, {}, scopeAt(std::get<0>(Each.t).source), block(std::get<1>(Each.t))});
    return &Own;
  }
  const Stmt *statement(const parser::SelectTypeConstruct &Source) { return select(Source.t); }
  const Stmt *statement(const parser::SelectRankConstruct &Source) { return select(Source.t); }

  const Stmt *statement(const parser::BlockConstruct &Source) {
    Stmt &Own = construct(Kind::Block, Source.t);
    Own.Name = nameOf(std::get<0>(Source.t).statement.v);
    Own.Names = scopeAt(std::get<3>(Source.t).source);
    Own.Body = block(std::get<2>(Source.t));
    return &Own;
  }

  const Stmt *statement(const parser::AssociateConstruct &Source) {
    Stmt &Own = construct(Kind::Associate, Source.t);
    const parser::AssociateStmt &Head = std::get<0>(Source.t).statement;
    Own.Name = nameOf(std::get<0>(Head.t));
    for (const parser::Association &Each : std::get<1>(Head.t))
      if (const semantics::Symbol *Named = std::get<0>(Each.t).symbol) {
        Own.Names = C.scope(Named->owner());
        Own.Items.push_back(C.name(*Named));
      }
    Own.Body = block(std::get<1>(Source.t));
    return &Own;
  }

  void addLocality(const parser::LocalitySpec &Source, Stmt &Own) {
    using Spec = parser::LocalitySpec;
    constexpr const char *Operators[] = {"+",    "*",     "max",  "min",   "iand",  "ior",
                                         "ieor", ".and.", ".or.", ".eqv.", ".neqv."};
    if (const auto *Local = std::get_if<Spec::Local>(&Source.u))
      for (const parser::Name &Each : Local->v)
        Own.Locals.push_back(value(Each));
    if (const auto *Local = std::get_if<Spec::LocalInit>(&Source.u))
      for (const parser::Name &Each : Local->v)
        Own.InitialisedLocals.push_back(value(Each));
    if (const auto *Reduce = std::get_if<Spec::Reduce>(&Source.u))
      for (const parser::Name &Each : std::get<1>(Reduce->t))
        Own.Reductions.push_back(
            {Operators[static_cast<int>(std::get<0>(Reduce->t).v)], value(Each)});
  }

  const Stmt *statement(const parser::DoConstruct &Source) {
    Stmt &Own = construct(Kind::DoWhile, Source.t);
    const parser::NonLabelDoStmt &Head = std::get<0>(Source.t).statement;
    Own.Name = nameOf(std::get<0>(Head.t));
    // Flang has made a construct of `do 10`, so only the text still has the label.
    static const llvm::Regex Labelled("^[0-9 ]*([a-z][a-z0-9_$ ]*: *)?do *([0-9]+)");
    if (llvm::SmallVector<llvm::StringRef> Parts; Labelled.match(Own.Text, &Parts))
      Parts[2].getAsInteger(10, Own.DoLabel);
    Own.Body = block(std::get<1>(Source.t));
    // A loop that ends on a labelled statement has no `end do`.
    if (Own.End.Line == 0 && !Own.Body.empty())
      Own.End = Own.Body.back()->End;
    const std::optional<parser::LoopControl> &Control = Source.GetLoopControl();
    if (!Control)
      return &Own;
    if (const auto *Range = std::get_if<parser::LoopControl::Bounds>(&Control->u)) {
      Own.What = Kind::Do;
      Own.Ranges.push_back(
          {value(Range->name.thing), value(Range->lower), value(Range->upper), value(Range->step)});
    } else if (const auto *All = std::get_if<parser::LoopControl::Concurrent>(&Control->u)) {
      Own.What = Kind::DoConcurrent;
      fill(std::get<0>(All->t), Own);
      for (const parser::LocalitySpec &Each : std::get<1>(All->t))
        addLocality(Each, Own);
    } else {
      Own.Value = value(std::get<parser::ScalarLogicalExpr>(Control->u));
    }
    return &Own;
  }

  const Stmt *statement(const parser::CriticalConstruct &Source) {
    Stmt &Own = construct(Kind::SelectOther, Source.t);
    Own.Arms.push_back({nullptr, {}, nullptr, block(std::get<1>(Source.t))});
    return &Own;
  }

  Converter &C;
};

} // namespace

void Converter::fillBodies(const parser::Program &Source) {
  for (const parser::ProgramUnit &Each : Source.v)
    StatementCopier(*this).units(Each.u);
}

} // namespace gangway::fortran
