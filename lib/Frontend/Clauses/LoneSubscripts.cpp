#include "Frontend/Clauses/LoneSubscripts.h"

#include "Directive/Report.h"
#include "Frontend/Clauses/ItemForms.h"
#include "Frontend/Lower/Containers.h"
#include "Frontend/Occurrences.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gangway {

using namespace clang;

namespace {

constexpr unsigned DeepestCall = 3;
constexpr unsigned MostCallsFollowed = 32;

/// `array[index]`, for a built-in subscript or a container's.
struct Element {
  const Expr *Array = nullptr, *Index = nullptr;
};

std::optional<Element> asElement(const Stmt &Code) {
  if (const auto *Plain = dyn_cast<ArraySubscriptExpr>(&Code))
    return Element{Plain->getBase()->IgnoreParenImpCasts(), Plain->getIdx()->IgnoreParenImpCasts()};
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Code);
  if (Call && Call->getOperator() == OO_Subscript && Call->getNumArgs() == 2)
    return Element{Call->getArg(0)->IgnoreParenImpCasts(), Call->getArg(1)->IgnoreParenImpCasts()};
  return std::nullopt;
}

const ValueDecl *variableOf(const Expr &Value) {
  const auto *Name = dyn_cast<DeclRefExpr>(Value.IgnoreParenCasts());
  return Name ? Name->getDecl() : nullptr;
}

bool isSame(const Expr &Left, const Expr &Right, const ASTContext &Context) {
  const Expr &One = *Left.IgnoreParenCasts(), &Other = *Right.IgnoreParenCasts();
  if (One.getStmtClass() != Other.getStmtClass())
    return false;
  llvm::FoldingSetNodeID First, Second;
  One.Profile(First, Context, /*Canonical=*/false);
  Other.Profile(Second, Context, /*Canonical=*/false);
  return First == Second;
}

/// The object whose method of that name Value calls; null if it is anything else.
const Expr *objectOfCall(const Expr &Value, StringRef Method) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(Value.IgnoreParenCasts());
  return Call && Call->getMethodDecl() && Call->getMethodDecl()->getNameAsString() == Method
             ? Call->getImplicitObjectArgument()
             : nullptr;
}

const Expr *ownerOfData(const Expr &Value) { return objectOfCall(Value, "data"); }

bool isSizeOf(const Expr &Value, const Expr &Container, const ASTContext &Context) {
  const Expr *Sized = objectOfCall(Value, "size");
  return Sized && isSame(*Sized, Container, Context);
}

bool contains(const Stmt &Code, llvm::function_ref<bool(const Stmt &)> Test) {
  return Test(Code) ||
         llvm::any_of(partsOf(Code), [&](const Stmt *Part) { return contains(*Part, Test); });
}

/// What the variable that Value names starts as; null if that is not known.
const Expr *initializerOf(const Expr &Value) {
  const auto *Var = dyn_cast_if_present<VarDecl>(variableOf(Value));
  return Var && !isa<ParmVarDecl>(Var) ? Var->getInit() : nullptr;
}

/// The array that Value was declared as, also if it is a parameter.
const ArrayType *declaredArray(const Expr &Value, const ASTContext &Context) {
  const auto *Parameter = dyn_cast_if_present<ParmVarDecl>(variableOf(Value));
  return Context.getAsArrayType(Parameter ? Parameter->getOriginalType() : Value.getType());
}

/// Whether the element lies just past the end of its array, as in `table[8]` or `v[v.size()]`.
bool isPastTheEnd(const Element &Item, const ASTContext &Context) {
  const ArrayType *Array = declaredArray(*Item.Array, Context);
  if (const auto *Fixed = dyn_cast_if_present<ConstantArrayType>(Array)) {
    const std::optional<llvm::APSInt> Position = Item.Index->getIntegerConstantExpr(Context);
    return Position && Position->tryExtValue() == Fixed->getSExtSize();
  }
  if (const auto *Variable = dyn_cast_if_present<VariableArrayType>(Array))
    return Variable->getSizeExpr() && isSame(*Variable->getSizeExpr(), *Item.Index, Context);
  return isSizeOf(*Item.Index, *Item.Array, Context);
}

