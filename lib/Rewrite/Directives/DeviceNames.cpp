// A pointer variable is shadowed, which also reaches uses in macros and in inner directives. A name
// cannot stand for an array, a struct or a member without changing its type, so those uses are
// edited: with `use_device(a)`, `f(a)` becomes `f((*(__typeof__(a) *)gangway_device_12[0]))`.
#include "Rewrite/Directives/DeviceNames.h"
#include "Directive/Report.h"
#include "Frontend/HostInputs.h"
#include "Launcher/DirectiveLauncher.h"
#include "Rewrite/Text/Mentions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace gangway {
namespace {

bool isPlainPointer(const Expr &Node) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Node);
  return Name && !Name->hasQualifier() && Name->getType()->isPointerType();
}

struct UseEditor {
  const Expr &Item;
  bool IsShadowed;
  const std::string &Replacement;
  const ASTContext &Context;
  const DirectiveTable &Directives;
  Edits &Changes;

  void edit(const Stmt &Node) const {
    if (std::optional<Marker> Inner = Directives.findMarker(Node)) {
      // A compute region finds the device copy through the host's address.
      if (Inner->Body && !isCompute(Inner->Source->Kind))
        edit(*Inner->Body);
      return;
    }
    if (const auto *Use = dyn_cast<Expr>(&Node); Use && namesSameObject(*Use, Item, Context)) {
      const auto *Self = dyn_cast<CXXThisExpr>(Use);
      if ((!IsShadowed || !isPlainPointer(*Use)) && !(Self && Self->isImplicit()))
        Changes.replace(CharSourceRange::getTokenRange(Use->getSourceRange()), Replacement);
      return;
    }
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
      return edit(*Lambda->getBody());
    for (const Stmt *Part : partsOf(Node))
      edit(*Part);
  }
};

} // namespace

DeviceNames useDeviceNames(ArrayRef<Occurrence *> Instances, const DirectiveTable &Directives,
                           Edits &Changes) {
  const Occurrence &First = *Instances.front();
  const ASTContext &Context = First.Function->getASTContext();
  DeviceNames Names{First.Construct->Launcher + "_device"};
  std::vector<std::string> HostAddresses;
  for (const Clause &Each : First.directive().Clauses) {
    for (const ClauseItem &Item : Each.Items) {
      const auto BaseIn = [&](const Occurrence *Where) -> const Expr & {
        return *Where->Found[Item.Base].IgnoreParenImpCasts();
      };
      const std::string &Text = Item.Base.Text;
      const bool IsPointer = BaseIn(&First).getType()->isPointerType();
      const bool IsShadowed = isPlainPointer(BaseIn(&First));
      const std::string Value = llvm::formatv(IsPointer ? "((__typeof__({0})){1}[{2}])"
                                                        : "(*(__typeof__({0}) *){1}[{2}])",
                                              Text, Names.Table, HostAddresses.size());
      HostAddresses.push_back(
          "(void *)" +
          (IsPointer ? operandText(Text) : addressText(Text, Context.getLangOpts().CPlusPlus)));
      const std::string Shadow = llvm::formatv("__typeof__({0}) {0} = {1};", Text, Value);
      if (IsShadowed && llvm::none_of(Names.Shadows, [&](StringRef Earlier) {
            return Earlier.starts_with("__typeof__(" + Text + ") ");
          }))
        Names.Shadows.push_back(Shadow);
      for (const Occurrence *Where : Instances) {
        if (BaseIn(Where).getType()->isPointerType() != IsPointer)
          Reporter(Context.getDiagnostics())
              .error(Item.Base.Loc,
                     "'" + Text + "' must be a pointer in every instantiation, or in none");
        UseEditor{BaseIn(Where), IsShadowed, Value, Context, Directives, Changes}.edit(
            *Where->Found.Body);
      }
    }
  }
  size_t Words = 0;
  for (const Occurrence *Where : Instances)
    Words = std::max(Words, deviceTableWords(*Where->Construct, HostAddresses.size()));
  Names.Declaration = llvm::formatv("void *{0}[{1}] = {{{2}};", Names.Table,
                                    Words > HostAddresses.size() ? std::to_string(Words) : "",
                                    llvm::join(HostAddresses, ", "));
  return Names;
}

} // namespace gangway
