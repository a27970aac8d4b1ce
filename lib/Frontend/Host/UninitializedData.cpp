#include "Frontend/Host/UninitializedData.h"

#include "Frontend/Clauses/ItemForms.h"
#include "Frontend/Host/SharedNames.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gangway {
namespace {

constexpr unsigned DeepestCall = 4;
/// The statements and expressions that are looked at for one item.
constexpr unsigned MostSteps = 20000;

struct File {
  ASTContext &Context;
  const DirectiveTable &Directives;
  const std::deque<Occurrence> &Occurrences;
  SharedNames Names{Context};
  llvm::DenseMap<const Stmt *, const Occurrence *> ByMarker;
};

NameSet only(const Decl *Name) { return NameSet(llvm::from_range, std::array{Name}); }

void forEachPart(const Stmt &Code, llvm::function_ref<void(const Stmt &)> Visit) {
  Visit(Code);
  for (const Stmt *Part : partsOf(Code))
    forEachPart(*Part, Visit);
}

const Decl *nameOf(const Stmt &Node) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    return Name->getDecl()->getCanonicalDecl();
  const auto *Member = dyn_cast<MemberExpr>(&Node);
  return Member ? Member->getMemberDecl()->getCanonicalDecl() : nullptr;
}

/// The variable that Value just names, null for `this`, and otherwise nothing.
std::optional<const Decl *> rootNamedBy(const Expr &Value) {
  const Expr &Bare = *Value.IgnoreParenImpCasts();
  if (isa<CXXThisExpr>(Bare))
    return nullptr;
  return isa<DeclRefExpr>(Bare) ? std::optional(nameOf(Bare)) : std::nullopt;
}

/// An item of the form `p`, `s.p`, `s->p` or `v.data()`, with any section.
struct SimpleItem {
  const Decl *Root = nullptr; ///< Null for `this`.
  const FieldDecl *Member = nullptr;
};

std::optional<SimpleItem> asSimpleItem(const Expr &Base) {
  const Expr *Path = Base.IgnoreParenImpCasts();
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Path)) {
    const CXXMethodDecl *Method = Call->getMethodDecl();
    if (!Method || !Method->getIdentifier() || Method->getName() != "data")
      return std::nullopt;
    Path = Call->getImplicitObjectArgument()->IgnoreParenImpCasts();
  }
  const auto *Member = dyn_cast<MemberExpr>(Path);
  const std::optional<const Decl *> Root = rootNamedBy(Member ? *Member->getBase() : *Path);
  const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  return Root && (Member ? !!Field : !!*Root) ? std::optional(SimpleItem{*Root, Field})
                                              : std::nullopt;
}

/// The statements that follow Marker in its block.
ArrayRef<Stmt *> statementsAfter(const Stmt &Marker, const FunctionDecl &Function) {
  ArrayRef<Stmt *> Found;
  forEachPart(*Function.getBody(), [&](const Stmt &Code) {
    if (const auto *Block = dyn_cast<CompoundStmt>(&Code))
      if (const auto *Own = llvm::find(Block->body(), &Marker); Own != Block->body_end())
        Found = {Own + 1, Block->body_end()};
  });
  return Found;
}

/// Follows one item through the host's code, in source order.
class ItemTracer {
public:
  ItemTracer(File &Source, const Occurrence &Owner, const ClauseItem &Item, SimpleItem Form,
             ir::UninitializedData Data)
      : Source(Source), Owner(Owner), Item(Item), Form(Form), Data(std::move(Data)),
        Memory(namesOfMemory(Owner.Found[Item.Base])) {
    Here.Roots.insert(Form.Root);
  }

  void run() {
    if (mayBePresent())
      return;
    if (isCompute(Owner.directive().Kind))
      visitDirective(Owner);
    else if (Owner.Found.Body)
      visit(*Owner.Found.Body);
    else
      visitAll(statementsAfter(*Owner.Found.Statement, *Owner.Function));
  }

private:
  /// What is known in one function.
  struct Frame {
    llvm::SmallPtrSet<const Decl *, 2> Roots; ///< Surely stand for the item's variable.
    llvm::SmallPtrSet<const Decl *, 4> Changing;
    unsigned Depth = 0;
  };