bool isAllocator(const CallExpr &Call) {
  const std::string Name = Call.getDirectCallee() ? Call.getDirectCallee()->getNameAsString() : "";
  return StringRef(Name).contains_insensitive("alloc") || StringRef(Name).contains("memalign");
}

/// Collects what the code around an item `p[n]` shows about it.
class Evidence {
public:
  Evidence(const Marker &Found, const Element &Item, const FunctionDecl &Function,
           const DirectiveTable &Directives)
      : Found(Found), Item(Item), Context(Function.getASTContext()), Directives(Directives) {
    collectFactors(*Item.Index, LengthFactors);
    visit(*Function.getBody());
    // One function may allocate a global, another map it, and a third step through it.
    const auto IsGlobal = [](const Expr *Value) {
      const auto *Var = dyn_cast_if_present<VarDecl>(variableOf(*Value));
      return Var && Var->isFileVarDecl();
    };
    if (IsGlobal(Item.Array) && llvm::all_of(LengthFactors, IsGlobal))
      for (const Decl *Each : Function.getDeclContext()->decls())
        if (const auto *Other = dyn_cast<FunctionDecl>(Each);
            Other && Other != &Function && Other->doesThisDeclarationHaveABody() &&
            !Context.getSourceManager().isInSystemHeader(Other->getLocation()))
          visit(*Other->getBody());
  }

  bool IsLength = false;    ///< `n` elements are allocated, or a loop up to `n` steps through `p`.
  bool StepsInside = false; ///< A loop of a region in the construct steps through `p`.
  bool ElementExists = false;  ///< The code uses `p[n]` itself, or allocates `n + 1` elements.
  bool HasOtherClause = false; ///< Some directive names more of `p`.

private:
  using Variables = llvm::SmallPtrSet<const ValueDecl *, 4>;

  /// The variables that stand for something in the code at hand, besides the item's own spelling.
  struct Names {
    Variables Arrays, Lengths;
    Variables Counters;         ///< Of those regions' loops, and what is worked out from them.
    Variables CountersUpTo;     ///< The same for loops whose bounds are `n`, or multiply to it.
    unsigned FactorsPassed = 0; ///< The loops around whose bound is a factor of `n`.
  };

  bool isArray(const Expr &Value) const {
    if (const Expr *Owner = ownerOfData(Value))
      return isArray(*Owner);
    return Here.Arrays.contains(variableOf(Value)) || isSame(Value, *Item.Array, Context);
  }

  bool isLength(const Expr &Value) const {
    return Here.Lengths.contains(variableOf(Value)) || isSame(Value, *Item.Index, Context);
  }

  static void collectFactors(const Expr &Value, SmallVectorImpl<const Expr *> &Factors) {
    const Expr *Bare = Value.IgnoreParenCasts();
    if (const auto *Product = dyn_cast<BinaryOperator>(Bare);
        Product && Product->getOpcode() == BO_Mul) {
      collectFactors(*Product->getLHS(), Factors);
      collectFactors(*Product->getRHS(), Factors);
    } else if (!isa<UnaryExprOrTypeTraitExpr>(Bare)) {
      Factors.push_back(Bare);
    }
  }

  bool isFactorOfLength(const Expr &Value) const {
    return llvm::any_of(LengthFactors,
                        [&](const Expr *Each) { return isSame(*Each, Value, Context); });
  }

