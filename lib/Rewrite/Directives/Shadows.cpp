// `private(t, s.w) firstprivate(x)` becomes
//
//   __typeof__(t) t;
//   __typeof__(s.w) gangway_own_s_2Ew;
//   __typeof__(&x) gangway_outer_x = &x;
//   __typeof__(*gangway_outer_x) x = *gangway_outer_x;
#include "Rewrite/Directives/Shadows.h"
#include "Frontend/HostInputs.h"
#include "Frontend/Lower/Privates.h"
#include "Launcher/HostPlan.h"
#include "Plan/Plan.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace gangway {
namespace {

/// A larger array is copied on the heap: it would grow the function's frame even when the region
/// runs on the device.
constexpr int64_t MaxStackBytes = int64_t{64} * 1024;

bool isNamePart(char Letter) {
  return isAsciiIdentifierContinue(Letter, /*AllowDollar=*/true) || !llvm::isASCII(Letter);
}

std::string nameOfCopy(StringRef Original) {
  if (llvm::all_of(Original, isNamePart))
    return Original.str();
  std::string Name = "gangway_own_";
  for (const char Letter : Original)
    if (isNamePart(Letter))
      Name += Letter;
    else if (Letter != ' ')
      Name += "_" + llvm::utohexstr(Letter);
  return Name;
}

/// The variable as it can be named before a region, which may hold a `using` of its own.
std::string outerNameOf(const DeclRefExpr &Name, Edits &Changes) {
  const ValueDecl &Var = *Name.getDecl();
  if (!Var.getDeclContext()->isNamespace() || isa<VarTemplateSpecializationDecl>(Var))
    return isPlainName(Name) ? Var.getNameAsString() : Changes.textOf(Name.getSourceRange());
  PrintingPolicy Policy = Var.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Text = "::";
  llvm::raw_string_ostream Out(Text);
  Var.printQualifiedName(Out, Policy);
  return Text;
}

/// Whether an array is only named for the address of its first element.
bool decaysIn(const Stmt &Scope, const Expr &Array, const DirectiveTable &Directives) {
  bool Decays = false;
  forEachNode(Scope, Directives, [&](const Stmt &Node) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node);
    Decays |= Cast && Cast->getSubExpr()->IgnoreParens() == &Array;
    return !Decays;
  });
  return Decays;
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

int64_t loopCount(const Marker &Found, const ASTContext &Context) {
  if (const Clause *Tile = Found.Source->find(ClauseKind::Tile))
    return static_cast<int64_t>(Tile->Arguments.size());
  const Clause *Collapse = Found.Source->find(ClauseKind::Collapse);
  Expr::EvalResult Count;
  if (Collapse && Found[*Collapse->Arguments.front().Value].EvaluateAsInt(Count, Context))
    return Count.Val.getInt().getExtValue();
  return 1;
}

} // namespace

void ShadowList::addDirective(Occurrence &Where, const HostPlan &Plan) {
  addClauses(Where.Found, ClauseKind::Firstprivate, CopyKind::Firstprivate);
  addClauses(Where.Found, ClauseKind::Private, CopyKind::Private);
  if (isLoop(Where.directive().Kind))
    addCounters(Where.Found, Plan);
  if (Where.Construct)
    addKept(Where, Plan);
}

void ShadowList::addClauses(const Marker &Found, ClauseKind Kind, CopyKind Copy) {
  for (const Clause &Each : Found.Source->Clauses)
    if (Each.Kind == Kind)
      for (const ClauseItem &Item : Each.Items)
        addItem(Item, Found[Item.Base], *Found.Body, {Copy});
}

void ShadowList::addKept(const Occurrence &Region, const HostPlan &Plan) {
  const std::vector<const ir::Variable *> Kept = keptOnHost(*Region.Construct, Plan.Device);
  for (const ir::Capture &Each : Region.Construct->Compute->Captures)
    if (llvm::is_contained(Kept, Each.Var) && !Each.IsConst && !Each.IsValue && !Each.IsThis &&
        !Region.Inputs->text(Each.Source).contains("..."))
      if (const DeclRefExpr *Name = namesIn(*Region.Found.Body).findMention(*Each.Var))
        add(*Name, *Region.Found.Body, {outerNameOf(*Name, Changes), {CopyKind::Firstprivate}});
}