  bool shares(const Expr &Value) { return Source.Names.mayShare(Memory, namesOfMemory(Value)); }

  bool namesMemory(const Occurrence &Where, llvm::function_ref<bool(const Clause &)> Counts) {
    return llvm::any_of(Where.directive().Clauses, [&](const Clause &Each) {
      return Counts(Each) && llvm::any_of(Each.Items, [&](const ClauseItem &Other) {
               return &Other != &Item && shares(Where.Found[Other.Base]);
             });
    });
  }

  bool mayRunBefore(const FunctionDecl *Function, SourceLocation Where) const {
    return Function != Owner.Function ||
           Source.Context.getSourceManager().isBeforeInTranslationUnit(Where,
                                                                       Owner.directive().Loc);
  }

  bool mayHoldData(const Occurrence &Other) const {
    const DirectiveKind Kind = Other.directive().Kind;
    if (Kind == DirectiveKind::EnterData || Kind == DirectiveKind::Declare)
      return &Other == &Owner || mayRunBefore(Other.Function, Other.directive().Loc);
    for (const Occurrence *Outer = &Owner; Outer; Outer = Outer->Enclosing)
      if (Outer == &Other)
        return true;
    return Kind == DirectiveKind::Data && Other.Function != Owner.Function &&
           !Owner.Function->isMain();
  }

  bool mayBePresent() {
    const auto IsData = [](const Clause &Each) { return actionOf(Each.Kind).has_value(); };
    return llvm::any_of(Source.Occurrences,
                        [&](const Occurrence &Other) {
                          return mayHoldData(Other) && namesMemory(Other, IsData);
                        }) ||
           llvm::any_of(Source.Directives.Declared,
                        [&](const DeclareInfo &Each) {
                          return Source.Names.mayShare(Memory, only(Each.Var->getCanonicalDecl()));
                        }) ||
           llvm::any_of(Source.Names.RoutineCalls, [&](const SharedNames::RoutineCall &Each) {
             return mayRunBefore(Each.Caller, Each.Call->getBeginLoc()) && isGiven(*Each.Call);
           });
  }

  template <typename Call> bool isGiven(const Call &Node) {
    return llvm::any_of(Node.arguments(), [&](const Expr *Each) { return shares(*Each); });
  }

  /// Whether a function can get at the data without being given it.
  bool isWithinReach() {
    const auto *Var = dyn_cast_if_present<VarDecl>(Form.Root);
    return Form.Member || !Var || Var->hasGlobalStorage() || Source.Names.hasDistantName(Memory);
  }

  bool isOwnName(const Decl *Name) const {
    return Name && (Name == Form.Member || Here.Roots.contains(Name));
  }

  // Each of these returns whether the data surely still has no value afterwards.

  template <typename Range> bool visitAll(const Range &Parts) {
    return llvm::all_of(Parts, [&](const Stmt *Part) { return visit(*Part); });
  }

