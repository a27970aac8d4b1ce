#include "Transform/Groups/Storage.h"

#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;
using Owner = KernelInterface::Owner;

namespace {

/// Of the 48 KiB that a block may declare; reductions and called routines need the rest.
constexpr uint64_t KernelSharedBytes = 32 << 10;
constexpr uint64_t RoutineSharedBytes = 2 << 10;
/// The driver reserves a thread's stack for every thread that the device can hold.
constexpr uint64_t LargestLocalArray = 8 << 10;
/// What the device's `malloc` promises.
constexpr uint64_t HeapAlignment = 16;
/// With this many workers or fewer in a gang, each has at least a warp.
constexpr unsigned FewWorkers = 4;

class Placer {
public:
  Placer(Module &Of, UseAnalysis &Use, GroupCode &Result, KernelArguments *Kernel)
      : M(Of), Code(Result), Arguments(Kernel) {
    Uses All = Use.of(*Code.Body);
    SharedLeft = Arguments ? KernelSharedBytes : All.Recursive ? 0 : RoutineSharedBytes;
    if (!Arguments)
      return;
    Host.emplace(Arguments->hostValues(M, Use, *Code.Body));
    uint64_t WorkerBytes = 0;
    for (const auto &[Var, Sharers] : Code.Owners)
      WorkerBytes += Sharers.Of == ThreadGroup::Kind::Worker ? Var->Ty->Size : 0;
    if (WorkerBytes * Arguments->Interface.MaxWorkers > KernelSharedBytes / 4)
      Arguments->Interface.MaxWorkers = std::min(Arguments->Interface.MaxWorkers, FewWorkers);
  }

  void run() {
    visit(*Code.Body);
    if (!Moved.empty())
      rewrite(M, *Code.Body, [&](const Expr &E) {
        return E.Kind == ExprKind::Variable ? Moved.lookup(E.Var) : nullptr;
      });
  }

private:
  void visit(Stmt &Node) {
    std::vector<Stmt *> Out;
    for (Stmt *Child : Node.Children) {
      if (Child->Kind == StmtKind::Declare)
        place(*Child, Out);
      Out.push_back(Child);
    }
    Node.Children = std::move(Out);
    for (Stmt *Child : childrenOf(Node))
      visit(*Child);
  }

  void place(Stmt &Node, std::vector<Stmt *> &Before) {
    const Variable &Var = *Node.Var;
    ThreadGroup Sharers = Code.Owners.lookup(&Var);
    if (Sharers.isThread()) {
      if (!Node.Value && Node.Place == Storage::Thread &&
          (Node.Count || Var.Ty->Size > LargestLocalArray))
        placeInScratch(Node, Owner::Thread);
      return;
    }
    if (!Node.Count && placeInShared(Node, Sharers))
      return;
    if (!placeInScratch(Node,
                        Sharers.Of == ThreadGroup::Kind::Worker ? Owner::Worker : Owner::Gang))
      placeOnHeap(Node, Sharers, Before);
  }

  bool placeInShared(Stmt &Node, const ThreadGroup &Sharers) {
    Builder B(M, Node.Loc);
    const Variable &Var = *Node.Var;
    unsigned Copies = Sharers.Of == ThreadGroup::Kind::Gang ? 1
                      : Arguments                           ? Arguments->Interface.MaxWorkers
                                                            : KernelInterface().MaxWorkers;
    if (Var.Ty->Size * Copies + Var.Alignment > SharedLeft ||
        (Var.Alignment != 0 && Sharers.Of != ThreadGroup::Kind::Gang))
      return false;
    SharedLeft -= Var.Ty->Size * Copies + Var.Alignment;
    Node.Place = Storage::Shared;
    if (Sharers.Of == ThreadGroup::Kind::Gang)
      return true;
    const Expr *Slot = Sharers.Of == ThreadGroup::Kind::Worker
                           ? B.intrinsic(Intrinsic::ThreadIdxY, B.uint32())
                           : B.intrinsic(Intrinsic::SlotOfGroup, B.uint32(), {Sharers.handle(B)});
    Node.Var = B.temporary(Var.Name, M.arrayType(Var.Ty, Copies));
    Moved[&Var] = B.index(B.variable(Node.Var), Slot);
    return true;
  }

  static const Type *elementOf(const Stmt &Node) {
    return Node.Count ? Node.Var->Ty->Element : Node.Var->Ty;
  }

  /// The alignment that Node needs, if allocated memory might not have it; or else 0.
  static int64_t extraAlignmentOf(const Stmt &Node) {
    const uint64_t Wanted = std::max(Node.Var->Alignment, elementOf(Node)->Alignment);
    return Node.Var->Alignment != 0 || Wanted > HeapAlignment ? static_cast<int64_t>(Wanted) : 0;
  }

