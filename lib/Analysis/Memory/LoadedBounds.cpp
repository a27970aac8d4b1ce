#include "Analysis/Memory/LoadedBounds.h"

#include "Analysis/Memory/EntryValues.h"
#include "Analysis/Memory/SectionBounds.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// The elements that accesses of one form touch, where neighbours lie Stride bytes apart.
struct Elements {
  const Expr *First, *Count; ///< First is an lvalue.
  int64_t Stride;
};

std::optional<Elements> elementsOf(const Builder &B, AccessList &List, const Access &One) {
  // A call such as `memcpy` works on bytes.
  const Type &Ty = One.Object->isLValue() ? *One.Object->Ty : *B.M.integerType(1, false);
  const int64_t Constant = One.Offset.constantTerm();
  const int64_t Stride =
      One.Offset.constant() ? Ty.Size : std::abs((One.Offset - Constant).content());
  if (!One.Offset.isValid() || Stride == 0)
    return std::nullopt;
  const Polynomial Rest = splitOffset(Constant, Stride).Remainder;
  const Expr *Origin = objectOnEntry(B.M, List.Symbols, One.Target, Rest, Ty);
  const Access Aligned{.Offset = One.Offset - Rest, .Size = 1, .Guard = One.Guard & One.InBounds};
  const std::optional<InferredSection> Section =
      Origin ? boundSection(B.M, List.Symbols, &Aligned, Stride) : std::nullopt;
  if (!Section)
    return std::nullopt;
  const Expr *Bytes = B.binary(Operator::Multiply, Section->Lower, B.integer(B.int64(), Stride));
  const Expr *Start = B.cast(B.M.pointerType(B.M.integerType(1, false)), B.addressOf(Origin));
  return Elements{
      B.dereference(B.cast(B.M.pointerType(&Ty), B.binary(Operator::Add, Start, Bytes))),
      Section->Length, Stride};
}

/// Whether the lvalue is a member, or an element of one that is an array.
bool isInMember(const Expr &Object) {
  return Object.Kind == ExprKind::Member ||
         (Object.Kind == ExprKind::Index && Object.operand().isLValue() &&
          isInMember(Object.operand()));
}

} // namespace

std::optional<LoadExtremes> extremesOf(Module &M, AccessList &List, const AccessList::Load &Load) {
  static const Function Least{.Name = "minval"}, Greatest{.Name = "maxval"};
  const Builder B(M);
  std::optional<LoadExtremes> Found;
  for (const Access &One : List.Accesses) {
    if (One.IsWrite || One.Object->Ty != Load.Ty || One.Target != Load.Address.Target ||
        One.Offset != Load.Address.Number)
      continue;
    const std::optional<Elements> Read = elementsOf(B, List, One);
    if (!Read)
      return std::nullopt;
    const auto Scan = [&](const Function &Callee, Operator Op, const Expr *Earlier) {
      const Expr *Call = M.create(Expr{
          .Kind = ExprKind::Call,
          .Ty = B.int64(),
          .Operands = {B.addressOf(Read->First), Read->Count, B.integer(B.int64(), Read->Stride)},
          .Callee = &Callee});
      return Earlier && !equal(*Earlier, *Call) ? B.binary(Op, Earlier, Call) : Call;
    };
    Found = LoadExtremes{Scan(Least, Operator::Min, Found ? Found->Least : nullptr),
                         Scan(Greatest, Operator::Max, Found ? Found->Greatest : nullptr)};
  }
  return Found;
}

BoundWatcher::Span BoundWatcher::spanAt(const Expr &First, const Expr *Bytes) const {
  const Expr *Begin = B.cast(B.int64(), B.addressOf(&First));
  if (!Bytes)
    Bytes = B.integer(B.int64(), static_cast<int64_t>(First.Ty->Size));
  return {Begin, B.binary(Operator::Add, Begin, Bytes)};
}

bool BoundWatcher::mayFlow(const Reference &Write, const Expr &Loaded) const {
  References Written;
  Written.insert(Write);
  return !Aliases.mayFlow(Written, Aliases.referencesTo(Loaded)).isNo();
}

