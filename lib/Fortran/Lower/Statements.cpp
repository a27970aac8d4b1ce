// Blocks, branches, jumps and the statements that print or stop.
#include "Fortran/Lower/Body.h"
#include "Fortran/Spelling.h"
#include "Fortran/Walk.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway::fortran {

using ir::Operator;
using Kind = Stmt::Kind;

namespace {

void dropUnusedLabels(ir::Stmt &Code, const llvm::StringSet<> &Used) {
  llvm::erase_if(Code.Children, [&](const ir::Stmt *Each) {
    return Each->Kind == ir::StmtKind::Label && !Used.contains(Each->Text);
  });
  for (ir::Stmt *Each : ir::childrenOf(Code))
    dropUnusedLabels(*Each, Used);
}

/// Whether a jump to Label from the body of Loop only starts the next trip.
bool endsWithLabel(const Stmt &Loop, unsigned Label) {
  const Stmt *Last = Loop.Body.empty() ? nullptr : Loop.Body.back();
  if (Loop.EndLabel == Label || (Last && Last->Label == Label && Last->What == Kind::Continue))
    return true;
  // Loops may share the statement that ends them.
  if (Last && Last->What == Kind::Directive && !Last->Body.empty())
    Last = Last->Body.front();
  return Last && Last->DoLabel == Label && endsWithLabel(*Last, Label);
}

/// `s(i:i)` of a scalar whose length is a constant.
bool isOneLetter(const Expr &Node) {
  return Node.What == Expr::Kind::Substring && Node.Rank == 0 && Node.operand().Ty.Length &&
         (Node.Ty.Length == 1 || (Node.Operands[1] && equal(Node.Operands[1], Node.Operands[2])));
}

/// What device code lacks for values of this type; empty if nothing.
std::string lackOf(const Type &Ty) {
  if (Ty.is(Type::Category::Character) && Ty.Length != 1)
    return "strings of more than one character";
  if ((Ty.is(Type::Category::Real) || Ty.is(Type::Category::Complex)) && Ty.Kind != 4 &&
      Ty.Kind != 8)
    return "real numbers of kind " + std::to_string(Ty.Kind);
  if (Ty.is(Type::Category::Derived) && (!Ty.Derived || Ty.Derived->HasParameters))
    return Ty.Derived ? "parameterised types" : "objects of unlimited or assumed type";
  return "";
}

} // namespace

ir::Stmt *BodyLowering::collect(Action Fill) {
  const llvm::SaveAndRestore Inside(Current, B.block());
  Fill();
  return Current;
}

ir::Stmt *BodyLowering::inScope(const Scope *Own, Action Fill) {
  if (!Own)
    return collect(Fill);
  ir::Stmt *Whole = Frames.emplace_back(Own, B.block()).Prologue;
  const ir::Stmt *Rest = collect(Fill);
  llvm::append_range(Whole->Children, Rest->Children);
  Frames.pop_back();
  std::erase_if(Bindings, [&](const auto &Each) { return Each.first->Owner == Own; });
  return Whole;
}

ir::Stmt *BodyLowering::asBody(const Scope *Own, const Block &Statements, Action Fill) {
  const llvm::SaveAndRestore Outer(Code, &Statements);
  const llvm::SaveAndRestore NoTargets(Targets, {});
  ir::Stmt *Whole = inScope(Own, Fill);
  dropUnusedLabels(*Whole, UsedLabels);
  return Whole;
}

void BodyLowering::block(const Block &Statements) {
  for (const Stmt *Each : Statements)
    statement(*Each);
}

