// For `double **p`, the item `p[lo:n][:m]` has the inputs
//
//   &p,   lo, n, sizeof(p[0]),   0, m, sizeof(p[0][0])
//
// Sizes are left to the host compiler, so that one text serves every instantiation of a template
// and every array of run-time length.
#include "Frontend/Clauses/DataItems.h"
#include "Directive/Grammar.h"
#include "Directive/Report.h"
#include "Frontend/Clauses/Hops.h"
#include "Frontend/Host/Steadiness.h"
#include "Frontend/Lower/Containers.h"
#include "Frontend/Lower/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace gangway {
namespace {

using lowering::asContainer;
using lowering::withoutArrayClass;
using RootPart = ir::DataItem::RootPart;
using BaseForm = ir::DataItem::BaseForm;

bool hasSections(QualType Type) {
  return Type->isPointerType() || withoutArrayClass(Type)->isArrayType() || asContainer(Type);
}

/// Whether Type is a container, or an array of them.
bool isMadeOfContainers(QualType Type) {
  const ArrayType *Array = withoutArrayClass(Type)->getAsArrayTypeUnsafe();
  return Array ? isMadeOfContainers(Array->getElementType()) : asContainer(Type).has_value();
}

/// Whether a container lies in an object of that type.
bool holdsContainers(QualType Type) {
  const CXXRecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  const auto Holds = [](const auto &Member) { return holdsContainers(Member.getType()); };
  return lowering::findContainer(QualType(Type->getBaseElementTypeUnsafe(), 0)) ||
         llvm::any_of(Class->bases(), Holds) ||
         llvm::any_of(llvm::make_pointee_range(Class->fields()), Holds);
}

class ItemBuilder {
public:
  ItemBuilder(const Marker &Directive, const Clause &InClause, const ClauseItem &Written,
              ASTContext &AST, DeviceLowering &Types, HostInputs &Target)
      : Found(Directive), Owner(InClause), Item(Written), Context(AST), Lowering(Types),
        Inputs(Target), Report(AST.getDiagnostics()),
        Base(Directive[Written.Base].IgnoreParenImpCasts()), Text(Written.Base.Text) {}

  std::optional<ir::DataItem> build() {
    Result.Text = Item.Text;
    llvm::erase(Result.Text, ' ');
    Result.Modifiers = Owner.Modifiers;
    Result.Action = chooseAction();
    if (Owner.Modifiers.Zero && holdsVirtualTable()) {
      fail("'" + Item.Text + "' has virtual functions, so it cannot start as zeros");
      return std::nullopt;
    }
    Result.Part = findRoot(Found, Owner, Item).Part;
    if (!describe())
      return std::nullopt;
    return Result;
  }

private:
  bool fail(const Twine &Message) const { return Report.error(Item.Base.Loc, Message); }

  /// A constant may lie in read-only memory, and the device cannot have changed it.
  ir::DataAction chooseAction() const {
    const ValueDecl *Var = namedVariable(*Base);
    const auto Container = asContainer(Base->getType());
    // A span that is const still leads to elements that are not.
    const bool IsConstant =
        isMadeOfContainers(Base->getType())
            ? Container && Container->Element.isConstQualified()
            : Var && !Var->getType()->isPointerType() && !Var->getType()->isReferenceType() &&
                  !Context.getBaseElementType(Var->getType())->isPointerType() &&
                  Var->getType().isConstantStorage(Context, true, true);
    if (IsConstant &&
        (Owner.Kind == ClauseKind::Copy || (Owner.Kind == ClauseKind::Copyout && Found.Body)))
      return ir::DataAction::Copyin;
    // Device code never sets the pointer to a virtual table, so the host's must make the round
    // trip.
    if (holdsVirtualTable() && Owner.Kind == ClauseKind::Create)
      return ir::DataAction::Copyin;
    if (holdsVirtualTable() && Owner.Kind == ClauseKind::Copyout && Found.Body)
      return ir::DataAction::Copy;
    return *actionOf(Owner.Kind);
  }

  bool holdsVirtualTable() const {
    QualType Type = Base->getType();
    const size_t Depth = std::max<size_t>(Item.Subscripts.size(), isa<CXXThisExpr>(Base));
    for (size_t Level = 0; (Level < Depth && hasSections(Type)) || asContainer(Type); ++Level)
      Type = elementOf(Type);
    return lowering::holdsVirtualTable(Type);
  }

