#include "Driver/Fortran/FortranJob.h"

#include "Driver/ClangDriver.h"
#include "Driver/Compile/CompileJob.h"
#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Fortran/Source/Contiguous.h"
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
      R"(^[[:space:]]*(use[[:space:],:a-z_]*cudafor|attributes *\( *(global|device|host|grid_global)|)"
      R"([a-z][^!'"]*(, *(device|managed|pinned|constant) *(,[^!]*)?::|<<<)))",
      Regex::IgnoreCase);
  for (const auto [Index, Each] : enumerate(Text.Lines))
    if (const StringRef Line = Each.Text;
        any_of(
            std::array{"cudafor", "attributes", "device", "managed", "pinned", "constant", "<<<"},
            [&](StringRef Word) { return Line.contains_insensitive(Word); }) &&
        !Text.isComment(Index) && Sign.match(Line))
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
    if (Session.Given.Directives)
      fortran::dropContiguous(*Text);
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
    if (Session.Given.Directives && Text->IsAltered)
      return checkOwnText(Output) && compileHostText({.Fortran = fortran::textOf(*Text)}, Output);
    std::vector<std::string> Words = Host.flagsFor(Source, Source.IsPreprocessed);
    append_values(Words, goalFlag(), Host.inputFor(Source));
    if (!Output.empty())
      append_values(Words, "-o", Output);
    return Host.runListing(Words, Output);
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
    if (!Invocation || !Host.provide("gangway_host") || !checkOwnText(Output))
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
    if (!Flags.OddKinds.empty() || Request.Options.comparesResults()) {
      reportError("'" + (Flags.OddKinds.empty() ? "-gpu=autocompare" : Flags.OddKinds) +
                  "' is not supported for Fortran with directives");
      return std::nullopt;
    }
    raiseStackLimit();
    std::string Messages;
    raw_string_ostream Out(Messages);
    Out.enable_colors(errs().has_colors());
    std::optional<fortran::Result> Result = fortran::translate(
        {*Text, Paths, Session.Files, Request.Options, Request.Dump,
         Request.OutputFolder.has_value(), Request.Advises, Flags.OffloadsConcurrentLoops,
         Flags.CopiesDeeply, Flags.IgnoresWarnings || IsRepeated, Flags.WarningsAreErrors},
        Out);
    if (Result || mayBeTooNew() || isValidFortran())
      errs() << Messages;
    return Result;
  }

  /// Whether gfortran may refuse the user's own text for what translation takes out of it.
  bool mayBeTooNew() const {
    const Regex Locality(R"(concurrent *\((.*\) *(reduce|shared|local|default) *\(|[^=]*::))");
    return Used.Words.contains("concurrent") &&
           any_of(statementsOf(*Text),
                  [&](const fortran::JoinedStatement &Each) { return Locality.match(Each.Text); });
  }

  /// For a run over the user's own text. Its module files lack their notes, so they are put aside,
  /// unless the file reads them back: gfortran would prefer those of an earlier build.
  std::vector<std::string> checkingFlags(bool Preprocesses) const {
    std::ignore = sys::fs::create_directories(scratch());
    std::vector<std::string> Words = Host.flagsFor(
        Source, Preprocesses, Used.UsesOwnModules ? std::nullopt : std::optional(scratch()));
    append_values(Words, "-fsyntax-only", Host.inputFor(Source));
    return Words;
  }
  std::string scratch() const { return Session.Files.path("checked-modules"); }

  bool isValidFortran() const {
    std::vector<std::string> Words = checkingFlags(Source.IsPreprocessed);
    Words.emplace_back("-w");
    return Host.run(Words);
  }

  /// Warnings and lists of dependencies are to be about what the user wrote.
  bool checkOwnText(const std::string &Output) const {
    if (Flags.ForDependencies.empty() && (!Flags.AsksForChecks || mayBeTooNew()))
      return true;
    std::vector<std::string> Words =
        checkingFlags(Source.IsPreprocessed || !Flags.ForDependencies.empty());
    if (!Flags.AsksForChecks)
      Words.emplace_back("-w");
    // In the host's text, an undeclared external procedure would become GNU's intrinsic of that
    // name.
    Words.emplace_back("-Werror=intrinsics-std");
    // gfortran does not see what only a directive uses.
    append_values(Words, "-Wno-unused-dummy-argument", "-Wno-unused-variable",
                  "-Wno-unused-parameter");
    if (!Output.empty())
      append_values(Words, "-c", "-o", Output);
    return Host.runListing(Words, Output, scratch());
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
    // checkOwnText has given the user's warnings, and the added statements need GNU's `loc`.
    if (Flags.AsksForChecks)
      append_values(Words, "-w", "-fall-intrinsics");
    if (!Source.IsFixedForm)
      Words.emplace_back("-ffree-line-length-none");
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
