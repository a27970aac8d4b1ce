// Assignments, `where`, `forall` and pointer assignments. Overlap.h says when they need a
// temporary.
#include "Fortran/Lower/Body.h"
#include "Fortran/Lower/Overlap.h"
#include "Fortran/Spelling.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"

namespace gangway::fortran {

using ir::Operator;

namespace {

constexpr Type Flag{Type::Category::Logical, 1};

/// Whether all of a `where` can be done for one element after another.
bool isElementwise(const Stmt &Where) {
  std::vector<const Expr *> Targets, All;
  const bool HasCalls = anyStmt(Where, [&](const Stmt &Each) {
    if (Each.Target)
      Targets.push_back(Each.Target);
    llvm::append_range(All, expressionsOf(Each));
    return Each.What == Stmt::Kind::Call;
  });
  return !HasCalls && llvm::none_of(Targets, [&](const Expr *Target) {
    return llvm::any_of(All, [&](const Expr *Each) {
      return Each != Target && mayReadElsewhere(*Each, *Target, /*AreScalarsKept=*/false);
    });
  });
}

const Expr *firstTarget(const Stmt &Where) {
  const Expr *Found = nullptr;
  anyStmt(Where, [&](const Stmt &Each) { return (Found = Each.Target) != nullptr; });
  return Found;
}

} // namespace

void BodyLowering::copyElements(const Entity &To, const Entity &From, const Entity *Mask,
                                ir::LoopClauses *Acc) {
  if (!Acc && To.rank() > 0 && isWide())
    Acc = independentLoop(To.rank());
  forEachElement(
      To.extents(),
      [&](Offsets At) {
        const auto Store = [&] {
          const Value New = valueAt(From, At);
          assign(To.At(At), New);
        };
        const Value IsChosen = Mask ? valueAt(*Mask, At) : nullptr;
        if (IsChosen)
          emit(B.ifThen(IsChosen, collect(Store)));
        else
          Store();
      },
      Acc);
}

/// Fortran would allocate the array again if its shape differed, which device code cannot do.
void BodyLowering::checkShape(const Stmt &Node, const Entity &To, const Entity &From) {
  const std::string Message = "this assignment would allocate '" + spell(*Node.Target) +
                              "' anew, which device code cannot do";
  Value Differs = To.Descriptor ? B.unary(Operator::Not, To.Exists) : B.boolean(false);
  for (const auto [Mine, Theirs] : llvm::zip(To.extents(), From.extents())) {
    if (!Theirs || ir::equal(*Mine, *Theirs))
      continue;
    const bool IsSure = Region && llvm::is_contained(Region->Marker.Body, &Node);
    const std::optional<Word> Left = IsSure ? Captures->onHost(*Mine) : std::nullopt,
                              Right = IsSure ? Captures->onHost(*Theirs) : std::nullopt;
    if (Left && Right && Unit.HasDevice)
      Captures->Host.Frame.require(Left->Text + " == " + Right->Text, B.Loc, Message);
    else if (!Left || !Right)
      Differs = B.binary(Operator::LogicalOr, Differs, B.binary(Operator::NotEqual, Mine, Theirs));
  }
  // A test between the nests of a kernels region would cost a kernel of its own in each trip.
  if (ir::constantValue(*Differs) != 0 && !(isWide() && LoopDepth > 0))
    emit(B.ifThen(Differs, collect([&] { stop(Message); })));
}

void BodyLowering::assignment(const Stmt &Node, ir::LoopClauses *Acc, const Entity *Mask) {
  const Expr &Target = *Node.Target, &Source = *Node.Value;
  if (hasAllocatables(Target.Ty))
    return error("device code cannot assign to '" + spell(Target) +
                 "', since that would allocate its components");
  if (!isDesignator(Target))
    return error("device code cannot assign to the result of a function");
  const llvm::SaveAndRestore Storing(Assigned, Target.Rank > 0 ? &Target : nullptr);
  Entity From = operand(Source, Target.Rank > 0);
  const Entity To = [&] {
    const llvm::SaveAndRestore Settled(Freezes,
                                       Freezes || (Target.Rank > 0 && subscriptsReadArray(Target)));
    Entity Own = entity(Target);
    if (Target.Rank > 0 && Target.What != Expr::Kind::Subscripts)
      Own.At = spelledAs(Target, Own.At);
    return Own;
  }();
  if (Target.Sym && Target.Sym->IsAllocatable && From.rank() > 0 && !Mask)
    checkShape(Node, To, From);
  if (Target.Rank > 0 && mayReadElsewhere(Source, Target, /*AreScalarsKept=*/true)) {
    const Entity Copy = temporary(To.Ty, To.extents(), &Target);
    copyElements(Copy, From, Mask, nullptr);
    From = Copy;
  }
  if (Acc)
    Acc->Collapse = std::max<size_t>(To.rank(), 1);
  copyElements(To, From, Mask, Acc);
}

/// Outer is the mask of the `where` around this one, if there is one.
void BodyLowering::where(const Stmt &Node, const Entity *Outer) {
  if (!Outer && isElementwise(Node)) {
    std::map<const Expr *, Entity> Operands;
    anyStmt(Node, [&](const Stmt &Each) {
      for (const Expr *Part : expressionsOf(Each))
        Operands.emplace(Part, operand(*Part, /*IsRepeated=*/true));
      return false;
    });
    const std::function<void(const Stmt &, Offsets)> Element = [&](const Stmt &Each, Offsets At) {
      if (Each.What == Stmt::Kind::Assign)
        return assign(Operands.at(Each.Target).At(At), valueAt(Operands.at(Each.Value), At));
      branches(
          Each.Arms,
          [&](const Arm &Own) {
            return Own.Condition ? valueAt(Operands.at(Own.Condition), At) : nullptr;
          },
          [&](const Arm &Own) {
            for (const Stmt *Inner : Own.Body)
              Element(*Inner, At);
          });
    };
    const OffsetList Extents = Operands.at(Node.Arms.front().Condition).extents();
    return forEachElement(
        Extents, [&](Offsets At) { Element(Node, At); },
        isWide() ? independentLoop(Extents.size()) : nullptr);
  }

  std::optional<Entity> Pending = Outer ? std::optional(*Outer) : std::nullopt;
  for (const Arm &Each : Node.Arms) {
    Entity Mask = Pending.value_or(Entity());
    if (Each.Condition) {
      const Entity Condition = entity(*Each.Condition);
      const auto Within = [this, Pending](Value Own, Offsets At) {
        return Pending ? B.binary(Operator::LogicalAnd, valueAt(*Pending, At), Own) : Own;
      };
      Mask = copyOf(arrayValue(B, Flag, Condition.extents(),
                               [&](Offsets At) { return Within(valueAt(Condition, At), At); }),
                    firstTarget(Node));
      Pending = arrayValue(B, Flag, Mask.extents(), [this, Within, Mask](Offsets At) {
        return Within(B.unary(Operator::Not, valueAt(Mask, At)), At);
      });
    }
    for (const Stmt *Inner : Each.Body) {
      if (Inner->What == Stmt::Kind::Where)
        where(*Inner, &Mask);
      else if (Inner->What == Stmt::Kind::Assign)
        assignment(*Inner, nullptr, &Mask);
      else
        error("device code cannot have a defined assignment under 'where'");
    }
  }
}

/// Each statement has loops of its own, since it is done for all indices before the next is.
void BodyLowering::forall(const Stmt &Node) {
  const auto IsDisturbed = [&](const Expr *Header) {
    return anyStmt(Node.Body, [&](const Stmt &Inner) {
      return Inner.Target && (Node.Body.size() == 1 && Header == Node.Value
                                  ? mayReadOtherElement(*Header, *Inner.Target)
                                  : mayRead(*Header, *Inner.Target));
    });
  };
  if (llvm::any_of(expressionsOf(Node),
                   [&](const Expr *Each) { return Each != Node.Value && IsDisturbed(Each); }))
    return error("device code cannot have a 'forall' that assigns to what its own bounds read");
  if (anyStmt(Node.Body,
              [](const Stmt &Inner) { return Inner.Target && subscriptsReadArray(*Inner.Target); }))
    return error("device code cannot have a 'forall' whose target's subscripts read that array");

  // This gives a temporary with an element for each set of indices, as the current one's lvalue.
  const auto ForEachIndex = [&](const Type &Ty, const Expr *Like) -> std::function<Value()> {
    OffsetList Extents, Firsts, Steps;
    for (const LoopRange &Range : Node.Ranges) {
      Firsts.push_back(wide(*Range.First));
      Steps.push_back(Range.Step ? wide(*Range.Step) : number(1));
      Extents.push_back(trips(Firsts.back(), wide(*Range.Last), Steps.back()));
    }
    return [this, &Node, Firsts, Steps, Copy = temporary(Ty, Extents, Like)] {
      OffsetList At;
      for (const auto [Range, First, Step] : llvm::zip_equal(Node.Ranges, Firsts, Steps))
        At.push_back(B.binary(Operator::Divide, minus(B, wide(*Range.Counter), First), Step));
      return Copy.At(At);
    };
  };
  Stmt Header = Node;
  std::function<Value()> Chosen;
  const auto Loops = [&](Action Fill) {
    concurrentLoops(Header, isWide() ? independentLoop(Node.Ranges.size()) : nullptr,
                    [&] { Chosen ? emit(B.ifThen(B.load(Chosen()), collect(Fill))) : Fill(); });
  };
  if (Node.Value && IsDisturbed(Node.Value)) {
    const std::function<Value()> Mask = ForEachIndex(Flag, nullptr);
    Header.Value = nullptr;
    Loops([&] { assign(Mask(), convert(Flag, scalar(*Node.Value))); });
    Chosen = Mask;
  }

  for (const Stmt *Each : Node.Body) {
    const auto Overlaps = [&](const Stmt &Inner) {
      return Inner.Target && mayReadOtherElement(*Inner.Value, *Inner.Target);
    };
    if (!anyStmt(*Each, Overlaps)) {
      Loops([&] { statement(*Each); });
      continue;
    }
    if (Each->What != Stmt::Kind::Assign || Each->Target->Rank != 0)
      return error("in device code, a 'forall' that reads other elements than it assigns to must "
                   "assign to single elements");
    // With a mask, there may be more indices than the target has elements.
    const std::function<Value()> Copy =
        ForEachIndex(Each->Target->Ty, Node.Value ? nullptr : Each->Target);
    Loops([&] { assign(Copy(), scalar(*Each->Value)); });
    Loops([&] { assign(entity(*Each->Target).At({}), B.load(Copy())); });
  }
}

void BodyLowering::describe(Value Descriptor, const Entity &Target) {
  if (!Target.isVariable() || llvm::any_of(Target.Dimensions, [](const Entity::Dimension &Each) {
        return !Each.Stride || !Each.Extent;
      }))
    return error("in device code, a pointer cannot point to this");
  // The target may be described by the very descriptor that is being set.
  const Value Start = Target.AddressAt(OffsetList(Target.rank(), number(0)));
  std::vector<std::pair<Value, Value>> Fields = {
      {B.member(Descriptor, DataField),
       Target.Exists ? B.conditional(Target.Exists, Start, B.zero(Start->Ty)) : Start}};
  Value Offset = number(0);
  for (const auto [Number, Each] : llvm::enumerate(Target.Dimensions)) {
    const Value Bounds =
        B.index(B.member(Descriptor, DimensionsField), number(static_cast<int64_t>(Number)));
    Fields.insert(Fields.end(), {{B.member(Bounds, StrideField), Each.Stride},
                                 {B.member(Bounds, LowerField), Each.Lower},
                                 {B.member(Bounds, UpperField),
                                  minus(B, plus(B, Each.Lower, Each.Extent), number(1))}});
    Offset = minus(B, Offset, times(B, Each.Lower, Each.Stride));
  }
  if (const Value Size = number(static_cast<int64_t>(Unit.Layout.of(Target.Ty)->Size));
      Target.rank() > 0)
    Fields.insert(Fields.end(), {{B.member(Descriptor, OffsetField), Offset},
                                 {B.member(Descriptor, ElementBytesField), Size},
                                 {B.member(Descriptor, SpanField), Size}});
  for (Value &New : llvm::make_second_range(Fields))
    New = Fields.size() > 1 ? frozen(New, "bound") : New;
  for (const auto &[Field, New] : Fields)
    assign(Field, New);
}

void BodyLowering::pointerAssignment(const Stmt &Node) {
  for (const Expr *Pointer : Node.What == Stmt::Kind::Nullify ? llvm::ArrayRef(Node.Items)
                                                              : llvm::ArrayRef(Node.Target)) {
    const Value Descriptor = entity(*Pointer).Descriptor;
    if (!Descriptor)
      return error("the region changes the pointer '" + spell(*Pointer) +
                   "' of the host; name it in a 'private' clause");
    if (!Node.Value || Node.Value->What == Expr::Kind::Null ||
        (Node.Value->What == Expr::Kind::Intrinsic && Node.Value->Text == "null")) {
      assign(B.member(Descriptor, DataField), number(0));
      continue;
    }
    Entity Target = entity(*Node.Value);
    if (!Node.Remapping.empty() && Node.Remapping.front().Upper && Target.isVariable()) {
      Value Stride = Target.Dimensions.front().Stride;
      Target.AddressAt = [Start = Target.AddressAt(OffsetList(Target.rank(), number(0)))](Offsets) {
        return Start;
      };
      Target.Dimensions.clear();
      for (const Bounds &Each : Node.Remapping) {
        Target.Dimensions.push_back(
            {nullptr, trips(wide(*Each.Lower), wide(*Each.Upper), number(1)), Stride});
        Stride = Stride ? times(B, Stride, Target.Dimensions.back().Extent) : nullptr;
      }
    }
    for (const auto [Each, Own] : llvm::zip(Node.Remapping, Target.Dimensions))
      Own.Lower = wide(*Each.Lower);
    describe(Descriptor, Target);
  }
}

} // namespace gangway::fortran
