// Arithmetic that is in double only because of a literal, and whose result is a float again:
//
//   y[i] = 0.1 * x[i] + y[i];      // float *x, *y
//
// An expression that has any other double in it is taken to be meant so.
#include "Checks/Advice/Checks.h"

#include "IR/Walk.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {

using namespace ir;

namespace {

bool isFloatOf(const Type &Ty, uint64_t Size) {
  return Ty.Kind == TypeKind::Float && Ty.Size == Size;
}
bool isSingle(const Expr &Node) { return isFloatOf(*Node.Ty, sizeof(float)); }
bool isDouble(const Expr &Node) { return isFloatOf(*Node.Ty, sizeof(double)); }

/// The decimal or hexadecimal floating literal with no suffix at the start of Text, if any.
llvm::StringRef literalAt(llvm::StringRef Text) {
  size_t End = 0;
  const auto IsSign = [&] {
    return End > 0 && llvm::is_contained({'+', '-'}, Text[End]) &&
           llvm::StringRef("eEpP").contains(Text[End - 1]);
  };
  while (End < Text.size() && (llvm::isAlnum(Text[End]) || Text[End] == '.' || IsSign()))
    ++End;
  const llvm::StringRef Token = Text.take_front(End);
  const auto IsEdge = [](char C) { return llvm::isDigit(C) || C == '.'; };
  return Token.find_first_of(".eEpP") != llvm::StringRef::npos && IsEdge(Token.front()) &&
                 IsEdge(Token.back())
             ? Token
             : "";
}

/// What a double expression is made of.
class Ingredients {
public:
  explicit Ingredients(Speller Spell) : Spell(Spell) {}

  void add(const Expr &Node) {
    if (Node.Kind == ExprKind::Float) {
      addLiteral(Node);
    } else if (Node.Kind == ExprKind::Cast) {
      const llvm::StringRef Text = Spell(Node.Loc).Rest.ltrim("( ");
      HasFloat |= isSingle(Node.operand());
      HasDouble |= Text.starts_with("double") || Text.starts_with("static_cast<double>");
    } else if (Node.Kind == ExprKind::Unary || Node.Kind == ExprKind::Binary ||
               Node.Kind == ExprKind::Conditional) {
      Computes |= Node.Kind == ExprKind::Binary;
      for (const Expr *Operand : Node.Operands)
        if (isDouble(*Operand))
          add(*Operand);
    } else {
      HasDouble = true;
    }
  }

  bool HasFloat = false, HasDouble = false, Computes = false;
  std::vector<FixIt> Fixes;

private:
  void addLiteral(const Expr &Node) {
    const Spelling Source = Spell(Node.Loc);
    const size_t Start = Source.Rest.find_first_not_of("(-+ ");
    const llvm::StringRef Text = Source.Rest.substr(Start), Literal = literalAt(Text);
    const llvm::StringRef Name =
        Text.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
    const double Size = std::abs(Node.Real);
    // As a float it would be another number altogether.
    HasDouble |= Size != 0 && (Size < std::numeric_limits<float>::min() ||
                               Size > std::numeric_limits<float>::max());
    if (!Literal.empty())
      Fixes.push_back(Source.replace(Start, Literal.size(), Literal.str() + "f"));
    else if (Name.starts_with("M_"))
      Fixes.push_back(Source.replace(Start, Name.size(), "(float)" + Name.str()));
    else if (Name.empty() || !llvm::all_of(Name, llvm::isDigit))
      HasDouble = true;
  }

  Speller Spell;
};

} // namespace

void findDoubleLiterals(const Stmt &Code, Speller Spell, Remarks &Out) {
  forEachExpr(Code, [&](const Expr &Node) {
    const bool Narrows = Node.Kind == ExprKind::Cast && isSingle(Node);
    const bool Updates = Node.Kind == ExprKind::Assign && isSingle(Node);
    const bool Compares = Node.Kind == ExprKind::Binary && Node.Ty->Kind == TypeKind::Bool;
    if ((!Narrows && !Updates && !Compares) || !isDouble(*Node.Operands.back()))
      return;
    Ingredients Parts(Spell);
    Parts.HasFloat = Parts.Computes = Updates;
    for (const Expr *Operand : llvm::drop_begin(Node.Operands, Updates))
      Parts.add(*Operand);
    if (Parts.HasDouble || !Parts.HasFloat || !Parts.Computes || Parts.Fixes.empty())
      return;
    const FixIt &First = Parts.Fixes.front();
    Out.push_back(adviceAt(Node.Loc,
                           llvm::formatv("the double literal {0} makes this float arithmetic "
                                         "double, which is slower on a GPU; write {1}",
                                         First.Old, First.New),
                           Parts.Fixes));
  });
}

} // namespace gangway
