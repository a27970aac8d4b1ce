// Each subscript becomes a parameter, with an equation in the guard of each access. A value that is
// loaded from an address which those parameters fix, such as `length[r]`, becomes a parameter too.
#include "Analysis/Parts/RowBounds.h"

#include "Analysis/Memory/EntryValues.h"
#include "Analysis/Memory/SectionBounds.h"
#include "Analysis/Parts/LoadedBounds.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

/// The symbols of one access, in terms of its rows.
class RowView {
public:
  RowView(Module &M, AccessList &Of, const RowAccess &One, llvm::ArrayRef<const Variable *> Rows)
      : B(M), List(Of), Symbols(Of.Symbols) {
    for (const auto [Subscript, Row] : llvm::zip(One.Rows, Rows))
      if (Row && Subscript.isValid())
        equate(Subscript, Polynomial::symbol(parameter(*B.load(Row))));
    if (!Solved.empty())
      llvm::for_each(List.Loads, [&](const AccessList::Load &Each) { tryLoad(Each); });
  }

  Polynomial offset(const Polynomial &Original) const {
    return Original.renamed([&](SymbolId Id) { return Loaded.lookup_or(Id, Id); });
  }

  Formula guard(const Formula &Original, const Polynomial &Offset) const {
    Formula Result =
        Equations & Original.renamed([&](SymbolId Id) { return Loaded.lookup_or(Id, Id); });
    // What is worked out from a loaded value, such as `length[r] / 2`, still names the old symbol.
    Symbols.factsFor(Result, Offset).forEachSymbol([&](SymbolId Id) {
      if (const auto Found = Loaded.find(Id); Found != Loaded.end())
        Result = Result & Formula::same(Polynomial::symbol(Id), Polynomial::symbol(Found->second));
    });
    return Result;
  }

private:
  SymbolId parameter(const Expr &Value) {
    const std::optional<SymbolId> Known = Symbols.find(Value);
    return Known ? *Known
                 : Symbols.add({.IsNonNegative = !Value.Ty->Signed && Value.Ty->Size < 8,
                                .AtEntry = &Value,
                                .Ty = Value.Ty});
  }

  void equate(const Polynomial &Subscript, const Polynomial &Row) {
    Equations = Equations & Formula::same(Subscript, Row);
    const Polynomial Known = Subscript.substituted(Solved);
    for (const auto &[Factors, Coefficient] : Known.terms()) {
      const Polynomial Rest = Known - Polynomial::term(Factors, Coefficient);
      if (Factors.size() == 1 && std::abs(Coefficient) == 1 && !Symbols[Factors[0]].AtEntry &&
          Symbols.isKnownAtEntry(Rest))
        Solved[Factors[0]] = (Row - Rest) * Coefficient;
    }
  }

  void tryLoad(const AccessList::Load &Each) {
    if (Solved.contains(Each.Symbol))
      return;
    Base Block = Each.Address.Target;
    for (Polynomial &Hop : Block.Hops)
      Hop = Hop.substituted(Solved);
    const Expr *Object =
        objectOnEntry(B.M, Symbols, Block, Each.Address.Number.substituted(Solved), *Each.Ty);
    if (Object)
      Solved[Each.Symbol] = Polynomial::symbol(Loaded[Each.Symbol] = parameter(*B.load(Object)));
  }

  Builder B;
  const AccessList &List;
  SymbolTable &Symbols;
  Formula Equations;
  llvm::DenseMap<SymbolId, Polynomial> Solved;
  llvm::DenseMap<SymbolId, SymbolId> Loaded;
};

/// Gives loaded values the range that they have in the program's data, where they say which stretch
/// of an array a loop walks, as `first[i]` and `count[i]` do. A subscript that is just data, as in
/// `a[index[i]]`, stays without bounds. Returns whether there are any such values.
bool addRangesOfLoads(Module &M, AccessList &List, llvm::MutableArrayRef<Access> Accesses) {
  SymbolTable &Symbols = List.Symbols;
  const auto Walks = [&](const Access &One) {
    bool TestsData = false;
    One.Guard.forEachSymbol([&](SymbolId Id) { TestsData |= Symbols[Id].IsData; });
    return TestsData && One.Offset.anySymbol([&](SymbolId Id) { return Symbols[Id].IsCounter; });
  };
  bool HasAny = false;
  for (const AccessList::Load &Load : List.Loads) {
    const auto IsBoundBy = [&](const Access &One) {
      bool Found = One.Offset.anySymbol([&](SymbolId Id) { return Id == Load.Symbol; });
      (One.Guard & Symbols.factsFor(One.Guard, One.Offset)).forEachSymbol([&](SymbolId Id) {
        Found |= Id == Load.Symbol;
      });
      return Found && Walks(One);
    };
    const std::optional<LoadExtremes> Extremes =
        llvm::any_of(Accesses, IsBoundBy) ? extremesOf(M, List, Load) : std::nullopt;
    if (!Extremes)
      continue;
    const auto Parameter = [&](const Expr *Value) {
      return Polynomial::symbol(Symbols.add({.AtEntry = Value}));
    };
    const Polynomial Value = Polynomial::symbol(Load.Symbol);
    const Formula Range = Formula::atMost(Parameter(Extremes->Least), Value) &
                          Formula::atMost(Value, Parameter(Extremes->Greatest));
    for (Access &One : llvm::make_filter_range(Accesses, IsBoundBy))
      One.Guard = One.Guard & Range;
    HasAny = true;
  }
  return HasAny;
}

} // namespace

std::optional<InferredSection> boundRow(Module &M, AccessList &List,
                                        llvm::ArrayRef<RowAccess> Accesses,
                                        llvm::ArrayRef<const Variable *> Rows, uint64_t Stride,
                                        bool OnlyFirst) {
  std::vector<Access> Rewritten;
  bool HasUnknownRow = false;
  for (const auto [Number, One] : llvm::enumerate(Accesses)) {
    const RowView View(M, List, One, Rows);
    Access New{.Offset = OnlyFirst ? 0 : View.offset(One.Of->Offset),
               .Size = OnlyFirst ? 1 : One.Of->Size};
    // Accesses with one guard are bounded together, which saves much work.
    const auto *Alike = llvm::find_if(Accesses.take_front(Number), [&](const RowAccess &Other) {
      return Other.Rows == One.Rows && Other.Of->Guard.isIdentical(One.Of->Guard) &&
             Other.Of->Guard.isLoose() == One.Of->Guard.isLoose() &&
             (OnlyFirst || (Other.Of->InBounds.isTrue() && One.Of->InBounds.isTrue() &&
                            List.Symbols.isKnownAtEntry(Other.Of->Offset - One.Of->Offset)));
    });
    if (Alike != &One)
      New.Guard = Rewritten[Alike - Accesses.begin()].Guard;
    else
      New.Guard =
          View.guard(OnlyFirst ? One.Of->Guard : One.Of->Guard & One.Of->InBounds, New.Offset);
    Rewritten.push_back(std::move(New));
    for (const auto [Subscript, Row] : llvm::zip(One.Rows, Rows))
      HasUnknownRow |= Row && !Subscript.isValid();
  }
  const auto Pointers = llvm::to_vector_of<const Access *>(llvm::make_pointer_range(Rewritten));
  std::optional<InferredSection> Found = boundSection(M, List.Symbols, Pointers, Stride);
  const bool IsScanned = !Found && addRangesOfLoads(M, List, Rewritten);
  if (IsScanned)
    Found = boundSection(M, List.Symbols, Pointers, Stride);
  if (Found && (HasUnknownRow || IsScanned))
    Found->IsExact = false;
  return Found;
}

} // namespace gangway