  bool visit(const Stmt &Code) {
    if (++Steps > MostSteps || isa<LabelStmt, GotoStmt, IndirectGotoStmt>(Code))
      return false;
    if (const Occurrence *Directive = Source.ByMarker.lookup(&Code))
      return visitDirective(*Directive);
    if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Code))
      return visitLoop(Code);
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Code);
        Cast && Cast->getCastKind() == CK_LValueToRValue && nameOf(*Cast->getSubExpr()))
      return true;
    // A pointer that is not just loaded may be set to other memory.
    if (isOwnName(nameOf(Code)) && cast<Expr>(Code).getType()->isPointerType())
      return false;
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Code))
      return !isWithinReach() && !shares(*Lambda);
    IsSkippable |= Data.IsRepeated && isa<BreakStmt, ContinueStmt, ReturnStmt>(Code);
    llvm::SaveAndRestore Outer(
        IsInBranch,
        IsInBranch || (Data.IsRepeated && isa<IfStmt, SwitchStmt, ConditionalOperator>(Code)));
    if (!visitAll(partsOf(Code)))
      return false;
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Code))
      return !isGiven(*Construction);
    const auto *Call = dyn_cast<CallExpr>(&Code);
    return !Call || visitCall(*Call);
  }

  bool changes(const Stmt &Value) const {
    bool Found = false;
    forEachPart(Value, [&](const Stmt &Part) { Found |= Here.Changing.contains(nameOf(Part)); });
    return Found;
  }

  bool visitLoop(const Stmt &Loop) {
    // An inner loop may be empty in the first trips of the one around it.
    const auto *For = dyn_cast<ForStmt>(&Loop);
    const bool MayStartEmpty =
        Data.IsRepeated && (!For || !For->getCond() || !For->getInit() ||
                            llvm::any_of(For->getCond()->children(), [&](const Stmt *Side) {
                              return Side != *For->getCond()->child_begin() && changes(*Side);
                            }));
    llvm::SaveAndRestore OuterBranch(IsInBranch, IsInBranch || MayStartEmpty);
    llvm::SaveAndRestore OuterRepeat(Data.IsRepeated, true);
    forEachPart(Loop, [&](const Stmt &Code) {
      const auto *Unary = dyn_cast<UnaryOperator>(&Code);
      const auto *Binary = dyn_cast<BinaryOperator>(&Code);
      const Expr *Target =
          Unary && (Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf)
              ? Unary->getSubExpr()
          : Binary && Binary->isAssignmentOp() ? Binary->getLHS()
                                               : nullptr;
      if (const Decl *Name = Target ? nameOf(*Target->IgnoreParens()) : nullptr)
        Here.Changing.insert(Name);
      if (const auto *Declaration = dyn_cast<DeclStmt>(&Code))
        Here.Changing.insert_range(Declaration->decls());
    });
    return visitAll(partsOf(Loop));
  }

  bool visitCall(const CallExpr &Call) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (Callee && Callee->getIdentifier() && Callee->getName().starts_with("acc_"))
      return !isGiven(Call);
    if (Callee && (Callee->getBuiltinID() ||
                   Source.Context.getSourceManager().isInSystemHeader(Callee->getLocation())))
      return true;
    const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
    const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
    if (!Definition || !Definition->getBody() || Here.Depth == DeepestCall ||
        isa<CXXOperatorCallExpr>(Call) || (Method && Method->isVirtual()))
      return !isGiven(Call) && !isWithinReach();

    const auto IsRoot = [&](const Expr &Value) {
      const std::optional<const Decl *> Root = rootNamedBy(Value);
      return Root && Here.Roots.contains(*Root);
    };
    Frame Inside{Here.Roots, Here.Changing, Here.Depth + 1};
    Inside.Roots.erase(nullptr);
    if (const auto *OfObject = dyn_cast<CXXMemberCallExpr>(&Call);
        OfObject && Form.Member && IsRoot(*OfObject->getImplicitObjectArgument()))
      Inside.Roots.insert(nullptr);
    for (const auto [Parameter, Argument] : llvm::zip(Definition->parameters(), Call.arguments())) {
      if (IsRoot(*Argument) && Parameter->getType()->isPointerOrReferenceType())
        Inside.Roots.insert(Parameter);
      if (changes(*Argument))
        Inside.Changing.insert(Parameter);
    }
    // The callee's own variables may be worked out from parameters that change.
    if (Data.IsRepeated)
      forEachPart(*Definition->getBody(), [&](const Stmt &Code) {
        if (const auto *Declaration = dyn_cast<DeclStmt>(&Code))
          Inside.Changing.insert_range(Declaration->decls());
      });
    llvm::SaveAndRestore OuterFrame(Here, std::move(Inside));
    llvm::SaveAndRestore OuterSkip(IsSkippable);
    return visit(*Definition->getBody());
  }

  bool visitDirective(const Occurrence &Where) {
    const auto MaySet = [&](const Clause &Each) {
      using enum ClauseKind;
      return Each.Modifiers.AlwaysIn || Where.directive().Kind == DirectiveKind::ExitData ||
             llvm::is_contained({Device, UseDevice, Deviceptr, Private, Firstprivate}, Each.Kind);
    };
    if (namesMemory(Where, MaySet))
      return false;
    if (isCompute(Where.directive().Kind))
      return visitRegion(Where);
    return !Where.Found.Body || visit(*Where.Found.Body);
  }

  bool visitRegion(const Occurrence &Where) {
    if (!Where.Construct || !Where.Construct->Compute || !Where.Construct->Compute->Body)
      return false;
    ir::Region &Region = *Where.Construct->Compute;
    bool NamesItem = false, Calls = false;
    NameSet Others;
    forEachPart(*Where.Found.Body, [&](const Stmt &Code) {
      const Decl *Name = nameOf(Code);
      Calls |= isa<CallExpr>(Code);
      NamesItem |= isOwnName(Name) && (!Form.Member || Name == Form.Member);
      if (isa_and_nonnull<FieldDecl>(Name) && !isOwnName(Name))
        Others.insert(Name);
    });
    Data.Root = nullptr;
    Data.Changing.clear();
    for (const ir::Capture &Each : Region.Captures) {
      const auto *Name = Each.IsValue ? nullptr : static_cast<const ValueDecl *>(Each.OnHost);
      if ((Name || Each.IsThis) && Here.Roots.contains(Name))
        Data.Root = Each.Var;
      else if (Name)
        Others.insert(Name);
      if (Data.IsRepeated && (Here.Changing.contains(Name) || Each.IsReference))
        Data.Changing.push_back(Each.Var);
    }
    if (Source.Names.mayShare(Memory, Others) || (Calls && Source.Names.hasDistantName(Memory)))
      return false;
    if (NamesItem && Data.Root && !IsInBranch && !IsSkippable)
      Region.Uninitialized.push_back(Data);
    return !NamesItem && !(Calls && isWithinReach());
  }

  File &Source;
  const Occurrence &Owner;
  const ClauseItem &Item;
  const SimpleItem Form;
  ir::UninitializedData Data;
  const NameSet Memory;
  Frame Here;
  /// The first trip of a loop may pass over the code at hand, and go on to give the data a value.
  bool IsInBranch = false, IsSkippable = false;
  unsigned Steps = 0;
};

} // namespace

