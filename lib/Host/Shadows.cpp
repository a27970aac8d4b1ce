// `private(t) firstprivate(x)` becomes
//
//   __typeof__(t) t;
//   __typeof__(&x) gangway_outer_x = &x;
//   __typeof__(*gangway_outer_x) x = *gangway_outer_x;
#include "Host/Shadows.h"
#include "IR/HostText.h"
#include "Plan/Plan.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace gangway {
namespace {

/// A larger array is copied on the heap: it would grow the function's frame even when the region
/// runs on the device.
constexpr int64_t MaxStackBytes = int64_t{64} * 1024;

struct Shadow {
  std::string Address; ///< Of the original if the copy starts with its value, and else empty.
  bool IsArray = false;
  /// Set if the name is to point into a copy of these elements.
  std::string Lower, Length;
  bool NeedsConstructor = false;
};

bool isName(StringRef Text) {
  return llvm::all_of(Text, [](char Letter) {
    return isAsciiIdentifierContinue(Letter, /*AllowDollar=*/true) || !llvm::isASCII(Letter);
  });
}

/// The first loop in Node, which is a loop's body.
const ForStmt *innerLoop(const Stmt &Node) {
  if (const auto *Loop = dyn_cast<ForStmt>(&Node))
    return Loop;
  if (isa<CompoundStmt, AttributedStmt>(Node))
    for (const Stmt *Part : Node.children())
      if (const ForStmt *Loop = innerLoop(*Part))
        return Loop;
  return nullptr;
}

class ShadowList {
public:
  explicit ShadowList(const ASTContext &AST) : Context(AST) {}

  void addClauses(const Marker &Found, ClauseKind Kind) {
    for (const Clause &Each : Found.Source->Clauses)
      if (Each.Kind == Kind)
        for (const ClauseItem &Item : Each.Items)
          addItem(Item, *Found[Item.Base].IgnoreParenImpCasts(), Kind == ClauseKind::Firstprivate);
  }

  void addKept(const Occurrence &Region, const ModulePlan &Plan) {
    const std::vector<const ir::Variable *> Kept = keptOnHost(*Region.Construct, Plan);
    for (const ir::Capture &Each : Region.Construct->Compute->Captures)
      if (llvm::is_contained(Kept, Each.Var) && !Each.IsConst && !Each.IsValue && !Each.IsThis &&
          !StringRef(Region.Site->Inputs[Each.Source]).contains("..."))
        Shadows.try_emplace(Each.Var->Name,
                            Shadow{Region.Site->Inputs[Each.Source], Each.Var->Ty->isArray()});
  }

  /// The counters that are declared before the directive.
  void addCounters(const Marker &Found) {
    const ForStmt *Loop = innerLoop(*Found.Body);
    for (int64_t Left = loopCount(Found); Loop && Left > 0;
         --Left, Loop = innerLoop(*Loop->getBody())) {
      const auto *Start = dyn_cast_or_null<BinaryOperator>(Loop->getInit());
      const auto *Counter = Start && Start->getOpcode() == BO_Assign
                                ? dyn_cast<DeclRefExpr>(Start->getLHS()->IgnoreParens())
                                : nullptr;
      if (Counter && !Counter->hasQualifier() &&
          Context.getSourceManager().isBeforeInTranslationUnit(Counter->getDecl()->getLocation(),
                                                               Found.Source->Loc))
        Shadows.try_emplace(Counter->getDecl()->getNameAsString());
    }
  }

  std::vector<std::string> declare() const {
    std::vector<std::string> Lines;
    // The bounds of sections may name the other variables.
    for (const auto &[Name, Each] : Shadows)
      if (!Each.Length.empty())
        declareSection(Name, Each, Lines);
    for (const auto &[Name, Each] : Shadows)
      if (Each.Length.empty())
        declareWhole(Name, Each, Lines);
    return Lines;
  }

private:
  int64_t loopCount(const Marker &Found) const {
    if (const Clause *Tile = Found.Source->find(ClauseKind::Tile))
      return static_cast<int64_t>(Tile->Arguments.size());
    const Clause *Collapse = Found.Source->find(ClauseKind::Collapse);
    Expr::EvalResult Count;
    if (Collapse && Found[*Collapse->Arguments.front().Value].EvaluateAsInt(Count, Context))
      return Count.Val.getInt().getExtValue();
    return 1;
  }