/// The counters that are declared before the directive.
void ShadowList::addCounters(const Marker &Found, const HostPlan &Plan) {
  const ForStmt *Loop = innerLoop(*Found.Body);
  for (int64_t Left = loopCount(Found, Context); Loop && Left > 0;
       --Left, Loop = innerLoop(*Loop->getBody())) {
    const auto *Start = dyn_cast_or_null<BinaryOperator>(Loop->getInit());
    const auto *Counter = Start && Start->getOpcode() == BO_Assign
                              ? dyn_cast<DeclRefExpr>(Start->getLHS()->IgnoreParens())
                              : nullptr;
    if (Counter &&
        Context.getSourceManager().isBeforeInTranslationUnit(Counter->getDecl()->getLocation(),
                                                             Found.Source->Loc) &&
        !Plan.KeepCounters.contains(Loop->getBeginLoc().getRawEncoding()))
      addObject(*Counter, *Found.Body, {CopyKind::Private});
  }
}

void ShadowList::addItem(const ClauseItem &Item, const Expr &Named, const Stmt &Scope,
                         CopyRole Role) {
  const Expr &Base = *Named.IgnoreParenImpCasts();
  const QualType Type = Base.getType();
  if (isa<CXXThisExpr>(Base) ||
      (Type.isConstant(Context) && (Item.Subscripts.empty() || !Type->isPointerType())))
    return;
  if (Role.Kind == CopyKind::Private && lowering::isFixedScratchVector(Base, Scope))
    Role.Kind = CopyKind::Firstprivate;
  Shadow Added{Item.Base.Text, Role, Type->isArrayType()};
  if ((Type->isPointerType() && !describePointee(Item, Base, Added)) || Type->isIncompleteType())
    return;
  const bool IsLarge =
      Type->isConstantArrayType() && Context.getTypeSizeInChars(Type).getQuantity() > MaxStackBytes;
  if (IsLarge) {
    Added.IsOnHeap = true;
    Added.Lower = "0";
    Added.Length = llvm::formatv("sizeof({0}) / sizeof({0}[0])", Added.Original);
  }
  const QualType Element = Type->isPointerType() ? Type->getPointeeType() : Type;
  const CXXRecordDecl *Class = Context.getBaseElementType(Element)->getAsCXXRecordDecl();
  Added.NeedsConstructor = Role.Kind == CopyKind::Private && Context.getLangOpts().CPlusPlus11 &&
                           Class && Class->hasDefinition() &&
                           !Class->hasTrivialDefaultConstructor();
  add(Base, Scope, std::move(Added));
}

void ShadowList::addObject(const Expr &Object, const Stmt &Scope, CopyRole Role) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Object);
  Shadow Added{Name && isPlainName(Object) ? Name->getDecl()->getNameAsString()
                                           : Changes.textOf(Object.getSourceRange()),
               Role, Object.getType()->isArrayType()};
  // With one gang, other names for the same memory must see each update. Nor need it exist, if the
  // loop makes none.
  Added.IsInPlace = !Name || Role.MayHaveOtherName;
  add(Object, Scope, std::move(Added));
}

