#include "Transform/Iterations/Reroll.h"

#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Transform/Iterations/Generalize.h"
#include "llvm/ADT/DenseSet.h"

namespace gangway {

using namespace ir;

namespace {

using Run = llvm::ArrayRef<Stmt *>;

/// Fewer copies are as short as their loop would be.
constexpr size_t FewestCopies = 4;

/// `value` for `value12`, which is its copy number 12.
llvm::StringRef stemOf(const Variable &Var) {
  return llvm::StringRef(Var.Name).rtrim("0123456789");
}

bool areCopies(const Stmt &Left, const Stmt &Right) {
  if (Left.Kind != Right.Kind)
    return false;
  // What subscripts share is declared where it is first needed.
  const bool IsAnywhere = Left.Var && Left.Var->Temporary && Right.Var->Temporary;
  return (IsAnywhere ||
          std::tie(Left.Loc.Line, Left.Loc.Column) == std::tie(Right.Loc.Line, Right.Loc.Column)) &&
         (!Left.Var || (Left.Var->Ty == Right.Var->Ty && stemOf(*Left.Var) == stemOf(*Right.Var)));
}

bool mayRoll(const Stmt &Code) {
  using enum StmtKind;
  if (Code.Kind == Declare)
    return !Code.Count && Code.Place == Storage::Thread && Code.Var->Ty->isScalar() &&
           Code.Var->Alignment == 0 && !Code.Var->Restrict && !Code.Var->IsExclusive;
  return Code.Kind != Comment && !anyStmt(Code, [](const Stmt &S) {
           return !llvm::is_contained({Block, Declare, Evaluate, If, For, Comment}, S.Kind) ||
                  S.Place != Storage::Thread;
         });
}

/// Whether the declaration works out an integer that is the same before Earlier as after it.
bool mayPrecede(const Stmt &Declaration, const Stmt &Earlier) {
  if (!Declaration.Var || !Declaration.Var->Temporary || !Declaration.Var->Ty->isInteger() ||
      !Declaration.Value || may(*Declaration.Value, May::Act | May::Trap) || !Earlier.Var ||
      (Earlier.Value && hasEffects(*Earlier.Value)))
    return false;
  return !names(*Declaration.Value, *Earlier.Var);
}

/// Brings together the copies that such declarations stand between.
void gatherCopies(std::vector<Stmt *> &List) {
  for (auto Each = List.begin(); Each != List.end(); ++Each) {
    const auto Next = std::next(Each);
    auto Place = Each;
    while (Next != List.end() && Place != List.begin() && !areCopies(**Each, **Next) &&
           areCopies(*Place[-1], **Next) && mayPrecede(**Each, *Place[-1]))
      --Place;
    std::rotate(Place, Each, Next);
  }
}

class Reroller {
public:
  Reroller(Module &Owner, const Stmt &Kernel) : M(Owner) {
    forEachExpr(Kernel, [&](const Expr &E) {
      if (llvm::is_contained({ExprKind::Assign, ExprKind::Atomic, ExprKind::AddressOf}, E.Kind))
        MayChange.insert(containingVariable(E.operand()));
    });
  }

  /// Runs are rolled from the outside in, since the copies of a branch or a loop must still be
  /// alike.
  void visit(Stmt &Code) {
    gatherCopies(Code.Children);
    std::vector<Stmt *> Out;
    for (Run Rest = Code.Children; !Rest.empty();) {
      const Run Alike = Rest.take_while(
          [&](const Stmt *Each) { return areCopies(*Each, *Rest.front()) && mayRoll(*Each); });
      size_t Length = Alike.size();
      while (Length >= FewestCopies && !roll(Alike.take_front(Length), Out))
        Length = llvm::bit_floor(Length - 1);
      if (Length < FewestCopies) {
        Length = 1;
        Out.push_back(Rest.front());
        useArrays(*Rest.front());
        Stmt &Own = *Rest.front();
        for (Stmt *Block : {Own.Kind == StmtKind::Block ? &Own : Own.Body, Own.Else})
          if (Block)
            visit(*Block);
      }
      Rest = Rest.drop_front(Length);
    }
    Code.Children = std::move(Out);
  }

private:
  void useArrays(Stmt &Code) const {
    if (!Elements.empty())
      rewrite(M, Code, [&](const Expr &E) { return Elements.lookup(E.Var); });
  }

