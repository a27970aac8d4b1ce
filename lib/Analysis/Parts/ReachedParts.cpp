#include "Analysis/Parts/ReachedParts.h"

#include "Analysis/Memory/Fields.h"
#include "Analysis/Parts/BoundWatcher.h"
#include "Analysis/Parts/PartPaths.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

/// The runtime keeps the subscripts of this many parts around a part.
constexpr unsigned DeepestRow = 32;

/// What the region's accesses show of a part.
struct Evidence {
  std::vector<RowAccess> Accesses;
  bool IsLetOut = false;     ///< Its elements may be reached in ways that are not among Accesses.
  bool HidesInner = false;   ///< So may the elements of the parts within it.
  bool IsCompared = false;   ///< It must keep its distance from another pointer.
  bool IsReassigned = false; ///< The region stores to it, or to whole records that hold it.
  bool IsGuessed = false;    ///< The region may go through it, but no access says so.
  bool IsRepointed = false;  ///< The region stores to pointers in its elements.
};

/// What a part inherits from those around it.
struct Surroundings {
  const PartRoot *Root = nullptr;
  llvm::SmallVector<const Variable *, 4> Rows;
  bool IsLetOut = false, IsReassigned = false;
  bool IsOwned = true;     ///< It is the root's own, so it is constant if the root is.
  unsigned References = 0; ///< How many references lead to it; more if anything else does.
};

VariableSet variablesOnHost(const Module &M, const Region &Code) {
  VariableSet Supplied;
  for (const Capture &Each : Code.Captures)
    Supplied.insert(Each.Var);
  for (const Global &Each : M.Globals)
    if (Each.Mode != Global::Kind::Resident)
      Supplied.insert(Each.Var);
  return Supplied;
}

AccessList accessesOf(Module &M, UseAnalysis &Use, const AliasOracle &Aliases, const Region &Code,
                      const ExprSet &TripCounts) {
  const VariableSet Supplied = variablesOnHost(M, Code);
  VariableSet Extents;
  for (const Capture &Each : Code.Captures)
    if (Each.IsValue)
      Extents.insert(Each.Var);
  const auto IsSupplied = [&](const Variable &Var, const Uses &) {
    return Supplied.contains(&Var);
  };
  return listAccesses(M, Use,
                      {.Scope = Code.Body,
                       .Aliases = &Aliases,
                       .IsSupplied = IsSupplied,
                       .Extents = Extents,
                       .FollowsData = true,
                       .TripCounts = TripCounts});
}

class PartFinder {
public:
  PartFinder(Module &M, UseAnalysis &Use, const AliasOracle &Oracle, const Construct &Compute,
             llvm::ArrayRef<PartRoot> Given)
      : B(M), Code(*Compute.Compute), Aliases(Oracle), All(Use.ofFinal(*Code.Body)),
        Fields(findFieldUses(*Code.Body)),
        TripCounts(findTripCounts(Use, *Code.Body, Compute.Kind != ConstructKind::Parallel)),
        List(accessesOf(M, Use, Aliases, Code, TripCounts)), Roots(Given),
        Paths(Table, addRoots()) {}

