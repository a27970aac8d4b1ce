// The restrictions on the items of data, private and reduction clauses (OpenACC 3.4, sections
// 2.5.13 to 2.5.15 and 2.7.1).
#include "Frontend/Clauses/ClauseItems.h"
#include "Directive/Grammar.h"
#include "Directive/Report.h"
#include "Frontend/Clauses/ItemForms.h"
#include "Frontend/Lower/Containers.h"
#include "IR/Printer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace gangway {
namespace {

using enum ClauseKind;
using Operator = ir::ReductionOperator;

/// The type that lacks Op: Type itself, or one of its elements or members. Null if there is none.
QualType findIrreducible(QualType Type, Operator Op, const ASTContext &Context) {
  Type = Context.getBaseElementType(Type);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (Record && Record->isCompleteDefinition() && !Record->isUnion()) {
    llvm::SmallVector<QualType> Parts;
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Parts.push_back(Base.getType());
    for (const FieldDecl *Member : Record->fields()) {
      if (Member->isBitField())
        return Type;
      Parts.push_back(Member->getType());
    }
    for (const QualType Part : Parts)
      if (const QualType Found = findIrreducible(Part, Op, Context); !Found.isNull())
        return Found;
    return {};
  }
  bool HasOperator = Type->isArithmeticType() || Type->isEnumeralType();
  if (Op == Operator::And || Op == Operator::Or || Op == Operator::Xor)
    HasOperator = Type->isIntegralOrEnumerationType();
  else if (Op == Operator::Max || Op == Operator::Min)
    HasOperator &= !Type->isAnyComplexType();
  return HasOperator ? QualType() : Type;
}

class ItemChecker {
public:
  ItemChecker(const Marker &Directive, const Clause &InClause, const ClauseItem &Written,
              ASTContext &AST)
      : Found(Directive), Owner(InClause), Item(Written), Context(AST),
        Report(AST.getDiagnostics()), Base(*Directive[Written.Base].IgnoreParenImpCasts()) {}

  void run() const {
    // A window of `cache` is a hint, and may hang over the ends.
    if (Owner.Kind == Cache || !checkBounds())
      return;
    if (Owner.Kind == Reduction)
      checkReduction();
    else if ((Owner.Kind == Private || Owner.Kind == Firstprivate) && Item.Subscripts.empty() &&
             Base.getType()->isIncompleteType())
      fail("the size of '" + Item.Text + "' is unknown, so it cannot be private");
    else if (Owner.Kind == Deviceptr)
      checkNotMapped();
    else if (Owner.Kind == Host || (Owner.Kind == Copyout && !Found.Body))
      checkWritable();
  }

private:
  bool fail(const Twine &Message) const { return Report.error(Item.Base.Loc, Message); }

  std::optional<int64_t> constantOf(const std::optional<ClauseExpr> &Bound, int64_t Absent) const {
    Expr::EvalResult Value;
    if (!Bound)
      return Absent;
    if (!Found[*Bound].EvaluateAsInt(Value, Context))
      return std::nullopt;
    return Value.Val.getInt().tryExtValue();
  }

  /// Null unless Type is an array or a pointer.
  QualType elementOf(QualType Type) const {
    const ArrayType *Array = Context.getAsArrayType(Type);
    return Array ? Array->getElementType() : Type->getPointeeType();
  }

  bool checkBounds() const {
    QualType Type = Base.getType();
    for (const Subscript &Each : Item.Subscripts) {
      if (Type.isNull())
        break;
      const std::optional<int64_t> Lower = constantOf(Each.Lower, 0);
      const std::optional<int64_t> Length = constantOf(Each.Length, Each.IsElement);
      if (Length.value_or(0) < 0)
        return Report.error(Each.Length->Loc, "the length of '" + Item.Text + "' is negative");
      // An array of one element may be the old way to write a flexible array member.
      const ConstantArrayType *Array = Context.getAsConstantArrayType(Type);
      const int64_t Extent = Array ? Array->getSExtSize() : 0;
      if (Extent > 1 && Lower && Length > 0 && (*Lower < 0 || *Length > Extent - *Lower))
        reportOverrun(Extent);
      Type = elementOf(Type);
    }
    return true;
  }

  /// The directive may never be reached, or not for this instantiation. If it is, the runtime
  /// stops.
  void reportOverrun(int64_t Extent) const {
    const std::string Message =
        "'" + Item.Text + "' goes outside the " + std::to_string(Extent) + " elements of its array";
    const auto *Var = findRoot(Found, Owner, Item).Var;
    const auto *Function = Var ? dyn_cast<FunctionDecl>(Var->getDeclContext()) : nullptr;
    if (Found.Source->find(If) || (Function && Function->isTemplateInstantiation()))
      Report.warning(Item.Base.Loc, Message);
    else
      fail(Message);
  }

  void checkReduction() const {
    // A bare pointer stands for its elements; the planner knows whether it needs their number.
    const size_t Dimensions = std::max<size_t>(Item.Subscripts.size(), 1);
    QualType Type = Base.getType();
    for (size_t Depth = 0; Depth < Dimensions && !elementOf(Type).isNull(); ++Depth)
      Type = elementOf(Type);
    const std::string Subject =
        ("cannot reduce '" + Item.Text + "' with '" + ir::spelling(Owner.Op) + "'").str();
    const QualType Lacking = findIrreducible(Type, Owner.Op, Context);
    if (lowering::asContainer(Base.getType()))
      fail(Subject +
           ": it is a container; make a pointer 'p' to its elements, and reduce 'p[0:length]'");
    else if (!Lacking.isNull())
      fail(Subject + ": the type '" + Lacking.getAsString(Context.getPrintingPolicy()) +
           "' has no such reduction");
    else if (Context.getBaseElementType(Type).isConstQualified())
      fail(Subject + ": it is const");
  }

  void checkNotMapped() const {
    for (const Clause &Other : Found.Source->Clauses)
      if (ClauseSet{Copy, Copyin, Copyout, Create}.contains(Other.Kind))
        for (const ClauseItem &Each : Other.Items)
          if (Each.Base.Text == Item.Text && Each.Subscripts.size() == 1 &&
              !elementOf(Base.getType()).isNull())
            fail("'" + Item.Text + "' is a device pointer, so '" + Each.Text +
                 "' cannot be in clause '" + spelling(Other.Kind) + "'");
  }

  void checkWritable() const {
    const auto *Name = dyn_cast<DeclRefExpr>(&Base);
    const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Var && Var->hasGlobalStorage() && Var->hasConstantInitialization() &&
        !Var->getType()->isReferenceType() &&
        !Context.getBaseElementType(Var->getType())->isPointerType() &&
        Var->getType().isConstantStorage(Context, true, true))
      fail("'" + Item.Text + "' is a constant, so nothing can be copied to it on the host");
  }

  const Marker &Found;
  const Clause &Owner;
  const ClauseItem &Item;
  ASTContext &Context;
  Reporter Report;
  const Expr &Base;
};

} // namespace

void checkClauseItems(const Marker &Found, ASTContext &Context) {
  for (const Clause &Each : Found.Source->Clauses)
    for (const ClauseItem &Item : Each.Items)
      ItemChecker(Found, Each, Item, Context).run();
}

} // namespace gangway
