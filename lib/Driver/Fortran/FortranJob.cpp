#include "Driver/Fortran/FortranJob.h"

#include "Driver/ClangDriver.h"
#include "Driver/Compile/CompileJob.h"
#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Fortran/Translate.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <future>

using namespace llvm;

namespace gangway {
namespace {

using Goal = FortranFlags::Goal;

Error refuseCudaFortran(const fortran::SourceText &Text) {
  const Regex Sign(
      R"(^[[:space:]]*(use[[:space:],:a-z_]*cudafor|attributes *\( *(global|device|host|grid_global)))",
      Regex::IgnoreCase);
  for (const fortran::SourceLine &Each : Text.Lines)
    if (const StringRef Line = Each.Text;
        (Line.contains_insensitive("cudafor") || Line.contains_insensitive("attributes")) &&
        Sign.match(Line))
      return createStringError(Text.Files[Each.File] + ":" + Twine(Each.Number) +
                               ": this is CUDA Fortran, which Gangway does not compile");
  return Error::success();
}

class FortranJob {
public:
  FortranJob(Build &Within, const FortranFlags &Given, Gfortran &Compiler,
             const FortranSource &Input)
      : Session(Within), Flags(Given), Host(Compiler), Source(Input) {}

  bool read() {
    if (!(Text = Host.read(Source)) || failed(refuseCudaFortran(*Text)))
      return false;
    Used = fortran::vocabularyOf(*Text);
    Paths = Host.searchPaths(Source, Used);
    return none_of(Used.Modules,
                   [](StringRef Each) { return Each == "openacc" || Each == "openacc_kinds"; }) ||
           Host.provide("openacc");
  }

  bool needsTranslation() const {
    return Session.Given.Directives &&
           (hasDirectives(*Text) ||
            (Flags.OffloadsConcurrentLoops &&
             (Used.Words.contains("concurrent") || Used.Words.contains("doconcurrent"))) ||
            allocatesDeclared(*Text, Paths));
  }

  bool compileAsItIs(const std::string &Output) const {
    std::vector<std::string> Words = Host.flagsFor(Source, Source.IsPreprocessed);
    append_range(Words, Flags.ForDependencies);
    append_values(Words, goalFlag(), Source.Path);
    if (!Output.empty())
      append_values(Words, "-o", Output);
    return Host.run(Words);
  }

  bool compile(const std::string &Output) {
    if (Flags.Wanted == Goal::Assembly)
      return !failed(createStringError("'-S' cannot give one assembly file for '" + Source.Path +
                                       "', which has directives; use gangway-translate"));
    const std::string OfLaunchers = Session.Files.path("launchers.o"),
                      OfHost = Session.Files.path("host.o");
    std::vector<std::string> Words = {
        "-O2", "-fPIC",     Flags.Wanted == Goal::Syntax ? "-fsyntax-only" : "-c",
        "-x",  "c",         Source.Path,
        "-o",  OfLaunchers, "-Qunused-arguments"};
    append_range(Words, Flags.ForLaunchers);
    const std::unique_ptr<ClangDriver> Clang = ClangDriver::create(Session, Words, {});
    const std::unique_ptr<clang::CompilerInvocation> Invocation =
        Clang ? Clang->invocationOf(*Clang->compilation().getJobs().begin()) : nullptr;
    if (!Invocation || !Host.provide("gangway_host") || !writeDependencies(Output))
      return false;
    // The host's text is the same in every translation, so gfortran starts on the first.
    std::future<bool> HostBuild;
    const auto Translate = [&](const TranslationRequest &Request,
                               bool IsRepeated) -> std::optional<Translation> {
      std::optional<fortran::Result> Result = translate(Request, IsRepeated);
      if (!Result)
        return std::nullopt;
      if (!IsRepeated)
        HostBuild = std::async(std::launch::async,
                               [&, Own = Result->Host] { return compileHostText(Own, OfHost); });
      return Translation{.Id = Result->Id,
                         .HostFiles = {{Source.Path, std::move(Result->Host.C)}},
                         .HasDirectives = true,
                         .DeviceText = std::move(Result->DeviceText),
                         .Symbols = std::move(Result->Symbols),
                         .Summaries = std::move(Result->Summaries)};
    };
    const bool HasLaunchers = compileTranslated(Session, *Invocation, Translate);
    return HostBuild.valid() && HostBuild.get() && HasLaunchers &&
           (Flags.Wanted == Goal::Syntax ||
            Host.run({"-r", "-nostdlib", "-fno-lto", "-fno-use-linker-plugin", "-no-pie", OfHost,
                      OfLaunchers, "-o", Output}));
  }