  ReachedParts run() {
    noteAccesses();
    noteLostPointers();
    std::vector<bool> IsKept;
    for (const auto [Number, Root] : llvm::enumerate(Roots))
      IsKept.push_back(decide(Number, {.Root = &Root, .IsLetOut = Root.IsCopiedByGangs}));
    // A pointer with no bounds is only listed because it may lead into one of the other parts.
    if (!HasWork)
      return {};
    for (const auto [Number, Root] : llvm::enumerate(Roots))
      if (IsKept[Number]) {
        Result.Roots.emplace_back(Root.Var, copyToResult(Number));
        nameParts(Result.Table, Result.Roots.back().second);
      }
    watchBounds();
    if (B.M.IsFortran)
      for (Part &Each : Result.Table)
        Each.Name = spelledInFortran(Each.Name);
    for (const Expr *Each : List.Assumptions)
      Result.Holds = Result.Holds ? B.binary(Operator::LogicalAnd, Result.Holds, Each) : Each;
    Result.WritesUnseen |= All.WritesUnknown && (All.UsesSlots || All.CallsUnseen);
    return std::move(Result);
  }

private:
  llvm::DenseMap<const Variable *, unsigned> addRoots() {
    llvm::DenseMap<const Variable *, unsigned> Positions;
    for (const PartRoot &Root : Roots) {
      const Type &Ty = Root.Var->Ty->KnowsItsDerived
                           ? *Fields.Downcasts.lookup_or(Root.Var->Ty, Root.Var->Ty)
                           : *Root.Var->Ty;
      Positions[Root.Var] = Table.size();
      Table.push_back({.Element = Ty.isArray() ? Ty.Element : &Ty,
                       .Name = Root.Var->Name,
                       .IsSingle = !Ty.isArray(),
                       .IsByValue = Root.IsByValue,
                       .IsCopied = Root.IsCopied});
    }
    return Positions;
  }

  Evidence &evidence(unsigned Number) {
    if (Number >= Seen.size())
      Seen.resize(Number + 1);
    return Seen[Number];
  }

  void noteAccesses() {
    for (const Access &One : List.Accesses) {
      HasLostStore |= One.IsWrite && List.isLost(One.Target);
      const std::optional<PartPaths::Path> Slot = Paths.findSlot(One);
      if (Slot && One.IsWrite && !(One.Target.isVariable() && One.Target.Root->Ty->isPointer()))
        evidence(Slot->Part).IsReassigned = true;
      const std::optional<PartPaths::Path> Way = Paths.find(One.Target);
      if (!Way || One.IsHidden)
        continue;
      Evidence &Own = evidence(Way->Part);
      if (!Way->IsComplete) {
        Own.HidesInner = true;
        HasLostStore |= One.IsWrite;
        continue;
      }
      Own.IsRepointed |=
          One.IsWrite && (!One.Object->isLValue() || holdsPlainPointer(*One.Object->Ty));
      Own.Accesses.push_back({&One, Way->Rows});
      if (One.IsWrite && One.Object->isLValue() && !One.Object->Ty->isScalar() &&
          holdsPointer(*One.Object->Ty))
        for (const unsigned Inner : Table[Way->Part].Inner)
          evidence(Inner).IsReassigned = true;
    }
  }

  void mark(const Base &Block, bool Evidence::*Flag) {
    if (const std::optional<PartPaths::Path> Way = Paths.find(Block))
      evidence(Way->Part).*(Way->IsComplete ? Flag : &Evidence::HidesInner) = true;
  }

  void noteLostPointers() {
    // What another file's function touches is only what it has been given.
    const auto IsLost = [&](const Base &Block) { return List.isLost(Block); };
    const bool HasLost = llvm::any_of(List.EscapedBlocks, IsLost) ||
                         llvm::any_of(List.Accesses, [&](const Access &One) {
                           return IsLost(One.Target) && One.Object->Kind != ExprKind::Call &&
                                  One.Object->Kind != ExprKind::IndirectCall;
                         });
    for (const Base &Block : List.EscapedBlocks)
      mark(Block, &Evidence::IsLetOut);
    if (HasLost)
      for (const Base &Block : List.CopiedBlocks)
        mark(Block, &Evidence::IsLetOut);
    for (const Base &Block : List.UnfollowedHolders)
      mark(Block, &Evidence::HidesInner);
    for (const AccessList::Comparison &Each : List.Comparisons) {
      noteComparison(Each.Left, Each.Right);
      noteComparison(Each.Right, Each.Left);
    }
  }

