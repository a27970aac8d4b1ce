// gangway-fc. It compiles the Fortran files, and then does with their objects and all other inputs
// what gangway-cc would.
#include "Driver/Commands.h"
#include "Driver/Fortran/FortranJob.h"
#include "Driver/Installation.h"
#include "Driver/Messages.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gangway {
namespace {

using Goal = FortranFlags::Goal;

std::optional<Options> parse(Tool Program, ArrayRef<std::string> Words) {
  return parseOptions(Program,
                      map_to_vector(Words, [](const std::string &Each) { return Each.c_str(); }));
}

/// The driver's words without the Fortran files, or with an object in the place of each.
std::vector<std::string> withObjects(const FortranFlags &Flags, ArrayRef<std::string> Objects) {
  std::vector<std::string> Words = Flags.ForDriver;
  for (const auto [Number, Each] : enumerate(Flags.Sources))
    Words[Each.Place] = Objects.empty() ? "" : Objects[Number];
  return Words;
}

std::vector<std::string> librariesOf(const Gfortran &Host, const FortranFlags &Flags,
                                     const Build &Session) {
  const bool IsStatic = Flags.LinksStaticLibrary || is_contained(Flags.ForDriver, "-static");
  const std::string Library = Host.locate(IsStatic ? "libgfortran.a" : "libgfortran.so");
  std::vector<std::string> Words = {"-L" + sys::path::parent_path(Library).str(),
                                    IsStatic ? "-l:libgfortran.a" : "-lgfortran"};
  if (const std::string Quad = Host.locate(IsStatic ? "libquadmath.a" : "libquadmath.so");
      sys::path::is_absolute(Quad))
    append_values(Words, "-Wl,--push-state,--as-needed", Quad, "-Wl,--pop-state");
  // libgfortran refers weakly to these, and calls them once the runtime has brought in threads.
  if (is_contained(Flags.ForDriver, "-static"))
    for (const StringRef Name :
         {"mutex_init", "mutex_destroy", "mutex_trylock", "cond_init", "cond_destroy",
          "cond_broadcast", "cond_wait", "key_delete", "getspecific", "setspecific", "join"})
      Words.push_back("-Wl,--undefined=pthread_" + Name.str());
  if (is_contained(Flags.ForGfortran, "--coverage") ||
      is_contained(Flags.ForGfortran, "-fprofile-arcs"))
    Words.emplace_back("-lgcov");
  // LLVM's OpenMP runtime serves GCC's code too, and a program that mixes in C must have only one.
  if ((Flags.Language.HasOpenMP || Session.Given.Translation.TargetMulticore) &&
      !findOpenMP(Session.Clang))
    Words.emplace_back("-fopenmp=libgomp");
  return Words;
}

bool preprocess(const Gfortran &Host, const FortranFlags &Flags) {
  return all_of(Flags.Sources, [&](const FortranSource &Each) {
    std::vector<std::string> Words = Host.flagsFor(Each, /*Preprocesses=*/true);
    append_range(Words, Flags.ForDependencies);
    if (!is_contained(Words, "-M") && !is_contained(Words, "-MM"))
      Words.emplace_back("-E");
    Words.push_back(Host.inputFor(Each));
    if (Flags.Output)
      append_values(Words, "-o", *Flags.Output);
    return Host.run(Words);
  });
}

bool translateAll(Build &Session, Gfortran &Host, const FortranFlags &Flags) {
  const Options &Given = Session.Given;
  if (Flags.HasOtherInputs || Given.Database || Given.Verify)
    return !failed(createStringError(
        "Fortran is translated by itself, with no C or C++ file, and without -p and --verify"));
  if (!Given.OutputFolder && Given.Dump == DumpStage::None)
    return !failed(createStringError("name a folder for the output with -o DIR"));
  return !failed(errorCodeToError(sys::fs::create_directories(Given.OutputFolder.value_or(".")))) &&
         all_of(Flags.Sources,
                [&](const FortranSource &Each) {
                  return translateFortran(Session, Flags, Host, Each);
                }) &&
         !failed(Session.writeReport());
}

/// Session refers to Given, which changes once the objects exist.
bool compileAll(Build &Session, Options &Given, Gfortran &Host, const FortranFlags &Flags) {
  if (Flags.Wanted != Goal::Program && Flags.Output &&
      Flags.Sources.size() + Flags.HasOtherInputs > 1)
    return !failed(createStringError("'-o' cannot name the output of several files"));
  if (Flags.Output && any_of(Flags.Sources, [&](const FortranSource &Each) {
        return sys::fs::equivalent(Each.Path, *Flags.Output);
      }))
    return !failed(createStringError("the output '" + *Flags.Output + "' is also an input"));
  if (Flags.ModuleFolder &&
      failed(errorCodeToError(sys::fs::create_directories(*Flags.ModuleFolder))))
    return false;
  std::vector<std::string> Objects;
  bool Succeeded = true;
  for (const FortranSource &Each : Flags.Sources) {
    const std::string Name =
        (sys::path::stem(Each.Path) + (Flags.Wanted == Goal::Assembly ? ".s" : ".o")).str();
    Objects.push_back(Flags.Wanted == Goal::Program
                          ? Session.Files.path(Twine(Objects.size()) + "-" + Name)
                          : Flags.Output.value_or(Name));
    if (compileFortran(Session, Flags, Host, Each,
                       Flags.Wanted == Goal::Syntax ? "" : Objects.back()))
      continue;
    Succeeded = false;
    if (sys::fs::is_regular_file(Objects.back()) && Flags.Wanted != Goal::Syntax)
      std::ignore = sys::fs::remove(Objects.back());
  }
  if (!Succeeded || (Flags.Wanted != Goal::Program && !Flags.HasOtherInputs))
    return Succeeded && !failed(Session.writeReport());
  std::vector<std::string> Words = withObjects(
      Flags, Flags.Wanted == Goal::Program ? ArrayRef(Objects) : ArrayRef<std::string>());
  if (Flags.Wanted == Goal::Program && !is_contained(Words, "-r"))
    append_range(Words, librariesOf(Host, Flags, Session));
  Words.emplace_back("-Qunused-arguments");
  std::optional<Options> Rest = parse(Tool::FortranCompiler, Words);
  if (Rest)
    Given = std::move(*Rest);
  return Rest && runJobs(Session);
}

bool run(Tool Program, ArrayRef<const char *> Arguments) {
  BumpPtrAllocator Storage;
  SmallVector<const char *> Words(Arguments);
  if (failed(expandResponseFiles(Words, Storage)))
    return false;
  const std::optional<FortranFlags> Flags = sortFortranFlags(Program, Words);
  std::optional<Options> Given = Flags ? parse(Program, withObjects(*Flags, {})) : std::nullopt;
  if (!Given || (Given->ShowHelp && printHelpOrVersion(*Given)))
    return Given.has_value();
  std::string Clang, Compiler;
  if (failed(findClang().moveInto(Clang)) || failed(Gfortran::find().moveInto(Compiler)))
    return false;
  Build Session(*Given, Clang);
  Gfortran Host(Compiler, *Flags, Session);
  // Build systems choose their flags by gfortran's own answer.
  if (printHelpOrVersion(*Given))
    return outs().flush(), Host.run({"--version"});
  if (Flags->Sources.empty() && !Flags->HasOtherInputs && Given->Libraries.empty())
    return Host.run(Flags->ForGfortran);
  if (Program == Tool::Translator)
    return translateAll(Session, Host, *Flags);
  return Flags->Wanted == Goal::Preprocessing ? preprocess(Host, *Flags)
                                              : compileAll(Session, *Given, Host, *Flags);
}

} // namespace

int runFortranCompiler(int Count, const char **Words) {
  const InitLLVM Handlers(Count, Words);
  prepareCompiler();
  return run(programName() == "gangway-translate" ? Tool::Translator : Tool::FortranCompiler,
             ArrayRef(Words, Count).drop_front())
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}

} // namespace gangway