  bool writeTexts() {
    const Options &Given = Session.Given;
    const std::optional<fortran::Result> Result =
        translate({Given.Translation, Given.Dump, Given.OutputFolder, Session.wantsAdvice()},
                  /*IsRepeated=*/false);
    if (!Result)
      return false;
    Session.record(Result->Summaries);
    const auto Write = [&](const std::string &Name, StringRef Contents) {
      return !failed(writeFile(joinPath(*Given.OutputFolder, Name), Contents));
    };
    const std::string Stem = sys::path::stem(Source.Path).str();
    // Later files may use this one's modules.
    return !Given.OutputFolder ||
           (Write(hostName(), Result->Host.Fortran) &&
            Write(Stem + ".launchers.c", Result->Host.C) &&
            Write(Stem + ".cu", Result->DeviceText) && Host.provide("gangway_host") &&
            compileHostText(Result->Host, ""));
  }

private:
  const char *goalFlag() const {
    return Flags.Wanted == Goal::Syntax || Session.Given.Program == Tool::Translator
               ? "-fsyntax-only"
           : Flags.Wanted == Goal::Assembly ? "-S"
                                            : "-c";
  }

  std::string hostName() const {
    return (sys::path::stem(Source.Path) + (Source.IsFixedForm ? ".host.f" : ".host.f90")).str();
  }

  /// Where the program itself is wrong, gfortran's message is the one that its author knows.
  std::optional<fortran::Result> translate(const TranslationRequest &Request,
                                           bool IsRepeated) const {
    if (!Flags.OddKinds.empty()) {
      reportError("'" + Flags.OddKinds + "' is not supported for a file with directives");
      return std::nullopt;
    }
    raiseStackLimit();
    std::string Messages;
    raw_string_ostream Out(Messages);
    Out.enable_colors(errs().has_colors());
    std::optional<fortran::Result> Result = fortran::translate(
        {*Text, Paths, Session.Files, Request.Options, Request.Dump,
         Request.OutputFolder.has_value(), Request.Advises, Flags.OffloadsConcurrentLoops,
         Flags.IgnoresWarnings || IsRepeated, Flags.WarningsAreErrors},
        Out);
    if (Result || isValidFortran())
      errs() << Messages;
    return Result;
  }

  bool isValidFortran() const {
    std::vector<std::string> Words =
        Host.flagsFor(Source, Source.IsPreprocessed, Session.Files.path("flang-modules"));
    append_values(Words, "-fsyntax-only", "-w", Source.Path);
    return !failed(errorCodeToError(
               sys::fs::create_directories(Session.Files.path("flang-modules")))) &&
           Host.run(Words);
  }

  /// gfortran lists what the user's own text depends on. That writes module files too early and
  /// without their notes, but they are written again.
  bool writeDependencies(const std::string &Output) const {
    if (Flags.ForDependencies.empty())
      return true;
    std::vector<std::string> Words = Host.flagsFor(Source, /*Preprocesses=*/true);
    append_range(Words, Flags.ForDependencies);
    append_values(Words, "-fsyntax-only", "-w", "-c", Source.Path, "-o", Output);
    return Host.run(Words);
  }

  bool compileHostText(const fortran::HostText &Own, const std::string &Output) const {
    const std::string File =
        Session.Given.Gpu.KeepFiles ? hostName() : Session.Files.path(hostName());
    std::vector<std::string> Words =
        Host.flagsFor(Source, /*Preprocesses=*/false,
                      Session.Given.Program == Tool::Translator && !Flags.ModuleFolder
                          ? Session.Given.OutputFolder
                          : std::nullopt);
    // The added statements need Fortran 2008.
    for (std::string &Each : Words)
      if (Each == "-std=f95" || Each == "-std=f2003")
        Each = "-std=f2008";
    if (Own.UsesOpenMP)
      Words.emplace_back("-fopenmp");
    append_values(Words, "-fpreprocessed", goalFlag(), File);
    if (!Output.empty())
      append_values(Words, "-o", Output);
    return !failed(writeFile(File, Own.Fortran)) && Host.run(Words);
  }

  Build &Session;
  const FortranFlags &Flags;
  Gfortran &Host;
  const FortranSource &Source;
  std::optional<fortran::SourceText> Text;
  fortran::Vocabulary Used;
  fortran::SearchPaths Paths;
};

} // namespace

bool compileFortran(Build &Session, const FortranFlags &Flags, Gfortran &Host,
                    const FortranSource &Source, const std::string &Output) {
  FortranJob Job(Session, Flags, Host, Source);
  return Job.read() && (Job.needsTranslation() ? Job.compile(Output) : Job.compileAsItIs(Output));
}

bool translateFortran(Build &Session, const FortranFlags &Flags, Gfortran &Host,
                      const FortranSource &Source) {
  FortranJob Job(Session, Flags, Host, Source);
  return Job.read() && Job.writeTexts();
}

} // namespace gangway