  /// The runtime can keep a member comparable with a variable, or with another of its own record.
  void noteComparison(const Base &Own, const Base &Other) {
    const std::optional<PartPaths::Path> Way = Paths.find(Own);
    if (!Way || !Way->IsComplete)
      return;
    evidence(Way->Part).IsCompared = true;
    if (Table[Way->Part].What != Part::Kind::Pointer || Own.isPointee() ||
        Table[Way->Part].Follows || B.M.IsFortran)
      return;
    const bool IsBeside =
        Own.Root == Other.Root && !Other.Hops.empty() &&
        llvm::ArrayRef(Own.Hops).drop_back() == llvm::ArrayRef(Other.Hops).drop_back();
    const std::optional<int64_t> Gap =
        IsBeside ? (Other.Hops.back() - Own.Hops.back()).constant() : std::nullopt;
    Part &Pointer = Table[Way->Part];
    Pointer.Follows = Gap.has_value();
    Pointer.Count = Gap ? Pointer.Offset + *Gap : 0;
    Pointer.IsCompared |= Gap || Other.isPointee() ||
                          (Other.isVariable() && !List.OfScope.Declared.contains(Other.Root));
  }

  bool mayWriteUnseen(const Surroundings &Around, const Part &Own) const {
    const Variable *Var = Around.Root->Var;
    return !(Around.Root->IsConst && Around.IsOwned && Own.ownsElements()) &&
           ((HasLostStore && (All.WrittenThrough.contains(Var) || All.WritesUnknown)) ||
            Around.Root->IsCopiedByGangs);
  }

  /// Whether every access stays in element 0, which is a record.
  bool staysInOneRecord(const Part &Own, llvm::ArrayRef<RowAccess> Accesses) const {
    const auto Size = static_cast<int64_t>(Own.Element->Size);
    return Own.Element->isRecord() && llvm::all_of(Accesses, [&](const RowAccess &One) {
             const Polynomial &Offset = One.Of->Offset;
             return Offset.isValid() &&
                    llvm::all_of(Offset.terms(),
                                 [&](const auto &Term) { return std::abs(Term.second) < Size; }) &&
                    (Offset.constant() ? *Offset.constant() >= 0 : !One.Of->InBounds.isTrue());
           });
  }

  void bound(Part &Own, llvm::ArrayRef<RowAccess> Accesses, const Surroundings &Around) {
    // Of a container among many, all that matters is whether it is used.
    const bool OnlyFirst = Own.IsSingle || (Own.What == Part::Kind::Container &&
                                            llvm::any_of(Around.Rows, std::identity()));
    const std::optional<InferredSection> Section =
        Around.Rows.size() > DeepestRow
            ? std::nullopt
            : boundRow(B.M, List, Accesses, Around.Rows, Own.stride(), OnlyFirst);
    if (!Section)
      return;
    Own.Lower = Section->Lower;
    Own.Length = Section->Length;
    // The last element of a record that is allocated longer may end anywhere.
    Own.IsLoose = !Section->IsExact || (!OnlyFirst && isOpenEnded(*Own.Element));
  }

  const Variable *rowAt(const Surroundings &Around) {
    const std::string Name = subscriptName(llvm::count_if(Around.Rows, std::identity()));
    for (const auto &[Var, Depth] : Result.Rows)
      if (Depth == Around.Rows.size() && Var->Name == Name)
        return Var;
    return Result.Rows.emplace_back(B.temporary(Name, B.int64()), Around.Rows.size()).first;
  }

  /// Adds to Holder the pointer members that the region loads from any record of their type, as it
  /// does from a local copy. Path says where a Ty lies in the elements of Holder.
  void addLoadedPointers(unsigned Holder, const Type &Ty, const Part &Path) {
    if (Ty.IsUnion || Ty.Holds || B.M.IsFortran)
      return;
    for (const auto [Position, Each] : llvm::enumerate(Ty.Fields)) {
      if (!Fields.Mentioned.contains({&Ty, Position}) || Each.isOfLibrary() ||
          Each.Refers != Field::Reference::No)
        continue;
      Part Next = Path;
      appendMember(Next, Ty, Each);
      addLoadedPointers(Holder, *Each.Ty, Next);
      if (!Each.Ty->isPointer() || Each.Ty->Element->Size == 0)
        continue;
      Next.What = Part::Kind::Pointer;
      Next.Element = Each.Ty->Element;
      const size_t Known = Table.size();
      if (const unsigned Number = findOrAddPart(Table, Holder, std::move(Next)); Number == Known)
        evidence(Number) = {.IsLetOut = true, .IsGuessed = true};
    }
  }