  static bool mentions(const Expr &Value, const Variables &Any) {
    return !Any.empty() && contains(Value, [&](const Stmt &Part) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Part);
      return Name && Any.contains(Name->getDecl());
    });
  }

  void visit(const Stmt &Code) {
    if (const auto *Loop = dyn_cast<ForStmt>(&Code))
      return visitLoop(*Loop);
    if (const std::optional<Marker> Other = Directives.findMarker(Code))
      return visitMarker(*Other);
    if (const std::optional<Element> Used = asElement(Code); Used && isArray(*Used->Array))
      noteSubscript(*Used->Index);
    if (const auto *Declaration = dyn_cast<DeclStmt>(&Code))
      for (const Decl *Each : Declaration->decls())
        if (const auto *Var = dyn_cast<VarDecl>(Each); Var && Var->getInit()) {
          bind(*Var, *Var->getInit(), Here);
          if (Var == variableOf(*Item.Array))
            noteAllocation(*Var->getInit());
        }
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Code);
        Binary && isArray(*Binary->getLHS())) {
      if (Binary->getOpcode() == BO_Assign)
        noteAllocation(*Binary->getRHS());
      else if (Binary->getOpcode() == BO_Add && !isLength(*Binary->getRHS()))
        noteSubscript(*Binary->getRHS());
    }
    if (const auto *Call = dyn_cast<CallExpr>(&Code); Call && !isa<CXXOperatorCallExpr>(Call))
      visitCall(*Call);
    for (const Stmt *Part : partsOf(Code))
      visit(*Part);
  }

  void visitMarker(const Marker &Other) {
    for (const Clause &Each : Other.Source->Clauses)
      for (const ClauseItem &Section : Each.Items) {
        if (!isArray(Other[Section.Base]))
          continue;
        HasOtherClause = true;
        if (!Section.Subscripts.empty() && Section.Subscripts.front().Length) {
          const Subscript &First = Section.Subscripts.front();
          if (!First.Lower || First.Lower->Text == "0")
            noteSize(Other[*First.Length]);
        }
      }
    llvm::SaveAndRestore OuterConstruct(IsInConstruct,
                                        IsInConstruct || Other.Statement == Found.Statement);
    llvm::SaveAndRestore OuterRegion(IsInRegion, IsInRegion || isCompute(Other.Source->Kind));
    if (Other.Body)
      visit(*Other.Body);
  }

  void visitLoop(const ForStmt &Loop) {
    llvm::SaveAndRestore Outer(Here);
    const auto *Test = dyn_cast_if_present<BinaryOperator>(Loop.getCond());
    if (const ValueDecl *Counter = Test ? variableOf(*Test->getLHS()) : nullptr) {
      if (IsInConstruct && IsInRegion)
        Here.Counters.insert(Counter);
      if ((Test->getOpcode() == BO_LT || Test->getOpcode() == BO_NE) &&
          (isLength(*Test->getRHS()) ||
           (isFactorOfLength(*Test->getRHS()) && ++Here.FactorsPassed == LengthFactors.size())))
        Here.CountersUpTo.insert(Counter);
    }
    visit(*Loop.getBody());
  }

  void noteSubscript(const Expr &Index) {
    if (isLength(Index)) {
      ElementExists = true;
      return;
    }
    // `row[i + 1]` for `i < n` reads element `n`.
    const auto *Sum = dyn_cast<BinaryOperator>(Index.IgnoreParenCasts());
    ElementExists |= Sum && Sum->getOpcode() == BO_Add &&
                     isa<IntegerLiteral>(Sum->getRHS()->IgnoreImpCasts()) &&
                     Here.CountersUpTo.contains(variableOf(*Sum->getLHS()));
    IsLength |= mentions(Index, Here.CountersUpTo);
    StepsInside |= mentions(Index, Here.Counters);
  }

  /// `malloc(n * sizeof *p)`, `calloc(n, size)`, `new double[n]` or `std::vector<double>(n)`.
  void noteAllocation(const Expr &Value) {
    const Expr *Bare = Value.IgnoreParenCasts()->IgnoreImplicit();
    SmallVector<const Expr *> Sizes;
    if (const Expr *Owner = ownerOfData(*Bare)) {
      IsLength |= isSizeOf(*Item.Index, *Owner, Context);
      if (const Expr *Start = initializerOf(*Owner);
          Start && isa<CXXConstructExpr>(Start->IgnoreImplicit()))
        noteAllocation(*Start);
    } else if (const auto *New = dyn_cast<CXXNewExpr>(Bare); New && New->getArraySize())
      Sizes.push_back(*New->getArraySize());
    else if (const auto *Made = dyn_cast<CXXConstructExpr>(Bare); Made && Made->getNumArgs() != 0)
      Sizes.push_back(Made->getArg(0));
    else if (const auto *Call = dyn_cast<CallExpr>(Bare); Call && isAllocator(*Call))
      llvm::append_range(Sizes, Call->arguments());
    for (const Expr *Size : Sizes)
      noteSize(*Size);
  }

  void noteSize(const Expr &Size) {
    // As in `size_t bytes = n * sizeof *p`.
    if (const Expr *Start = initializerOf(Size);
        Start && isa<BinaryOperator>(Start->IgnoreParenCasts()))
      noteSize(*Start);
    SmallVector<const Expr *> Factors;
    collectFactors(Size, Factors);
    IsLength |= std::ranges::is_permutation(Factors, LengthFactors, [&](auto *One, auto *Other) {
      return isSame(*One, *Other, Context);
    });
    const auto *Sum = Factors.size() == 1 ? dyn_cast<BinaryOperator>(Factors.front()) : nullptr;
    ElementExists |= Sum && Sum->getOpcode() == BO_Add && isLength(*Sum->getLHS());
  }

  void bind(const VarDecl &Var, const Expr &Value, Names &To) const {
    if (isArray(Value))
      To.Arrays.insert(&Var);
    if (isLength(Value))
      To.Lengths.insert(&Var);
    if (mentions(Value, Here.Counters))
      To.Counters.insert(&Var);
    if (mentions(Value, Here.CountersUpTo))
      To.CountersUpTo.insert(&Var);
  }

  void visitCall(const CallExpr &Call) {
    // As in `posix_memalign(&p, 64, bytes)`.
    const auto *Address = Call.getNumArgs() < 2
                              ? nullptr
                              : dyn_cast<UnaryOperator>(Call.getArg(0)->IgnoreParenCasts());
    if (Address && Address->getOpcode() == UO_AddrOf && isArray(*Address->getSubExpr()) &&
        isAllocator(Call))
      noteSize(*Call.getArg(Call.getNumArgs() - 1));
    if (llvm::none_of(Call.arguments(), [&](const Expr *Each) { return isArray(*Each); }))
      return;
    const FunctionDecl *Callee = Call.getDirectCallee();
    const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
    if (!Definition || !Definition->getBody()) {
      // A routine of another file gets the array with its length, or with a position up to that.
      for (const Expr *Each : Call.arguments())
        IsLength |= IsInConstruct && (mentions(*Each, Here.CountersUpTo) ||
                                      (isLength(*Each) && !isa<IntegerLiteral>(Item.Index)));
      return;
    }
    if (Depth == DeepestCall || ++Calls > MostCallsFollowed)
      return;
    Names Inside;
    for (const auto [Parameter, Argument] : llvm::zip(Definition->parameters(), Call.arguments()))
      bind(*Parameter, *Argument, Inside);
    llvm::SaveAndRestore OuterNames(Here, std::move(Inside));
    llvm::SaveAndRestore OuterDepth(Depth, Depth + 1);
    visit(*Definition->getBody());
  }

  const Marker &Found;
  const Element Item;
  const ASTContext &Context;
  const DirectiveTable &Directives;
  SmallVector<const Expr *> LengthFactors;
  Names Here;
  bool IsInConstruct = false, IsInRegion = false; ///< Where the code at hand runs.
  unsigned Depth = 0, Calls = 0;
};

