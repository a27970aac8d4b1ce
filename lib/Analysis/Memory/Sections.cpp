#include "Analysis/Memory/Sections.h"
#include "Analysis/Memory/Accesses.h"
#include "Analysis/Memory/AliasRules.h"
#include "Analysis/Memory/SectionBounds.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace gangway {
using namespace ir;

namespace {

/// A power of two, up to 8, such that each of the writes is of whole, aligned units of that size.
unsigned unitOfWrites(llvm::ArrayRef<const Access *> Accesses) {
  uint64_t Bits = 8;
  for (const Access *One : Accesses)
    if (One->IsWrite)
      Bits |= One->Offset.isValid() ? One->Size | One->Offset.content() : 1;
  return Bits & -Bits;
}

/// The pointer variable from which Address is worked out, if there is one.
const Variable *baseOf(const Expr &Address) {
  if (Address.Kind == ExprKind::Load)
    return loadedVariable(Address);
  bool KeepsBase = (Address.isLValue() && Address.Kind != ExprKind::Variable) ||
                   (Address.Ty->isPointer() && Address.Op != Operator::Comma &&
                    (Address.Kind == ExprKind::Binary || Address.Kind == ExprKind::Cast ||
                     Address.Kind == ExprKind::AddressOf));
  return KeepsBase ? baseOf(Address.operand()) : nullptr;
}

void findDereferenced(const Expr &Node, VariableSet &Pointers) {
  if (Node.Kind == ExprKind::Load || Node.Kind == ExprKind::Assign || Node.Kind == ExprKind::Atomic)
    if (const Variable *Pointer = baseOf(Node.operand()))
      Pointers.insert(Pointer);
  for (const Expr *Operand : sureOperands(Node))
    findDereferenced(*Operand, Pointers);
}

/// The pointers that Code goes through whenever its loops are not empty.
VariableSet alwaysDereferenced(const Stmt &Code) {
  VariableSet Pointers;
  if (Code.Value && Code.Kind != StmtKind::DoWhile)
    findDereferenced(*Code.Value, Pointers);
  if (Code.Kind == StmtKind::DoWhile || (Code.Kind == StmtKind::For && Code.Step))
    for (const Stmt *Part : childrenOf(Code))
      Pointers.insert_range(alwaysDereferenced(*Part));
  for (const Stmt *Child : Code.Children) {
    Pointers.insert_range(alwaysDereferenced(*Child));
    if (findExit(*Child, /*IsLoopBody=*/false) ||
        anyStmt(*Child, [](const Stmt &Inner) { return Inner.Kind == StmtKind::Goto; }))
      break;
  }
  if (Code.Acc)
    Pointers.remove_if([&](const Variable *Each) { return hasPrivateClause(Code, *Each); });
  return Pointers;
}

/// The offset of the pointer that leads to Block, if it lies in what Var is or points to.
std::optional<int64_t> memberOffset(const Base &Block, const Variable &Var) {
  const bool IsPointer = Var.Ty->isPointer();
  if (Block.Root != &Var || Block.Hops.size() != (IsPointer ? 2 : 1))
    return std::nullopt;
  return Block.Hops.back().constant();
}

AccessList accessesOf(Module &M, UseAnalysis &Use, const AliasOracle *Aliases,
                      const Region &Region) {
  VariableSet Captured, Extents;
  for (const Capture &One : Region.Captures) {
    Captured.insert(One.Var);
    if (One.IsValue)
      Extents.insert(One.Var);
  }
  auto IsSupplied = [&](const Variable &Var, const Uses &) { return Captured.contains(&Var); };
  return listAccesses(
      M, Use,
      {.Scope = Region.Body, .Aliases = Aliases, .IsSupplied = IsSupplied, .Extents = Extents});
}

} // namespace

struct SectionAnalysis::State {
  State(Module &M, UseAnalysis &Use, const AliasOracle &Aliases, const ir::Region &Region)
      : List(accessesOf(M, Use, &Aliases, Region)), Dereferenced(alwaysDereferenced(*Region.Body)) {
    // A function reaches a global pointer's data through the section that the region gives it.
    const GlobalAliases Shared = globalAliasesOf(M, Region);
    for (const auto &[Global, Captured] : Shared)
      for (VariableSet *Each : {&List.Escaped, &List.Copied})
        if (Each->contains(Global))
          Each->insert(Captured);
    for (const Access &One : List.Accesses) {
      HasLost |= One.Target.isLost();
      const bool IsOfItself = One.Target.isVariable() && !One.Target.Root->Ty->isPointer();
      if ((One.Target.isPointee() || IsOfItself) && !One.IsHidden)
        ByRoot[Shared.contains(One.Target.Root) ? Shared.lookup(One.Target.Root) : One.Target.Root]
            .push_back(&One);
    }
    for (const AccessList::Comparison &One : List.Comparisons)
      for (const auto &[Own, Other] : {std::tie(One.Left, One.Right), {One.Right, One.Left}})
        if (Own.isPointee())
          Partners[Own.Root].emplace_back(&Other, One.IsOrdering);
    forEachExpr(*Region.Body, [&](const Expr &Node) {
      if (Node.Kind == ExprKind::Assign && Node.Op == Operator::None)
        Assigned.insert(Node.operand().Var);
    });
  }

