#include "Transform/Arithmetic/Subscripts.h"

#include "Analysis/Loops/Windows.h"
#include "Analysis/Symbolic/Algebra.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace gangway {

using namespace ir;

namespace {

/// Beyond this many, comparing cells would take longer than it is worth.
constexpr size_t MostCells = 256;

/// What is known at a place in the kernel.
struct Knowledge {
  Algebra::Definitions Values;
  std::vector<std::pair<Polynomial, const Variable *>> Cells;
};

VariableSet assignedIn(const Expr &Code) {
  VariableSet Assigned;
  forEachExpr(Code, [&](const Expr &E) {
    if (E.Kind == ExprKind::Assign || E.Kind == ExprKind::Atomic)
      if (const Variable *Var = containingVariable(E.operand()))
        Assigned.insert(Var);
  });
  return Assigned;
}

class Factoring {
public:
  Factoring(Module &Owner, UseAnalysis &Analysis, const Stmt &Kernel)
      : M(Owner), Use(Analysis), AddressTaken(Analysis.of(Kernel).AddressTaken) {
    classify(Kernel, /*InLoop=*/false);
  }

  /// The first walk only finds out which cells are shared.
  void run(Stmt &Kernel) {
    visitBlock(Kernel, Knowledge());
    Rewrites = true;
    if (llvm::any_of(Seen, [](const Cell &Each) { return Each.Pays; }))
      visitBlock(Kernel, Knowledge());
  }

private:
  struct Cell {
    Polynomial Place, FirstOffset;
    bool Pays = false;
  };

  /// Of the offsets that an array has from a cell, the one with the fewest terms.
  struct Origin {
    const Expr *Array;
    Polynomial Place, Offset;
  };

  void classify(const Stmt &Node, bool InLoop) {
    if (std::optional<Window> Short = asWindow(M, Use, Node))
      Unrolled.insert(Short->Counter);
    InLoop |= Node.Kind == StmtKind::For || Node.Kind == StmtKind::DoWhile;
    if (Node.Kind == StmtKind::Declare && InLoop)
      Moving.insert(Node.Var);
    for (const Expr *Part : expressionsOf(Node))
      Moving.insert_range(assignedIn(*Part));
    for (const Stmt *Child : childrenOf(Node))
      classify(*Child, InLoop);
  }

  /// Whether the atom has the same value until one of its variables is assigned to.
  bool isSteady(SymbolId Id) const {
    return !anyExpr(Terms.atom(Id), [&](const Expr &E) {
      if (E.Kind != ExprKind::Load)
        return may(ownEffectsOf(E), May::Act | May::Trap | May::UseIntrinsic) ||
               (E.Kind == ExprKind::Index && !constantValue(E.operand(1)));
      const Variable *Var = containingVariable(E.operand());
      return !Var || E.Volatile || AddressTaken.contains(Var) || M.findGlobal(Var);
    });
  }

  bool isSteady(const Polynomial &Value) const {
    return Value.isValid() && !Value.anySymbol([&](SymbolId Id) { return !isSteady(Id); });
  }

  bool moves(SymbolId Id) const {
    return anyExpr(Terms.atom(Id), [&](const Expr &E) {
      return Moving.contains(E.Var) && !Unrolled.contains(E.Var);
    });
  }

  bool isStride(SymbolId Id) const {
    return !anyExpr(Terms.atom(Id), [&](const Expr &E) { return Moving.contains(E.Var); });
  }

  void forget(const Variable *Var, Knowledge &Here) const {
    Here.Values.erase(Var);
    for (auto Each = Here.Values.begin(); Each != Here.Values.end(); ++Each)
      if (Terms.mentions(Each->second, Var))
        Here.Values.erase(Each);
    llvm::erase_if(Here.Cells, [&](const auto &Each) { return Terms.mentions(Each.first, Var); });
  }

  /// Looks through `int next = j + 1`, but keeps the name of anything less simple.
  void define(const Variable *Var, const Polynomial &Value, Knowledge &Here) const {
    forget(Var, Here);
    if (isSteady(Value) && !AddressTaken.contains(Var) && !M.findGlobal(Var) &&
        !Terms.mentions(Value, Var) &&
        !Value.anySymbol([&](SymbolId Id) { return Terms.atom(Id).Kind != ExprKind::Load; }))
      Here.Values[Var] = Value;
  }

