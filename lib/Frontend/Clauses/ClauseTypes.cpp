#include "Frontend/Clauses/ClauseTypes.h"
#include "Directive/Grammar.h"
#include "Directive/Report.h"
#include "Frontend/Clauses/ClauseItems.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace gangway {
namespace {

using enum ClauseKind;

constexpr ClauseSet Privatizing{Private, Firstprivate, Reduction};
constexpr ClauseSet Positive{NumGangs, NumWorkers, VectorLength, Gang,
                             Worker,   Vector,     Tile,         Collapse};
constexpr ClauseSet Queues{Async, Wait, DefaultAsync};
constexpr int64_t LowestQueue = -4; // acc_async_noval

bool hasConversion(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->getVisibleConversionFunctions().empty();
}

class TypeChecker {
public:
  TypeChecker(const Marker &Checked, ASTContext &AST)
      : Found(Checked), Context(AST), Report(AST.getDiagnostics()) {}

  void check(const Clause &Checked) {
    const std::string Name = ("clause '" + spelling(Checked.Kind) + "'").str();
    for (const ClauseArgument &Argument : Checked.Arguments) {
      if (!Argument.Value)
        continue;
      if (Checked.Kind == If || Checked.Kind == Self)
        checkCondition(*Argument.Value, Name);
      else if (checkInteger(*Argument.Value, "the argument of " + Name))
        checkRange(Checked.Kind, Argument, Name);
    }
    for (const ClauseItem &Item : Checked.Items) {
      for (const Subscript &Bounds : Item.Subscripts)
        for (const std::optional<ClauseExpr> &Bound : {Bounds.Lower, Bounds.Length})
          if (Bound)
            checkInteger(*Bound, "a bound of '" + Item.Text + "'");
      if (Privatizing.contains(Checked.Kind))
        checkPrivate(Checked, Item);
    }
  }

private:
  bool reportType(const ClauseExpr &Written, const Twine &Requirement) const {
    return Report.error(
        Written.Loc, Requirement + ", but '" + Written.Text + "' has type '" +
                         Found[Written].getType().getAsString(Context.getPrintingPolicy()) + "'");
  }

  void checkCondition(const ClauseExpr &Written, const std::string &Name) const {
    const QualType Type = Found[Written].getType().getAtomicUnqualifiedType();
    const bool IsTestable = Type->isScalarType() && !Type->isScopedEnumeralType();
    if (!IsTestable && !Type->isArrayType() && !hasConversion(Type))
      reportType(Written, Name + " needs a condition");
  }

  bool checkInteger(const ClauseExpr &Written, const Twine &Role) const {
    const QualType Type = Found[Written].getType().getAtomicUnqualifiedType();
    return Type->isIntegralOrEnumerationType() || hasConversion(Type) ||
           reportType(Written, Role + " must be an integer");
  }

  void checkRange(ClauseKind Kind, const ClauseArgument &Argument, const std::string &Name) const {
    const ClauseExpr &Written = *Argument.Value;
    Expr::EvalResult Value;
    if (!Found[Written].EvaluateAsInt(Value, Context))
      return;
    if (Positive.contains(Kind) && !Value.Val.getInt().isStrictlyPositive())
      Report.error(Written.Loc, "the argument of " + Name + " must be positive");
    if (Queues.contains(Kind) && Argument.Label.empty() && Value.Val.getInt() < LowestQueue)
      Report.error(Written.Loc, "the queue in " + Name +
                                    " must be 0 or more, or one of the acc_async constants");
  }

  /// On a combined construct, private is the loop's and firstprivate the construct's.
  void checkPrivate(const Clause &Owner, const ClauseItem &Item) {
    const Clause &First = *Privatized.try_emplace(Item.Text, &Owner).first->second;
    const bool IsSplit =
        isCombined(Found.Source->Kind) && First.Kind != Reduction && Owner.Kind != Reduction;
    if ((First.Kind != Owner.Kind && !IsSplit) || First.Op != Owner.Op)
      Report.error(Item.Base.Loc, "'" + Item.Text + "' is already in a '" + spelling(First.Kind) +
                                      "' clause of this directive");
  }

  const Marker &Found;
  ASTContext &Context;
  Reporter Report;
  llvm::StringMap<const Clause *> Privatized;
};

} // namespace

bool checkClauseTypes(const Marker &Found, ASTContext &Context) {
  const unsigned Before = Context.getDiagnostics().getNumErrors();
  TypeChecker Checker(Found, Context);
  for (const Clause &Each : Found.Source->Clauses)
    Checker.check(Each);
  if (Context.getDiagnostics().getNumErrors() == Before)
    checkClauseItems(Found, Context);
  return Context.getDiagnostics().getNumErrors() == Before;
}

} // namespace gangway