bool isPrivate(ClauseKind Kind) {
  return Kind == ClauseKind::Private || Kind == ClauseKind::Firstprivate;
}

enum class Meaning { Element, Unknown, Section };

Meaning meaningOf(const Marker &Found, ClauseKind Kind, const Element &Item,
                  const FunctionDecl &Function, const DirectiveTable &Directives) {
  if (isPastTheEnd(Item, Function.getASTContext()))
    return Meaning::Section;
  const Evidence Shown(Found, Item, Function, Directives);
  using enum ClauseKind;
  // One row of a vector of vectors is a fair item, since regions bring the other rows themselves.
  const auto Outer = lowering::asContainer(Item.Array->getType());
  const bool IsRow = Outer && lowering::asContainer(Outer->Element);
  if (llvm::is_contained({Copy, Copyin, Copyout, Create}, Kind) && Shown.StepsInside && !IsRow &&
      !Shown.HasOtherClause)
    return Meaning::Section;
  if (Shown.ElementExists)
    return Meaning::Element;
  // `void to_device(double *p, int n)` has no loop to go by, and nor has one for `s->p[s->n]`.
  const auto IsGiven = [](const Expr *Value) {
    return isa<MemberExpr>(Value) || isa_and_nonnull<ParmVarDecl>(variableOf(*Value));
  };
  const bool IsHelper = Found.Source->Kind == DirectiveKind::EnterData && IsGiven(Item.Array) &&
                        IsGiven(Item.Index) &&
                        Item.Array->getType()->getPointeeOrArrayElementType()->isArithmeticType();
  // `present(p[0])` is a fair way to ask about all of `p`.
  const bool AsksForMore = Kind == Present && Shown.StepsInside && !isa<IntegerLiteral>(Item.Index);
  return Shown.IsLength || IsHelper || AsksForMore ? Meaning::Section : Meaning::Unknown;
}