  Cell *note(const Polynomial &Place, const Polynomial &Offset, const Type &Arithmetic) {
    auto Found = llvm::find_if(Seen, [&](const Cell &Each) { return Each.Place == Place; });
    if (Found == Seen.end() && Seen.size() == MostCells)
      return nullptr;
    Cell &Own = Found == Seen.end() ? Seen.emplace_back(Cell{Place, Offset}) : *Found;
    // A lone subscript is cheapest in the 32 bits that it was written in.
    Own.Pays |= !(Own.FirstOffset == Offset) || (Arithmetic.Size == 8 && Place.degree() > 2) ||
                Offset.anySymbol([&](SymbolId Id) { return !isStride(Id); });
    return &Own;
  }

  /// Lower bounds add the same long sum to every subscript of an array, as in Fortran. That sum is
  /// then part of the array's cell, and is 0 otherwise.
  Polynomial originOf(const Expr &Array, const Polynomial &Place, const Polynomial &Offset) {
    const Polynomial Far = termsWith(Offset, [&](SymbolId Id) { return isStride(Id); });
    const Polynomial Fixed = Far - termsWith(Far, [&](SymbolId Id) { return !isStride(Id); });
    const auto Found = llvm::find_if(Origins, [&](const Origin &Each) {
      return Each.Place == Place && equal(*Each.Array, Array);
    });
    if (Found == Origins.end() && !Rewrites && Origins.size() < MostCells)
      Origins.push_back({&Array, Place, Fixed});
    else if (Found != Origins.end() && !Rewrites &&
             Fixed.terms().size() < Found->Offset.terms().size())
      Found->Offset = Fixed;
    else if (Found != Origins.end() && Rewrites && Found->Offset.terms().size() > 1)
      return Found->Offset;
    return 0;
  }

  const Expr *cellFor(const Builder &B, const Polynomial &Place, Knowledge &Here,
                      std::vector<Stmt *> &Out) const {
    for (const auto &[Known, Var] : Here.Cells)
      if (Known == Place)
        return B.load(Var);
    const Variable *Var = B.temporary("cell", B.int64());
    Out.push_back(B.declare(Var, Terms.spell(B, Place, [&](SymbolId Id) { return moves(Id); })));
    Here.Cells.emplace_back(Place, Var);
    return B.load(Var);
  }

  const Expr *factor(const Expr &Value, Knowledge &Here, std::vector<Stmt *> &Out) {
    return rewrite(M, Value, [&](const Expr &E) -> const Expr * {
      if (E.Kind != ExprKind::Index || !E.operand().Ty->isPointer() ||
          E.operand().Kind == ExprKind::AddressOf)
        return nullptr;
      Polynomial Whole = Terms.expand(E.operand(1), Here.Values);
      Polynomial Place = termsWith(Whole, [&](SymbolId Id) { return moves(Id); });
      if (!isSteady(Whole) || Place.terms().size() < 2)
        return nullptr;
      Polynomial Offset = Whole - Place;
      const Cell *Own = note(Place, Offset, *E.operand(1).Ty);
      const Polynomial Common = originOf(E.operand(), Place, Offset);
      if (!Rewrites || !Own || !Own->Pays)
        return nullptr;
      Place = Place + Common;
      Offset = Offset - Common;

      Builder B(M, E.Loc);
      auto IsStride = [&](SymbolId Id) { return isStride(Id); };
      Polynomial Far = termsWith(Offset, IsStride);
      const Expr *Pointer = factor(E.operand(), Here, Out);
      const Expr *Position = cellFor(B, Place, Here, Out);
      for (const Polynomial &Step : {Far, Offset - Far})
        if (const bool IsBack = Step.content() < 0; !(Step == 0))
          Position = B.binary(IsBack ? Operator::Subtract : Operator::Add, Position,
                              Terms.spell(B, Step * (IsBack ? -1 : 1), IsStride));
      return B.index(Pointer, Position);
    });
  }

