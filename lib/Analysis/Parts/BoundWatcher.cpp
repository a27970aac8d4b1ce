#include "Analysis/Parts/BoundWatcher.h"

#include "Analysis/Memory/Aliasing.h"
#include "Analysis/Memory/EntryValues.h"
#include "Analysis/Parts/LoadedBounds.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;
using Kind = StoreTarget::Kind;

namespace {

/// Whether the lvalue is a member, or an element of one that is an array.
bool isInMember(const Expr &Object) {
  return Object.Kind == ExprKind::Member ||
         (Object.Kind == ExprKind::Index && Object.operand().isLValue() &&
          isInMember(Object.operand()));
}

/// A store to a scalar member changes no other member, and one to the same member has already made
/// the load unknown; see OtherStores in Accesses.cpp.
bool areBothMembers(const Expr &Stored, const Expr &Loaded) {
  return Stored.isLValue() && Stored.Ty->isScalar() && isInMember(Stored) && isInMember(Loaded);
}

void addTarget(std::vector<StoreTarget> &All, const StoreTarget &New) {
  if (llvm::none_of(All, [&](const StoreTarget &Each) {
        return Each.What == New.What && equal(*Each.Where, *New.Where);
      }))
    All.push_back(New);
}

} // namespace

ExprSet findTripCounts(UseAnalysis &Use, const Stmt &Body, bool IsKernels) {
  ExprSet Found;
  const auto Add = [&](const Expr &Node) { Found.insert(&Node); };
  const auto IsWork = [&](const Stmt *Each) {
    return Each->Kind == StmtKind::For || Use.ofFinal(*Each).writesMemory();
  };
  unsigned Collapsed = 0;
  for (const Stmt *Block = &Body; llvm::count_if(Block->Children, IsWork) == 1; --Collapsed) {
    const Stmt &Loop = **llvm::find_if(Block->Children, IsWork);
    if (Collapsed == 0 && Loop.Acc && Loop.Acc->isStatedParallel(IsKernels))
      Collapsed = Loop.Acc->Collapse;
    if (Collapsed == 0 || Loop.Kind != StmtKind::For || !Loop.Value)
      break;
    // The gangs run the statements before the loop while others are in it.
    for (const Stmt *Each :
         llvm::make_range(Block->Children.begin(), llvm::find(Block->Children, &Loop)))
      forEachExpr(*Each, Add);
    if (Loop.Init)
      forEachExpr(*Loop.Init, Add);
    forEachExpr(*Loop.Value, Add);
    Block = Loop.Body;
  }
  return Found;
}

BoundWatcher::BoundWatcher(Module &M, AccessList &Of, const AliasOracle &Oracle,
                           VariableSet Supplied, const ExprSet &TripCounts, PartLookup Lookup)
    : B(M), List(Of), Aliases(Oracle), OnHost(std::move(Supplied)), PartOf(Lookup) {
  for (const Access &One : List.Accesses)
    if (!One.IsWrite && One.Object->isLValue() && One.isMadeBy(TripCounts))
      if (const Expr *Object =
              objectOnEntry(M, List.Symbols, One.Target, One.Offset, *One.Object->Ty))
        Fixed.push_back(Object);
}

BoundWatcher::Span BoundWatcher::spanAt(const Expr &First, const Expr *Bytes) const {
  const Expr *Begin = B.cast(B.int64(), B.addressOf(&First));
  if (!Bytes)
    Bytes = B.integer(B.int64(), static_cast<int64_t>(First.Ty->Size));
  return {Begin, B.binary(Operator::Add, Begin, Bytes)};
}

