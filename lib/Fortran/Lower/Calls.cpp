// Calls, and the procedures that they reach; Module.h says how arguments are passed. A statement
// function or an internal procedure shares its host's variables, so it becomes part of its caller.
#include "Fortran/Lower/Body.h"
#include "Fortran/Lower/Overlap.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"
#include "openacc.h"

namespace gangway::fortran {

using ir::Operator;

namespace {

OffsetList origin(const ir::Builder &B, const Entity &Array) {
  return OffsetList(Array.rank(), B.zero(B.int64()));
}

/// Whether the elements lie one after another, as far as only the running program knows.
const ir::Expr *isDense(const ir::Builder &B, const Entity &Array) {
  if (!Array.isVariable() ||
      llvm::any_of(Array.Dimensions, [](const Entity::Dimension &Each) { return !Each.Stride; }))
    return B.boolean(false);
  const ir::Expr *All = B.boolean(true);
  const OffsetList Extents = Array.extents();
  for (const auto [Number, Each] :
       llvm::drop_begin(llvm::enumerate(Array.Dimensions), Array.ContiguousDimensions))
    All = B.binary(
        Operator::LogicalAnd, All,
        B.binary(Operator::Equal, Each.Stride, productOf(B, Offsets(Extents).take_front(Number))));
  return All;
}

} // namespace

// Arguments.

/// Actual itself if it has no gaps, and otherwise a copy, which is copied back Afterwards.
Entity BodyLowering::adjacent(const Entity &Actual, const Symbol *Dummy,
                              std::vector<std::function<void()>> &Afterwards) {
  if (Actual.isVariable() && Actual.isContiguous())
    return Actual;
  const Value IsDense = frozen(isDense(B, Actual), "is_contiguous");
  const std::optional<int64_t> Known = ir::constantValue(*IsDense);
  llvm::SmallVector<Entity::Dimension, 4> Dimensions;
  for (const Value Each : Actual.extents())
    Dimensions.push_back({number(1), frozen(Each, "extent")});
  Value Start = Known == 0 ? nullptr : Actual.AddressAt(origin(B, Actual));
  if (Known != 1) {
    const Value Count = productOf(B, Entity{.Dimensions = Dimensions}.extents());
    const Value Room =
        temporary(Actual.Ty,
                  ir::constantValue(*Count) ? Count : B.conditional(IsDense, number(0), Count))
            .AddressAt(number(0));
    const Entity Copy = flatArray(B, Actual.Ty, Room, Dimensions);
    const auto Transfer = [this, IsDense](const Entity &To, const Entity &From) {
      emit(B.ifThen(B.unary(Operator::Not, IsDense),
                    collect([&] { copyElements(To, From, nullptr, nullptr); })));
    };
    Transfer(Copy, Actual);
    if (Actual.isVariable() && !(Dummy && Dummy->IsIntentIn))
      Afterwards.emplace_back([=] { Transfer(Actual, Copy); });
    Start = Start ? frozen(B.conditional(IsDense, Start, Room), "start") : Room;
  }
  Entity Own = flatArray(B, Actual.Ty, Start, Dimensions);
  Own.IsPresent = Actual.IsPresent;
  Own.Exists = Actual.Exists;
  return Own;
}

/// A variable that suits Dummy, which is null if the procedure has no interface.
Entity BodyLowering::suited(const Entity &Actual, const Symbol *Dummy,
                            std::vector<std::function<void()>> &Afterwards) {
  if (Dummy && Dummy->isIndirect()) {
    if (Actual.Descriptor)
      return Actual;
    emit(B.declare(B.temporary("bounds", Unit.Layout.storageOf(*Dummy))));
    const Value Descriptor = B.variable(Current->Children.back()->Var);
    describe(Descriptor, Actual);
    Entity Own = described(*Dummy, Descriptor);
    Own.IsPresent = Actual.IsPresent;
    return Own;
  }
  Entity Own = Actual;
  while (Dummy && Dummy->Ty.Derived && Own.Ty.Derived && Own.Ty.Derived != Dummy->Ty.Derived &&
         Own.Ty.Derived->Parent && Own.isVariable())
    Own = componentOf(Own, *Own.Ty.Derived->Components.front());
  if (Own.rank() == 0 && !Own.isVariable())
    Own = copyOf(Own);
  const bool TakesStrides =
      Dummy && Dummy->Shape == Symbol::Form::AssumedShape && !Dummy->IsContiguous &&
      Own.isVariable() &&
      llvm::all_of(Own.Dimensions, [](const Entity::Dimension &Each) { return Each.Stride; });
  if (Own.rank() > 0 && !TakesStrides)
    Own = adjacent(Own, Dummy, Afterwards);
  // An actual argument that has no storage is absent.
  const Value Exists = Dummy && Dummy->IsOptional ? Actual.Exists : nullptr;
  Own.IsPresent = Actual.IsPresent && Exists
                      ? B.binary(Operator::LogicalAnd, Actual.IsPresent, Exists)
                  : Exists ? Exists
                           : Actual.IsPresent;
  return Own;
}

void BodyLowering::pass(const Symbol &Procedure, const Symbol *Dummy,
                        const std::optional<Entity> &Actual, std::vector<Value> &Arguments,
                        std::vector<std::function<void()>> &Afterwards) {
  const bool HasShape = Dummy && Dummy->Shape == Symbol::Form::AssumedShape;
  if (!Actual) {
    Arguments.push_back(B.zero(B.M.pointerType(B.M.voidType())));
    Arguments.insert(Arguments.end(), HasShape ? 2 * Dummy->rank() : 0, number(0));
    return;
  }
  if (Dummy && isPassedByValue(Procedure, *Dummy))
    return Arguments.push_back(valueAt(*Actual, origin(B, *Actual)));
  // A copy keeps the compiler from supposing that the callee changes the variable.
  const bool IsCopied = Dummy && Dummy->rank() == 0 && Dummy->IsIntentIn && !Dummy->IsTarget &&
                        !Dummy->isIndirect() && !Dummy->Ty.Derived && Actual->rank() == 0 &&
                        !Actual->IsPresent && !Actual->Exists;
  const Entity Own = suited(IsCopied ? copyOf(*Actual) : *Actual, Dummy, Afterwards);
  Value Address =
      Dummy && Dummy->isIndirect() ? B.addressOf(Own.Descriptor) : Own.AddressAt(origin(B, Own));
  if (Dummy && Dummy->IsIntentIn && !Dummy->isIndirect() &&
      Address->Kind == ir::ExprKind::AddressOf) {
    ir::Expr Constant = *Address;
    Constant.ReadOnly = Constant.IsNeverWritten = true;
    Address = B.M.create(std::move(Constant));
  }
  Arguments.push_back(Own.IsPresent && (!Dummy || Dummy->IsOptional)
                          ? B.conditional(Own.IsPresent, Address, B.zero(Address->Ty))
                          : Address);
  for (const Entity::Dimension &Each :
       HasShape ? llvm::ArrayRef(Own.Dimensions) : llvm::ArrayRef<Entity::Dimension>())
    Arguments.insert(Arguments.end(), {Each.Extent, Each.Stride});
}

/// What the procedure calls Var, when it is given Actual.
Entity BodyLowering::dummy(const Symbol &Var, const Entity &Actual) {
  if (Var.isIndirect())
    return Actual;
  Entity Own = Actual;
  if (Var.IsValue && Var.rank() == 0 && !Actual.IsPresent) {
    Own = copyOf(Actual);
  } else if (Var.IsValue && Var.rank() == 0) {
    Own = temporary(Var.Ty, {});
    emit(B.ifThen(Actual.IsPresent, collect([&] { copyElements(Own, Actual, nullptr, nullptr); })));
  } else if (Var.Shape == Symbol::Form::AssumedShape) {
    for (const auto [Declared, Each] : llvm::zip(declaredBounds(Var), Own.Dimensions))
      Each.Lower = Declared.Lower;
  } else if (Var.rank() > 0) {
    Value Start =
        B.cast(B.M.pointerType(Unit.Layout.of(Var.Ty)), Actual.AddressAt(origin(B, Actual)));
    Start = ir::loadedVariable(*Start) ? Start : frozen(Start, Var.Name);
    Own = flatArray(B, Var.Ty, Start, declaredBounds(Var));
    Own.Whole = ir::loadedVariable(*Start) ? &Start->operand() : nullptr;
    Own.Length = Own.Dimensions.back().Extent ? productOf(B, Own.extents()) : nullptr;
  }
  Own.IsPresent = Var.IsOptional ? Actual.IsPresent : nullptr;
  Own.Exists = Own.Descriptor = nullptr;
  if (ir::Stmt *Defaults = collect([&] { initialize(Own); });
      (Var.IsIntentOut || Var.IsResult) && !Defaults->Children.empty())
    emit(Own.IsPresent ? B.ifThen(Own.IsPresent, Defaults) : Defaults);
  return Own;
}

// Calls.

/// The bounds of a result may depend on the arguments.
Entity BodyLowering::resultStorage(const Symbol &Procedure,
                                   llvm::ArrayRef<std::optional<Entity>> Actuals) {
  const Symbol &Result = *Procedure.Result;
  if (Result.isIndirect()) {
    error("device code cannot call '" + Procedure.Name + "', whose result is " +
          (Result.IsPointer ? "a pointer" : "allocatable"));
    return standIn(Result.Ty, Result.rank());
  }
  Entity Shape;
  {
    Rebinding Inside(*this);
    for (const Symbol *Each : Procedure.Dummies)
      Inside.hide(Each);
    Frame &Own = Frames.emplace_back(Result.Owner, Current);
    for (const auto [Dummy, Actual] : llvm::zip(Procedure.Dummies, Actuals))
      if (Dummy && Actual)
        Own.Arguments[Dummy] = *Actual;
    Shape.Dimensions = declaredBounds(Result);
    Frames.pop_back();
  }
  return temporary(Result.Ty, Shape.extents());
}

Entity BodyLowering::inlined(const Symbol &Procedure,
                             llvm::ArrayRef<std::optional<Entity>> Actuals) {
  if (Procedure.Definition) {
    Rebinding Inside(*this);
    for (const auto [Dummy, Actual] : llvm::zip(Procedure.Dummies, Actuals))
      Inside.bind(Dummy, scalarValue(Dummy->Ty, shared(convert(Dummy->Ty, valueAt(*Actual, {})))));
    return scalarValue(Procedure.Result->Ty,
                       convert(Procedure.Result->Ty, scalar(*Procedure.Definition)));
  }
  const Scope &Inside = *Procedure.Inside;
  if (llvm::any_of(Frames, [&](const Frame &Each) { return Each.Names == &Inside; })) {
    error("device code cannot have the internal procedure '" + Procedure.Name +
          "' call itself; move it to a module");
    return standIn(Procedure.Ty, 0);
  }
  std::vector<std::function<void()>> Afterwards;
  std::map<const Symbol *, Entity> Arguments;
  for (const auto [Place, Dummy] : llvm::enumerate(Procedure.Dummies)) {
    const bool IsGiven = Place < Actuals.size() && Actuals[Place];
    Entity &Own = Arguments[Dummy] =
        IsGiven ? suited(*Actuals[Place], Dummy, Afterwards) : standIn(Dummy->Ty, Dummy->rank());
    if (!IsGiven) {
      emit(B.declare(Own.Whole->Var));
      Own.IsPresent = B.boolean(false);
    }
  }
  const Entity Result = Procedure.Result ? resultStorage(Procedure, Actuals) : Entity();
  const llvm::SaveAndRestore Apart(LabelSuffix, "_" + std::to_string(++Names));
  const std::string End = Procedure.Name + "_end" + LabelSuffix;
  const llvm::SaveAndRestore<std::function<void()>> Leaves(Return, [&] { emit(goTo(End)); });
  const llvm::SaveAndRestore Plain(Freezes, false);
  const llvm::SaveAndRestore Loose(TightLoops, 0U);
  emit(asBody(&Inside, Inside.Body, [&] {
    Frames.back().Arguments = Arguments;
    if (Procedure.Result)
      Frames.back().Arguments[Procedure.Result] = Result;
    enter(Procedure);
    mark(End);
  }));
  for (const std::function<void()> &Each : Afterwards)
    Each();
  return Result;
}

Entity BodyLowering::invoke(const Expr &Node, llvm::ArrayRef<std::optional<Entity>> Actuals) {
  const llvm::SaveAndRestore OneThread(IsWide, false);
  const llvm::SaveAndRestore Apart(Assigned, static_cast<const Expr *>(nullptr));
  if (Node.Sym->isInternal())
    return inlined(*Node.Sym, Actuals);
  if (llvm::StringRef(Node.Sym->LinkName).starts_with("gangway_f_on_device")) {
    const Value Asked = shared(valueAt(*Actuals.front(), {}));
    const auto Is = [&](acc_device_t Device) {
      return B.binary(Operator::Equal, Asked, B.integer(Asked->Ty, Device));
    };
    return scalarValue(
        Node.Ty, B.binary(Operator::LogicalOr, Is(acc_device_not_host), Is(acc_device_nvidia)));
  }
  const std::optional<ModuleLowering::Callee> Found = Unit.callee(Node, B.Loc);
  const Symbol *Interface = Found ? Found->Interface : nullptr;
  if (!Found || (Interface && Interface->Result && Interface->Result->isIndirect()))
    return Found ? resultStorage(*Interface, Actuals)
                 : standIn(Node.Ty, Node.Sym->IsElemental ? 0 : Node.Rank);

  std::vector<Value> Arguments;
  std::vector<std::function<void()>> Afterwards;
  std::optional<Entity> Result;
  if (Interface && Interface->Result && Interface->Result->rank() > 0)
    Arguments.push_back(Result.emplace(resultStorage(*Interface, Actuals))
                            .AddressAt(OffsetList(Interface->Result->rank(), number(0))));
  for (const size_t Place : llvm::seq(Interface ? Interface->Dummies.size() : Actuals.size()))
    pass(Interface ? *Interface : *Node.Sym, Interface ? Interface->Dummies[Place] : nullptr,
         Place < Actuals.size() ? Actuals[Place] : std::nullopt, Arguments, Afterwards);
  if (Arguments.size() != Found->Function->Parameters.size()) {
    error("the arguments of this call do not have the ranks that '" + Node.Sym->Name +
          "' declares");
    return standIn(Node.Ty, 0);
  }
  for (const auto [Given, Parameter] : llvm::zip_equal(Arguments, Found->Function->Parameters))
    Given = B.cast(Parameter->Ty, Given);
  const Value Call = B.call(Found->Function, Arguments);
  if (Call->Ty->Kind == ir::TypeKind::Void)
    emit(B.evaluate(Call));
  else
    Result = scalarValue(Node.Ty, Afterwards.empty() ? Call : frozen(Call, "result"));
  for (const std::function<void()> &Each : Afterwards)
    Each();
  return Result.value_or(Entity());
}

Entity BodyLowering::call(const Expr &Node) {
  if (Node.Sym->Module == "ieee_arithmetic" && Node.Sym->Result)
    return elemental(Node,
                     std::bind_front(&BodyLowering::elementalIntrinsic, this, std::cref(Node)));
  std::vector<std::optional<Entity>> Actuals;
  OffsetList Extents;
  for (const Expr *Each : Node.Operands) {
    // An internal procedure may change the variables in a subscript while it has the argument.
    const llvm::SaveAndRestore Settled(
        Freezes, Freezes || (Node.Sym->isInternal() && !Node.Sym->Definition));
    const bool IsRepeated = Node.Sym->IsElemental && Node.Rank > 0 && Node.Sym->Result;
    Actuals.push_back(Each && Each->What != Expr::Kind::Null
                          ? std::optional(operand(*Each, IsRepeated))
                          : std::nullopt);
    // A subroutine may change, for one element, what an expression reads for another.
    if (Node.Sym->IsElemental && !Node.Sym->Result && Actuals.back() &&
        !Actuals.back()->isVariable() && llvm::any_of(Node.Operands, [&](const Expr *Other) {
          return Other && isDesignator(*Other) && mayRead(*Each, *Other);
        }))
      Actuals.back() = copyOf(
          *Actuals.back(), isDesignator(*Node.Operands.front()) ? Node.Operands.front() : nullptr);
    if (Actuals.back() && Node.Sym->IsElemental && Extents.empty())
      Extents = Actuals.back()->extents();
  }
  if (Extents.empty())
    return invoke(Node, Actuals);
  const auto ForElement = [this, &Node, Actuals](Offsets At) {
    std::vector<std::optional<Entity>> Elements = Actuals;
    for (std::optional<Entity> &Each : Elements)
      if (const Value IsPresent = Each ? Each->IsPresent : nullptr; Each && Each->rank() > 0) {
        Each = Each->isVariable() ? scalarVariable(B, Each->Ty, Each->At(At))
                                  : scalarValue(Each->Ty, valueAt(*Each, At));
        Each->IsPresent = IsPresent;
      }
    return invoke(Node, Elements);
  };
  if (Node.Sym->Result)
    return arrayValue(B, Node.Ty, Extents,
                      [this, ForElement](Offsets At) { return valueAt(ForElement(At), {}); });
  forEachElement(
      Extents, [&](Offsets At) { ForElement(At); },
      isWide() && Node.Sym->IsPure ? independentLoop(Extents.size()) : nullptr);
  return {};
}

// Procedures.

/// The innermost Frame is the procedure's, and has its arguments.
void BodyLowering::enter(const Symbol &Procedure) {
  for (const Symbol *Each : Procedure.Dummies)
    if (Each && Each->IsIntentOut)
      named(*Each, Each->Name);
  block(Procedure.Inside->Body);
}

void BodyLowering::lowerFunction(const Symbol &Procedure, ir::Function &Result) {
  B.Loc = Result.Loc;
  const Symbol *Answer = Procedure.Result;
  if ((Answer && Answer->isIndirect()) || llvm::any_of(Procedure.Dummies, [](const Symbol *Each) {
        return !Each || Each->IsProcedure || Each->Shape == Symbol::Form::AssumedRank;
      }))
    return error("'" + Procedure.Name +
                 "' cannot run on the device, which has no dummy procedures, alternate returns, "
                 "assumed ranks, or results that are allocatable or pointers");
  Return = [&] {
    emit(Answer && Answer->rank() == 0
             ? B.returnValue(B.cast(Result.Result, valueAt(named(*Answer, Answer->Name), {})))
             : B.jump(ir::StmtKind::Return));
  };
  llvm::ArrayRef<const ir::Variable *> Parameters = Result.Parameters;
  const auto Received = [&](const Symbol &Var) {
    const ir::Variable *First = Parameters.consume_front();
    if (&Var != Answer && isPassedByValue(Procedure, Var))
      return scalarVariable(B, Var.Ty, B.variable(First));
    const Value Start = B.load(First);
    Entity Own = Var.isIndirect() ? described(Var, B.dereference(Start))
                                  : scalarVariable(B, Var.Ty, B.dereference(Start));
    llvm::SmallVector<Entity::Dimension> Dimensions;
    while (Var.Shape == Symbol::Form::AssumedShape && std::ssize(Dimensions) < Var.rank())
      Dimensions.push_back(
          {number(1), B.load(Parameters.consume_front()), B.load(Parameters.consume_front())});
    if (!Dimensions.empty())
      Own = Var.IsContiguous ? flatArray(B, Var.Ty, Start, Dimensions)
                             : stridedArray(B, Var.Ty, Start, number(0), Dimensions);
    Own.IsPresent =
        Var.IsOptional ? B.binary(Operator::NotEqual, Start, B.zero(Start->Ty)) : nullptr;
    return Own;
  };
  Result.Body = asBody(Procedure.Inside, Procedure.Inside->Body, [&] {
    if (Answer && Answer->rank() > 0)
      Frames.back().Arguments[Answer] = Received(*Answer);
    for (const Symbol *Each : Procedure.Dummies)
      Frames.back().Arguments[Each] = Received(*Each);
    enter(Procedure);
    if (Answer && Answer->rank() == 0)
      Return();
  });
}

} // namespace gangway::fortran