  bool decideInner(unsigned Number, Surroundings Around) {
    const Part Own = Table[Number];
    Around.IsLetOut |= evidence(Number).HidesInner;
    if (Around.IsLetOut && !Own.SameAs) {
      addContainers(Table, Number, [&](const Type &Record, unsigned Field, bool &UsesAll) {
        UsesAll |= Fields.Hidden.contains(&Record);
        return UsesAll || Fields.mayUse(Record, Field) || Fields.Whole.contains(&Record);
      });
      if (!evidence(Number).IsGuessed)
        addLoadedPointers(Number, *Own.Element, Part());
      // A pointer variable is a part of its own.
      Table[Number].IsOpaque = holdsPlainPointer(*Own.Element) &&
                               !(Around.Rows.empty() && Around.Root->Var->Ty->isPointer());
      HasWork |= Table[Number].IsOpaque;
      Result.WritesUnseen |= holdsPlainPointer(*Own.Element) && mayWriteUnseen(Around, Part());
    }
    Around.Rows.push_back(Own.IsSingle ? nullptr : rowAt(Around));
    Around.IsOwned &= Own.What == Part::Kind::Array || Own.ownsElements();
    if (Own.IsReference || !Own.IsSingle || Own.What != Part::Kind::Array)
      Around.References += Own.IsReference ? 1 : LongestChain;
    std::vector<unsigned> Kept = Table[Number].Inner;
    llvm::erase_if(Kept, [&](unsigned Each) { return !decide(Each, Around); });
    Table[Number].Inner = Kept;
    listPointers(Number, Around);
    return !Kept.empty() || Table[Number].IsOpaque || Table[Number].IsRepointed;
  }

  /// The runtime keeps track of all the pointers in a record once it has set one, or once kernels
  /// may move those that it has set; see runtime/parts/MovedLinks.h.
  void listPointers(unsigned Number, const Surroundings &Around) {
    Part &Own = Table[Number];
    if (B.M.IsFortran || Own.IsByValue ||
        (Own.Name == Around.Root->Var->Name && Own.Element->isPointer() && Own.IsSingle))
      return;
    Own.IsRepointed = holdsPlainPointer(*Own.Element) &&
                      (evidence(Number).IsRepointed ||
                       (Around.IsLetOut && HasLostStore && Fields.StoresPointers));
    HasWork |= Own.IsRepointed;
    if (Own.IsRepointed || !Own.Inner.empty())
      Own.Pointers = plainPointersIn(*Own.Element);
  }

  /// Fills in the part and those within it. Returns whether the runtime needs to know of it.
  bool decide(unsigned Number, Surroundings Around) {
    const Evidence Own = evidence(Number);
    Around.IsLetOut |= Own.IsLetOut;
    Around.IsReassigned |= Own.IsReassigned;
    if (Table[Number].What == Part::Kind::Array)
      return decideInner(Number, Around);
    Table[Number].IsWritten =
        (Around.IsLetOut && mayWriteUnseen(Around, Table[Number])) ||
        llvm::any_of(Own.Accesses, [](const RowAccess &One) { return One.Of->IsWrite; });
    return Table[Number].What == Part::Kind::Container ? decideContainer(Number, Own, Around)
                                                       : decidePointer(Number, Own, Around);
  }

  bool decideContainer(unsigned Number, const Evidence &Own, const Surroundings &Around) {
    decideInner(Number, Around);
    Part &Container = Table[Number];
    Container.IsOnlySized = Own.Accesses.empty() && !Around.IsLetOut;
    Container.Moves = Around.IsReassigned;
    Container.MustBePresent = Around.Root->MustBePresent && Around.Rows.size() == 1;
    if (!Around.IsLetOut && !Own.Accesses.empty())
      bound(Container, Own.Accesses, Around);
    return HasWork = true;
  }