  /// The type and number of the elements to allocate for what Node declares, with room to align it.
  std::pair<const Type *, const Expr *> elementsOf(const Builder &B, const Stmt &Node) const {
    const Expr *Count = Node.Count ? B.cast(B.int64(), Node.Count) : B.integer(B.int64(), 1);
    const int64_t Extra = extraAlignmentOf(Node);
    if (Extra == 0)
      return {elementOf(Node), Count};
    const Expr *Bytes = B.binary(Operator::Multiply, Count,
                                 B.integer(B.int64(), static_cast<int64_t>(elementOf(Node)->Size)));
    return {M.integerType(1, /*Signed=*/false),
            B.binary(Operator::Add, Bytes, B.integer(B.int64(), Extra))};
  }

  /// Makes Node declare a pointer, to the storage at Address.
  void pointTo(const Builder &B, Stmt &Node, const Expr *Address) {
    if (const int64_t Extra = extraAlignmentOf(Node)) {
      const Expr *Skipped =
          B.binary(Operator::And, B.unary(Operator::Negate, B.cast(B.uint64(), Address)),
                   B.integer(B.uint64(), Extra - 1));
      Address = B.cast(M.pointerType(elementOf(Node)), B.binary(Operator::Add, Address, Skipped));
    }

    if (!Node.Count) {
      const Variable *Pointer = B.temporary(Node.Var->Name, Address->Ty);
      Moved[Node.Var] = B.dereference(B.load(Pointer));
      Node.Var = Pointer;
    }
    Node.Count = nullptr;
    Node.Value = Address;
  }

  bool placeInScratch(Stmt &Node, Owner Each) {
    Builder B(M, Node.Loc);
    auto [Element, Count] = elementsOf(B, Node);
    Count = Host ? Host->exact(*Count) : nullptr;
    if (!Count)
      return false;
    const Variable *Scratch =
        Arguments->addScratch(B, Node.Var->Name + "_scratch", Element, Count, Each);
    Intrinsic Number = Each == Owner::Gang     ? Intrinsic::GangNumber
                       : Each == Owner::Worker ? Intrinsic::WorkerNumber
                                               : Intrinsic::ThreadNumber;
    const Expr *Offset = B.binary(Operator::Multiply, B.intrinsic(Number, B.int64()), Count);
    pointTo(B, Node, B.binary(Operator::Add, B.load(Scratch), Offset));
    return true;
  }

  void placeOnHeap(Stmt &Node, const ThreadGroup &Sharers, std::vector<Stmt *> &Before) {
    Builder B(M, Node.Loc);
    auto [Element, Count] = elementsOf(B, Node);
    const Type *Ty = M.preludeType(PreludeType::GroupMemory);
    const Variable *Memory = B.temporary(Node.Var->Name + "_memory", Ty);
    const Expr *Bytes = B.binary(Operator::Multiply, Count,
                                 B.integer(B.int64(), static_cast<int64_t>(Element->Size)));
    Before.push_back(
        B.declare(Memory, B.intrinsic(Intrinsic::GroupMemory, Ty, {Sharers.handle(B), Bytes})));
    const Expr *Start =
        B.intrinsic(Intrinsic::StartOfGroupMemory, M.pointerType(M.voidType()), {B.load(Memory)});
    pointTo(B, Node, B.cast(M.pointerType(Element), Start));
  }

  Module &M;
  GroupCode &Code;
  KernelArguments *Arguments;
  std::optional<HostValues> Host;
  uint64_t SharedLeft = 0;
  llvm::DenseMap<const Variable *, const Expr *> Moved;
};

} // namespace

HostValues KernelArguments::hostValues(Module &M, UseAnalysis &Use, Stmt &Kernel) const {
  Region Whole{.Body = &Kernel};
  for (const Variable *Var : KnownToHost)
    Whole.Captures.push_back({.Var = Var});
  return {M, Whole, Use.of(Kernel), KnownToHost};
}

const Variable *KernelArguments::addScratch(const Builder &B, const llvm::Twine &Name,
                                            const Type *Element, const Expr *Count, Owner Each) {
  const Expr *Size = B.integer(B.int64(), static_cast<int64_t>(Element->Size));
  Interface.Arguments.push_back({.What = KernelInterface::Argument::Kind::Scratch,
                                 .Bytes = B.binary(Operator::Multiply, Count, Size),
                                 .Each = Each});
  return Parameters.emplace_back(B.temporary(Name, B.M.pointerType(Element)));
}

void placeStorage(Module &M, UseAnalysis &Use, GroupCode &Code, KernelArguments *Arguments) {
  Placer(M, Use, Code, Arguments).run();
}

} // namespace gangway
