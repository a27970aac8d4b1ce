#include "Rewrite/Multicore/Atomics.h"
#include "Frontend/AtomicAccess.h"
#include "IR/Printer.h"
#include "Rewrite/Text/Extents.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace gangway {
namespace {

/// The builtin that does the whole of Access in one instruction, or null.
const char *fetchBuiltin(const AtomicAccess &Access, const ASTContext &Context) {
  const auto IsInteger = [&](const Expr *Value) {
    const QualType Type = Value->IgnoreParenImpCasts()->getType();
    return Type->isIntegerType() && !Type->isBooleanType() && !Type->isEnumeralType() &&
           Context.getTypeSize(Type) <= 64;
  };
  if (Access.Reversed || !Access.Rest.empty() || !IsInteger(Access.Target) ||
      (Access.Operand && !IsInteger(Access.Operand)))
    return nullptr;
  if (Access.Op == ir::Operator::Add)
    return "__atomic_fetch_add";
  return Access.Op == ir::Operator::Subtract ? "__atomic_fetch_sub" : nullptr;
}

class AtomicWriter {
public:
  AtomicWriter(const AtomicAccess &Matched, bool IsCxx, Edits &Target)
      : Access(Matched), Changes(Target), Cxx(IsCxx) {}

  /// A Condition that is not empty says whether the access must be atomic, which it may always be.
  std::string write(const char *Builtin, const std::string &Condition) const {
    const std::string Target = "(" + text(Access.Target) + ")";
    std::string Code = "{ ";
    if (!Condition.empty())
      Code += "(void)(" + Condition + "); ";
    if (Access.Operand)
      Code +=
          llvm::formatv("__typeof__({0}) gangway_operand = {1}; ", valueOf(operand()), operand());
    Code += llvm::formatv("__typeof__(&{0}) gangway_at = &{0}; "
                          "__typeof__({1}) gangway_old, gangway_new; ",
                          Target, valueOf(Target));
    const std::string Load = "gangway_load((void *)gangway_at, &gangway_old, sizeof gangway_old); ";
    if (!Access.Operand && Access.Op == ir::Operator::None)
      Code += Load + "gangway_new = gangway_old; ";
    else if (Builtin)
      Code += llvm::formatv("gangway_old = {0}(gangway_at, {1}, GANGWAY_ORDERED); {2} ", Builtin,
                            amount(), update());
    else
      Code += Load + "do " + update() +
              " while (!gangway_exchange((void *)gangway_at, &gangway_old, &gangway_new, "
              "sizeof gangway_old)); ";
    if (Access.Captured)
      Code += text(Access.Captured) + (Access.YieldsOld ? " = gangway_old; " : " = gangway_new; ");
    return Code + "}";
  }

private:
  std::string text(const Expr *Part) const { return Changes.textOf(Part->getSourceRange()); }

  /// An expression of Value's type, without qualifiers and with arrays decayed.
  std::string valueOf(const std::string &Value) const {
    return Cxx ? "gangway_value_of(" + Value + ")" : "((void)0, " + Value + ")";
  }

  std::string operand() const {
    std::string Value = "(" + text(Access.Operand) + ")";
    for (const BinaryOperator *Each : Access.Rest)
      Value += (" " + Each->getOpcodeStr() + " (" + text(Each->getRHS()) + ")").str();
    return "(" + Value + ")";
  }

  const char *amount() const { return Access.Operand ? "gangway_operand" : "1"; }

  std::string update() const {
    const std::string Value = Access.Op == ir::Operator::None
                                  ? amount()
                                  : llvm::formatv(Access.Reversed ? "{2} {1} {0}" : "{0} {1} {2}",
                                                  "gangway_old", ir::spelling(Access.Op), amount())
                                        .str();
    return "gangway_new = (__typeof__(gangway_new))(" + Value + ");";
  }

  const AtomicAccess &Access;
  Edits &Changes;
  bool Cxx;
};

} // namespace

void makeAtomic(ArrayRef<Occurrence *> Instances, Edits &Changes) {
  const Occurrence &First = *Instances.front();
  const ASTContext &Context = First.Function->getASTContext();
  const std::optional<AtomicAccess> Access = matchAtomic(First.Found, Context);
  // Lowering reports a malformed one, unless no region reaches it.
  if (!Access || Access->Target->refersToBitField() || !Access->Target->getType()->isScalarType())
    return;
  const char *Builtin = fetchBuiltin(*Access, Context);
  for (const Occurrence *Each : Instances)
    if (const std::optional<AtomicAccess> Other = matchAtomic(Each->Found, Context);
        !Other || !fetchBuiltin(*Other, Context))
      Builtin = nullptr;

  const Stmt &Statement = *First.Found.Body;
  const SourceLocation End = endOf(Statement, Context);
  if (End.isInvalid())
    return Changes.giveUp(First.directive().Loc, "an atomic statement ends inside a macro");
  const Clause *If = First.directive().find(ClauseKind::If);
  const std::string Condition = If ? If->Arguments.front().Value->Text : "";
  Changes.checkExpanded(Condition, First.directive().Loc);
  Changes.replace(
      CharSourceRange::getCharRange(Statement.getBeginLoc(), End),
      AtomicWriter(*Access, Context.getLangOpts().CPlusPlus, Changes).write(Builtin, Condition));
}

} // namespace gangway
