#include "Driver/Fortran/FortranFlags.h"

#include "Driver/Messages.h"
#include "Driver/Options/NvcFlags.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace gangway {
namespace {

using Goal = FortranFlags::Goal;

/// Each flag of nvfortran, with those of gfortran that mean the same.
constexpr std::pair<StringRef, StringRef> NvfortranFlags[] = {
    {"-r4", ""},
    {"-r8", "-fdefault-real-8 -fdefault-double-8"},
    {"-Mr8", "-fdefault-real-8 -fdefault-double-8"},
    {"-Mnor8", ""},
    {"-i4", ""},
    {"-Mi4", ""},
    {"-i8", "-fdefault-integer-8"},
    {"-i8storage", ""},
    {"-Mpreprocess", "-cpp"},
    {"-Mcpp", "-cpp -E"},
    {"-F", "-cpp -E"},
    {"-Mfree", "-ffree-form"},
    {"-Mfreeform", "-ffree-form"},
    {"-Mfixed", "-ffixed-form"},
    {"-Mnofree", "-ffixed-form"},
    {"-Mnofreeform", "-ffixed-form"},
    {"-Mextend", "-ffixed-line-length-132"},
    {"-Mbackslash", "-fno-backslash"},
    {"-Mnobackslash", "-fbackslash"},
    {"-byteswapio", "-fconvert=swap"},
    {"-Mbyteswapio", "-fconvert=swap"},
    {"-Msave", "-fno-automatic"},
    {"-Mnosave", ""},
    {"-Mrecursive", "-frecursive"},
    {"-Mnorecursive", ""},
    {"-Mreentrant", "-frecursive"},
    {"-Mstack_arrays", "-fstack-arrays"},
    {"-Mnostack_arrays", "-fno-stack-arrays"},
    {"-Mbounds", "-fcheck=bounds"},
    {"-C", "-fcheck=bounds"},
    {"-Mnobounds", ""},
    {"-Mchkptr", "-fcheck=pointer"},
    {"-Mchkstk", ""},
    {"-Mdclchk", "-fimplicit-none"},
    {"-Mdlines", "-fd-lines-as-code"},
    {"-Mnodlines", "-fd-lines-as-comments"},
    {"-Msecond_underscore", "-fsecond-underscore"},
    {"-Mnosecond_underscore", ""},
    {"-Mallocatable=03", ""},
    {"-Mallocatable=95", "-fno-realloc-lhs"},
    {"-Mcray=pointer", ""},
    {"-Mstandard", ""},
    {"-Munixlogical", ""},
    {"-Mcontiguous", ""},
    {"-Mnomain", ""},
    {"-Mnoupcase", ""},
    {"-Mr8intrinsics", ""},
    {"-Mdefaultunit", ""},
    {"-Mnodefaultunit", ""},
    {"-c++libs", "-lstdc++"},
    {"-fortranlibs", ""},
    {"-pgf90libs", ""}};

constexpr std::pair<StringRef, StringRef> Traps[] = {{"fp", "invalid,zero,overflow"},
                                                     {"inv", "invalid"},
                                                     {"divz", "zero"},
                                                     {"ovf", "overflow"},
                                                     {"unf", "underflow"},
                                                     {"inexact", "inexact"},
                                                     {"denorm", "denormal"}};

/// nvfortran takes long lines, Cray pointers and calls whose arguments differ in type.
constexpr const char *Leniencies[] = {"-ffree-line-length-none", "-fallow-argument-mismatch",
                                      "-fallow-invalid-boz", "-fcray-pointer", "-fdollar-ok"};

constexpr StringRef TakeValues[] = {"-o",
                                    "-I",
                                    "-J",
                                    "-L",
                                    "-l",
                                    "-D",
                                    "-U",
                                    "-x",
                                    "-u",
                                    "-z",
                                    "-T",
                                    "-B",
                                    "-MF",
                                    "-MT",
                                    "-MQ",
                                    "-module",
                                    "-include",
                                    "-isystem",
                                    "-iquote",
                                    "-idirafter",
                                    "-Xlinker",
                                    "-Xassembler",
                                    "-Xpreprocessor",
                                    "--param",
                                    "-fintrinsic-modules-path"};

bool startsWithAny(StringRef Word, std::initializer_list<StringRef> Starts) {
  return any_of(Starts, [&](StringRef Each) { return Word.starts_with(Each); });
}

bool isForLink(StringRef Word) {
  return startsWithAny(Word, {"-l", "-L", "-Wl,", "-Xlinker", "-T", "-fuse-ld=", "-static-libgcc",
                              "-static-libstdc++"}) ||
         is_contained({"-shared", "-static", "-static-pie", "-rdynamic", "-pie", "-no-pie", "-s",
                       "-r", "-u", "-z", "-nostdlib", "-nostartfiles", "-nodefaultlibs"},
                      Word);
}

class Sorter {
public:
  explicit Sorter(Tool Which) { Own.Program = Which; }