bool BodyLowering::isTranslatable(const Stmt &Node) {
  std::string Problem;
  const std::function<bool(const Expr *)> IsAtFault = [&](const Expr *Each) {
    if (!Each || hostComparison(*Each))
      return false;
    if (Each->What == Expr::Kind::Unsupported)
      Problem = Each->Text.empty() ? "cannot translate this statement: " +
                                         Unit.Read.problemIn(Node.Begin, Node.End)
                                   : "device code cannot have " + Each->Text;
    else if (const std::string Lack = isOneLetter(*Each) ? "" : lackOf(Each->Ty); !Lack.empty())
      Problem = "device code has no " + Lack + ", as " +
                (Each->What == Expr::Kind::String ? spell(*Each) : "'" + spell(*Each) + "'") +
                " needs";
    return !Problem.empty() ||
           llvm::any_of(llvm::drop_begin(Each->Operands, isOneLetter(*Each)), IsAtFault);
  };
  for (const Expr *Each : expressionsOf(Node)) {
    const bool IsText = Node.What == Kind::SelectCase
                            ? Each->Ty.is(Type::Category::Character) && Each->Ty.Length != 1 &&
                                  hostCondition(".true.", Each)
                            : llvm::is_contained({Kind::Print, Kind::Stop}, Node.What) &&
                                  Each->What == Expr::Kind::String;
    if (!IsText && IsAtFault(Each)) {
      error(Problem);
      return false;
    }
  }
  return true;
}

void BodyLowering::statement(const Stmt &Node) {
  const llvm::SaveAndRestore Here(B.Loc, Unit.Read.Places.locate(Node.Begin));
  if (Node.Label != 0)
    mark(labelName(Node.Label));
  if (!isTranslatable(Node))
    return;
  if (isLoop(Node))
    return loop(Node, nullptr);
  const bool IsTarget = !Node.Name.empty() && Node.What != Kind::Exit && Node.What != Kind::Cycle;
  if (IsTarget)
    Targets.push_back({&Node, Node.Name + std::to_string(++Names)});
  dispatch(Node);
  if (Node.EndLabel != 0)
    mark(labelName(Node.EndLabel));
  if (IsTarget) {
    mark(Targets.back().Stem + "_end");
    Targets.pop_back();
  }
}

void BodyLowering::dispatch(const Stmt &Node) {
  switch (Node.What) {
  case Kind::Assign:
    return assignment(Node);
  case Kind::PointerAssign:
  case Kind::Nullify:
    return pointerAssignment(Node);
  case Kind::Call:
    entity(*Node.Value);
    return;
  case Kind::If:
    return branches(
        Node.Arms,
        [&](const Arm &Each) { return Each.Condition ? scalar(*Each.Condition) : nullptr; },
        [&](const Arm &Each) { block(Each.Body); });
  case Kind::Where:
    return where(Node, nullptr);
  case Kind::SelectCase:
    return selectCase(Node);
  case Kind::Forall:
    return forall(Node);
  case Kind::Block:
    return emit(inScope(Node.Names, [&] { block(Node.Body); }));
  case Kind::Associate:
    return associate(Node);
  case Kind::Cycle:
  case Kind::Exit:
  case Kind::Goto:
  case Kind::ComputedGoto:
  case Kind::ArithmeticIf:
  case Kind::Return:
    return jump(Node);
  case Kind::Continue:
    return;
  case Kind::Stop:
    return stop((Node.IsError ? "error stop" : "stop") +
                (Node.Value ? " " + spell(*Node.Value) : ""));
  case Kind::Print:
    return print(Node);
  case Kind::Directive:
    return directive(Node);
  case Kind::Allocate:
  case Kind::Deallocate:
    return error(
        "device code cannot allocate or deallocate; use an automatic array, or a 'private' clause");
  default: {
    const llvm::StringRef Word =
        llvm::StringRef(Node.Text).ltrim("0123456789 ").take_while(llvm::isAlpha);
    return error(Word == "print" || Word == "write"
                     ? "device code can only print scalars with 'print *' or 'write (*, *)'"
                     : "device code cannot have this '" + Word.str() + "' statement");
  }
  }
}