std::optional<BoundWatcher::Span> BoundWatcher::spanOf(const Access &Write) {
  const auto [Known, IsNew] = Spans.try_emplace(&Write);
  if (const auto Written = IsNew ? elementsOf(B.M, List, Write) : std::nullopt) {
    const int64_t Gap = Written->Stride - static_cast<int64_t>(Write.Size);
    const Expr *Bytes = B.binary(
        Operator::Subtract,
        B.binary(Operator::Multiply, Written->Count, B.integer(B.int64(), Written->Stride)),
        B.integer(B.int64(), Gap));
    Known->second = spanAt(*Written->First, Bytes);
  }
  return Known->second;
}

/// Adds all of a block, for stores whose subscripts are not known.
void BoundWatcher::addBlock(const Base &Block, Reach &Found) const {
  if (!OnHost.contains(Block.Root)) {
    // The region's own variables hold no bounds, but a global of the device's may point to some.
    if (!Block.isVariable())
      addTarget(Found.Targets, {Kind::Globals, B.integer(B.int64(), 0)});
  } else if (Block.isVariable() && Block.Root->Ty->Size != 0) {
    Found.Spans.push_back(spanAt(*B.variable(Block.Root)));
  } else if (const Expr *First =
                 objectOnEntry(B.M, List.Symbols, Block, 0, *B.M.integerType(1, false))) {
    addTarget(Found.Targets, {Kind::Array, B.cast(B.int64(), B.addressOf(First))});
  } else if (const std::optional<Position> At = PartOf(Block)) {
    addTarget(Found.Targets,
              {At->IsOnTheWay ? Kind::BehindPart : Kind::Part, B.integer(B.int64(), At->Part)});
  } else {
    addBlocksBehind({Block.Root}, Found);
  }
}

/// Adds what the pointers in a block lead to, at any depth.
void BoundWatcher::addBlocksBehind(const Base &Block, Reach &Found) const {
  if (!OnHost.contains(Block.Root))
    return addBlock({Block.Root, {0}}, Found);
  if (const std::optional<Position> At = PartOf(Block))
    return addTarget(Found.Targets, {Kind::BehindPart, B.integer(B.int64(), At->Part)});
  const Type &Ty = *Block.Root->Ty;
  if (!holdsPointer(Ty.isPointer() ? *Ty.Element : Ty) && !(Ty.isPointer() && Block.isVariable()))
    return;
  const Expr *Start = Ty.isPointer() ? B.load(Block.Root) : B.addressOf(B.variable(Block.Root));
  if (Ty.isPointer() && Block.isVariable())
    addTarget(Found.Targets, {Kind::Array, B.cast(B.int64(), Start)});
  addTarget(Found.Targets, {Kind::BehindArray, B.cast(B.int64(), Start)});
}

/// A pointer that the list has lost sight of was made from one that was copied, that escaped, or
/// that was loaded and not followed. Where is what the oracle knows of its target.
void BoundWatcher::addLostStore(const Place &Where, Reach &Found) const {
  if (Where.isAnywhere()) {
    addTarget(Found.Targets, {Kind::Globals, B.integer(B.int64(), 0)});
    for (const Base &Block : List.EscapedBlocks)
      if (OnHost.contains(Block.Root)) {
        addBlock(Block, Found);
        addBlocksBehind(Block, Found);
      }
    return;
  }
  if (!Where.Root)
    return;
  if (Where.Hops == 0)
    return addBlock({Where.Root}, Found);
  const auto LeadsOn = [&](const Base &Block) {
    return Block.Root == Where.Root &&
           (Block.Hops.size() < Where.Hops || Where.Hops == Place::ManyHops);
  };
  for (const Base &Block : llvm::concat<const Base>(List.CopiedBlocks, List.EscapedBlocks)) {
    if (Block.Root == Where.Root &&
        std::min<unsigned>(Block.Hops.size(), Place::ManyHops) == Where.Hops &&
        (!Block.Via || !Where.Via || Block.Via == Where.Via))
      addBlock(Block, Found);
    if (LeadsOn(Block))
      addBlocksBehind(Block, Found);
  }
  for (const Base &Block : llvm::make_filter_range(List.UnfollowedHolders, LeadsOn))
    addBlocksBehind(Block, Found);
}

