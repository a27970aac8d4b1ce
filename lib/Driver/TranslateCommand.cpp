// gangway-translate: the source-to-source step alone. Its output is built by nvcc.
#include "Driver/ClangDriver.h"
#include "Driver/Commands.h"
#include "Driver/Compile/CompileJob.h"
#include "Driver/Compile/NvcDialect.h"
#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Toolchain/GpuCompile.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace llvm;
namespace tooling = clang::tooling;

namespace gangway {
namespace {

void printBuildFlags() {
  outs() << "-I" << includeFolder() << " -D_OPENACC=202506 -Xcicc=--Xllc," << SafeAddressReduction
         << ' ' << joinPath(libraryFolder(), "libgangway.a") << " -lstdc++ -lpthread -ldl -lm\n";
}

/// A project's database also lists its Fortran, CUDA and assembly.
bool isCOrCxx(StringRef File) {
  using namespace clang::driver::types;
  return is_contained({TY_C, TY_CXX}, lookupTypeForExtension(sys::path::extension(File).substr(1)));
}

class Translator {
public:
  explicit Translator(Build &Session) : Session(Session), Given(Session.Given) {}

  bool run() {
    if (Given.OutputFolder)
      if (std::error_code Code = sys::fs::create_directories(*Given.OutputFolder))
        return !failed(createFileError(*Given.OutputFolder, Code));
    return (Given.Database ? translateDatabase() : translateCommand(Session)) &&
           !failed(Session.writeReport());
  }

private:
  /// Command gives the files and their flags.
  bool translateCommand(Build &Command) {
    std::vector<std::string> Extra = {"-fsyntax-only", "-Qunused-arguments"};
    if (Given.Verify)
      append_values(Extra, "-Xclang", "-verify");
    const std::unique_ptr<ClangDriver> Clang =
        ClangDriver::create(Command, Command.Given.ClangArguments, Extra);
    if (!Clang)
      return false;
    const clang::driver::JobList &Jobs = Clang->compilation().getJobs();
    if (Jobs.size() != Command.Given.Inputs.size() || !all_of(Jobs, ClangDriver::readsSource))
      return !failed(createStringError("only C and C++ source files can be translated"));
    bool Succeeded = true;
    for (const clang::driver::Command &Job : Jobs) {
      const std::unique_ptr<clang::CompilerInvocation> Invocation = Clang->invocationOf(Job);
      if (Invocation)
        acceptNvcDialect(*Invocation, surveySource(*Invocation), Command.Given);
      Succeeded &= Invocation && translateFile(*Invocation, Command.Given.Translation);
    }
    return Succeeded;
  }

  bool translateFile(const clang::CompilerInvocation &Invocation,
                     const TranslationOptions &Choices) {
    const bool Verifies = Invocation.getDiagnosticOpts().VerifyDiagnostics;
    if (!Given.OutputFolder && Given.Dump == DumpStage::None && !Verifies)
      return !failed(createStringError("name a folder for the output with -o DIR"));
    const std::optional<Translation> Translated =
        translate(Invocation, {Choices, Given.Dump, Given.OutputFolder, Session.wantsAdvice()});
    if (!Translated)
      return false;
    Session.record(Translated->Summaries);
    if (!Given.OutputFolder || Translated->HostFiles.empty())
      return true;
    const StringRef Source = Invocation.getFrontendOpts().Inputs.front().getFile();
    if (Translated->IsPreprocessed)
      reportWarning(hostFileName(Invocation) +
                    " is preprocessed text, which needs Clang as nvcc's host compiler (" +
                    Translated->WhyPreprocessed + ")");
    // The .cu file is written even if it is empty, so that a build rule knows its outputs.
    return !failed(write(hostFileName(Invocation), Translated->HostFiles.front().Text)) &&
           !failed(write(sys::path::stem(Source) + ".cu", Translated->DeviceText));
  }

  Error write(const Twine &Name, StringRef Text) {
    const std::string Path = joinPath(*Given.OutputFolder, Name);
    if (!Written.insert(Path).second)
      return createStringError("two sources would both be translated to '" + Path + "'");
    return writeFile(Path, Text);
  }

  bool translateDatabase() {
    const std::string File = sys::fs::is_directory(*Given.Database)
                                 ? joinPath(*Given.Database, "compile_commands.json")
                                 : *Given.Database;
    std::string Problem;
    const auto Database = tooling::JSONCompilationDatabase::loadFromFile(
        File, Problem, tooling::JSONCommandLineSyntax::Gnu);
    if (!Database)
      return !failed(createFileError(File, createStringError(Problem)));
    bool Succeeded = true;
    std::vector<std::string> Sources = Given.Inputs;
    if (Sources.empty())
      copy_if(Database->getAllFiles(), std::back_inserter(Sources), isCOrCxx);
    sort(Sources);
    for (const std::string &Source : Sources) {
      SmallString<128> Path(Source);
      std::ignore = sys::fs::make_absolute(Path);
      const std::vector<tooling::CompileCommand> Entries = Database->getCompileCommands(Path);
      if (Entries.empty())
        reportError(Twine("'") + Source + "' is not in '" + File + "'");
      Succeeded &= !Entries.empty() && translateEntry(Entries.front());
    }
    return Succeeded;
  }

  /// The entry's flags come first, then those of our own command line.
  bool translateEntry(const tooling::CompileCommand &Entry) {
    std::vector<std::string> Words = tooling::combineAdjusters(
        tooling::getClangStripOutputAdjuster(),
        tooling::getClangStripDependencyFileAdjuster())(Entry.CommandLine, Entry.Filename);
    Words.front() = "-working-directory=" + Entry.Directory;
    copy_if(Given.Words, std::back_inserter(Words),
            [&](const std::string &Word) { return !is_contained(Given.Inputs, Word); });
    const std::optional<Options> Combined =
        parseOptions(Tool::Translator,
                     map_to_vector(Words, [](const std::string &Word) { return Word.c_str(); }));
    if (!Combined)
      return false;
    Build Command(*Combined, Session.Clang);
    return translateCommand(Command);
  }

  Build &Session;
  const Options &Given;
  std::set<std::string> Written;
};

bool translateAll(const Options &Given) {
  if (Given.PrintBuildFlags) {
    printBuildFlags();
    return true;
  }
  std::string Clang;
  if (failed(findClang().moveInto(Clang)))
    return false;
  Build Session(Given, Clang);
  return Translator(Session).run();
}

} // namespace

int runTranslator(int Count, const char **Words) {
  const InitLLVM Handlers(Count, Words);
  setBugReportMsg(CrashMessage);
  // Only gangway-fc has Flang, and it knows by its first word that it is to translate.
  if (any_of(ArrayRef(Words, Count), isFortranFile)) {
    execv(fortranCompiler().c_str(), const_cast<char **>(Words));
    reportError("this installation has no gangway-fc, and so cannot translate Fortran");
    return EXIT_FAILURE;
  }
  const std::optional<Options> Given =
      parseOptions(Tool::Translator, ArrayRef(Words, Count).drop_front());
  return Given && (printHelpOrVersion(*Given) || translateAll(*Given)) ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
}

} // namespace gangway