  bool describe() {
    const bool IsPointer =
        Base->getType()->isObjectPointerType() || Base->getType()->isVoidPointerType();
    if (Base->refersToBitField())
      return fail("the bit-field '" + Text + "' cannot be in a data clause");
    if (!IsPointer && (!Base->isLValue() || Base->getType()->isFunctionType()) &&
        !namedVariable(*Base))
      return fail("'" + Text + "' is not a variable, a member, an element or a section");
    if (ClauseSet{ClauseKind::Attach, ClauseKind::Detach, ClauseKind::Deviceptr}.contains(
            Owner.Kind))
      return describeBarePointer(IsPointer);
    if (isa<CXXThisExpr>(Base) && Item.Subscripts.empty())
      return describeObject("this", "*this", Base->getType()->getPointeeType());
    if (const auto *Target = dyn_cast<UnaryOperator>(Base); Target && isLoneTarget(*Target))
      return describeLoneTarget(*Target);
    if (isLoneElement(*Base, Item) && Owner.Kind != ClauseKind::UseDevice)
      return describeLoneElement();
    if (isWholeParameter(*Base, Owner, Item))
      return describeSection({Subscript{}});
    if (asContainer(Base->getType()))
      return describeSection(Item.Subscripts.empty() ? std::vector<Subscript>(1) : Item.Subscripts);
    if (!Item.Subscripts.empty() && (IsPointer || Base->getType()->isArrayType() ||
                                     (hasSections(Base->getType()) && !isSingleObjectSection())))
      return describeSection(Item.Subscripts);
    if (!Item.Subscripts.empty() && !isSingleObjectSection())
      return fail(
          "'" + Text + "' is not an array or a pointer, so it has no sections" +
          (Base->getType()->isRecordType() ? "; name its storage, as in 'v.data()[0:n]'" : ""));
    if (IsPointer && takesPointee(Owner.Kind))
      return describeBarePointer(true);
    if (!Base->isLValue())
      return fail("the extent of '" + Text + "' is unknown; write '" + Text + "[0:length]'");
    return describeObject(addressText(), Text, Base->getType());
  }

  std::string addressText() const {
    return gangway::addressText(Text, Context.getLangOpts().CPlusPlus);
  }

  bool describeObject(StringRef Address, StringRef Object, QualType Type) {
    Result.Base = Inputs.add(Address);
    if (Owner.Kind == ClauseKind::UseDevice)
      return true;
    if (Type->isIncompleteType())
      return fail("the size of '" + Text + "' is unknown" +
                  (Type->isArrayType() ? "; write '" + Text + "[0:length]'" : ""));
    Result.Bytes = Inputs.add(("sizeof(" + Object + ")").str());
    noteElements(Type);
    return true;
  }

  /// Type is what remains after the item's dimensions.
  void noteElements(QualType Type) {
    if (!Result.Container && Owner.Kind == ClauseKind::UseDevice)
      return;
    if (!Result.Container && !isMadeOfContainers(Type)) {
      Result.IsShallow = !isCompute(Found.Source->Kind) && holdsContainers(Type);
      if (!Result.IsShallow)
        return;
    }
    Result.Elements = Lowering.lowerType(Type);
    Result.Name = operandText(Text);
  }

  void describeBase() {
    if (Base->getType()->isPointerType())
      Result.Form = Base->isLValue() ? BaseForm::PointerAddress : BaseForm::PointerValue;
    if (asContainer(Base->getType())) {
      Result.Form = BaseForm::Container;
      Result.Container = Lowering.lowerType(Base->getType());
    }
    Result.Base = Inputs.add(Result.Form == BaseForm::PointerValue ? Text : addressText());
  }

  bool describeBarePointer(bool IsPointer) {
    const bool Attaches = Owner.Kind == ClauseKind::Attach || Owner.Kind == ClauseKind::Detach;
    if (!IsPointer || (Attaches && !Base->isLValue()))
      return fail("'" + Text + "' in clause '" + spelling(Owner.Kind) + "' must be a pointer" +
                  (IsPointer ? " variable or member" : ""));
    describeBase();
    return true;
  }

  std::optional<int64_t> constantOf(const ClauseExpr &Written) const {
    Expr::EvalResult Value;
    if (!Found[Written].EvaluateAsInt(Value, Context))
      return std::nullopt;
    return Value.Val.getInt().tryExtValue();
  }

  /// `s[0:1]` on a struct, a scalar or a reference, which nvc takes for the object.
  bool isSingleObjectSection() const {
    const Subscript &First = Item.Subscripts.front();
    return Item.Subscripts.size() == 1 && First.Length && constantOf(*First.Length) == 1 &&
           (!First.Lower || constantOf(*First.Lower) == 0);
  }