  bool decidePointer(unsigned Number, const Evidence &Own, const Surroundings &Around) {
    const bool IsVariable = Around.Root->Var->Ty->isPointer() && Around.Rows.size() == 1;
    const bool IsReference = Table[Number].IsReference;
    const bool IsFollowed = !Around.IsLetOut && !Own.IsCompared && !Own.IsReassigned;
    Table[Number].IsSingle = IsReference || (!Own.Accesses.empty() && !Around.IsLetOut &&
                                             staysInOneRecord(Table[Number], Own.Accesses));
    const bool HasInner = decideInner(Number, Around);
    Part &Pointer = Table[Number];
    Pointer.HasItem =
        Around.Root->HasItem &&
        (IsVariable ? !Around.Root->IsBare : IsReference && Around.References < LongestChain);
    // The item of a variable that kernels get by value keeps its members comparable.
    Pointer.IsCompared &= !Pointer.HasItem && !(Around.Root->IsByValue && Around.Rows.size() == 1);
    Pointer.Follows &= Pointer.IsCompared;
    HasWork |= Pointer.IsCompared;
    if (!HasInner && !Pointer.IsCompared &&
        (Pointer.HasItem || (Own.Accesses.empty() && !Own.IsLetOut)))
      return false;
    if (IsFollowed && !Own.Accesses.empty())
      bound(Pointer, Own.Accesses, Around);
    if (IsReference && !Pointer.Length) {
      Pointer.Lower = B.integer(B.int64(), 0);
      Pointer.Length = B.integer(B.int64(), 1);
    }
    // The device's pointer must stay as far from the other as it is, so nothing is copied for it.
    Pointer.HasItem |= Own.IsCompared || (IsVariable && Around.Root->HasItem && !Pointer.Length);
    HasWork |= !Pointer.HasItem;
    return HasInner || Pointer.IsCompared || !Pointer.HasItem || Pointer.IsWritten ||
           (IsVariable && Around.Root->IsBare);
  }

  unsigned copyToResult(unsigned Number) {
    const unsigned Position = Result.Table.size();
    Positions[Number] = Position;
    Result.Table.push_back(Table[Number]);
    if (const std::optional<unsigned> Same = Table[Number].SameAs)
      Result.Table[Position].SameAs = Positions.lookup(*Same);
    for (const auto [Place, Inner] : llvm::enumerate(Table[Number].Inner)) {
      const unsigned Copy = copyToResult(Inner);
      Result.Table[Position].Inner[Place] = Copy;
    }
    return Position;
  }

  void watchBounds() {
    const auto PartOf = [&](const Base &Block) -> std::optional<BoundWatcher::Position> {
      const std::optional<PartPaths::Path> Way = Paths.find(Block);
      if (!Way || !Positions.contains(Way->Part))
        return std::nullopt;
      return {{Positions[Way->Part], !Way->IsComplete}};
    };
    BoundWatcher Watcher(B.M, List, Aliases, variablesOnHost(B.M, Code), TripCounts, PartOf);
    for (Part &Each : Result.Table) {
      if (Each.Length)
        Watcher.protect(Each);
      // A container knows its own extent, so it can do without bounds.
      if (Each.What == Part::Kind::Container && !Each.Watches.empty()) {
        Each.Lower = Each.Length = Each.Holds = nullptr;
        Each.Watches.clear();
      }
    }
  }

  Builder B;
  const Region &Code;
  const AliasOracle &Aliases;
  const Uses &All;
  const FieldUses Fields;
  const ExprSet TripCounts;
  AccessList List;
  const llvm::ArrayRef<PartRoot> Roots;
  PartTable Table;
  PartPaths Paths;
  std::deque<Evidence> Seen;
  llvm::DenseMap<unsigned, unsigned> Positions; ///< In Result, by the position in Table.
  ReachedParts Result;
  bool HasWork = false;
  bool HasLostStore = false; ///< Some store goes to a block that is not known to be a part.
};

} // namespace

ReachedParts findReachedParts(Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                              const Construct &Compute, llvm::ArrayRef<PartRoot> Roots) {
  return PartFinder(M, Use, Aliases, Compute, Roots).run();
}

} // namespace gangway