void BodyLowering::branches(llvm::ArrayRef<Arm> Arms,
                            llvm::function_ref<Value(const Arm &)> Condition,
                            llvm::function_ref<void(const Arm &)> Fill) {
  if (Arms.empty())
    return;
  const Value Test = Condition(Arms.front());
  const auto Then = [&] { Fill(Arms.front()); };
  const auto Else = [&] { branches(Arms.drop_front(), Condition, Fill); };
  // What a named constant such as `debug` rules out need not suit the device.
  if (const std::optional<int64_t> Known = Test ? ir::constantValue(*Test) : 1)
    return *Known != 0 ? Then() : Else();
  ir::Stmt *First = collect(Then);
  emit(B.ifThen(Test, First, Arms.size() > 1 ? collect(Else) : nullptr));
}

void BodyLowering::selectCase(const Stmt &Node) {
  const bool IsOnHost = Node.Value->Ty.is(Type::Category::Character) && Node.Value->Ty.Length != 1;
  const Value Chosen = IsOnHost ? nullptr : frozen(scalar(*Node.Value), "selector");
  std::vector<Arm> Arms = Node.Arms;
  // The default comes last.
  if (const auto Default = llvm::find_if(Arms, [](const Arm &Each) { return Each.Cases.empty(); });
      Default != Arms.end())
    std::rotate(Default, Default + 1, Arms.end());
  const auto Compare = [&](Operator Op, const Expr *Bound) {
    if (Bound && IsOnHost)
      return hostCondition(spell(*Node.Value) +
                               (Op == Operator::Equal       ? "=="
                                : Op == Operator::LessEqual ? "<="
                                                            : ">=") +
                               spell(*Bound),
                           Node.Value);
    return Bound ? B.binary(Op, Chosen, scalar(*Bound)) : B.boolean(true);
  };
  const auto Matches = [&](const Arm &Each) {
    Value Any = nullptr;
    for (const Bounds &Case : Each.Cases) {
      const Value One =
          Case.Lower == Case.Upper
              ? Compare(Operator::Equal, Case.Lower)
              : B.binary(Operator::LogicalAnd, Compare(Operator::GreaterEqual, Case.Lower),
                         Compare(Operator::LessEqual, Case.Upper));
      Any = Any ? B.binary(Operator::LogicalOr, Any, One) : One;
    }
    return Any;
  };
  branches(Arms, Matches, [&](const Arm &Each) { block(Each.Body); });
}

void BodyLowering::associate(const Stmt &Node) {
  Rebinding Inside(*this);
  for (const Expr *Each : Node.Items) {
    const llvm::SaveAndRestore Settled(Freezes, true);
    const Expr &Selector = *Each->Sym->Selector;
    const Entity Named = entity(Selector);
    Inside.bind(Each->Sym, isDesignator(Selector) ? Named : copyOf(Named));
  }
  block(Node.Body);
}

// Jumps.

void BodyLowering::mark(const std::string &Label) {
  emit(B.M.create(ir::Stmt{.Kind = ir::StmtKind::Label, .Loc = B.Loc, .Text = Label}));
}

ir::Stmt *BodyLowering::goTo(const std::string &Label) {
  UsedLabels.insert(Label);
  return B.M.create(ir::Stmt{.Kind = ir::StmtKind::Goto, .Loc = B.Loc, .Text = Label});
}

void BodyLowering::jumpTo(unsigned Label) {
  const auto Loop = llvm::find_if(llvm::reverse(Targets),
                                  [](const Target &Each) { return isLoop(*Each.Construct); });
  if (Loop != Targets.rend() && endsWithLabel(*Loop->Construct, Label))
    return emit(B.jump(ir::StmtKind::Continue));
  if (anyStmt(*Code,
              [&](const Stmt &Each) { return Each.Label == Label || Each.EndLabel == Label; }))
    return emit(goTo(labelName(Label)));
  if (Return)
    return Return();
  error("a jump cannot leave a compute construct");
}

