#include "Driver/CompileJob.h"

#include "Driver/DeviceJob.h"
#include "Driver/Messages.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gangway {
namespace {

/// Runs the instance resolver ahead of the consumer that generates code.
class ResolvingAction : public clang::WrapperFrontendAction {
public:
  ResolvingAction(std::unique_ptr<FrontendAction> Action, const InstanceTable &Instances)
      : WrapperFrontendAction(std::move(Action)), Instances(Instances) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef File) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(createInstanceResolver(Instances));
    Consumers.push_back(WrapperFrontendAction::CreateASTConsumer(Compiler, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<clang::MultiplexConsumer>(std::move(Consumers));
  }

  const InstanceTable &Instances;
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

void applyLlvmFlags(const clang::CompilerInvocation &Invocation) {
  std::vector<const char *> Words = {"clang (LLVM option parsing)"};
  for (const std::string &Flag : Invocation.getFrontendOpts().LLVMArgs)
    Words.push_back(Flag.c_str());
  cl::ResetAllOptionOccurrences();
  cl::ParseCommandLineOptions(int(Words.size()), Words.data());
}

bool compileHostText(const clang::CompilerInvocation &Original, const Translation &Translated,
                     const BitcodeFiles &DeviceCode) {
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
  append_range(Invocation->getCodeGenOpts().LinkBitcodeFiles, DeviceCode);

  // The translation has already produced all of these.
  Invocation->getDiagnosticOpts().IgnoreWarnings = true;
  Invocation->getDiagnosticOpts().VerifyDiagnostics = false;
  Invocation->getDiagnosticOpts().setFormat(clang::DiagnosticOptions::Clang);
  Invocation->getDependencyOutputOpts() = clang::DependencyOutputOptions();
  Invocation->getHeaderSearchOpts().Verbose = false;

  if (!Invocation->getFrontendOpts().LLVMArgs.empty())
    applyLlvmFlags(*Invocation);
  clang::CompilerInstance Compiler(Invocation);
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics();
  std::unique_ptr<clang::FrontendAction> Action = clang::CreateFrontendAction(Compiler);
  if (Action && Translated.Instances)
    Action = std::make_unique<ResolvingAction>(std::move(Action), *Translated.Instances);
  return Action && Compiler.ExecuteAction(*Action);
}

} // namespace

std::string hostFileName(const clang::CompilerInvocation &Invocation) {
  return (sys::path::stem(sourceOf(Invocation)) +
          (Invocation.getLangOpts().CPlusPlus ? ".host.cpp" : ".host.c"))
      .str();
}

bool compileSource(Build &Session, clang::CompilerInvocation &Invocation) {
  if (failed(captureStandardInput(Session, Invocation)))
    return false;
  const std::optional<Translation> Translated = translate(Invocation, {Session.Given.Translation});
  if (!Translated)
    return false;
  Session.record(Translated->Summaries);
  if (Invocation.getFrontendOpts().ProgramAction == clang::frontend::ParseSyntaxOnly)
    return true;

  if (Session.Given.Gpu.KeepFiles && Translated->HasDirectives &&
      failed(writeFile(hostFileName(Invocation), Translated->HostFiles.front().Text)))
    return false;
  BitcodeFiles DeviceCode;
  return !failed(compileDeviceText(Session, sourceOf(Invocation), *Translated,
                                   Triple(Invocation.getTargetOpts().Triple))
                     .moveInto(DeviceCode)) &&
         compileHostText(Invocation, *Translated, DeviceCode);
}

} // namespace gangway