void findUninitializedData(ASTContext &Context, const DirectiveTable &Directives,
                           const std::deque<Occurrence> &Occurrences) {
  std::optional<File> Source;
  for (const Occurrence &Owner : Occurrences) {
    const DirectiveKind Kind = Owner.directive().Kind;
    if (!Owner.Construct || Kind == DirectiveKind::ExitData || Kind == DirectiveKind::Declare)
      continue;
    for (const Clause &Each : Owner.directive().Clauses) {
      if ((Each.Kind != ClauseKind::Create && Each.Kind != ClauseKind::Copyout) ||
          Each.Modifiers.Zero || Each.Modifiers.AlwaysIn)
        continue;
      for (const ClauseItem &Item : Each.Items) {
        const std::optional<SimpleItem> Form = asSimpleItem(Owner.Found[Item.Base]);
        const auto Lowered = llvm::find_if(Owner.Construct->Data, [&](const ir::DataItem &Made) {
          return Made.Loc.Handle == Item.Base.Loc.getRawEncoding() &&
                 Made.Action == actionOf(Each.Kind);
        });
        if (!Form || Lowered == Owner.Construct->Data.end())
          continue;
        if (!Source) {
          Source.emplace(Context, Directives, Occurrences);
          for (const Occurrence &Other : Occurrences)
            Source->ByMarker[Other.Found.Statement] = &Other;
        }
        ItemTracer(*Source, Owner, Item, *Form,
                   {.Member = Form->Member ? Form->Member->getNameAsString() : "",
                    .Text = Lowered->Text,
                    .Loc = Lowered->Loc,
                    .IsCopiedOut = Each.Kind == ClauseKind::Copyout})
            .run();
      }
    }
  }
}

} // namespace gangway
