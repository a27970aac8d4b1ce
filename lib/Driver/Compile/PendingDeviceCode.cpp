#include "Driver/Compile/PendingDeviceCode.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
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

/// A pass of the code generator, which takes one function at a time through all of its passes.
class AtLastFunction : public FunctionPass {
public:
  explicit AtLastFunction(std::function<void(Module &)> Action)
      : FunctionPass(Identity), Act(std::move(Action)) {}

  bool runOnFunction(Function &F) override {
    Module &Host = *F.getParent();
    const bool IsLast = std::all_of(std::next(F.getIterator()), Host.end(),
                                    [](const Function &Later) { return Later.isDeclaration(); });
    if (IsLast)
      Act(Host);
    return IsLast;
  }

  void getAnalysisUsage(AnalysisUsage &Usage) const override { Usage.setPreservesAll(); }

private:
  static inline char Identity = 0;
  std::function<void(Module &)> Act;
};

bool writesMachineCodeAlone(const clang::CompilerInvocation &Invocation) {
  return Invocation.getFrontendOpts().ProgramAction == clang::frontend::EmitObj &&
         !Invocation.getCodeGenOpts().FatLTO;
}

} // namespace

void PendingDeviceCode::addTo(clang::CompilerInvocation &Invocation) {
  clang::CodeGenOptions &Choices = Invocation.getCodeGenOpts();
  // -save-temps runs no pass, and -mllvm sets globals that the other thread may be reading.
  if (Choices.DisableLLVMPasses || !Invocation.getFrontendOpts().LLVMArgs.empty())
    return append_range(Choices.LinkBitcodeFiles, wait());
  const auto Link = [this](Module &Host) { linkInto(Host); };
  // The code generator reads hints for the linker before it starts on the functions.
  if (Contents == BitcodeContents::Data && writesMachineCodeAlone(Invocation)) {
    InCodeGenerator.emplace([Link](auto &, auto &, TargetPassConfig *Passes) {
      // Every target runs that pass, at every level, shortly before it writes a function out.
      Passes->insertPass(&PatchableFunctionID, new AtLastFunction(Link));
    });
    return;
  }
  const DeviceCodePass Pass{.Link = Link};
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
