// Finds uses with a small points-to analysis that ignores the order of statements. Memory is
// divided into places, each named by the variable from which it is reached:
//
//   double *row = grid.cells + j * n;   // `row` may point to the place {grid, Pointee}
//   row[i] = 0;                         // so this writes through both `row` and `grid`
//
// A function's summary speaks of the places of its parameters, which each call translates.
#include "Analysis/Memory/Uses.h"
#include "Analysis/Syntax.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>

namespace gangway {
using namespace ir;

namespace {

/// How many pointers lie between a variable and a place: none, one, or more.
enum Depth : unsigned { Own, Pointee, Beyond };

using Place = std::pair<const Variable *, unsigned>;
using Places = llvm::SmallSetVector<Place, 4>;

constexpr Place Heap{nullptr, Own};
constexpr Place Anywhere{nullptr, Beyond};

constexpr std::array Flags{&Uses::Prints,   &Uses::Stops,     &Uses::UsesHeap,    &Uses::Atomic,
                           &Uses::Volatile, &Uses::Recursive, &Uses::CallsUnseen, &Uses::UsesSlots};

struct Summary {
  Places Read, Written, Returned;
  llvm::MapVector<Place, Places> Holds; ///< Where the pointers stored in each place may point.
  Uses Rest;                            ///< The flags, AddressTaken and Declared.

  /// A summary only ever grows, so it has changed exactly when this has.
  size_t weight() const {
    size_t Sum = Read.size() + Written.size() + Returned.size() + Rest.AddressTaken.size();
    for (const auto &[Holder, Targets] : Holds)
      Sum += Targets.size();
    return Sum + llvm::count_if(Flags, [&](bool Uses::*Flag) { return Rest.*Flag; });
  }
};

void add(Places &To, const Places &More) { To.insert(More.begin(), More.end()); }

Places only(Place One) {
  Places Result;
  Result.insert(One);
  return Result;
}

} // namespace

GlobalAliases globalAliasesOf(const Module &M, const Region &Region) {
  llvm::DenseMap<const void *, const Variable *> Captured;
  for (const Capture &Each : Region.Captures)
    if (Each.Var->Identity)
      Captured[Each.Var->Identity] = Each.Var;
  GlobalAliases Found;
  for (const Global &Each : M.Globals)
    if (const Variable *Twin = Captured.lookup(Each.Var->Identity))
      Found[Each.Var] = Twin;
  return Found;
}

bool holdsPointer(const Type &Ty) {
  if (Ty.isArray())
    return holdsPointer(*Ty.Element);
  return Ty.isPointer() ||
         llvm::any_of(Ty.Fields, [](const Field &Part) { return holdsPointer(*Part.Ty); });
}

struct UseAnalysis::Summaries {
  explicit Summaries(const Module &Owner) : M(Owner) {}

  const Summary &of(const Function &Callee);

  const Module &M;

private:
  void discover(const Function &F, std::vector<const Function *> &CalleesFirst);
  Summary summarize(const Function &F);

  std::map<const Function *, Summary> Known;
  llvm::SmallPtrSet<const Function *, 8> Open;
};

class UseAnalysis::Collector {
public:
  explicit Collector(Summaries &Callees) : Functions(Callees) {}

  template <typename Node> void collect(const Node &Code) {
    do {
      LearnedTarget = false;
      visit(Code);
    } while (LearnedTarget);
  }

  Uses uses() const {
    Uses Result = Found.Rest;
    distribute(Found.Read, Result.Read, Result.ReadThrough, Result.ReadsUnknown);
    distribute(Found.Written, Result.Stored, Result.WrittenThrough, Result.WritesUnknown);
    Result.Written = Result.Stored;
    Result.Written.insert(Exposed.begin(), Exposed.end());
    return Result;
  }

  Summary Found;

private:
  static void distribute(const Places &All, VariableSet &Direct, VariableSet &Through,
                         bool &Unknown) {
    for (auto [Var, Steps] : All) {
      if (Var)
        (Steps == Own ? Direct : Through).insert(Var);
      else
        Unknown |= Steps != Own;
    }
  }