  /// Whether ByRoot has all the accesses through Var.
  bool isFollowed(const Variable &Var) const {
    return !List.Escaped.contains(&Var) && !(HasLost && List.Copied.contains(&Var)) &&
           !(Var.Ty->isPointer() && List.OfScope.AddressTaken.contains(&Var) &&
             List.OfScope.Written.contains(&Var));
  }

  AccessList List;
  /// The accesses as they would be if no store through a pointer changed a variable.
  std::optional<AccessList> Estimate;
  const VariableSet Dereferenced;
  llvm::DenseSet<const Variable *> Assigned;
  llvm::DenseMap<const Variable *, std::vector<const Access *>> ByRoot;
  /// What each pointer is compared with, and whether for order.
  llvm::DenseMap<const Variable *, std::vector<std::pair<const Base *, bool>>> Partners;
  llvm::DenseMap<const Variable *, std::optional<InferredSection>> Sections;
  bool HasLost = false;
};

SectionAnalysis::SectionAnalysis(Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                                 const ir::Region &Region)
    : M(M), Use(Use), Aliases(Aliases), Region(Region) {}
SectionAnalysis::~SectionAnalysis() = default;

SectionAnalysis::State &SectionAnalysis::state() {
  if (!Known)
    Known = std::make_unique<State>(M, Use, Aliases, Region);
  return *Known;
}

std::optional<InferredSection> SectionAnalysis::sectionOf(const Variable &Var) {
  State &All = state();
  const auto [Entry, IsNew] = All.Sections.try_emplace(&Var);
  if (!IsNew || !All.isFollowed(Var))
    return Entry->second;
  Entry->second = boundSection(M, All.List.Symbols, All.ByRoot[&Var], strideOf(*Var.Ty));

  if (std::optional<InferredSection> &Found = Entry->second) {
    for (const Expr *Each : All.List.Assumptions)
      Found->Holds =
          Found->Holds ? Builder(M).binary(Operator::LogicalAnd, Found->Holds, Each) : Each;
  }
  return Entry->second;
}

unsigned SectionAnalysis::unitOfWritesThrough(const Variable &Var) {
  return state().isFollowed(Var) ? unitOfWrites(state().ByRoot[&Var]) : 1;
}

std::vector<SectionAnalysis::Relatives> SectionAnalysis::comparedPointers() {
  std::vector<Relatives> Pairs;
  for (const AccessList::Comparison &One : state().List.Comparisons) {
    const auto IsOfVariable = [](const Base &Block) {
      return Block.isPointee() || (Block.isVariable() && !Block.Root->Ty->isPointer());
    };
    if (IsOfVariable(One.Left) && IsOfVariable(One.Right))
      Pairs.push_back({One.Left.Root, One.Right.Root, One.IsSureSubtraction});
  }
  return Pairs;
}

bool SectionAnalysis::comparesAddressOf(const Variable &Var) {
  const auto MayLeadHere = [&](const Base &Other) {
    return !Other.isVariable() ||
           (Other.Root != &Var && (Var.IsReference || Other.Root->IsReference));
  };
  return llvm::any_of(state().List.Comparisons, [&](const AccessList::Comparison &One) {
    return (One.Left == Base{&Var} && MayLeadHere(One.Right)) ||
           (One.Right == Base{&Var} && MayLeadHere(One.Left));
  });
}

bool SectionAnalysis::isAlwaysDereferenced(const Variable &Pointer) {
  return state().Dereferenced.contains(&Pointer) && !state().Assigned.contains(&Pointer);
}

bool SectionAnalysis::goesForwards(const Variable &Pointer) {
  const auto IsBackwards = [](const Access *One) {
    return One->Offset != 0 &&
           llvm::all_of(One->Offset.terms(), [](const auto &Term) { return Term.second < 0; });
  };
  const auto IsForwards = [](const Access *One) {
    return One->Offset.isValid() &&
           llvm::all_of(One->Offset.terms(), [](const auto &Term) { return Term.second > 0; });
  };
  State &All = state();
  std::vector<const Access *> Accesses = All.ByRoot[&Pointer];
  if (llvm::any_of(Accesses, [&](const Access *One) {
        return IsForwards(One) && All.List.Symbols.isNonNegative(One->Offset);
      }))
    return true;
  if (All.HasLost) {
    if (!All.Estimate)
      All.Estimate = accessesOf(M, Use, nullptr, Region);
    for (const Access &One : All.Estimate->Accesses)
      if (One.Target.isPointee() && One.Target.Root == &Pointer)
        Accesses.push_back(&One);
  }
  const bool HasNoneBackwards = llvm::none_of(Accesses, IsBackwards);
  if (HasNoneBackwards && followsWithoutEnds(Pointer))
    return true;
  // The offsets of a pointer that moves say nothing of its direction.
  return !Accesses.empty() && (HasNoneBackwards || llvm::any_of(Accesses, IsForwards)) &&
         !Aliases.rules().summary().SteppedBack.contains({&Pointer, 1});
}

