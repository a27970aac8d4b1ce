#include "Driver/ClangDriver.h"

#include "Driver/CMakeIdentity.h"
#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "clang/Basic/Version.h"
#include "clang/Driver/Action.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Signals.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace gangway {

namespace driver = clang::driver;

namespace {

/// Old C that nvc only warns about, and that Clang refuses by default.
constexpr StringLiteral ToleratedWarnings[] = {
    "implicit-function-declaration",       "implicit-int",   "incompatible-pointer-types",
    "incompatible-function-pointer-types", "int-conversion", "return-mismatch"};

void addSystemInclude(const std::string &Folder, std::vector<std::string> &Flags) {
  // Moving this one forward would break the C++ library's #include_next.
  if (Folder != "/usr/include")
    append_values(Flags, "-isystem", Folder);
}

/// These come before the user's flags, which may then override them.
Expected<std::vector<std::string>> defaultFlags(Build &Session) {
  const Options &Given = Session.Given;
  std::vector<std::string> Flags = cmakeIdentityFlags(Given);
  if (isCalledNvc())
    append_range(Flags, NvcMacros);
  // As in nvc, `int count;` may stand in several C files.
  Flags.emplace_back("-fcommon");
  if (!Given.WarningsAreErrors)
    for (StringRef Name : ToleratedWarnings)
      Flags.push_back(("-Wno-error=" + Name).str());
  addSystemInclude(joinPath(includeFolder(), "gangway/compat"), Flags);
  if (Given.Directives) {
    Flags.emplace_back("-D_OPENACC=202506");
    addSystemInclude(includeFolder(), Flags);
    // As in nvc.
    if (!Given.Debugs && Given.Program != Tool::Translator)
      Flags.emplace_back("-O2");
  } else {
    append_values(Flags, "-idirafter", includeFolder());
  }
  if (Given.UsesCuda || (isCalledNvc() && Session.toolkitIfAny()))
    addSystemInclude(joinPath(includeFolder(), "gangway/cuda_compat"), Flags);
  if (Given.UsesCuda) {
    Expected<const Toolkit &> Cuda = Session.toolkit();
    if (!Cuda)
      return Cuda.takeError();
    addSystemInclude(Cuda->IncludeFolder, Flags);
    // CUDA 13 keeps Thrust, CUB and libcu++ here.
    addSystemInclude(joinPath(Cuda->IncludeFolder, "cccl"), Flags);
  } else if (Given.Directives) {
    // nvc finds CUDA's headers with -acc alone.
    if (const Toolkit *Cuda = Session.toolkitIfAny())
      append_values(Flags, "-idirafter", Cuda->IncludeFolder);
  }
  return Flags;
}

/// These come after the user's flags, whose folders are searched first.
std::vector<std::string> openMPFlags(const Build &Session) {
  const bool Enabled = is_contained(Session.Given.ClangArguments, "-fopenmp");
  const std::optional<OpenMPRuntime> Runtime = findOpenMP(Session.Clang);
  if (!Runtime) {
    // The user's -I and -L may yet lead to one.
    if (Enabled)
      reportWarning(
          "LLVM's OpenMP runtime was not found; install libomp-" CLANG_VERSION_MAJOR_STRING
          "-dev, or conda-forge's llvm-openmp");
    return {};
  }
  std::vector<std::string> Flags = {"-DGANGWAY_OPENMP_HEADER=\"" + Runtime->Header + '"'};
  if (Enabled)
    Flags.push_back("-L" + Runtime->LibraryFolder);
  return Flags;
}

/// Clang warns about a flag that no job uses, and the user did not write these.
void appendQuietly(std::vector<std::string> &Arguments, ArrayRef<std::string> Flags) {
  Arguments.emplace_back("--start-no-unused-arguments");
  append_range(Arguments, Flags);
  Arguments.emplace_back("--end-no-unused-arguments");
}

clang::DiagnosticConsumer *createPrinter(clang::DiagnosticOptions &Choices) {
  Choices.ShowColors = errs().has_colors();
  auto *Printer = new clang::TextDiagnosticPrinter(errs(), Choices);
  Printer->setPrefix(programName().str());
  return Printer;
}

/// Directives in a precompiled header are lost, so its source is read instead.
void avoidPrecompiledHeader(clang::CompilerInvocation &Invocation,
                            clang::DiagnosticsEngine &Diagnostics) {
  clang::PreprocessorOptions &Choices = Invocation.getPreprocessorOpts();
  if (Choices.ImplicitPCHInclude.empty())
    return;
  clang::FileManager Files(Invocation.getFileSystemOpts());
  const std::string Header =
      clang::ASTReader::getOriginalSourceFile(std::exchange(Choices.ImplicitPCHInclude, ""), Files,
                                              clang::RawPCHContainerReader(), Diagnostics);
  if (!is_contained(Choices.Includes, Header))
    Choices.Includes.insert(Choices.Includes.begin(), Header);
}

} // namespace