  /// Where the pointers that lie in Holders may point.
  Places follow(const Places &Holders) const {
    Places Targets;
    for (Place Holder : Holders) {
      if (Holder != Heap)
        Targets.insert({Holder.first, std::min<unsigned>(Holder.second + 1, Beyond)});
      if (const auto *Stored = Found.Holds.find(Holder); Stored != Found.Holds.end())
        add(Targets, Stored->second);
    }
    return Targets;
  }

  Places reachableFrom(Places Start) const {
    for (size_t Before = 0; Before != Start.size();) {
      Before = Start.size();
      add(Start, follow(Start));
    }
    return Start;
  }

  void hold(const Places &Holders, const Places &Targets) {
    for (Place Holder : Holders)
      for (Place Target : Targets)
        LearnedTarget |= Found.Holds[Holder].insert(Target);
  }

  void visit(const Stmt &Node) {
    Found.Rest.HasTargets |= Node.Kind == StmtKind::Label || Node.Kind == StmtKind::Case;
    if (Node.Count)
      visit(*Node.Count);
    if (Node.Init)
      visit(*Node.Init);
    Places Value = Node.Value ? visit(*Node.Value) : Places();
    if (Node.Kind == StmtKind::Return)
      add(Found.Returned, Value);
    if (Node.Kind == StmtKind::Declare) {
      Found.Rest.Declared.insert(Node.Var);
      if (Node.Value || Node.Count)
        Found.Written.insert({Node.Var, Own});
      hold(only({Node.Var, Own}), Value);
    }
    for (const Stmt *Child : childrenOf(Node))
      if (Child != Node.Init)
        visit(*Child);
    if (Node.Step)
      visit(*Node.Step);
  }

  /// The places in which an lvalue may lie.
  Places locate(const Expr &Object) {
    if (Object.Kind == ExprKind::Variable)
      return only({Object.Var, Own});
    const Expr &Base = Object.operand();
    Places Result = Base.isLValue() ? locate(Base) : visit(Base, /*IsLent=*/true);
    if (Object.Kind == ExprKind::Index)
      visit(Object.operand(1));
    return Result;
  }

  /// Returns the places to which the pointers in Node's value may point. IsLent says that the
  /// value is used at once, in a way that the caller accounts for.
  Places visit(const Expr &Node, bool IsLent = false) {
    Found.Rest.Volatile |= Node.Volatile;
    if (Node.isLValue())
      return read(Node);
    switch (Node.Kind) {
    case ExprKind::Load:
      return read(Node.operand());
    case ExprKind::AddressOf:
      return takeAddress(Node.operand(), IsLent || Node.ReadOnly);
    case ExprKind::Atomic:
      Found.Rest.Atomic = true;
      return Node.Operands.size() == 1 ? read(Node.operand()) : assign(Node);
    case ExprKind::Assign:
      return assign(Node);
    case ExprKind::Call:
      return Node.Callee->Body ? call(Node) : callUnseen(Node);
    case ExprKind::IndirectCall:
      return callUnseen(Node);
    case ExprKind::Builtin:
      return callBuiltin(Node);
    default:
      return combine(Node, IsLent);
    }
  }

  Places combine(const Expr &Node, bool IsLent) {
    bool IsPointer = holdsPointer(*Node.Ty);
    Places Targets;
    for (const Expr *Operand : Node.Operands)
      add(Targets, visit(*Operand, IsLent && IsPointer));
    if (!IsPointer)
      return {};
    if (Node.Kind == ExprKind::BuiltinValue ||
        (Node.Kind == ExprKind::Cast && Node.operand().Ty->isInteger() &&
         !constantValue(Node.operand())))
      Targets.insert(Anywhere);
    return Targets;
  }