  bool describeLoneElement() {
    const size_t Open = Text.find('[');
    const Subscript Element{ClauseExpr{Text.substr(Open + 1, Text.size() - Open - 2)}, {}, true};
    Base = cast<ArraySubscriptExpr>(Base)->getLHS()->IgnoreImpCasts();
    Text.resize(Open);
    return describeSection({Element});
  }

  /// `*p` is `p[0:1]`.
  bool isLoneTarget(const UnaryOperator &Target) const {
    return Target.getOpcode() == UO_Deref && Item.Subscripts.empty() && Text.front() == '*' &&
           Result.Part == RootPart::Pointee && Owner.Kind != ClauseKind::UseDevice;
  }

  bool describeLoneTarget(const UnaryOperator &Target) {
    Base = Target.getSubExpr()->IgnoreParenImpCasts();
    Text.erase(0, 1);
    return describeSection({Subscript{.IsElement = true}});
  }

  /// The number of elements in Array, whose type as declared is Declared.
  std::optional<std::string> extentOf(const std::string &Array, QualType Declared,
                                      bool HasDecayed) const {
    const ArrayType *Type = Context.getAsArrayType(Declared);
    if (!Type || isa<IncompleteArrayType>(Type))
      return std::nullopt;
    if (!HasDecayed)
      return "sizeof(" + Array + ") / sizeof(" + Array + "[0])";
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Type))
      return std::to_string(Fixed->getZExtSize());
    const Expr *Size = cast<VariableArrayType>(Type)->getSizeExpr();
    std::string Printed;
    llvm::raw_string_ostream Out(Printed);
    Size->printPretty(Out, nullptr, Context.getPrintingPolicy());
    return Printed;
  }

  bool describeSection(ArrayRef<Subscript> Subscripts) {
    describeBase();
    std::string Array = operandText(Text);
    QualType Type = Base->getType();
    if (!hasSections(Type))
      return fail("'" + Text + "' is not an array or a pointer, so it has no sections");
    if (Result.Form == BaseForm::PointerAddress && Owner.Kind != ClauseKind::UseDevice &&
        !ClauseSet{ClauseKind::Host, ClauseKind::Device, ClauseKind::Delete}.contains(Owner.Kind) &&
        !Base->HasSideEffects(Context))
      Result.Hops = listHops(*Base, Text, Context.getLangOpts().CPlusPlus, Inputs);
    for (; !Subscripts.empty(); Subscripts = Subscripts.drop_front()) {
      if (!Result.Dimensions.empty() && asContainer(Type)) {
        noteElements(Type);
        return describeInner(Subscripts, Type);
      }
      if (Subscripts.size() > 1 && !hasSections(elementOf(Type)))
        return addFlatDimension(Subscripts, Array, Type);
      if (asContainer(Type))
        Result.Dimensions.push_back(dimensionOfContainer(Subscripts.front()));
      else if (!addDimension(Subscripts.front(), Array, withoutArrayClass(Type)))
        return false;
      Array += "[0]";
      Type = elementOf(Type);
    }
    noteElements(Type);
    return true;
  }

  /// Only the launcher knows the size of a container, and of its elements.
  ir::Dimension dimensionOfContainer(const Subscript &Bounds) {
    const ir::Input Lower = Inputs.add(Bounds.Lower ? Bounds.Lower->Text : "0");
    return {.Lower = Lower,
            .Length = Inputs.add(Bounds.Length ? Bounds.Length->Text : "1"),
            .Stride = Lower,
            .ToEnd = !Bounds.Length && !Bounds.IsElement};
  }

  /// The subscripts of containers within the item's elements. An array among those moves whole.
  bool describeInner(ArrayRef<Subscript> Subscripts, QualType Type) {
    for (const Subscript &Each : Subscripts) {
      if (!hasSections(Type))
        return fail("'" + Item.Text + "' has more subscripts than '" + Text + "' has dimensions");
      if (Type->isPointerType())
        return fail("'" + Item.Text +
                    "' leads through pointers in an inner container; name each "
                    "of those containers in a clause of its own");
      if (asContainer(Type))
        Result.InnerDimensions.push_back(dimensionOfContainer(Each));
      Type = elementOf(Type);
    }
    return true;
  }

  /// For `double *p`, nvc takes `p[0:n][0:m]`, which here is `p[0:n * m]`. A clause that only looks
  /// the data up needs no more than `p[0:n]`, so it does not matter there if `m` is wrong.
  bool addFlatDimension(ArrayRef<Subscript> Subscripts, const std::string &Array, QualType Type) {
    const std::string Breach =
        "'" + Item.Text + "' has more subscripts than '" + Text + "' has dimensions";
    if (!Type->isPointerType() || !Result.Dimensions.empty() ||
        llvm::any_of(Subscripts, [&](const Subscript &Each) {
          return !Each.Length || (Each.Lower && constantOf(*Each.Lower) != 0);
        }))
      return fail(Breach);
    Subscript Flat = Subscripts.front();
    std::string &Length = Flat.Length->Text;
    if (!takesPointee(Owner.Kind))
      for (const Subscript &Each : Subscripts.drop_front())
        Length = operandText(Length) + " * " + operandText(Each.Length->Text);
    return Report.extension(Found.Source->IsStrict, Item.Base.Loc, Breach,
                            "it is taken as '" + Text + "[0:" + Length + "]'") &&
           addDimension(Flat, Array, Type);
  }

  QualType elementOf(QualType Type) const {
    if (const auto Container = asContainer(Type))
      return Container->Element;
    return Type->isPointerType()
               ? Type->getPointeeType()
               : Context.getAsArrayType(withoutArrayClass(Type))->getElementType();
  }

  bool addDimension(const Subscript &Bounds, const std::string &Array, QualType Type) {
    const bool IsFirst = Result.Dimensions.empty();
    const QualType Element = elementOf(Type);
    if (Element->isFunctionType() || (Element->isIncompleteType() && !Element->isVoidType()))
      return fail("the elements of '" + Text + "' have no known size");
    const std::optional<std::string> Extent = extentOf(
        Array, IsFirst ? withoutArrayClass(declaredType(*Base)) : Type, Type->isPointerType());
    const std::string Lower = Bounds.Lower ? Bounds.Lower->Text : "0";
    std::string Length = Bounds.Length ? Bounds.Length->Text : "1";
    if (!Bounds.Length && !Bounds.IsElement) {
      if (!Extent)
        return fail("the extent of '" + Text + "' is unknown, so '" + Item.Text +
                    "' needs a length");
      Length = Bounds.Lower ? "(" + *Extent + ") - " + operandText(Lower) : *Extent;
      if (IsFirst && Type->isPointerType())
        warnIfResized();
    }
    ir::Dimension &Added = Result.Dimensions.emplace_back();
    Added.Lower = Inputs.add(Lower);
    Added.Length = Inputs.add(Length);
    Added.Stride = Inputs.add(Element->isVoidType() ? "1" : "sizeof(" + Array + "[0])");
    if (Extent && Type->isArrayType() && !isTrailingArray(IsFirst))
      Added.Extent = Inputs.add(*Extent);
    Added.ThroughPointer = !IsFirst && Type->isPointerType();
    return true;
  }

  /// A parameter `double a[n]` keeps no size, so the directive works `n` out again.
  void warnIfResized() const {
    const VariableArrayType *Array = Context.getAsVariableArrayType(declaredType(*Base));
    if (const VarDecl *Size = Array ? findChangedParameter(*Array->getSizeExpr()) : nullptr)
      Report.warning(Item.Base.Loc, "the length of '" + Text + "' is taken from the value that '" +
                                        Size->getName() +
                                        "' has here, which the function may change; write '" +
                                        Text + "[0:length]'");
  }

  /// `double values[1]` at the end of a struct is often allocated longer.
  bool isTrailingArray(bool IsFirst) const {
    return IsFirst && Base->isFlexibleArrayMemberLike(
                          Context, LangOptions::StrictFlexArraysLevelKind::OneZeroOrIncomplete);
  }

  const Marker &Found;
  const Clause &Owner;
  const ClauseItem &Item;
  ASTContext &Context;
  DeviceLowering &Lowering;
  HostInputs &Inputs;
  Reporter Report;
  const Expr *Base;
  std::string Text; ///< Of Base.
  ir::DataItem Result;
};

} // namespace

std::optional<ir::DataItem> buildDataItem(const Marker &Found, const Clause &Owner,
                                          const ClauseItem &Item, ASTContext &Context,
                                          DeviceLowering &Lowering, HostInputs &Inputs) {
  return ItemBuilder(Found, Owner, Item, Context, Lowering, Inputs).build();
}

} // namespace gangway