void ShadowList::add(const Expr &Object, const Stmt &Scope, Shadow Added) {
  const auto *Variable = dyn_cast<DeclRefExpr>(&Object);
  // A variable's copy has its plain name, which is then one object however the clauses spell it.
  const bool IsHidden = Variable && namesIn(Scope).declaresAgain(*Variable);
  const bool Hides = Variable && !IsHidden && Variable->getDecl()->getIdentifier() &&
                     !Variable->hasExplicitTemplateArgs() && !namesIn(Scope).hasNamesake(*Variable);
  const std::string Name = Hides ? Variable->getDecl()->getNameAsString()
                                 : (IsHidden ? "gangway_own_" : "") + nameOfCopy(Added.Original);
  Added.IsAligned =
      Variable && Variable->getDecl()->hasAttr<AlignedAttr>() && !Object.getType()->isPointerType();
  Added.IsReference = Added.IsInPlace && Variable && Context.getLangOpts().CPlusPlus;
  const Shadow &Known = Shadows.insert({Name, std::move(Added)}).first->second;
  for (const Expr *Use :
       Variable ? namesIn(Scope).usesOf(*Variable) : usesOf(Object, Scope, Directives, Context)) {
    const CharSourceRange Text = CharSourceRange::getTokenRange(Use->getSourceRange());
    if (Known.IsInPlace && !Known.IsReference)
      Changes.replace(Text, "(*gangway_outer_" + Name + ")");
    else if (Known.IsOnHeap && !Context.getLangOpts().CPlusPlus &&
             !decaysIn(Scope, *Use, Directives))
      Changes.replace(Text, "(*gangway_whole_" + Name + ")");
    else if (!(Hides || Name == Known.Original) || !isPlainName(*Use))
      Changes.replace(Text, Name);
  }
}

const NameIndex &ShadowList::namesIn(const Stmt &Scope) {
  return Names.try_emplace(&Scope, Scope, Directives).first->second;
}

/// False if the item names elements but does not say how many.
bool ShadowList::describePointee(const ClauseItem &Item, const Expr &Base, Shadow &Added) const {
  const auto *Name = dyn_cast<DeclRefExpr>(&Base);
  const auto *Parameter = Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
  const QualType Declared = Parameter ? Parameter->getOriginalType() : Base.getType();
  if (Item.Subscripts.empty() && !Declared->isArrayType())
    return true;
  const Subscript First = Item.Subscripts.empty() ? Subscript{} : Item.Subscripts.front();
  Added.Lower = First.Lower ? operandText(First.Lower->Text) : "0";
  if (First.Length)
    Added.Length = First.Length->Text;
  else if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Declared))
    Added.Length = std::to_string(Array->getZExtSize()) + " - " + Added.Lower;
  return !Added.Length.empty();
}

std::vector<std::string> ShadowList::declare() const {
  std::vector<std::string> Lines;
  // The bounds of a section and the path to a member may name the other variables.
  const auto NamesOthers = [](const auto &Entry) {
    return !Entry.second.Length.empty() || Entry.first != Entry.second.Original;
  };
  for (const bool IsFirstPass : {true, false})
    for (const auto &Entry : Shadows) {
      if (NamesOthers(Entry) != IsFirstPass)
        continue;
      if (Entry.second.Length.empty())
        declareWhole(Entry.first, Entry.second, Lines);
      else
        declareSection(Entry.first, Entry.second, Lines);
      if (Entry.second.IsReference)
        Lines.push_back(llvm::formatv("__typeof__(*gangway_outer_{0}) &{0} = *gangway_outer_{0};",
                                      Entry.first));
    }
  return Lines;
}

/// Where the first value of a copy is, given the original's Address.
std::string ShadowList::startOf(const Shadow &Each, const std::string &Address,
                                const std::string &Bytes) const {
  if (Each.Role.Kind != CopyKind::Reduction)
    return Each.Role.Kind == CopyKind::Private ? "0" : Address;
  return llvm::formatv("(__typeof__({1}))gangway_gang_part({0}, (void *)({1}), {2})",
                       Each.Role.Reduction, Address, Bytes);
}