BoundWatcher::Reach BoundWatcher::reachOfStoresTo(const Expr &Loaded) {
  const References Read = Aliases.referencesTo(Loaded);
  const auto MayChange = [&](const Reference &Write) {
    References Written;
    Written.insert(Write);
    return !Aliases.mayFlow(Written, Read).isNo();
  };
  Reach Found;
  // The list has no accesses for most of the scalars that the region assigns by name.
  for (const Variable *Var : List.OfScope.Written)
    if (Var->Ty->isScalar() && OnHost.contains(Var) && MayChange({{Var}, B.variable(Var)}))
      Found.Spans.push_back(spanAt(*B.variable(Var)));
  const bool IsFixed = llvm::any_of(Fixed, [&](const Expr *Each) { return equal(*Each, Loaded); });
  for (const Access &Write : List.Accesses) {
    if (!Write.IsWrite || Write.IsHidden || areBothMembers(*Write.Object, Loaded))
      continue;
    const Base &Block = Write.Target;
    const bool IsLost = List.isLost(Block);
    if (IsLost ? IsFixed : !Block.Root || List.OfScope.Declared.contains(Block.Root))
      continue;
    const References Written = referencesOf(Write, List, Aliases);
    for (const Reference &Each : llvm::make_filter_range(Written, MayChange)) {
      if (IsLost)
        addLostStore(Each.Where, Found);
      else if (const auto Known = OnHost.contains(Block.Root) ? spanOf(Write) : std::nullopt)
        Found.Spans.push_back(*Known);
      else if (!IsFixed)
        addBlock(Block, Found);
    }
  }
  return Found;
}

void BoundWatcher::watch(const Expr &Loaded, const Expr *Bytes, Part &Bounded) {
  const Span Read = spanAt(Loaded, Bytes);
  const auto IsSame = [](const Span &One) {
    return [&One](const Span &Other) { return equal(*One.End, *Other.End); };
  };
  if (llvm::any_of(Watched, IsSame(Read)))
    return;
  Watched.push_back(Read);
  const Reach Found = reachOfStoresTo(Loaded);
  // Where a store goes may depend on loads too.
  for (const auto [Number, Written] : llvm::enumerate(Found.Spans)) {
    if (llvm::any_of(llvm::ArrayRef(Found.Spans).take_front(Number), IsSame(Written)))
      continue;
    const Expr *Apart =
        B.binary(Operator::LessEqual, B.binary(Operator::Min, Written.End, Read.End),
                 B.binary(Operator::Max, Written.Begin, Read.Begin));
    Bounded.Holds = Bounded.Holds ? B.binary(Operator::LogicalAnd, Bounded.Holds, Apart) : Apart;
    watchLoadsIn(*Written.End, Bounded);
  }
  for (const StoreTarget &Each : Found.Targets) {
    Bounded.Watches.push_back({Each, Read.Begin, Read.End});
    watchLoadsIn(*Each.Where, Bounded);
  }
}

void BoundWatcher::watchLoadsIn(const Expr &Value, Part &Bounded) {
  forEachExpr(Value, [&](const Expr &Node) {
    if (Node.Kind == ExprKind::Call)
      watch(*B.dereference(&Node.operand()),
            B.binary(Operator::Multiply, &Node.operand(1), &Node.operand(2)), Bounded);
    // A region cannot change a container's header, as the runtime sees to.
    else if (Node.Kind == ExprKind::Load && !loadedVariable(Node) && !isInHeader(Node.operand()))
      watch(Node.operand(), nullptr, Bounded);
  });
}

void BoundWatcher::protect(Part &Bounded) {
  Watched.clear();
  watchLoadsIn(*Bounded.Lower, Bounded);
  watchLoadsIn(*Bounded.Length, Bounded);
}

} // namespace gangway
