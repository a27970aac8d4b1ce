// One walk over a function gives each expression the variables whose pointers it may carry: in its
// value, or in its address if it is an lvalue. Assignments, declarations and calls then say where
// those go.
#include "Frontend/Host/PointerFlow.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace gangway {
namespace {

const VarDecl *automaticVariable(const ValueDecl *Named) {
  const auto *Var = dyn_cast_if_present<VarDecl>(Named);
  return Var && Var->hasLocalStorage() && !Var->isInitCapture() ? Var : nullptr;
}

/// The name of the variable that the lvalue is, or is a member or an element of.
const DeclRefExpr *nameOfWhole(const Expr &Object) {
  const Expr *Part = Object.IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(Part))
    return Member->isArrow() || Member->getMemberDecl()->getType()->isReferenceType()
               ? nullptr
               : nameOfWhole(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Part)) {
    const auto *Decay = dyn_cast<ImplicitCastExpr>(Element->getBase());
    return Decay && Decay->getCastKind() == CK_ArrayToPointerDecay
               ? nameOfWhole(*Decay->getSubExpr())
               : nullptr;
  }
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Part);
  return Cast && Cast->isGLValue() ? nameOfWhole(*Cast->getSubExpr()) : dyn_cast<DeclRefExpr>(Part);
}

/// The operand that Node loads, stores, copies, measures or discards, without keeping its address.
const Expr *plainOperand(const Stmt &Node) {
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    return Cast->getCastKind() == CK_LValueToRValue || Cast->getCastKind() == CK_ToVoid
               ? Cast->getSubExpr()
               : nullptr;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(&Node))
    return Copy->getNumArgs() == 1 && Copy->getConstructor()->isTrivial() ? Copy->getArg(0)
                                                                          : nullptr;
  const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node);
  return Size && !Size->isArgumentType() ? Size->getArgumentExpr() : nullptr;
}

/// The C library and OpenACC's routines keep no pointer for the program to get back later.
bool keepsNothing(const FunctionDecl &Callee) {
  return Callee.getBuiltinID() != 0 ||
         (Callee.getIdentifier() && Callee.isExternC() && Callee.getName().starts_with("acc_"));
}

} // namespace

class PointerFlow::Walker {
public:
  Walker(PointerFlow &Flow, const ASTContext &Of) : Owner(Flow), Context(Of) {}

  Facts Found;

  Variables visit(const Stmt &Node) {
    // In C++, `&++n` and `int &r = n = 0` take the address of `n`.
    if (const Expr *Operand = plainOperand(Node); Operand && !Bound.contains(&Node))
      PlainUses.insert(nameOfWhole(*Operand));
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Node);
        Unary && Unary->getOpcode() == UO_AddrOf)
      Bound.insert(Unary->getSubExpr()->IgnoreParens());
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
      return visitName(*Name);
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Node))
      return visitDeclarations(*Declarations);
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Node); Binary && Binary->isAssignmentOp())
      return visitAssignment(*Binary);
    if (const auto *Call = dyn_cast<CallExpr>(&Node))
      return visitCall(*Call);

    Variables Carried;
    for (const Stmt *Child : Node.children())
      if (Child)
        Carried.insert_range(visit(*Child));
    const auto *Cast = dyn_cast<CastExpr>(&Node);
    const auto *Construction = dyn_cast<CXXConstructExpr>(&Node);
    if (isa<AsmStmt, AtomicExpr, CXXNewExpr, CXXThrowExpr>(Node) ||
        (Cast && Cast->getCastKind() == CK_PointerToIntegral) ||
        (Construction && !Construction->getConstructor()->isTrivial()))
      Found.Escaped.insert_range(Carried);
    return mayCarry(Node) ? Carried : Variables();
  }