  void addItem(const ClauseItem &Item, const Expr &Base, bool KeepsValue) {
    const std::string &Name = Item.Base.Text;
    const QualType Type = Base.getType();
    if (!isName(Name) || isa<CXXThisExpr>(Base) ||
        (Type.isConstant(Context) && (Item.Subscripts.empty() || !Type->isPointerType())))
      return;
    Shadow Added{KeepsValue ? ir::addressText(Name, Context.getLangOpts().CPlusPlus) : "",
                 Type->isArrayType()};
    if (Type->isPointerType() && !describePointee(Item, Base, Added))
      return;
    if (Type->isIncompleteType())
      return;
    if (Type->isConstantArrayType() &&
        Context.getTypeSizeInChars(Type).getQuantity() > MaxStackBytes) {
      Added.Lower = "0";
      Added.Length = llvm::formatv("sizeof({0}) / sizeof({0}[0])", Name);
    }
    const QualType Element = Type->isPointerType() ? Type->getPointeeType() : Type;
    const CXXRecordDecl *Class = Context.getBaseElementType(Element)->getAsCXXRecordDecl();
    Added.NeedsConstructor = !KeepsValue && Context.getLangOpts().CPlusPlus11 && Class &&
                             Class->hasDefinition() && !Class->hasTrivialDefaultConstructor();
    Shadows.try_emplace(Name, std::move(Added));
  }

  /// False if the item names elements but does not say how many.
  bool describePointee(const ClauseItem &Item, const Expr &Base, Shadow &Added) const {
    const auto *Name = dyn_cast<DeclRefExpr>(&Base);
    const auto *Parameter = Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
    const QualType Declared = Parameter ? Parameter->getOriginalType() : Base.getType();
    if (Item.Subscripts.empty() && !Declared->isArrayType())
      return true;
    const Subscript First = Item.Subscripts.empty() ? Subscript{} : Item.Subscripts.front();
    Added.Lower = First.Lower ? ir::operandText(First.Lower->Text) : "0";
    if (First.Length)
      Added.Length = First.Length->Text;
    else if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Declared))
      Added.Length = std::to_string(Array->getZExtSize()) + " - " + Added.Lower;
    return !Added.Length.empty();
  }

  static void declareSection(const std::string &Name, const Shadow &Each,
                             std::vector<std::string> &Lines) {
    const std::string From = Each.Address.empty() ? "0" : Name + " + " + Each.Lower;
    Lines.push_back(llvm::formatv(
        "void *gangway_copy_{0} __attribute__((__cleanup__(gangway_private_end))) = "
        "gangway_private_begin({1}, {2} * sizeof({0}[0]), __builtin_FILE(), __builtin_LINE());",
        Name, From, ir::operandText(Each.Length)));
    Lines.push_back(llvm::formatv("__typeof__({0} + 0) gangway_start_{0} = "
                                  "(__typeof__({0} + 0))gangway_copy_{0} - {1};",
                                  Name, Each.Lower));
    Lines.push_back(llvm::formatv("__typeof__(gangway_start_{0}) {0} = gangway_start_{0};", Name));
    if (Each.NeedsConstructor)
      Lines.push_back(
          llvm::formatv("gangway::construct({0} + {1}, {2});", Name, Each.Lower, Each.Length));
  }

  static void declareWhole(const std::string &Name, const Shadow &Each,
                           std::vector<std::string> &Lines) {
    if (Each.Address.empty()) {
      Lines.push_back(llvm::formatv("__typeof__({0}) {0};", Name));
      return;
    }
    Lines.push_back(llvm::formatv("__typeof__({1}) gangway_outer_{0} = {1};", Name, Each.Address));
    Lines.push_back(
        llvm::formatv(Each.IsArray ? "__typeof__(*gangway_outer_{0}) {0}; __builtin_memcpy((void "
                                     "*){0}, gangway_outer_{0}, sizeof({0}));"
                                   : "__typeof__(*gangway_outer_{0}) {0} = *gangway_outer_{0};",
                      Name));
  }

  const ASTContext &Context;
  std::map<std::string, Shadow> Shadows;
};

} // namespace

std::vector<std::string> declareShadows(ArrayRef<Occurrence *> Instances, const ModulePlan &Plan) {
  Occurrence &First = *Instances.front();
  // The closure may be copied to the device, so it must capture what it did in the first parse.
  if (isLambdaCallOperator(First.Function) && !First.region())
    return {};
  ShadowList List(First.Function->getASTContext());
  for (const Occurrence *Each : Instances) {
    List.addClauses(Each->Found, ClauseKind::Firstprivate);
    List.addClauses(Each->Found, ClauseKind::Private);
    if (isLoop(Each->directive().Kind))
      List.addCounters(Each->Found);
    if (Each->Construct)
      List.addKept(*Each, Plan);
  }
  return List.declare();
}

} // namespace gangway