  std::optional<FortranFlags> run(ArrayRef<const char *> Words) {
    append_range(Result.ForGfortran, Leniencies);
    bool Failed = false;
    while (!Words.empty()) {
      Expected<unsigned> Taken = take(Words);
      Words = Words.drop_front(Taken ? *Taken : 1);
      Failed |= failed(Taken.takeError());
    }
    for (FortranSource &Each : Result.Sources) {
      Each.IsFixedForm = IsFixedForm.value_or(Each.IsFixedForm);
      Each.IsPreprocessed = Preprocesses.value_or(Each.IsPreprocessed);
    }
    if (Result.Language.RealKind == 8 && !KeepsDouble)
      Result.Language.DoubleKind = 16;
    // nvfortran puts the program's heap in managed memory for -stdpar, since no clause moves data.
    if (Result.OffloadsConcurrentLoops && Own.Translation.hasDeviceCode() &&
        none_of(Result.ForDriver,
                [](StringRef Each) { return Each.contains("mem:") || Each.contains("nomanaged"); }))
      Result.ForDriver.emplace_back("-gpu=mem:managed");
    if ((Own.Directives || Own.Program == Tool::Translator) && !StatesOptimization)
      Result.ForGfortran.emplace_back("-O2");
    return Failed ? std::nullopt : std::optional(std::move(Result));
  }

private:
  Expected<unsigned> take(ArrayRef<const char *> Words) {
    const StringRef Word = Words.front();
    if (const auto *Known =
            find_if(NvfortranFlags, [&](const auto &Each) { return Each.first == Word; });
        Known != std::end(NvfortranFlags)) {
      for (const StringRef Each : split(Known->second, ' '))
        if (!Each.empty())
          addFlag(Each, "");
      return 1;
    }
    if (StringRef List = Word; List.consume_front("-Ktrap=")) {
      for (const auto &[Name, Meaning] : Traps)
        if (is_contained(split(List, ','), Name))
          addFlag(("-ffpe-trap=" + Meaning).str(), "");
      return 1;
    }
    Result.CopiesDeeply |= startsWithAny(Word, {"-gpu=", "-ta="}) && Word.contains("deepcopy");
    if (Word.split('=').first == "-stdpar") {
      Result.OffloadsConcurrentLoops = true;
      const std::string Targets =
          "-acc=" + (Word.contains('=') ? Word.split('=').second : "gpu").str();
      // An earlier `-acc=emulate` stands, since that device stands in for the GPU.
      return Own.Translation.TargetEmulator ? 1 : take({Targets.c_str()});
    }
    const size_t Before = Own.ClangArguments.size();
    Expected<unsigned> Taken = applyFlag(Words, Own);
    if (!Taken || *Taken > 0) {
      append_range(Result.ForDriver, Words.take_front(Taken ? *Taken : 0));
      for (const StringRef Each : drop_begin(Own.ClangArguments, Before))
        if (!startsWithAny(Each, {"-std=", "-D", "-fsigned", "-funsigned", "-fno-builtin"}))
          addFlag(Each == "-fno-vectorize" ? "-fno-tree-vectorize" : Each, "");
      return Taken;
    }
    if (!Word.starts_with("-"))
      return addInput(Word);
    if (!is_contained(TakeValues, Word)) {
      const bool IsJoined =
          Word.size() > 2 && is_contained({"-o", "-I", "-J", "-x"}, Word.take_front(2));
      addFlag(IsJoined ? Word.take_front(2) : Word, IsJoined ? Word.drop_front(2) : "");
      return 1;
    }
    if (Words.size() < 2)
      return createStringError("'" + Word + "' needs a value");
    addFlag(Word, Words[1]);
    return 2;
  }

  Expected<unsigned> addInput(StringRef File) {
    const StringRef Extension = sys::path::extension(File).substr(1);
    if (Extension.equals_insensitive("cuf"))
      return createStringError("'" + File + "' is CUDA Fortran, which Gangway does not compile");
    if (Language.empty() ? isFortranFile(File) : Language.starts_with("f"))
      Result.Sources.push_back(
          {File.str(), Result.ForDriver.size(),
           Language.empty() ? is_contained({"f", "for", "ftn", "fpp", "f77"}, Extension.lower())
                            : Language.starts_with("f77"),
           Language.empty() ? Extension.starts_with("F") || Extension == "fpp"
                            : Language.ends_with("-cpp-input")});
    else
      Result.HasOtherInputs = true;
    Result.ForDriver.push_back(File.str());
    return 1;
  }

