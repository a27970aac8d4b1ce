#include "Analysis/Symbolic/Formula.h"
#include <vector>

namespace gangway {

static constexpr unsigned MostCases = 512;
static constexpr unsigned MostComparisons = 512;

struct Formula::Node {
  Kind Form = Kind::All;
  Polynomial Operand;
  std::vector<Formula> Parts;
  unsigned Cases = 1;
  unsigned Size = 1;
};

Formula::Formula(Node Content) : Root(std::make_shared<const Node>(std::move(Content))) {}

Formula::Kind Formula::kind() const { return Root ? Root->Form : Kind::All; }
const Polynomial &Formula::operand() const { return Root->Operand; }
unsigned Formula::cases() const { return Root ? Root->Cases : 1; }
unsigned Formula::size() const { return Root ? Root->Size : 0; }

llvm::ArrayRef<Formula> Formula::parts() const {
  return Root ? llvm::ArrayRef(Root->Parts) : llvm::ArrayRef<Formula>();
}

Formula Formula::never() { return Formula({.Form = Kind::Any}); }

Formula Formula::atMost(const Polynomial &Low, const Polynomial &High) {
  Polynomial Slack = High - Low;
  if (std::optional<int64_t> Known = Slack.constant())
    return *Known >= 0 ? Formula() : never();
  return Slack.isValid() ? Formula({Kind::AtLeastZero, Slack}) : unknown();
}

Formula Formula::same(const Polynomial &Left, const Polynomial &Right) {
  Polynomial Gap = Left - Right;
  if (std::optional<int64_t> Known = Gap.constant())
    return *Known == 0 ? Formula() : never();
  return Gap.isValid() ? Formula({Kind::Zero, Gap}) : unknown();
}

Formula Formula::both(const Formula &Left, const Formula &Right) {
  if (Left.isTrue() || Right.isFalse())
    return Right;
  if (Right.isTrue() || Left.isFalse())
    return Left;
  unsigned Cases = Left.cases() * Right.cases(), Size = Left.size() + Right.size();
  if (Cases <= MostCases && Size <= MostComparisons)
    return Formula({.Form = Formula::Kind::All, .Parts{Left, Right}, .Cases = Cases, .Size = Size});
  return Right.kind() == Formula::Kind::All ? Left & Right.parts()[0] & Right.parts()[1]
                                            : Left.loosened();
}

Formula Formula::either(const Formula &Left, const Formula &Right) {
  if (Left.isFalse() || Right.isTrue())
    return Right;
  if (Right.isFalse() || Left.isTrue())
    return Left;
  unsigned Cases = Left.cases() + Right.cases(), Size = Left.size() + Right.size();
  if (Cases > MostCases || Size > MostComparisons)
    return unknown();
  return Formula({.Form = Formula::Kind::Any, .Parts{Left, Right}, .Cases = Cases, .Size = Size});
}

Formula Formula::coarsened(unsigned Most) const {
  if (cases() <= Most)
    return *this;
  Formula Kept = unknown();
  if (kind() == Kind::All)
    for (const Formula &Part : parts())
      Kept = Kept & Part.coarsened(Most / std::max(Kept.cases(), 1U));
  return Kept;
}

unsigned Formula::moduli() const {
  if (kind() == Kind::Zero)
    return llvm::any_of(operand().terms(), [](const auto &Term) {
      return !Term.first.empty() && std::abs(Term.second) > 1;
    });
  unsigned Count = 0;
  for (const Formula &Part : parts())
    Count += Part.moduli();
  return Count;
}

Formula Formula::withoutModuli() const {
  if (moduli() == 0)
    return *this;
  if (kind() == Kind::Zero)
    return unknown();
  Formula Kept = kind() == Kind::All ? Formula() : never();
  for (const Formula &Part : parts())
    Kept = kind() == Kind::All ? Kept & Part.withoutModuli() : Kept | Part.withoutModuli();
  return Kept;
}

void Formula::forEachSymbol(llvm::function_ref<void(SymbolId)> Visit) const {
  if (!Root)
    return;
  for (const auto &[Factors, Coefficient] : Root->Operand.terms())
    for (SymbolId Id : Factors)
      Visit(Id);
  for (const Formula &Part : Root->Parts)
    Part.forEachSymbol(Visit);
}

Formula Formula::renamed(llvm::function_ref<SymbolId(SymbolId)> Rename) const {
  if (!Root)
    return *this;
  Node Copy = *Root;
  Copy.Operand = Copy.Operand.renamed(Rename);
  for (Formula &Part : Copy.Parts)
    Part = Part.renamed(Rename);
  return Formula(std::move(Copy)).loosened(IsLoose);
}

} // namespace gangway