  Places read(const Expr &Object) {
    Places Where = locate(Object);
    add(Found.Read, Where);
    return holdsPointer(*Object.Ty) ? follow(Where) : Places();
  }

  Places takeAddress(const Expr &Object, bool IsHarmless) {
    if (const Variable *Var = containingVariable(Object)) {
      Found.Rest.AddressTaken.insert(Var);
      Found.Read.insert({Var, Own});
      if (!IsHarmless)
        Exposed.insert(Var);
    }
    return locate(Object);
  }

  Places assign(const Expr &Node) {
    Places Value = visit(Node.operand(1));
    Places Where = locate(Node.operand());
    add(Found.Written, Where);
    hold(Where, Value);
    if (Node.Op != Operator::None || Node.YieldsOld) {
      add(Found.Read, Where);
      if (holdsPointer(*Node.Ty))
        add(Value, follow(Where));
    }
    return Value;
  }

  Places call(const Expr &Node) {
    llvm::SmallDenseMap<const Variable *, Places> Arguments;
    for (auto [Number, Argument] : llvm::enumerate(Node.Operands)) {
      Places Targets = visit(*Argument, /*IsLent=*/true);
      if (Number < Node.Callee->Parameters.size())
        Arguments[Node.Callee->Parameters[Number]] = std::move(Targets);
    }
    auto Translate = [&](const Places &InCallee) {
      Places Here;
      for (Place One : InCallee) {
        auto Argument = Arguments.find(One.first);
        if (Argument == Arguments.end())
          Here.insert(One);
        else if (One.second == Pointee)
          add(Here, Argument->second);
        else
          add(Here, reachableFrom(follow(Argument->second)));
      }
      return Here;
    };

    const Summary &Callee = Functions.of(*Node.Callee);
    for (const auto &[Holder, Targets] : Callee.Holds)
      hold(Translate(only(Holder)), Translate(Targets));
    add(Found.Read, Translate(Callee.Read));
    add(Found.Written, Translate(Callee.Written));
    Found.Rest.AddressTaken.set_union(Callee.Rest.AddressTaken);
    for (bool Uses::*Flag : Flags)
      Found.Rest.*Flag |= Callee.Rest.*Flag;
    return Translate(Callee.Returned);
  }

  Places callUnseen(const Expr &Node) {
    Found.Rest.CallsUnseen = true;
    if (Node.Kind == ExprKind::IndirectCall)
      Found.Rest.UsesSlots |= llvm::any_of(
          Functions.M.Globals, [](const Global &Candidate) { return !Candidate.Slot.empty(); });
    Places All = only(Anywhere);
    for (const Expr *Argument : Node.Operands) {
      Places Targets = visit(*Argument, /*IsLent=*/true);
      bool IsConst = stripCasts(*Argument).ReadOnly;
      add(Found.Read, Targets);
      add(All, reachableFrom(IsConst ? follow(Targets) : Targets));
    }
    add(Found.Read, All);
    add(Found.Written, All);
    return holdsPointer(*Node.Ty) ? All : Places();
  }

  Places callBuiltin(const Expr &Node) {
    Found.Rest.UsesHeap |= Node.Does == Effect::Heap;
    Found.Rest.Prints |= Node.Does == Effect::Prints;
    Found.Rest.Stops |= Node.Does == Effect::Stops;
    Places All, Destinations, Sources;
    for (auto [Number, Argument] : llvm::enumerate(Node.Operands)) {
      Places Targets = visit(*Argument, /*IsLent=*/true);
      add(All, Targets);
      add(pointerAccess(Node, Number).Writes ? Destinations : Sources, Targets);
    }
    if (Node.Does != Effect::None)
      add(Found.Read, All);
    add(Found.Written, Destinations);
    if (!Destinations.empty() && mayCopyPointers(Node.operand()))
      hold(Destinations, follow(Sources));
    if (!holdsPointer(*Node.Ty))
      return {};
    if (Node.Does == Effect::Heap)
      return only(Heap);
    return All.empty() ? only(Anywhere) : All;
  }