void BodyLowering::jump(const Stmt &Node) {
  if (Node.What == Kind::Return)
    return Return && !Node.IsError ? Return()
                                   : error(Return ? "device code cannot have an alternate return"
                                                  : "'return' cannot leave a compute construct");
  if (Node.What == Kind::Goto)
    return jumpTo(Node.Labels.front());
  if (Node.Value) {
    const Value Chooser = frozen(scalar(*Node.Value), "selector");
    constexpr Operator Signs[] = {Operator::Less, Operator::Equal, Operator::Greater};
    for (const auto [Place, Label] : llvm::enumerate(Node.Labels))
      emit(B.ifThen(Node.What == Kind::ArithmeticIf
                        ? B.binary(Signs[Place], Chooser, B.zero(Chooser->Ty))
                        : B.binary(Operator::Equal, Chooser,
                                   B.integer(Chooser->Ty, static_cast<int64_t>(Place + 1))),
                    collect([&] { jumpTo(Label); })));
    return;
  }
  bool IsInnermost = true;
  for (const Target &Each : llvm::reverse(Targets)) {
    const bool Repeats = isLoop(*Each.Construct);
    if (Node.Name.empty() ? Repeats : Each.Construct->Name == Node.Name)
      return emit(
          Repeats && IsInnermost
              ? B.jump(Node.What == Kind::Exit ? ir::StmtKind::Break : ir::StmtKind::Continue)
              : goTo(Each.Stem + (Node.What == Kind::Exit ? "_end" : "_next")));
    IsInnermost &= !Repeats;
  }
  error(llvm::Twine(Node.What == Kind::Exit ? "'exit'" : "'cycle'") +
        " cannot leave a compute construct");
}

// Output.

/// The widths are those of gfortran's list-directed output.
void BodyLowering::print(const Stmt &Node) {
  std::string Format;
  std::vector<Value> Arguments = {nullptr};
  bool FollowsText = false;
  for (const Expr *Each : Node.Items) {
    if (Each->Rank != 0 || Each->Ty.Derived)
      return error("device code can only print scalars of intrinsic types, which '" + spell(*Each) +
                   "' is not");
    const bool IsText = Each->Ty.is(Type::Category::Character);
    Format += std::exchange(FollowsText, IsText) && IsText ? "" : " ";
    if (Each->What == Expr::Kind::String) {
      Format += llvm::join(llvm::split(Each->Text, '%'), "%%");
      continue;
    }
    const Value Item = scalar(*Each);
    const bool IsLong = Each->Ty.Kind > 4;
    const auto Add = [&](const char *Conversion, const ir::Type *Ty, Value Part) {
      Format += Conversion;
      Arguments.push_back(B.cast(Ty, Part));
    };
    if (Each->Ty.is(Type::Category::Integer)) {
      Add(IsLong ? "%20ld" : "%11d", IsLong ? B.int64() : B.int32(), Item);
    } else if (Each->Ty.is(Type::Category::Real)) {
      Add(IsLong ? "%#25.17G" : "%#16.9G", B.M.floatType(8), Item);
    } else if (Each->Ty.is(Type::Category::Complex)) {
      const Value Whole = frozen(Item);
      Add(IsLong ? "(%#.17G," : "(%#.9G,", B.M.floatType(8),
          B.intrinsic(ir::Intrinsic::Creal, Whole->Ty->Element, Whole));
      Add(IsLong ? "%#.17G)" : "%#.9G)", B.M.floatType(8),
          B.intrinsic(ir::Intrinsic::Cimag, Whole->Ty->Element, Whole));
    } else {
      Add("%c", B.int32(),
          IsText ? Item
                 : B.conditional(Item, B.integer(B.int32(), 'T'), B.integer(B.int32(), 'F')));
    }
  }
  Arguments.front() = B.string(Format + "\n");
  emit(B.evaluate(B.intrinsic(Node.IsError ? ir::Intrinsic::PrintError : ir::Intrinsic::Printf,
                              B.int32(), Arguments)));
}

void BodyLowering::stop(const llvm::Twine &Message) {
  emit(B.evaluate(B.intrinsic(
      ir::Intrinsic::Stop, B.M.voidType(),
      {B.string(B.Loc.File), B.integer(B.int32(), B.Loc.Line), B.string(Message.str())})));
}

} // namespace gangway::fortran
