#include "Driver/Compile/PendingDeviceCode.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace gangway {
namespace {

struct DeviceCodePass : PassInfoMixin<DeviceCodePass> {
  std::function<void(Module &)> Link;

  PreservedAnalyses run(Module &Host, ModuleAnalysisManager &) const {
    Link(Host);
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

} // namespace

void PendingDeviceCode::addTo(clang::CompilerInvocation &Invocation) {
  clang::CodeGenOptions &Choices = Invocation.getCodeGenOpts();
  // -save-temps runs no pass, and -mllvm sets globals that the other thread may be reading.
  if (Choices.DisableLLVMPasses || !Invocation.getFrontendOpts().LLVMArgs.empty())
    return append_range(Choices.LinkBitcodeFiles, wait());
  const DeviceCodePass Pass{.Link = [this](Module &Host) { linkInto(Host); }};
  Choices.PassBuilderCallbacks.emplace_back([Pass](PassBuilder &Pipeline) {
    Pipeline.registerOptimizerLastEPCallback(
        [Pass](ModulePassManager &Passes, auto, auto) { Passes.addPass(DeviceCodePass(Pass)); });
  });
}

Error PendingDeviceCode::finish() {
  wait();
  return Problem.empty() ? Error::success() : createStringError(Problem);
}

const BitcodeFiles &PendingDeviceCode::wait() {
  if (Running.valid())
    if (Error Failure = Running.get().moveInto(Files))
      Problem = toString(std::move(Failure));
  return Files;
}

void PendingDeviceCode::linkInto(Module &Host) {
  wait();
  // With -ffat-lto-objects the pass runs twice.
  for (const auto &File : std::exchange(Files, {})) {
    SMDiagnostic Fault;
    std::unique_ptr<Module> Code = parseIRFile(File.Filename, Fault, Host.getContext());
    if (!Code || Linker::linkModules(Host, std::move(Code)))
      Problem = "cannot add '" + File.Filename + "' to the host code " + Fault.getMessage().str();
  }
}

} // namespace gangway