  static bool mayCopyPointers(const Expr &Destination) {
    const Type &Ty = *stripCasts(Destination).Ty;
    return Ty.isPointer() && (Ty.Element->Size <= 1 || holdsPointer(*Ty.Element));
  }

  Summaries &Functions;
  VariableSet Exposed; ///< Their addresses are kept, and could be written through.
  bool LearnedTarget = false;
};

const Summary &UseAnalysis::Summaries::of(const Function &Callee) {
  if (auto Found = Known.find(&Callee); Found != Known.end())
    return Found->second;
  std::vector<const Function *> Fresh;
  discover(Callee, Fresh);
  bool HasCycle = llvm::any_of(Fresh, [&](const Function *F) { return Known[F].Rest.Recursive; });
  bool Changed = false;
  do {
    Changed = false;
    for (const Function *F : Fresh) {
      Summary Next = summarize(*F);
      Next.Rest.Recursive |= Known[F].Rest.Recursive;
      Changed |= Next.weight() != Known[F].weight();
      Known[F] = std::move(Next);
    }
  } while (HasCycle && Changed);
  return Known[&Callee];
}

void UseAnalysis::Summaries::discover(const Function &F,
                                      std::vector<const Function *> &CalleesFirst) {
  auto [Entry, IsNew] = Known.try_emplace(&F);
  Entry->second.Rest.Recursive |= Open.contains(&F);
  if (!IsNew)
    return;
  Open.insert(&F);
  forEachExpr(*F.Body, [&](const Expr &Node) {
    if (Node.Kind == ExprKind::Call && Node.Callee->Body)
      discover(*Node.Callee, CalleesFirst);
  });
  Open.erase(&F);
  CalleesFirst.push_back(&F);
}

Summary UseAnalysis::Summaries::summarize(const Function &F) {
  Collector Body(*this);
  Body.collect(*F.Body);
  const Summary &Inside = Body.Found;

  auto IsLocal = [&](Place One) {
    if (llvm::is_contained(F.Parameters, One.first))
      return One.second == Own;
    return Inside.Rest.Declared.contains(One.first) && !M.findGlobal(One.first);
  };
  auto Visible = [&](Places All) {
    All.remove_if(IsLocal);
    return All;
  };
  Summary Result{Visible(Inside.Read), Visible(Inside.Written), Visible(Inside.Returned)};
  for (const auto &[Holder, Targets] : Inside.Holds)
    if (!IsLocal(Holder))
      Result.Holds[Holder] = Visible(Targets);
  for (const Variable *Var : Inside.Rest.AddressTaken)
    if (!IsLocal({Var, Own}))
      Result.Rest.AddressTaken.insert(Var);
  for (bool Uses::*Flag : Flags)
    Result.Rest.*Flag = Inside.Rest.*Flag;
  for (Place One : llvm::concat<const Place>(Result.Read, Result.Written))
    if (const Global *Used = One.first ? M.findGlobal(One.first) : nullptr)
      Result.Rest.UsesSlots |= Used->Mode != Global::Kind::Resident;
  return Result;
}

UseAnalysis::UseAnalysis(const Module &M) : Blocks(M), Functions(std::make_unique<Summaries>(M)) {}
UseAnalysis::~UseAnalysis() = default;

Uses UseAnalysis::of(const Stmt &Code) {
  Collector Walk(*Functions);
  Walk.collect(Code);
  return Walk.uses();
}

Uses UseAnalysis::of(const Expr &Code) {
  Collector Walk(*Functions);
  Walk.collect(Code);
  return Walk.uses();
}

const Uses &UseAnalysis::ofFinal(const Stmt &Code) {
  std::unique_ptr<Uses> &Known = Final[&Code];
  if (!Known)
    Known = std::make_unique<Uses>(of(Code));
  return *Known;
}

bool UseAnalysis::isGlobal(const Variable &Var) const {
  return Functions->M.findGlobal(&Var) != nullptr;
}

} // namespace gangway