private:
  static bool mayCarry(const Stmt &Node) {
    const auto *Value = dyn_cast<Expr>(&Node);
    return !Value || Value->isGLValue() ||
           !(Value->getType()->isArithmeticType() || Value->getType()->isVoidType());
  }

  /// Value initialises something, which is a reference if Value is an lvalue.
  Variables visitBound(const Expr &Value) {
    if (Value.isGLValue())
      Bound.insert(Value.IgnoreParenNoopCasts(Context));
    return visit(Value);
  }

  Variables visitName(const DeclRefExpr &Name) {
    const auto *Binding = dyn_cast<BindingDecl>(Name.getDecl());
    const VarDecl *Var = automaticVariable(Binding ? Binding->getDecomposedDecl() : Name.getDecl());
    Variables Carried;
    if (!Var)
      return Carried;
    Carried.insert(Var);
    if (!PlainUses.contains(&Name) && !Var->getType()->isReferenceType()) {
      Found.AddressTaken[Var].push_back(&Name);
      Found.ChangesPointerParameter |= isa<ParmVarDecl>(Var) && Var->getType()->isPointerType();
    }
    return Carried;
  }

  void copy(const Variables &Sources, const VarDecl *Target) {
    for (const VarDecl *Source : Sources)
      if (!Target)
        Found.Escaped.insert(Source);
      else if (Source != Target)
        Found.CopiedTo[Source].insert(Target);
  }

  Variables visitDeclarations(const DeclStmt &Node) {
    for (const Decl *Each : Node.decls()) {
      const auto *Var = dyn_cast<VarDecl>(Each);
      if (Var && Var->getInit())
        copy(visitBound(*Var->getInit()), automaticVariable(Var));
      // The constructor or the cleanup function may keep the address.
      if (Var &&
          (Var->hasAttr<CleanupAttr>() ||
           (Var->getType()->isRecordType() && !Var->getType().isTrivialType(Var->getASTContext()) &&
            !Var->getType()->getAsRecordDecl()->isLambda())))
        Found.AddressTaken[Var].push_back(nullptr);
    }
    return {};
  }

  Variables visitAssignment(const BinaryOperator &Node) {
    Variables Carried = visit(*Node.getRHS());
    const DeclRefExpr *Whole = nameOfWhole(*Node.getLHS());
    const VarDecl *Target = Whole ? automaticVariable(Whole->getDecl()) : nullptr;
    copy(Carried, Target && !Target->getType()->isReferenceType() ? Target : nullptr);
    Found.ChangesPointerParameter |= isa_and_present<ParmVarDecl>(Target) &&
                                     Node.getType()->isPointerType() &&
                                     Node.getOpcode() == BO_Assign;
    Carried.insert_range(visit(*Node.getLHS()));
    return mayCarry(Node) ? Carried : Variables();
  }

  Variables visitCall(const CallExpr &Node) {
    Variables Carried = visit(*Node.getCallee());
    Found.Escaped.insert_range(Carried);
    const FunctionDecl *Callee = Node.getDirectCallee();
    for (const auto [Number, Argument] : llvm::enumerate(Node.arguments())) {
      const Variables Given = visitBound(*Argument);
      Carried.insert_range(Given);
      if (!Given.empty() &&
          (!Callee || isa<CXXOperatorCallExpr>(Node) || Owner.mayKeep(*Callee, Number)))
        Found.Escaped.insert_range(Given);
    }
    return mayCarry(Node) ? Carried : Variables();
  }

  PointerFlow &Owner;
  const ASTContext &Context;
  llvm::DenseSet<const DeclRefExpr *> PlainUses;
  llvm::DenseSet<const Stmt *> Bound; ///< The lvalues whose address is kept.
};

const PointerFlow::Facts *PointerFlow::factsOf(const FunctionDecl &Function) {
  const auto [Entry, IsNew] = Functions.try_emplace(&Function);
  if (IsNew) {
    Walker Walk(*this, Function.getASTContext());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        Walk.Found.Escaped.insert_range(Walk.visit(*Each->getInit()));
    Walk.visit(*Function.getBody());
    Entry->second = std::move(Walk.Found);
  }
  return Entry->second ? &*Entry->second : nullptr;
}

PointerFlow::Variables PointerFlow::derivedFrom(const VarDecl &Var, const Facts &Known) {
  Variables Derived;
  Derived.insert(&Var);
  for (size_t Next = 0; Next < Derived.size(); ++Next)
    Derived.insert_range(Known.CopiedTo.lookup(Derived[Next]));
  return Derived;
}

bool PointerFlow::mayKeep(const FunctionDecl &Callee, unsigned Parameter) {
  if (keepsNothing(Callee))
    return false;
  const FunctionDecl *Definition = Callee.getDefinition();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (!Definition || !Definition->getBody() || Parameter >= Definition->getNumParams() ||
      (Method && Method->isVirtual()))
    return true;
  const Facts *Known = factsOf(*Definition);
  return !Known || llvm::any_of(derivedFrom(*Definition->getParamDecl(Parameter), *Known),
                                [&](const VarDecl *Each) {
                                  return Known->Escaped.contains(Each) ||
                                         Known->AddressTaken.contains(Each);
                                });
}

bool PointerFlow::isAddressTaken(const ValueDecl &Named,
                                 const llvm::DenseSet<const Expr *> &Ignored) {
  const VarDecl *Var = automaticVariable(&Named);
  const auto *Function = Var ? dyn_cast<FunctionDecl>(Var->getDeclContext()) : nullptr;
  return !Function || !Function->getBody() || Var->getType()->isReferenceType() ||
         llvm::any_of(factsOf(*Function)->AddressTaken.lookup(Var),
                      [&](const Expr *Name) { return !Ignored.contains(Name); });
}

ir::Variable::Copied PointerFlow::copiesOf(const ValueDecl &Named, const FunctionDecl &Function,
                                           llvm::function_ref<bool(const ValueDecl &)> IsUsed) {
  using enum ir::Variable::Copied;
  const VarDecl *Var = automaticVariable(&Named);
  if (!Var || Var->getDeclContext() != &Function)
    return ToParameters;
  const Facts &Known = *factsOf(Function);
  ir::Variable::Copied Furthest = Nowhere;
  for (const VarDecl *Each : derivedFrom(*Var, Known)) {
    if (Known.Escaped.contains(Each) || Known.AddressTaken.contains(Each))
      Furthest = std::max(Furthest, Known.ChangesPointerParameter ? ToParameters : ToMemory);
    if (Each != Var && IsUsed(*Each))
      Furthest = std::max(Furthest, isa<ParmVarDecl>(Each)             ? ToParameters
                                    : Each->getType()->isPointerType() ? ToLocals
                                                                       : ToMemory);
  }
  return Furthest;
}

} // namespace gangway