  static Stmt *loopOver(const Builder &B, const Variable *Counter, size_t Trips, Stmt *Body) {
    const auto Number = [&](size_t Value) {
      return B.integer(B.int32(), static_cast<int64_t>(Value));
    };
    Stmt *Loop = B.forLoop(B.declare(Counter, Number(0)),
                           B.binary(Operator::Less, B.load(Counter), Number(Trips)),
                           B.assign(B.variable(Counter), Number(1), Operator::Add), Body);
    Loop->Unroll = 0;
    return Loop;
  }

  /// One loop, or two for the copies of a rectangle of iterations; or null.
  Stmt *findLoops(const Builder &B, llvm::ArrayRef<const Stmt *> Copies) const {
    for (size_t Width = Copies.size(); Width >= 2; --Width) {
      if (Copies.size() % Width != 0 || (Copies.size() == FewestCopies && Width < FewestCopies))
        continue;
      const bool IsLine = Width == Copies.size();
      const CopyCounters Counters{B.temporary("row", B.int32()),
                                  B.temporary(IsLine ? "copy" : "column", B.int32()), Width};
      if (Stmt *Body = generalize(M, Copies, Counters)) {
        Stmt *Inner = loopOver(B, Counters.Inner, Width, Body);
        return IsLine ? Inner : loopOver(B, Counters.Outer, Copies.size() / Width, Inner);
      }
    }
    return nullptr;
  }

  bool roll(Run Copies, std::vector<Stmt *> &Out) {
    for (Stmt *Each : Copies)
      useArrays(*Each);
    const Builder B(M, Copies.front()->Loc);
    if (Copies.front()->Kind == StmtKind::Declare)
      return mergeDeclarations(B, Copies, Out) || rollDeclarations(B, Copies, Out);
    Stmt *Loops = findLoops(B, Copies);
    if (Loops)
      Out.push_back(Loops);
    return Loops != nullptr;
  }

  /// Copies of a variable that always have one value need no array.
  bool mergeDeclarations(const Builder &B, Run Copies, std::vector<Stmt *> &Out) {
    const Expr *Value = Copies.front()->Value;
    if (!Value || hasEffects(*Value) || llvm::any_of(Copies, [&](const Stmt *Each) {
          return !Each->Value || !equal(*Each->Value, *Value) || MayChange.contains(Each->Var);
        }))
      return false;
    const Variable &First = *Copies.front()->Var;
    const Variable *Only = B.temporary(stemOf(First), First.Ty);
    Out.push_back(B.declare(Only, Value));
    for (const Stmt *Each : Copies)
      Elements[Each->Var] = B.variable(Only);
    return true;
  }

  bool rollDeclarations(const Builder &B, Run Copies, std::vector<Stmt *> &Out) {
    const Variable &First = *Copies.front()->Var;
    const Variable *Array = B.temporary(stemOf(First), M.arrayType(First.Ty, Copies.size()));
    const auto ElementAt = [&](size_t Number) {
      return B.index(B.variable(Array), B.integer(B.int32(), static_cast<int64_t>(Number)));
    };
    std::vector<const Stmt *> Stores;
    for (const auto [Number, Each] : llvm::enumerate(Copies)) {
      if (!Each->Value)
        continue;
      if (llvm::any_of(Copies, [&](const Stmt *Any) { return names(*Each->Value, *Any->Var); }))
        return false;
      Stores.push_back(B.evaluate(B.assign(ElementAt(Number), Each->Value)));
    }
    Stmt *Loops = Stores.size() == Copies.size() ? findLoops(B, Stores) : nullptr;
    if (!Loops && !Stores.empty())
      return false;
    Out.push_back(B.declare(Array));
    if (Loops)
      Out.push_back(Loops);
    for (const auto [Number, Each] : llvm::enumerate(Copies))
      Elements[Each->Var] = ElementAt(Number);
    return true;
  }

  Module &M;
  llvm::DenseSet<const Variable *> MayChange;
  /// The element of an array, or the one variable, that has taken each variable's place.
  llvm::DenseMap<const Variable *, const Expr *> Elements;
};

} // namespace

void reroll(Module &M, Stmt &Kernel) { Reroller(M, Kernel).visit(Kernel); }

} // namespace gangway
