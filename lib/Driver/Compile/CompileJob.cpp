#include "Driver/Compile/CompileJob.h"

#include "Directive/PragmaHandler.h"
#include "Driver/Compile/LauncherPasses.h"
#include "Driver/Compile/NvcDialect.h"
#include "Driver/Compile/NvcPragmas.h"
#include "Driver/Compile/PendingDeviceCode.h"
#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Plan/Model/Target.h"
#include "Rewrite/Multicore/OpenMP.h"
#include "Toolchain/EmulateHost.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

#include <future>

using namespace llvm;

namespace gangway {
namespace {

/// What a translated file needs of Clang.
struct Additions {
  const InstanceTable *Instances = nullptr; ///< For a resolver ahead of code generation.
  bool HidesOpenMP = false;                 ///< It is on for the sake of the teams alone.
};

/// What Clang would do, with the Additions. And preprocessed output has the macros in its
/// directives expanded, so that it can be compiled later.
class HostAction : public clang::WrapperFrontendAction {
public:
  HostAction(std::unique_ptr<FrontendAction> Action, Additions Wanted)
      : WrapperFrontendAction(std::move(Action)), Added(Wanted) {}

private:
  void ExecuteAction() override {
    acceptNvcWords(getCompilerInstance().getPreprocessor());
    if (usesPreprocessorOnly())
      expandDirectives(getCompilerInstance().getPreprocessor());
    else
      handleNvcPragmas(getCompilerInstance().getPreprocessor());
    if (Added.HidesOpenMP)
      ignoreProgramsOpenMP(getCompilerInstance().getPreprocessor());
    WrapperFrontendAction::ExecuteAction();
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef File) override {
    std::unique_ptr<clang::ASTConsumer> Own =
        WrapperFrontendAction::CreateASTConsumer(Compiler, File);
    if (!Own || !Added.Instances)
      return Own;
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(createInstanceResolver(*Added.Instances));
    Consumers.push_back(std::move(Own));
    return std::make_unique<clang::MultiplexConsumer>(std::move(Consumers));
  }

