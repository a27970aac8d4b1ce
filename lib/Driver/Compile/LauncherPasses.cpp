#include "Driver/Compile/LauncherPasses.h"

#include "llvm/IR/Function.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace gangway {
namespace {

constexpr StringLiteral CostlyPasses[] = {"DSEPass", "GVNPass", "SLPVectorizerPass",
                                          "MemCpyOptPass", "CorrelatedValuePropagationPass"};

/// Generated functions that are called directly may be inlined into the program's own, so they do
/// not count. In C++ the name is mangled, as in `_ZL16gangway_relax_12PKx`.
bool isLauncher(const Function &F) {
  StringRef Name = F.getName();
  if (Name.consume_front("_ZL"))
    Name = Name.ltrim("0123456789");
  return Name.starts_with("gangway_") && F.hasLocalLinkage() &&
         (F.hasFnAttribute(Attribute::NoInline) || F.hasAddressTaken());
}

} // namespace

void spareLaunchers(PassBuilder &Builder) {
  Builder.getPassInstrumentationCallbacks()->registerShouldRunOptionalPassCallback(
      [](StringRef Pass, Any Unit) {
        const auto *const *F = any_cast<const Function *>(&Unit);
        return !F || !is_contained(CostlyPasses, Pass) || !isLauncher(**F);
      });
}

} // namespace gangway