  /// A statement whose only assignment to a variable, if any, is the last thing that it does.
  void visitSimple(Stmt &Node, const Variable *Target, Knowledge &Here, std::vector<Stmt *> &Out) {
    const Expr *Given = Node.Kind == StmtKind::Declare ? Node.Value : nullptr;
    if (!Given && Target && Node.Value->Op == Operator::None &&
        Node.Value->operand().Kind == ExprKind::Variable)
      Given = Node.Value->Operands[1];
    Polynomial Value = Given ? Terms.expand(*Given, Here.Values) : Polynomial::invalid();
    Node.Value = factor(*Node.Value, Here, Out);
    if (Target)
      define(Target, Value, Here);
  }

  void visit(Stmt &Node, Knowledge &Here, std::vector<Stmt *> &Out) {
    if (Node.Kind == StmtKind::Declare || Node.Kind == StmtKind::Evaluate ||
        Node.Kind == StmtKind::If) {
      bool Assigns = Node.Kind == StmtKind::Evaluate && Node.Value->Kind == ExprKind::Assign;
      bool IsSimple =
          Node.Value && !Node.Count &&
          llvm::all_of(Assigns ? llvm::ArrayRef(Node.Value->Operands) : llvm::ArrayRef(Node.Value),
                       [](const Expr *Part) { return assignedIn(*Part).empty(); });
      if (IsSimple)
        visitSimple(Node, Assigns ? containingVariable(Node.Value->operand()) : Node.Var, Here,
                    Out);
      if (IsSimple && Node.Kind != StmtKind::If)
        return;
    }
    forEachStmt(Node, [&](const Stmt &Inner) {
      for (const Expr *Part : expressionsOf(Inner))
        for (const Variable *Var : assignedIn(*Part))
          forget(Var, Here);
    });
    for (Stmt *Block : {Node.Kind == StmtKind::Block ? &Node : Node.Body, Node.Else})
      if (Block)
        visitBlock(*Block, Here);
  }

  void visitBlock(Stmt &Block, Knowledge Here) {
    std::vector<Stmt *> Out;
    for (Stmt *Child : Block.Children) {
      visit(*Child, Here, Out);
      Out.push_back(Child);
    }
    Block.Children = std::move(Out);
  }

  Module &M;
  UseAnalysis &Use;
  VariableSet AddressTaken;
  Algebra Terms;
  llvm::DenseSet<const Variable *> Moving, Unrolled;
  std::deque<Cell> Seen;
  std::vector<Origin> Origins;
  bool Rewrites = false;
};

/// Node with its marks of subscripts gone, which no later stage needs; or null if it has none.
const Expr *folded(Module &M, const Expr &Node) {
  const auto Of = [&](unsigned Number) {
    return rewrite(M, Node.operand(Number), [&](const Expr &E) { return folded(M, E); });
  };
  if (!Node.MarksSubscript)
    return nullptr;
  const Builder B(M, Node.Loc);
  return Node.Op == Operator::Multiply && constantValue(Node.operand()) == 0
             ? B.zero(Node.Ty)
             : B.binary(Node.Op, Of(0), Of(1));
}

/// Removes the copies of counters that no subscript needs any more.
void dropUnusedIntegers(Stmt &Code, llvm::DenseSet<const Variable *> &Used) {
  auto Note = [&](const Stmt &Node) {
    for (const Expr *Part : expressionsOf(Node))
      forEachExpr(*Part, [&](const Expr &E) { Used.insert(E.Var); });
  };
  Note(Code);
  for (Stmt *Part : {Code.Else, Code.Body, Code.Init})
    if (Part)
      dropUnusedIntegers(*Part, Used);
  for (Stmt *&Child : llvm::reverse(Code.Children)) {
    if (Child->Kind == StmtKind::Declare && Child->Var->Ty->isInteger() && Child->Value &&
        !Used.contains(Child->Var) && !hasEffects(*Child->Value))
      Child = nullptr;
    else
      dropUnusedIntegers(*Child, Used);
  }
  llvm::erase(Code.Children, nullptr);
}

} // namespace

void factorSubscripts(Module &M, UseAnalysis &Use, Stmt &Kernel) {
  rewrite(M, Kernel, [&](const Expr &E) { return folded(M, E); });
  // A jump must not pass a new declaration.
  if (anyStmt(Kernel,
              [](const Stmt &S) { return S.Kind == StmtKind::Label || S.Kind == StmtKind::Case; }))
    return;
  Factoring(M, Use, Kernel).run(Kernel);
  llvm::DenseSet<const Variable *> Used;
  dropUnusedIntegers(Kernel, Used);
}

} // namespace gangway