/// One subscript of an item; `a[n][m]` has two.
struct JudgedSubscript {
  const ClauseItem *Item;
  const Expr *Index;
  Meaning Meant;
  bool IsOnlyOne;
};

std::vector<JudgedSubscript> judgeSubscripts(const Marker &Found, const FunctionDecl &Function,
                                             const DirectiveTable &Directives) {
  std::vector<JudgedSubscript> All;
  for (const Clause &Each : Found.Source->Clauses)
    for (const ClauseItem &Item : Each.Items) {
      if ((!actionOf(Each.Kind) && !isPrivate(Each.Kind)) || !Item.Subscripts.empty())
        continue;
      const std::optional<Element> Last = asElement(*Found[Item.Base].IgnoreParenImpCasts());
      for (std::optional<Element> Part = Last; Part; Part = asElement(*Part->Array))
        All.push_back({&Item, Part->Index, meaningOf(Found, Each.Kind, *Part, Function, Directives),
                       !asElement(*Last->Array)});
    }
  return All;
}

} // namespace

void warnOfLoneSubscripts(const Marker &Found, const FunctionDecl &Function,
                          const DirectiveTable &Directives) {
  ASTContext &Context = Function.getASTContext();
  const std::vector<JudgedSubscript> All = judgeSubscripts(Found, Function, Directives);
  const ClauseItem *Reported = nullptr;
  for (const JudgedSubscript &Each : All) {
    // In `copy(x[n], y[n])`, what is known of one item holds for the other.
    const auto ShowsLength = [&](const JudgedSubscript &Other) {
      return Other.Meant == Meaning::Section && !isa<IntegerLiteral>(Each.Index) &&
             isSame(*Other.Index, *Each.Index, Context);
    };
    if (Each.Item == Reported || Each.Meant == Meaning::Element ||
        (Each.Meant == Meaning::Unknown && llvm::none_of(All, ShowsLength)))
      continue;
    Reported = Each.Item;
    const SourceLocation Subscript =
        Context.getSourceManager().getExpansionLoc(Each.Index->getBeginLoc());
    Reporter(Context.getDiagnostics())
        .warning(Each.Item->Base.Loc,
                 "'" + Each.Item->Text +
                     "' is one element; write a section, or compile with -gpu=implicitsections",
                 Each.IsOnlyOne ? FixItHint::CreateInsertion(Subscript, "0:") : FixItHint());
  }
}

} // namespace gangway