void ShadowList::declareSection(const std::string &Name, const Shadow &Each,
                                std::vector<std::string> &Lines) const {
  const std::string Original = operandText(Each.Original);
  const std::string Bytes = operandText(Each.Length) + " * sizeof(" + Original + "[0])";
  const std::string Start = startOf(Each, Original + " + " + Each.Lower, Bytes);
  if (Each.Role.Kind == CopyKind::Reduction)
    Lines.push_back(llvm::formatv("void *gangway_copy_{0} = {1};", Name, Start));
  else
    Lines.push_back(llvm::formatv(
        "void *gangway_copy_{0} __attribute__((__cleanup__(gangway_private_end))) = "
        "gangway_private_begin({1}, {2}, __alignof__({3}), __builtin_FILE(), __builtin_LINE());",
        Name, Start, Bytes, Each.IsAligned ? Each.Original : Original + "[0]"));
  Lines.push_back(llvm::formatv("__typeof__({1} + 0) gangway_start_{0} = "
                                "(__typeof__({1} + 0))gangway_copy_{0} - {2};",
                                Name, Original, Each.Lower));
  if (Each.IsOnHeap)
    Lines.push_back(
        llvm::formatv("__typeof__({1}) *gangway_whole_{0} = (__typeof__({1}) *)gangway_copy_{0};",
                      Name, Each.Original));
  Lines.push_back(llvm::formatv(Each.IsOnHeap && Context.getLangOpts().CPlusPlus
                                    ? "__typeof__(*gangway_whole_{0}) &{0} = *gangway_whole_{0};"
                                    : "__typeof__(gangway_start_{0}) {0} = gangway_start_{0};",
                                Name));
  if (Each.NeedsConstructor)
    Lines.push_back(
        llvm::formatv("gangway::construct({0} + {1}, {2});", Name, Each.Lower, Each.Length));
}

void ShadowList::declareWhole(const std::string &Name, const Shadow &Each,
                              std::vector<std::string> &Lines) const {
  const std::string Aligned =
      Each.IsAligned ? "__attribute__((__aligned__(__alignof__(" + Each.Original + ")))) " : "";
  if (Each.Role.Kind == CopyKind::Private) {
    Lines.push_back(Aligned + llvm::formatv("__typeof__({1}) {0};", Name, Each.Original).str());
    return;
  }
  const std::string Address = addressText(Each.Original, Context.getLangOpts().CPlusPlus);
  if (Each.IsInPlace && Each.Role.Kind != CopyKind::Reduction) {
    Lines.push_back(llvm::formatv("__typeof__({1}) gangway_first_{0} = {1}, gangway_own_{0} = {1}, "
                                  "*gangway_original_{0} = {2}, *gangway_outer_{0} = "
                                  "gangway_gang_is_alone() ? {2} : &gangway_own_{0};",
                                  Name, Each.Original, Address));
    return;
  }
  Lines.push_back(llvm::formatv("__typeof__({1}) gangway_outer_{0} = {2};", Name, Address,
                                startOf(Each, Address, "sizeof(" + Each.Original + ")")));
  if (Each.IsInPlace)
    return;
  Lines.push_back(Aligned +
                  llvm::formatv(Each.IsArray
                                    ? "__typeof__(*gangway_outer_{0}) {0}; __builtin_memcpy((void "
                                      "*){0}, gangway_outer_{0}, sizeof({0}));"
                                    : "__typeof__(*gangway_outer_{0}) {0} = *gangway_outer_{0};",
                                Name)
                      .str());
  if (Each.Role.Kind == CopyKind::WriteThrough)
    Lines.push_back(llvm::formatv("__typeof__({0}) gangway_first_{0} = {0};", Name));
}

std::string ShadowList::finish() const {
  std::string Text;
  for (const auto &[Name, Each] : Shadows) {
    const CopyKind Kind = Each.Role.Kind;
    if (Kind == CopyKind::Private || Kind == CopyKind::Firstprivate || !Each.Length.empty() ||
        (Each.IsInPlace && Kind == CopyKind::Reduction))
      continue;
    const std::string Copy = Each.IsInPlace ? "(*gangway_outer_" + Name + ")" : Name;
    const std::string Original = (Each.IsInPlace ? "gangway_original_" : "gangway_outer_") + Name;
    if (Kind == CopyKind::Temporary)
      Text += " if (gangway_gang_is_alone())";
    else if (Kind == CopyKind::LastValue)
      Text += " if (gangway_has_last(&gangway_share))";
    else if (Kind == CopyKind::WriteThrough)
      Text += llvm::formatv(" if (__builtin_memcmp(&{0}, &gangway_first_{1}, sizeof({0})))", Copy,
                            Name);
    Text +=
        llvm::formatv(Each.IsArray ? " __builtin_memcpy({0}, {1}, sizeof({1}));" : " *{0} = {1};",
                      Original, Copy);
  }
  return Text;
}

} // namespace gangway