ClangDriver::ClangDriver(const std::string &Clang)
    : Diagnostics(clang::DiagnosticIDs::create(), DiagnosticChoices,
                  createPrinter(DiagnosticChoices)),
      // With the default file system, -working-directory would move the whole process.
      Planner(Clang, sys::getDefaultTargetTriple(), Diagnostics, "Gangway",
              vfs::createPhysicalFileSystem()) {}

std::unique_ptr<ClangDriver> ClangDriver::create(Build &Session, ArrayRef<std::string> Given,
                                                 ArrayRef<std::string> Extra) {
  std::vector<std::string> Defaults;
  if (failed(defaultFlags(Session).moveInto(Defaults)))
    return nullptr;
  auto Result = std::make_unique<ClangDriver>(Session.Clang);
  Result->ReadsDirectives = Session.Given.Directives;
  std::vector<std::string> &Arguments = Result->Arguments;
  Arguments = {Session.Clang, Session.Given.Program == Tool::CxxCompiler ? "--driver-mode=g++"
                                                                         : "--driver-mode=gcc"};
  appendQuietly(Arguments, Defaults);
  append_range(Arguments, Given);
  appendQuietly(Arguments, openMPFlags(Session));
  appendQuietly(Arguments, Extra);
  const auto Words = map_to_vector(Arguments, [](const std::string &Word) { return Word.c_str(); });

  // -w and -Werror apply to the driver's own warnings too. Bad ones are reported by each job.
  clang::ProcessWarningOptions(Result->Diagnostics, *clang::CreateAndPopulateDiagOpts(Words),
                               Result->Planner.getVFS(), /*ReportDiags=*/false);
  Result->Jobs.reset(Result->Planner.BuildCompilation(Words));
  if (!Result->Jobs || Result->Jobs->containsError() || Result->Diagnostics.hasErrorOccurred())
    return nullptr;
  for (const char *Temporary : Result->Jobs->getTempFiles())
    sys::RemoveFileOnSignal(Temporary);
  return Result;
}

bool ClangDriver::readsSource(const driver::Command &Job) {
  using namespace driver::types;
  return !Job.getArguments().empty() && StringRef(Job.getArguments().front()) == "-cc1" &&
         isa<driver::PreprocessJobAction, driver::CompileJobAction, driver::BackendJobAction,
             driver::AssembleJobAction>(Job.getSource()) &&
         is_contained({TY_C, TY_PP_C, TY_CXX, TY_PP_CXX}, Job.getInputInfos().front().getType());
}

std::unique_ptr<clang::CompilerInvocation> ClangDriver::invocationOf(const driver::Command &Job) {
  auto Invocation = std::make_unique<clang::CompilerInvocation>();
  if (!clang::CompilerInvocation::CreateFromArgs(
          *Invocation, ArrayRef(Job.getArguments()).drop_front(), Diagnostics, Job.getExecutable()))
    return nullptr;
  if (ReadsDirectives)
    avoidPrecompiledHeader(*Invocation, Diagnostics);
  // One process compiles every file.
  Invocation->getFrontendOpts().DisableFree = Invocation->getCodeGenOpts().DisableFree = false;
  return Invocation;
}

} // namespace gangway