  Additions Added;
};

StringRef sourceOf(const clang::CompilerInvocation &Invocation) {
  return Invocation.getFrontendOpts().Inputs.front().getFile();
}

/// The source is read twice, so standard input becomes a file.
Error captureStandardInput(Build &Session, clang::CompilerInvocation &Invocation) {
  if (sourceOf(Invocation) != "-")
    return Error::success();
  auto Text = MemoryBuffer::getSTDIN();
  if (!Text)
    return createFileError("-", Text.getError());
  const std::string File = Session.Files.path("stdin");
  clang::FrontendInputFile &Input = Invocation.getFrontendOpts().Inputs.front();
  Input = clang::FrontendInputFile(File, Input.getKind());
  auto &Folders = Invocation.getHeaderSearchOpts().UserEntries;
  Folders.insert(Folders.begin(),
                 {".", clang::frontend::Quoted, /*isFramework=*/false, /*ignoreSysRoot=*/true});
  return writeFile(File, ("#line 1 \"<stdin>\"\n" + (*Text)->getBuffer()).str());
}

/// Clang expands no macro in a preprocessed file, not even `_Pragma`, and gives it no include path.
/// The directives and the generated text need both.
void reopenPreprocessed(clang::CompilerInvocation &Invocation) {
  clang::FrontendInputFile &Input = Invocation.getFrontendOpts().Inputs.front();
  if (!Input.isPreprocessed())
    return;
  Input = clang::FrontendInputFile(Input.getFile(), Input.getKind().getLanguage());
  Invocation.getPreprocessorOpts().UsePredefines = false;
  Invocation.getHeaderSearchOpts().AddPath(includeFolder(), clang::frontend::System,
                                           /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
}

/// For GANGWAY_ACC_CHECK. A file with no directives may use data that has a device copy, too.
void checkHostAccesses(clang::CompilerInvocation &Invocation) {
  clang::CodeGenOptions &Choices = Invocation.getCodeGenOpts();
  if (Choices.getDebugInfo() == codegenoptions::NoDebugInfo) {
    Choices.setDebugInfo(codegenoptions::LocTrackingOnly);
    // File names stay as the command line spells them.
    Choices.DebugCompilationDir = ".";
  }
  std::vector<std::string> SystemFolders;
  for (const auto &Folder : Invocation.getHeaderSearchOpts().UserEntries)
    if (Folder.Group >= clang::frontend::System)
      SystemFolders.push_back(Folder.Path);
  Choices.PassBuilderCallbacks.emplace_back(
      [SystemFolders](PassBuilder &Passes) { addHostChecks(Passes, SystemFolders); });
}

void applyLlvmFlags(const clang::CompilerInvocation &Invocation) {
  std::vector<const char *> Words = {"clang (LLVM option parsing)"};
  for (const std::string &Flag : Invocation.getFrontendOpts().LLVMArgs)
    Words.push_back(Flag.c_str());
  cl::ResetAllOptionOccurrences();
  cl::ParseCommandLineOptions(int(Words.size()), Words.data());
}

bool runClang(std::shared_ptr<clang::CompilerInvocation> Invocation, Additions Added = {}) {
  if (!Invocation->getFrontendOpts().LLVMArgs.empty())
    applyLlvmFlags(*Invocation);
  clang::CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics();
  Compiler.LoadRequestedPlugins();
  std::unique_ptr<clang::FrontendAction> Action = clang::CreateFrontendAction(Compiler);
  if (!Action)
    return false;
  HostAction Wrapped(std::move(Action), Added);
  return Compiler.ExecuteAction(Wrapped);
}

bool compileHostText(const clang::CompilerInvocation &Original, const Translation &Translated,
                     bool StartsThreads, PendingDeviceCode &DeviceCode) {
  auto Invocation = std::make_shared<clang::CompilerInvocation>(Original);
  clang::PreprocessorOptions &Preprocessor = Invocation->getPreprocessorOpts();
  for (const Translation::HostFile &File : Translated.HostFiles)
    Preprocessor.addRemappedFile(File.Path,
                                 MemoryBuffer::getMemBuffer(File.Text, File.Path).release());
  if (Translated.IsPreprocessed) {
    Preprocessor.Macros.clear();
    Preprocessor.Includes.clear();
    Preprocessor.MacroIncludes.clear();
    Preprocessor.UsePredefines = false;
  }
  DeviceCode.addTo(*Invocation);
  Invocation->getCodeGenOpts().PassBuilderCallbacks.emplace_back(spareLaunchers);

  // The translation has already produced all of these.
  Invocation->getDiagnosticOpts().IgnoreWarnings = true;
  Invocation->getDiagnosticOpts().VerifyDiagnostics = false;
  Invocation->getDiagnosticOpts().setFormat(clang::DiagnosticOptions::Clang);
  Invocation->getDependencyOutputOpts() = clang::DependencyOutputOptions();
  Invocation->getHeaderSearchOpts().Verbose = false;

  const bool HidesOpenMP = StartsThreads && enableOpenMPForTeams(*Invocation);
  return runClang(Invocation, {Translated.Instances.get(), HidesOpenMP});
}

bool compileTexts(Build &Session, const clang::CompilerInvocation &Invocation,
                  const Translation &Translated, std::vector<KernelReport> &Kernels) {
  if (Session.Given.Gpu.KeepFiles && Translated.HasDirectives &&
      failed(writeFile(hostFileName(Invocation), Translated.HostFiles.front().Text)))
    return false;
  PendingDeviceCode DeviceCode(contentsOfDeviceCode(Session, Translated), [&] {
    return compileDeviceText(Session, sourceOf(Invocation), Translated,
                             Triple(Invocation.getTargetOpts().Triple), Kernels);
  });
  const bool StartsThreads = Translated.UsesOpenMP && findOpenMP(Session.Clang);
  const bool HasHostCode = compileHostText(Invocation, Translated, StartsThreads, DeviceCode);
  return !failed(DeviceCode.finish()) && HasHostCode;
}

/// Loading NVRTC takes as long as translating a small file, so another thread makes a start on it.
/// If that fails, the next attempt says why.
std::future<void> preloadNvrtc(Build &Session) {
  const TranslationOptions &Options = Session.Given.Translation;
  const Toolkit *Cuda =
      Options.hasDeviceCode() && !Options.TargetEmulator ? Session.toolkitIfAny() : nullptr;
  if (!Cuda)
    return {};
  return std::async(std::launch::async, [Cuda] { consumeError(Nvrtc::load(*Cuda).takeError()); });
}

/// Adds the candidates that spill registers to Spilled, and returns whether there were any.
bool noteSpills(ArrayRef<KernelReport> Kernels, std::set<std::string> &Spilled) {
  const size_t Before = Spilled.size();
  for (const KernelReport &Each : Kernels)
    if (!Each.Plan.CandidateId.empty() &&
        Each.Resources.SpillStoreBytes > target::HarmlessSpillBytes)
      Spilled.insert(Each.Plan.CandidateId);
  return Spilled.size() != Before;
}

} // namespace

std::string hostFileName(const clang::CompilerInvocation &Invocation) {
  return (sys::path::stem(sourceOf(Invocation)) +
          (Invocation.getLangOpts().CPlusPlus ? ".host.cpp" : ".host.c"))
      .str();
}

bool runUntranslated(const clang::CompilerInvocation &Invocation) {
  return runClang(std::make_shared<clang::CompilerInvocation>(Invocation));
}

bool compileSource(Build &Session, clang::CompilerInvocation &Invocation) {
  if (failed(captureStandardInput(Session, Invocation)))
    return false;
  if (Session.Given.Directives)
    reopenPreprocessed(Invocation);
  const Survey Found = surveySource(Invocation);
  acceptNvcDialect(Invocation, Found, Session.Given);
  if (!Session.Given.Directives)
    return runUntranslated(Invocation);
  if (Session.Given.Translation.TargetEmulator)
    checkHostAccesses(Invocation);
  // In the other memory modes, even a file with no directives allocates for the device.
  if (Session.Given.Translation.Memory == MemoryMode::Separate && !Found.UsesOpenACC &&
      none_of(Found.CudaQualifiers, placesOnDevice))
    return runUntranslated(Invocation);
  declareMissingRoutines(Invocation);
  return compileTranslated(Session, Invocation,
                           [&](const TranslationRequest &Request, bool IsRepeated) {
                             Invocation.getDiagnosticOpts().IgnoreWarnings |= IsRepeated;
                             return translate(Invocation, Request);
                           });
}

bool compileTranslated(Build &Session, const clang::CompilerInvocation &Invocation,
                       TranslationStep Translate) {
  [[maybe_unused]] const std::future<void> Loading = preloadNvrtc(Session);
  TranslationRequest Request{.Options = Session.Given.Translation,
                             .Advises = Session.wantsAdvice()};
  Request.Options.FusesMultiplyAdd = Session.Given.Gpu.Code.FusedMultiplyAdd;
  // A product would spill, and with very few registers ptxas refuses its instructions.
  if (const unsigned Most = Session.Given.Gpu.Code.MaxRegisters;
      Most != 0 && Most < target::HeavyJamRegisters)
    Request.Options.Disabled.insert(Optimization::MatrixProducts);
  std::optional<Translation> Translated = Translate(Request, /*IsRepeated=*/false);
  if (!Translated)
    return false;
  if (Translated->UsesOpenMP && !findOpenMP(Session.Clang))
    reportWarning("the regions of '" + sourceOf(Invocation) +
                  "' run on one thread of the host, because LLVM's OpenMP runtime was not found");
  std::vector<KernelReport> Kernels;
  bool IsBuilt = Invocation.getFrontendOpts().ProgramAction == clang::frontend::ParseSyntaxOnly ||
                 compileTexts(Session, Invocation, *Translated, Kernels);
  while (IsBuilt && Invocation.getFrontendOpts().OutputFile != "-" &&
         noteSpills(Kernels, Request.Options.Spilled)) {
    Translated = Translate(Request, /*IsRepeated=*/true);
    if (!Translated)
      return false;
    IsBuilt = compileTexts(Session, Invocation, *Translated, Kernels);
  }
  Session.record(Translated->Summaries);
  Session.record(Kernels);
  return IsBuilt;
}

} // namespace gangway