  void addFlag(StringRef Flag, StringRef Value) {
    const auto AddTo = [&](std::vector<std::string> &List) {
      List.push_back(Flag.str());
      if (!Value.empty())
        List.push_back(Value.str());
    };
    if (Flag == "-o")
      Result.Output = Value;
    if (is_contained({"-c", "-S", "-fsyntax-only", "-E", "-M", "-MM"}, Flag))
      Result.Wanted = std::max(Result.Wanted, Flag == "-c"              ? Goal::Object
                                              : Flag == "-S"            ? Goal::Assembly
                                              : Flag == "-fsyntax-only" ? Goal::Syntax
                                                                        : Goal::Preprocessing);
    if (isForLink(Flag) || is_contained({"-o", "-c", "-S", "-fsyntax-only", "-E"}, Flag))
      return AddTo(Result.ForDriver);
    if (startsWithAny(
            Flag, {"-D", "-U", "-I", "-O", "-pthread", "-fopenmp", "-fsanitize=", "-isystem"}) ||
        is_contained({"-g", "-v", "-w", "-pg", "-fPIC", "-fpic"}, Flag))
      AddTo(Result.ForDriver);
    if (startsWithAny(Flag, {"-mcmodel=", "--sysroot"})) {
      AddTo(Result.ForDriver);
      AddTo(Result.ForLaunchers);
    }
    if (is_contained({"-M", "-MM", "-MD", "-MMD", "-MF", "-MT", "-MQ", "-MP", "-MG"}, Flag))
      return AddTo(Result.ForDependencies);
    if (startsWithAny(Flag, {"-D", "-U", "-Wp,"}) ||
        is_contained({"-P", "-include", "-undef", "-Xpreprocessor"}, Flag))
      return AddTo(Result.ForPreprocessor);
    if (observe(Flag, Value))
      AddTo(Result.ForGfortran);
  }

  /// Returns whether gfortran is to get the flag as it stands.
  bool observe(StringRef Flag, StringRef Value) {
    fortran::Dialect &Dialect = Result.Language;
    const auto Switch = [&](StringRef On, StringRef Off, auto &Setting) {
      if (Flag == On || Flag == Off)
        Setting = Flag == On;
      return Flag == On || Flag == Off;
    };
    if (Switch("-cpp", "-nocpp", Preprocesses) ||
        Switch("-ffixed-form", "-ffree-form", IsFixedForm) ||
        Switch("-static-libgfortran", "", Result.LinksStaticLibrary))
      return false;
    if (Flag == "-fpreprocessed")
      Preprocesses = false;
    Switch("-fbackslash", "-fno-backslash", Dialect.HasBackslashEscapes);
    Switch("-fd-lines-as-code", "-fd-lines-as-comments", Dialect.HasDebugLines);
    Switch("-fno-automatic", "-fautomatic", Dialect.SavesLocals);
    Switch("-fopenmp", "-fno-openmp", Dialect.HasOpenMP);
    Switch("-funderscoring", "-fno-underscoring", Dialect.AddsUnderscore);
    Switch("-fsecond-underscore", "-fno-second-underscore", Dialect.AddsSecondUnderscore);
    Switch("-fdefault-double-8", "", KeepsDouble);
    Switch("-w", "", Result.IgnoresWarnings);
    Switch("-Werror", "-Wno-error", Result.WarningsAreErrors);
    StatesOptimization |= Flag.starts_with("-O") || Flag.starts_with("-g");
    if (Flag == "-fdefault-real-8" || Flag == "-fdefault-integer-8")
      (Flag.contains("real") ? Dialect.RealKind : Dialect.IntegerKind) = 8;
    if (startsWithAny(Flag, {"-freal-", "-finteger-4", "-fdefault-real-1", "-ff2c"}))
      Result.OddKinds = Flag;
    if (StringRef Length = Flag;
        Length.consume_front("-ffixed-line-length-") &&
        (Length.getAsInteger(10, Dialect.FixedColumns) || Dialect.FixedColumns == 0))
      Dialect.FixedColumns = INT16_MAX;
    if (Flag == "-I" || Flag == "-isystem" || Flag == "-fintrinsic-modules-path")
      Result.IncludeFolders.push_back(Value.str());
    if (Flag == "-J" || Flag == "-module")
      Result.ModuleFolder = Value;
    if (Flag == "-x")
      Language = Value == "none" ? "" : Value;
    Result.AsksForChecks |= startsWithAny(Flag, {"-W", "-std=", "-pedantic"}) &&
                            !startsWithAny(Flag, {"-Wno-", "-std=legacy", "-std=gnu"});
    // The link is not GCC's, so it could not read the objects of -flto.
    return !is_contained({"-J", "-module", "-x"}, Flag) && !Flag.starts_with("-flto");
  }

  Options Own;
  FortranFlags Result;
  StringRef Language; ///< From -x.
  std::optional<bool> IsFixedForm, Preprocesses;
  bool KeepsDouble = false, StatesOptimization = false;
};

} // namespace

std::optional<FortranFlags> sortFortranFlags(Tool Program, ArrayRef<const char *> Words) {
  return Sorter(Program).run(Words);
}

} // namespace gangway
