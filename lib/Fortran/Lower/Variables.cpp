// Names, components, subscripts and temporaries.
#include "Fortran/Lower/Body.h"
#include "Fortran/Spelling.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"

namespace gangway::fortran {

using ir::Operator;
using Kind = Expr::Kind;

namespace {

/// A larger array in a loop of a kernels region is better shared than given to each thread.
constexpr uint64_t LargestLocalTemporary = 4096;

OffsetList zeros(const ir::Builder &B, size_t Count) {
  return OffsetList(Count, B.zero(B.int64()));
}

} // namespace

Entity BodyLowering::entity(const Expr &Node) {
  const auto Each = [&] {
    return elemental(Node, std::bind_front(&BodyLowering::operation, this, std::cref(Node)));
  };
  switch (Node.What) {
  case Kind::Logical:
    return scalarValue(Node.Ty, B.boolean(Node.Value != 0));
  case Kind::Integer:
  case Kind::Real:
  case Kind::String:
    return scalarValue(Node.Ty, Unit.constant(Node, Unit.Layout.of(Node.Ty), B.Loc));
  case Kind::Array:
    return constructor(Node);
  case Kind::ImpliedIndex:
    return scalarValue(Node.Ty, ImpliedIndices.lookup(Node.Text));
  case Kind::Structure:
    return structure(Node);
  case Kind::Name:
    return named(*Node.Sym, Node.Text);
  case Kind::Component:
    return component(Node);
  case Kind::Subscripts:
    return subscripted(Node);
  case Kind::Part: {
    const Entity Whole = entity(Node.operand());
    Entity Own = arrayValue(B, Node.Ty, Whole.extents(), [this, Whole, &Node](Offsets At) {
      return B.member(Whole.At(At), Node.Value);
    });
    Own.AddressAt = [this, Part = Own.At](Offsets At) { return B.addressOf(Part(At)); };
    return Own;
  }
  case Kind::Substring: {
    // Statements.cpp has seen to it that this is one letter of a scalar.
    const Value Letters = entity(Node.operand()).At({});
    return scalarVariable(B, Node.Ty,
                          Letters->Ty->isArray()
                              ? B.index(Letters, Node.Operands[1]
                                                     ? minus(B, wide(Node.operand(1)), number(1))
                                                     : number(0))
                              : Letters);
  }
  case Kind::Operation:
    if (const Value Known = hostComparison(Node))
      return scalarValue(Node.Ty, Known);
    return Each();
  case Kind::Complex:
  case Kind::Parentheses:
  case Kind::Convert:
    return Each();
  case Kind::Intrinsic:
    return intrinsic(Node);
  case Kind::Call:
    return call(Node);
  default:
    error("device code cannot use '" + spell(Node) + "' here");
    return standIn(Node.Ty, Node.Rank);
  }
}

BodyLowering::Value BodyLowering::valueAt(const Entity &Whole, Offsets At) {
  const Value Element = Whole.At(Whole.rank() == 0 ? Offsets() : At);
  const Value Loaded = Whole.isVariable() ? B.load(Element) : Element;
  return Whole.Ty.is(Type::Category::Logical) ? B.cast(B.M.boolType(), Loaded) : Loaded;
}

BodyLowering::Value BodyLowering::frozen(Value Known, const llvm::Twine &Name) {
  if (Known->Operands.empty() && Known->Kind != ir::ExprKind::Call &&
      Known->Kind != ir::ExprKind::Builtin)
    return Known;
  const ir::Variable *Var = B.temporary(Name, Known->Ty);
  emit(B.declare(Var, Known));
  return B.load(Var);
}

BodyLowering::Value BodyLowering::shared(Value Known) {
  constexpr unsigned MostNodes = 24;
  unsigned Nodes = 0;
  ir::forEachExpr(*Known, [&](const ir::Expr &) { ++Nodes; });
  return Nodes > MostNodes || ir::hasEffects(*Known) ? frozen(Known) : Known;
}

Entity BodyLowering::standIn(const Type &Ty, int Rank) {
  const Value Object = B.variable(B.temporary("unknown", Unit.Layout.of(Ty)));
  Entity Own = scalarVariable(B, Ty, Object);
  Own.Dimensions.assign(Rank, {number(1), number(1), number(1)});
  Own.ContiguousDimensions = Rank;
  return Own;
}

// Names.

Entity BodyLowering::described(const Symbol &Var, Value Descriptor) {
  const Value Data = B.load(B.member(Descriptor, DataField));
  const Value Exists = B.binary(Operator::NotEqual, Data, B.zero(Data->Ty));
  Entity Own = scalarVariable(B, Var.Ty, B.dereference(Data));
  if (Var.rank() > 0) {
    const bool IsContiguous = (Var.IsAllocatable || Var.IsContiguous) && !Var.Ty.IsPolymorphic;
    const Value Size = number(static_cast<int64_t>(std::max<uint64_t>(Data->Ty->Element->Size, 1)));
    // A pointer to `points%x` steps over whole points, and a polymorphic array over its dynamic
    // type.
    const Value Span = B.load(B.member(Descriptor, Var.IsPointer ? SpanField : ElementBytesField));
    if (!IsContiguous && Data->Ty->Element->Size != Data->Ty->Element->Alignment)
      emit(B.ifThen(
          B.binary(Operator::LogicalAnd, Exists, B.binary(Operator::Remainder, Span, Size)),
          collect([&] {
            stop("the elements of '" + Var.Name + "' are not a whole number of elements apart");
          })));
    llvm::SmallVector<Entity::Dimension> Dimensions;
    for (int Number = 0; Number < Var.rank(); ++Number) {
      const Value Bounds = B.index(B.member(Descriptor, DimensionsField), number(Number));
      const Value Lower = B.load(B.member(Bounds, LowerField)),
                  Stride = B.load(B.member(Bounds, StrideField));
      Dimensions.push_back(
          {Lower,
           atLeastZero(B,
                       plus(B, minus(B, B.load(B.member(Bounds, UpperField)), Lower), number(1))),
           !IsContiguous ? times(B, Stride, B.binary(Operator::Divide, Span, Size))
           : Number == 0 ? number(1)
                         : Stride});
    }
    Own = stridedArray(B, Var.Ty, Data, number(0), Dimensions);
    Own.ContiguousDimensions = IsContiguous ? Own.rank() : 0;
  }
  Own.Exists = Exists;
  Own.Descriptor = Own.Whole = Descriptor;
  return Own;
}

Entity BodyLowering::stored(const Symbol &Var, Value Object) {
  return Var.isIndirect() ? described(Var, Object) : constantShaped(B, Var, Object);
}

llvm::SmallVector<Entity::Dimension> BodyLowering::declaredBounds(const Symbol &Var) {
  llvm::SmallVector<Entity::Dimension> All;
  for (const auto [Number, Each] : llvm::enumerate(Var.Dimensions)) {
    const std::string Suffix = std::to_string(Number + 1);
    const Value Lower =
        Each.Lower ? frozen(wide(*Each.Lower), Var.Name + "_lower" + Suffix) : number(1);
    All.push_back({Lower, Each.Upper ? frozen(trips(Lower, wide(*Each.Upper), number(1)),
                                              Var.Name + "_extent" + Suffix)
                                     : nullptr});
  }
  return All;
}

void BodyLowering::initialize(const Entity &Object) {
  if (!hasDefaults(Object.Ty) || llvm::is_contained(Object.extents(), nullptr))
    return;
  forEachElement(Object.extents(), [&](Offsets At) {
    const Entity Element = scalarVariable(B, Object.Ty, Object.At(At));
    for (const Symbol *Each : Object.Ty.Derived->Components) {
      if (Each->IsProcedure || (Each->Ty.is(Type::Category::Character) && Each->Ty.Length != 1))
        continue;
      const Entity Part = componentOf(Element, *Each);
      if (Each->isIndirect())
        assign(B.member(Part.Descriptor, DataField), number(0));
      else if (Each->Initial)
        copyElements(Part, entity(*Each->Initial), nullptr, nullptr);
      else
        initialize(Part);
    }
  });
}

Entity BodyLowering::local(const Symbol &Var) {
  if (Var.SharesStorage) {
    error("device code cannot have '" + Var.Name + "', which is in an 'equivalence' statement");
    return standIn(Var.Ty, Var.rank());
  }
  const auto Declare = [&](const ir::Type *Ty) {
    return B.declare(B.M.create(ir::Variable{
        .Name = Var.Name, .Ty = Ty, .Loc = B.Loc, .Rank = static_cast<unsigned>(Var.rank())}));
  };
  Entity Own;
  if (Var.isIndirect() || (constantShapeOf(Var) && Unit.Layout.storageOf(Var)->Size != 0)) {
    emit(Declare(Unit.Layout.storageOf(Var)));
    const Value Object = B.variable(Current->Children.back()->Var);
    if (Var.isIndirect())
      assign(B.member(Object, DataField), number(0));
    Own = stored(Var, Object);
  } else if (Var.rank() == 0) {
    emit(Declare(Unit.Layout.of(Var.Ty)));
    Own = scalarVariable(B, Var.Ty, B.variable(Current->Children.back()->Var));
  } else {
    const llvm::SmallVector<Entity::Dimension> Dimensions = declaredBounds(Var);
    ir::Stmt *Storage = Declare(B.M.pointerType(Unit.Layout.of(Var.Ty)));
    Own = flatArray(B, Var.Ty, B.load(Storage->Var), Dimensions);
    Storage->Count = Own.Length = productOf(B, Own.extents());
    Own.Whole = B.variable(Storage->Var);
    emit(Storage);
  }
  if (!Var.isIndirect())
    initialize(Own);
  return Own;
}

Entity BodyLowering::localLike(const Expr &Named, bool IsCopy) {
  const llvm::SaveAndRestore Narrow(IsWide, false);
  if (!IsCopy && (Named.Sym->IsPointer || constantShapeOf(*Named.Sym)))
    return local(*Named.Sym);
  const Entity Outer = entity(Named);
  Entity Own = IsCopy ? copyOf(Outer) : temporary(Outer.Ty, Outer.extents());
  for (const auto [Mine, Theirs] : llvm::zip_equal(Own.Dimensions, Outer.Dimensions))
    Mine.Lower = Theirs.Lower;
  return Own;
}

std::optional<std::string> BodyLowering::hostNameOf(const Symbol &Var,
                                                    const std::string &Written) const {
  if (!Region || Bindings.contains(&Var) || Var.IsConstant ||
      Var.Shape == Symbol::Form::AssumedRank)
    return std::nullopt;
  return Region->Names.find(Written) == &Var ? Written : Region->Names.nameOf(Var);
}

Entity BodyLowering::named(const Symbol &Var, const std::string &Written) {
  if (const auto Known = Bindings.find(&Var); Known != Bindings.end())
    return Known->second;
  const auto Home = llvm::find_if(llvm::reverse(Frames),
                                  [&](const Frame &Each) { return Each.Names == Var.Owner; });
  if (Var.IsConstant || (Home != Frames.rend() && Var.IsSaved && !Var.CommonBlock))
    return stored(Var, B.variable(Unit.resident(Var, B.Loc)));
  if (Home != Frames.rend() && !Var.CommonBlock) {
    // Bounds are worked out on entry, whatever the statement that first names the array.
    const llvm::SaveAndRestore Prologue(Current, Home->Prologue);
    const llvm::SaveAndRestore Narrow(IsWide, false);
    const llvm::SaveAndRestore Apart(Assigned, static_cast<const Expr *>(nullptr));
    const auto Actual = Home->Arguments.find(&Var);
    const Entity Own = Actual != Home->Arguments.end() ? dummy(Var, Actual->second) : local(Var);
    return Bindings[&Var] = Own;
  }
  if (const std::optional<std::string> Name = hostNameOf(Var, Written))
    return Captures->object({.Root = &Var, .Name = *Name, .IsDeviceptr = Region->IsDeviceptr(Var)},
                            Var, Captures->Host.variable(Var, *Name), *Name);
  const ir::Variable *Global = Unit.global(Var, B.Loc);
  return Global ? stored(Var, B.variable(Global)) : standIn(Var.Ty, Var.rank());
}

// Components.

/// A subscript that has one value throughout the region, which the host has.
std::optional<Word> BodyLowering::hostSubscript(const Expr &Node) {
  const Expr &Bare = stripped(Node);
  HostFrame &Frame = Captures->Host.Frame;
  if (Bare.What == Kind::Integer)
    return Word(Bare.Value);
  if (Bare.What == Kind::Operation && Bare.Operands.size() == 2 &&
      (Bare.Text == "+" || Bare.Text == "-")) {
    const std::optional<Word> Left = hostSubscript(Bare.operand()),
                              Right = hostSubscript(Bare.operand(1));
    return !Left || !Right ? std::nullopt
                           : std::optional(Bare.Text == "+" ? Frame.add(*Left, *Right)
                                                            : Frame.subtract(*Left, *Right));
  }
  if (Bare.What != Kind::Name || Bare.Rank != 0 || !Bare.Ty.is(Type::Category::Integer))
    return std::nullopt;
  const Symbol &Var = *Bare.Sym;
  const std::optional<std::string> Name = hostNameOf(Var, Bare.Text);
  if (!Name || Var.IsOptional || Var.isIndirect() || Var.IsTarget || Var.Selector ||
      Region->IsInDataClause(Var) || mayAssign(Region->Marker.Body, Var))
    return std::nullopt;
  // In `kernels` a scalar has the device's value if it is present, wherever it was put there.
  const auto Names = [&](const Stmt &Each) {
    return Each.What == Stmt::Kind::Directive &&
           Unit.Read.directiveOf(Each).Kind == DirectiveKind::EnterData &&
           llvm::any_of(Each.Items, [&](const Expr *Item) {
             return Item->What == Kind::Name && Item->Sym == &Var;
           });
  };
  if (Region->Construct.Kind == ir::ConstructKind::Kernels &&
      llvm::any_of(Unit.Read.Syntax->Stmts, Names))
    return std::nullopt;
  return Frame.pass(*Name);
}

std::optional<HostObject> BodyLowering::hostPath(const Expr &Node, CaptureList::Origin &From) {
  if (Node.What == Kind::Name) {
    const std::optional<std::string> Name = hostNameOf(*Node.Sym, Node.Text);
    // A private record's components are the original's, unless the region assigns to them.
    const auto Redirects = [&](const Stmt &Each) {
      const Expr *Root = Each.Target ? rootOf(*Each.Target) : nullptr;
      return (Root && Root->Sym == Node.Sym &&
              (Each.What == Stmt::Kind::PointerAssign || Each.Target->Ty.Derived)) ||
             (Each.What == Stmt::Kind::Nullify && mentionsItself(Each, *Node.Sym));
    };
    if (!Name || anyStmt(Region->Marker.Body, Redirects))
      return std::nullopt;
    From = {Node.Sym, *Name};
    return Captures->Host.variable(*Node.Sym, *Name);
  }
  if (Node.What != Kind::Component && (Node.What != Kind::Subscripts || Node.Rank != 0))
    return std::nullopt;
  std::vector<Word> Subscripts;
  for (const Expr *Each : llvm::drop_begin(Node.Operands)) {
    const std::optional<Word> Known = hostSubscript(*Each);
    if (!Known)
      return std::nullopt;
    Subscripts.push_back(*Known);
  }
  const std::optional<HostObject> Parent = hostPath(Node.operand(), From);
  if (!Parent || (Node.What == Kind::Component && !Parent->Dimensions.empty()))
    return std::nullopt;
  From.Path += spell(Node).substr(spell(Node.operand()).size());
  From.MayCoincide |=
      Node.What == Kind::Component
          ? Node.Sym->IsPointer
          : !llvm::all_of(Subscripts, [](const Word &Each) { return Each.Constant.has_value(); });
  return Node.What == Kind::Component ? Captures->Host.component(*Parent, *Node.Sym)
                                      : Captures->Host.element(*Parent, Subscripts);
}

Entity BodyLowering::componentOf(const Entity &Parent, const Symbol &Component) {
  const unsigned Field = Layouts::fieldOf(*Parent.Ty.Derived, Component);
  const auto Part = [this, Parent, Field](Offsets At) { return B.member(Parent.At(At), Field); };
  if (Parent.rank() == 0)
    return stored(Component, Part({}));
  // The same component of each element. If that is an array, subscripts follow.
  Entity Own = Component.rank() > 0 ? constantShaped(B, Component, Part(zeros(B, Parent.rank())))
                                    : Entity{.Ty = Component.Ty};
  Own.At = [this, Part, &Component, Inner = Own.rank()](Offsets At) {
    return constantShaped(B, Component, Part(At.drop_front(Inner))).At(At.take_front(Inner));
  };
  Own.AddressAt = [this, Element = Own.At](Offsets At) { return B.addressOf(Element(At)); };
  const uint64_t Whole = Unit.Layout.of(Parent.Ty)->Size, Size = Unit.Layout.of(Component.Ty)->Size;
  for (const Entity::Dimension &Each : Parent.Dimensions)
    Own.Dimensions.push_back(
        {number(1), Each.Extent,
         Each.Stride && Size != 0 && Whole % Size == 0
             ? times(B, Each.Stride, number(static_cast<int64_t>(Whole / Size)))
             : nullptr});
  Own.ContiguousDimensions = 0;
  Own.Whole = nullptr;
  return Own;
}

Entity BodyLowering::component(const Expr &Node) {
  const Symbol &Component = *Node.Sym;
  if (CaptureList::Origin From; Component.isIndirect() && Region)
    if (const std::optional<HostObject> Found = hostPath(Node, From))
      return Captures->object(From, Component, *Found, From.Name + From.Path);
  const Entity Parent = entity(Node.operand());
  return componentOf(Parent.isVariable() ? Parent : copyOf(Parent), Component);
}

// Subscripts.

Entity::Access BodyLowering::spelledAs(const Expr &Node, Entity::Access Plain) {
  return [this, Plain = std::move(Plain), Written = B.M.save(spell(Node))](Offsets At) {
    const Value Element = Plain(At);
    if (Element->Kind != ir::ExprKind::Index)
      return Element;
    ir::Expr Named = *Element;
    Named.Written = Written;
    return B.M.create(std::move(Named));
  };
}

Entity BodyLowering::subscripted(const Expr &Node) {
  const Entity Array = entity(Node.operand());
  const auto Settled = [&](Value Known) {
    return Freezes || ir::hasEffects(*Known) ? frozen(Known, "subscript") : Known;
  };
  struct Subscript {
    Value First = nullptr, Step = nullptr; ///< With no Step, it is a scalar or a Vector.
    std::optional<Entity> Vector;
  };
  std::vector<Subscript> All;
  Entity Own{.Ty = Node.Ty};
  bool HasNoGap = true;
  for (const auto [Number, Of] : llvm::enumerate(Array.Dimensions)) {
    const Expr *Each = Number + 1 < Node.Operands.size() ? Node.Operands[Number + 1] : nullptr;
    if (Each && Each->What != Kind::Triplet && Each->Rank == 0) {
      All.push_back({Settled(minus(B, wide(*Each), Of.Lower))});
      HasNoGap = false;
    } else if (Each && Each->What != Kind::Triplet) {
      All.push_back({Of.Lower, nullptr, Freezes ? copyOf(entity(*Each)) : entity(*Each)});
      Own.Dimensions.push_back({number(1), All.back().Vector->Dimensions.front().Extent});
      HasNoGap = false;
    } else {
      const Expr *First = Each ? Each->Operands[0] : nullptr,
                 *Last = Each ? Each->Operands[1] : nullptr;
      const Subscript &Range =
          All.emplace_back(First ? Settled(minus(B, wide(*First), Of.Lower)) : number(0),
                           Each ? Settled(wide(Each->operand(2))) : number(1));
      const bool IsDense = ir::constantValue(*Range.Step) == 1, IsAll = IsDense && !First && !Last;
      const Value Extent = IsAll ? Of.Extent
                                 : Settled(trips(Range.First,
                                                 Last ? minus(B, wide(*Last), Of.Lower)
                                                      : minus(B, Of.Extent, number(1)),
                                                 Range.Step));
      Own.Dimensions.push_back(
          {number(1), Extent, Of.Stride ? times(B, Of.Stride, Range.Step) : nullptr});
      HasNoGap &= IsDense && Number < Array.ContiguousDimensions;
      Own.ContiguousDimensions += HasNoGap;
      HasNoGap &= IsAll || ir::equal(*Extent, *(Of.Extent ? Of.Extent : Extent));
    }
  }
  const auto Within = [this, All](Offsets At) {
    OffsetList Whole;
    for (const Subscript &Each : All)
      Whole.push_back(Each.Vector ? minus(B, valueAt(*Each.Vector, At.consume_front()), Each.First)
                      : Each.Step ? plus(B, times(B, At.consume_front(), Each.Step), Each.First)
                                  : Each.First);
    return Whole;
  };
  Own.At = spelledAs(Node, [Array, Within](Offsets At) { return Array.At(Within(At)); });
  if (Array.isVariable())
    Own.AddressAt = [Array, Within](Offsets At) { return Array.AddressAt(Within(At)); };
  return Own;
}

// Temporaries.

Entity BodyLowering::temporary(const Type &Ty, Offsets Extents, const Expr *Like) {
  const ir::Type *Element = Unit.Layout.of(Ty);
  if (Extents.empty()) {
    emit(B.declare(B.temporary("value", Element)));
    return scalarVariable(B, Ty, B.variable(Current->Children.back()->Var));
  }
  llvm::SmallVector<Entity::Dimension> Dimensions;
  for (const Value Each : Extents)
    Dimensions.push_back({number(1), Each});
  const Value Count = productOf(B, Extents);
  const std::optional<int64_t> Known = ir::constantValue(*Count);
  const bool IsSmall = Known && *Known * Element->Size <= LargestLocalTemporary;
  if (isWide() && !(IsSmall && LoopDepth > 0)) {
    std::optional<Word> Most = Known ? std::optional(Word(*Known)) : std::nullopt;
    // The whole array of a section has room, as has the array of records for one component of each.
    while (Like && Like->What != Kind::Name && Like->operand().Rank > 0 &&
           !(Like->Sym && Like->Sym->rank() > 0))
      Like = &Like->operand();
    if (CaptureList::Origin From; !Most && Like && Like->Rank > 0)
      if (const std::optional<HostObject> Found = hostPath(*Like, From);
          Found && !Found->IsAssumedSize) {
        Most = 1;
        for (const HostObject::Dimension &Each : Found->Dimensions)
          Most = Captures->Host.Frame.multiply(*Most, Each.Extent);
      }
    if (Most)
      return flatArray(
          B, Ty,
          Captures->scratch(
              Element, Captures->Host.Frame.multiply(*Most, static_cast<int64_t>(Element->Size)),
              Region->Construct.Data),
          Dimensions);
  }
  ir::Stmt *Storage =
      B.declare(B.temporary("elements", Known ? B.M.arrayType(Element, std::max<int64_t>(*Known, 1))
                                              : B.M.pointerType(Element)));
  Storage->Count = Known ? nullptr : Count;
  emit(Storage);
  return flatArray(B, Ty, Known ? B.variable(Storage->Var) : B.load(Storage->Var), Dimensions);
}

Entity BodyLowering::copyOf(const Entity &Source, const Expr *Like) {
  OffsetList Extents;
  for (const Value Each : Source.extents())
    Extents.push_back(isWide() ? Each : frozen(Each, "extent"));
  Entity Own = temporary(Source.Ty, Extents, Like);
  copyElements(Own, Source, nullptr, nullptr);
  return Own;
}

} // namespace gangway::fortran
