// Gives each field of a local record a variable of its own:
//
//   span s = t; s.data[i] = 0;     double *s_data = t.data; long s_size = t.size; s_data[i] = 0;
//
// This is done for temporaries and for the user's records that lead to other data or count a loop,
// if they are only used field by field or copied.

#include "Normalize/Census.h"
#include "Normalize/Simplify.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

/// Whether Object is a variable, or a field of one at any depth.
bool isFieldPath(const Expr &Object) {
  return Object.Var || (Object.Kind == ExprKind::Member && isFieldPath(Object.operand()));
}

/// Whether the fields of Value can be read one by one while those of Target are written.
bool isSeparable(const Variable *Target, const Expr &Value) {
  return Value.Kind == ExprKind::Zero ||
         (Value.Kind == ExprKind::Load && !hasEffects(Value) && countMentions(Value, Target) == 0);
}

bool isSeparableCopy(const Expr &Node) {
  return isPlainAssignment(Node) && Node.Ty->isRecord() && isFieldPath(Node.operand()) &&
         isSeparable(containingVariable(Node.operand()), Node.operand(1));
}

bool isComma(const Expr &Node) { return Node.Op == Operator::Comma; }

class Splitter {
public:
  Splitter(Module &M, Stmt &Body) : M(M), Body(Body) {}

  bool run() {
    chooseRecords();
    if (Parts.empty())
      return false;
    forEachStmt(Body, [&](const Stmt &Node) { keepWholeUses(Node); });
    if (Parts.empty())
      return false;
    forEachBlock(Body, [&](Stmt &Block) { splitBlock(Block); });
    return true;
  }

private:
  enum class Result { Used, Ignored };

  void chooseRecords() {
    Census Uses(Body);
    auto Consider = [&](const Variable *Var, bool IsWanted) {
      if (Var && IsWanted && isCopiedByFields(*Var->Ty) && Uses.of(Var).isPlain())
        Parts[Var];
    };
    forEachStmt(Body, [&](const Stmt &Node) {
      if (Node.Var)
        Consider(Node.Var,
                 Node.Var->Temporary || Node.Var->Ty->IsClosure || holdsPointer(*Node.Var->Ty));
      if (Node.Step && Node.Step->Kind == ExprKind::Assign)
        Consider(containingVariable(Node.Step->operand()), true);
    });
  }

  void keepWholeUses(const Stmt &Node) {
    if (Node.Var && Node.Value && isSeparable(Node.Var, *Node.Value) && Node.Var->Ty->isRecord()) {
      keepWholeUsesInCopy(*Node.Value);
      return;
    }
    if (Node.Var && Node.Value)
      Parts.erase(Node.Var);
    for (const Expr *Part : expressionsOf(Node))
      keepWholeUses(*Part, resultOf(Node, Part));
  }

  static Result resultOf(const Stmt &Node, const Expr *Part) {
    return Node.Kind == StmtKind::Evaluate || Part == Node.Step ? Result::Ignored : Result::Used;
  }

  static Result resultOf(const Expr &Node, size_t Position, Result Use) {
    return !isComma(Node) ? Result::Used : Position == 0 ? Result::Ignored : Use;
  }

  void keepWholeUsesInCopy(const Expr &Source) {
    if (Source.Kind == ExprKind::Load && !Source.operand().Var)
      keepWholeUses(Source.operand(), Result::Used);
  }

  void keepWholeUses(const Expr &Node, Result Use) {
    if (Node.Kind == ExprKind::Member && Node.operand().Var)
      return;
    if (Use == Result::Ignored && isSeparableCopy(Node))
      return keepWholeUsesInCopy(Node.operand(1));
    Parts.erase(Node.Var);
    for (auto [Position, Part] : llvm::enumerate(Node.Operands))
      keepWholeUses(*Part, resultOf(Node, Position, Use));
  }

  bool isSplitSource(const Expr *Value) const {
    return Value && Parts.contains(loadedVariable(*Value));
  }

  void splitBlock(Stmt &Block) {
    std::vector<Stmt *> Result;
    for (Stmt *Child : Block.Children) {
      Stmt *Init = Child->Init;
      if (Init && Init->Var && (Parts.contains(Init->Var) || isSplitSource(Init->Value)))
        splitStatement(std::exchange(Child->Init, nullptr), Result);
      else if (Init)
        splitExpressions(*Init);
      splitStatement(Child, Result);
    }
    Block.Children = std::move(Result);
  }

  void splitStatement(Stmt *Node, std::vector<Stmt *> &Out) {
    Builder B(M, Node->Loc);
    const Variable *Var = Node->Var;
    if (Var && Parts.contains(Var)) {
      for (auto [Number, Member] : llvm::enumerate(Var->Ty->Fields)) {
        const Variable *Part = B.temporary(partName(*Var, Member), Member.Ty);
        Parts[Var].push_back(Part);
        Out.push_back(B.declare(Part, Node->Value ? fieldOf(B, *Node->Value, Number) : nullptr));
      }
    } else if (Var && isSplitSource(Node->Value)) {
      Out.push_back(B.declare(Var));
      Out.push_back(B.evaluate(copyFields(B, B.variable(Var), *Node->Value)));
    } else {
      splitExpressions(*Node);
      Out.push_back(Node);
    }
  }

  static std::string partName(const Variable &Record, const Field &Member) {
    llvm::StringRef Name = Member.Name;
    Name.consume_front("_M_");
    return Record.Ty->Fields.size() == 1 ? Record.Name : Record.Name + "_" + Name.str();
  }

  void splitExpressions(Stmt &Node) {
    for (const Expr **Slot : {&Node.Count, &Node.Value, &Node.Step})
      if (*Slot)
        *Slot = split(**Slot);
  }

  const Expr *split(const Expr &Root) {
    return rewrite(M, Root, [&](const Expr &Node) -> const Expr * {
      Builder B(M, Node.Loc);
      if (Node.Kind == ExprKind::Member && Parts.contains(Node.operand().Var))
        return B.variable(Parts[Node.operand().Var][Node.Value]);
      if (Node.Kind == ExprKind::Assign &&
          (Parts.contains(Node.operand().Var) || isSplitSource(&Node.operand(1))))
        return copyFields(B, &Node.operand(), Node.operand(1));
      return nullptr;
    });
  }

  const Expr *fieldOf(const Builder &B, const Expr &Value, unsigned Number) {
    if (Value.Kind == ExprKind::Zero)
      return B.zero(Value.Ty->Fields[Number].Ty);
    return split(*B.load(B.member(&Value.operand(), Number)));
  }

  const Expr *copyFields(const Builder &B, const Expr *Target, const Expr &Value) {
    const Expr *Copies = nullptr;
    for (unsigned Number = 0; Number < Target->Ty->Fields.size(); ++Number)
      Copies = sequence(B, Copies,
                        B.assign(split(*B.member(Target, Number)), fieldOf(B, Value, Number)));
    return Copies ? Copies : B.boolean(false);
  }

  Module &M;
  Stmt &Body;
  /// The records to split, each with its new variables once its declaration has been passed.
  llvm::DenseMap<const Variable *, llvm::SmallVector<const Variable *>> Parts;
};

} // namespace

bool splitRecords(Module &M, Stmt &Body) { return Splitter(M, Body).run(); }

} // namespace gangway::normalizing
