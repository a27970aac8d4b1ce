// gangway-cc and gangway-c++. Clang's driver plans the jobs. We take over those that compile a
// source file, and a link that needs the runtime; the others run as they are.
#include "Driver/ClangDriver.h"
#include "Driver/Commands.h"
#include "Driver/Compile/CompileJob.h"
#include "Driver/Installation.h"
#include "Driver/Link/LinkFlags.h"
#include "Driver/Link/LinkJob.h"
#include "Driver/Messages.h"
#include "clang/Driver/Action.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace gangway {

namespace driver = clang::driver;

namespace {

class JobRunner {
public:
  JobRunner(Build &Session, ClangDriver &Clang, const LinkNeeds &Needs)
      : Session(Session), Clang(Clang), Jobs(Clang.compilation()), Needs(Needs) {}

  /// Goes on after a failure with the jobs that do not depend on it.
  bool run() {
    bool Succeeded = true;
    for (const driver::Command &Job : Jobs.getJobs()) {
      if (hasInputs(Job) && runWithoutPartialOutput(Job))
        continue;
      Succeeded = false;
      Missing.insert_range(Job.getOutputFilenames());
    }
    return Succeeded;
  }

private:
  bool hasInputs(const driver::Command &Job) const {
    return none_of(Job.getInputInfos(), [&](const driver::InputInfo &Input) {
      return Input.isFilename() && Missing.contains(Input.getFilename());
    });
  }

  bool runWithoutPartialOutput(const driver::Command &Job) {
    const auto *Action = cast<driver::JobAction>(&Job.getSource());
    const char *Output = Jobs.getResultFiles().lookup(Action);
    if (Output)
      sys::RemoveFileOnSignal(Output);
    const bool Succeeded = runOne(Job);
    if (Output)
      sys::DontRemoveFileOnSignal(Output);
    if (!Succeeded)
      Jobs.CleanupFileMap(Jobs.getResultFiles(), Action);
    return Succeeded;
  }

  bool runOne(const driver::Command &Job) {
    if (isa<driver::LinkJobAction>(Job.getSource()) && Needs.Runtime)
      return linkProgram(Session, Jobs, Job, Needs.CudaFiles);
    const bool Preprocesses = isa<driver::PreprocessJobAction>(Job.getSource());
    // Starting Clang takes as long as compiling a small file, so that is done here even with
    // directives off. But our -E changes directives, and only Clang's main writes a time trace.
    const bool SuitsClang =
        Preprocesses || Jobs.getTimeTraceFile(cast<driver::JobAction>(&Job.getSource()));
    if (!ClangDriver::readsSource(Job) || (!Session.Given.Directives && SuitsClang))
      return runJob(Session, Jobs, Job);
    if (Jobs.getArgs().hasArg(clang::options::OPT_v))
      Job.Print(errs(), "\n", /*Quote=*/false);
    const std::unique_ptr<clang::CompilerInvocation> Invocation = Clang.invocationOf(Job);
    return Invocation &&
           (Preprocesses ? runUntranslated(*Invocation) : compileSource(Session, *Invocation));
  }

  Build &Session;
  ClangDriver &Clang;
  const driver::Compilation &Jobs;
  const LinkNeeds &Needs;
  StringSet<> Missing; ///< The outputs of jobs that failed or did not run.
};

} // namespace

bool runJobs(Build &Session) {
  const Options &Given = Session.Given;
  const LinkNeeds Needs = findLinkNeeds(Given);
  std::vector<std::string> ForLink;
  if (failed(linkFlags(Session, Needs).moveInto(ForLink)))
    return false;
  const std::unique_ptr<ClangDriver> Clang =
      ClangDriver::create(Session, Given.ClangArguments, ForLink);
  if (!Clang)
    return false;
  if (Clang->compilation().getArgs().hasArg(clang::options::OPT__HASH_HASH_HASH)) {
    Clang->compilation().getJobs().Print(errs(), "\n", /*Quote=*/true);
    return true;
  }
  return JobRunner(Session, *Clang, Needs).run() && !failed(Session.writeReport());
}

void prepareCompiler() {
  setBugReportMsg(CrashMessage);
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
}

int runCompiler(Tool Program, int Count, const char **Words) {
  const InitLLVM Handlers(Count, Words);
  prepareCompiler();
  const std::optional<Options> Given = parseOptions(Program, ArrayRef(Words, Count).drop_front());
  if (Given && printHelpOrVersion(*Given))
    return EXIT_SUCCESS;
  std::string Clang;
  if (!Given || failed(findClang().moveInto(Clang)))
    return EXIT_FAILURE;
  Build Session(*Given, Clang);
  return runJobs(Session) ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace gangway