/// A store to a scalar member changes no other member, and one to the same member has already made
/// the load unknown; see OtherStores in Accesses.cpp.
bool BoundWatcher::mayChange(const Access &Write, const Expr &Loaded) const {
  const Base &Block = Write.Target;
  const Expr *Object = Write.Object->isLValue() ? Write.Object : nullptr;
  if (!Write.IsWrite || Write.IsHidden || !OnHost.contains(Block.Root) ||
      (Object && Object->Ty->isScalar() &&
       (!Object->Ty->isInteger() || (isInMember(*Object) && isInMember(Loaded)))))
    return false;
  return mayFlow({{Block.Root, std::min<unsigned>(Block.Hops.size(), Place::ManyHops),
                   std::min(Block.SoleHops, Place::ManyHops), Block.Via},
                  Object},
                 Loaded);
}

/// The list has no accesses for most of the scalars that the region assigns by name.
std::vector<BoundWatcher::Span> BoundWatcher::spansThatMayChange(const Expr &Loaded) {
  std::vector<Span> All;
  for (const Variable *Var : List.OfScope.Written)
    if (Var->Ty->isInteger() && OnHost.contains(Var) && mayFlow({{Var}, B.variable(Var)}, Loaded))
      All.push_back(spanAt(*B.variable(Var)));
  for (const Access &Write : List.Accesses)
    if (const std::optional<Span> Written = mayChange(Write, Loaded) ? spanOf(Write) : std::nullopt)
      All.push_back(*Written);
  return All;
}

std::optional<BoundWatcher::Span> BoundWatcher::spanOf(const Access &Write) {
  const auto [Known, IsNew] = Spans.try_emplace(&Write);
  if (!IsNew)
    return Known->second;
  if (const std::optional<Elements> Written = elementsOf(B, List, Write)) {
    const int64_t Gap = Written->Stride - static_cast<int64_t>(Write.Size);
    const Expr *Bytes = B.binary(
        Operator::Subtract,
        B.binary(Operator::Multiply, Written->Count, B.integer(B.int64(), Written->Stride)),
        B.integer(B.int64(), Gap));
    Known->second = spanAt(*Written->First, Bytes);
  } else if (!Write.Target.Hops.empty()) {
    if (const Expr *First =
            objectOnEntry(B.M, List.Symbols, Write.Target, 0, *B.M.integerType(1, false)))
      Known->second = {B.cast(B.int64(), B.addressOf(First)), nullptr};
  }
  return Known->second;
}

const Expr *BoundWatcher::liesApart(const Span &Written, const Span &Read) const {
  static const Function Misses{.Name = "misses"};
  if (!Written.End)
    return B.M.create(Expr{.Kind = ExprKind::Call,
                           .Ty = B.M.boolType(),
                           .Operands = {Written.Begin, Read.Begin, Read.End},
                           .Callee = &Misses});
  return B.binary(Operator::LessEqual, B.binary(Operator::Min, Written.End, Read.End),
                  B.binary(Operator::Max, Written.Begin, Read.Begin));
}

const Expr *BoundWatcher::staysUnchanged(llvm::ArrayRef<const Expr *> Bounds) {
  llvm::SmallVector<const Expr *> Tests;
  const auto Watch = [&](const Expr &Loaded, const Expr *Bytes = nullptr) {
    const Span Read = spanAt(Loaded, Bytes);
    for (const Span &Written : spansThatMayChange(Loaded)) {
      const Expr *Apart = liesApart(Written, Read);
      if (llvm::none_of(Tests, [&](const Expr *Each) { return equal(*Each, *Apart); }))
        Tests.push_back(Apart);
    }
  };
  for (const Expr *Bound : Bounds)
    forEachExpr(*Bound, [&](const Expr &Node) {
      if (Node.Kind == ExprKind::Call)
        Watch(*B.dereference(&Node.operand()),
              B.binary(Operator::Multiply, &Node.operand(1), &Node.operand(2)));
      else if (Node.Kind == ExprKind::Load && Node.Ty->isInteger() && !loadedVariable(Node))
        Watch(Node.operand());
    });
  const Expr *All = nullptr;
  for (const Expr *Each : Tests)
    All = All ? B.binary(Operator::LogicalAnd, All, Each) : Each;
  return All;
}

} // namespace gangway