bool SectionAnalysis::followsWithoutEnds(const Variable &Var, unsigned Hops) const {
  const MemorySummary &Code = Aliases.rules().summary();
  const auto IsTarget = [&](const Place &Where) {
    return Where.Root == &Var && Where.Hops == Hops;
  };
  return llvm::none_of(Code.Ends, IsTarget) &&
         llvm::any_of(llvm::concat<const Reference>(Code.Read, Code.Written),
                      [&](const Reference &Each) { return IsTarget(Each.Where); });
}

bool SectionAnalysis::staysInOneRecord(const Variable &Pointer) {
  const Type &Record = *Pointer.Ty->Element;
  if (!Record.isRecord() || isOpenEnded(Record) || !state().isFollowed(Pointer))
    return false;
  // A subscript of the pointer itself takes steps of whole records.
  const auto Size = static_cast<int64_t>(Record.Size);
  const std::vector<const Access *> &Accesses = state().ByRoot[&Pointer];
  return !Accesses.empty() && llvm::all_of(Accesses, [&](const Access *One) {
    return One->Offset.isValid() &&
           llvm::all_of(One->Offset.terms(),
                        [&](const auto &Term) { return std::abs(Term.second) < Size; }) &&
           (One->Offset.constant() ? *One->Offset.constant() >= 0 : !One->InBounds.isTrue());
  });
}

bool SectionAnalysis::leaves(const Variable &Var) {
  return llvm::any_of(state().ByRoot[&Var], [&](const Access *One) {
    return One->Offset.constant().value_or(0) < 0 ||
           One->Offset.constantTerm() + static_cast<int64_t>(One->Size) >
               static_cast<int64_t>(Var.Ty->Size);
  });
}

bool SectionAnalysis::reachesNeighboursOf(const Variable &Var) {
  if (!Var.IsReference || Var.Ty->isArray() || Var.Ty->isPointer() || Var.Ty->KnowsItsDerived ||
      !Use.ofFinal(*Region.Body).AddressTaken.contains(&Var))
    return false;
  // In a record, a constant offset beyond the end is a member of a derived class.
  const auto IsStep = [&](const auto &Term) {
    return Term.second % static_cast<int64_t>(strideOf(*Var.Ty)) == 0 &&
           (!Term.first.empty() || !Var.Ty->isRecord());
  };
  return llvm::any_of(state().ByRoot[&Var], [&](const Access *One) {
    return One->InBounds.isTrue() && llvm::any_of(One->Offset.terms(), IsStep);
  });
}

const Variable *SectionAnalysis::arrayMarkedBy(const Variable &Pointer) {
  State &All = state();
  const auto Partners = llvm::make_first_range(All.Partners[&Pointer]);
  if (Partners.empty() || !All.isFollowed(Pointer) || !All.ByRoot[&Pointer].empty())
    return nullptr;
  const Base &First = **Partners.begin();
  const bool IsOnlyOne = llvm::all_of(Partners, [&](const Base *Each) { return *Each == First; });
  return IsOnlyOne && (First.isPointee() || (First.isVariable() && First.Root->Ty->isArray()))
             ? First.Root
             : nullptr;
}

std::map<uint64_t, uint64_t> SectionAnalysis::membersMarkedIn(const Variable &Var) {
  const AccessList &List = state().List;
  constexpr int64_t Foreign = -1;
  std::map<int64_t, std::set<int64_t>> Partners;
  for (const AccessList::Comparison &One : List.Comparisons)
    for (const auto &[Own, Other] : {std::tie(One.Left, One.Right), {One.Right, One.Left}})
      if (const std::optional<int64_t> Offset = memberOffset(Own, Var))
        Partners[*Offset].insert(memberOffset(Other, Var).value_or(Foreign));
  if (Partners.empty() || !state().isFollowed(Var))
    return {};
  for (const Access &One : List.Accesses)
    if (const std::optional<int64_t> Offset = memberOffset(One.Target, Var))
      Partners.erase(*Offset);
  std::map<uint64_t, uint64_t> Marked;
  for (const auto &[Offset, Others] : llvm::reverse(Partners))
    if (Others.size() == 1 && *Others.begin() != Foreign && !Marked.contains(*Others.begin()))
      Marked[Offset] = *Others.begin();
  return Marked;
}

bool SectionAnalysis::isOrdered(const Variable &Pointer) {
  return llvm::is_contained(llvm::make_second_range(state().Partners[&Pointer]), true);
}

bool isOpenEnded(const Type &Ty) {
  return Ty.isArray() ? Ty.Count <= 1 : !Ty.Fields.empty() && isOpenEnded(*Ty.Fields.back().Ty);
}

uint64_t strideOf(const Type &Ty) {
  return std::max<uint64_t>(Ty.isPointer() || Ty.isArray() ? Ty.Element->Size : Ty.Size, 1);
}

} // namespace gangway
