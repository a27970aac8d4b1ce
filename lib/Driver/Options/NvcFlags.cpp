#include "Driver/Options/NvcFlags.h"

#include "Driver/Options/SubOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace gangway {
namespace {

/// The parts of nvc's OpenACC runtime, which old makefiles name. Gangway links its own by itself.
constexpr StringRef NvcLibraries[] = {"-lpgacc",     "-laccapi",    "-laccg",
                                      "-laccg2",     "-laccn",      "-lacchost",
                                      "-laccdevice", "-laccdevaux", "-lacccuda"};

enum class Takes {
  Nothing,
  OptionalValue, ///< -acc or -acc=VALUE
  Value,         ///< -gpu=VALUE
  ValueOrWord,   ///< -tp=VALUE or -tp VALUE
};

/// A flag with no action and no flag for Clang is only accepted.
struct Flag {
  StringRef Name;
  Takes Argument = Takes::Nothing;
  Error (*Apply)(StringRef Value, Options &) = nullptr;
  StringRef ForClang;
};

Flag alias(StringRef Name, StringRef ForClang) { return {Name, Takes::Nothing, nullptr, ForClang}; }

/// Tunes nvc's host optimiser, or is always so here.
Flag accepted(StringRef Name) { return {Name, Takes::OptionalValue}; }

template <auto Field, auto Value> Error set(StringRef, Options &Result) {
  Result.*Field = Value;
  return Error::success();
}

template <auto Field> Error store(StringRef Value, Options &Result) {
  Result.*Field = Value.str();
  return Error::success();
}

Error applyCuda(StringRef List, Options &Result) {
  Result.UsesCuda = true;
  return applyGpuList(List, Result);
}

template <bool Enabled> Error applyFma(StringRef, Options &Result) {
  Result.Gpu.Code.FusedMultiplyAdd = Enabled;
  return Error::success();
}

Error applyNoUnroll(StringRef, Options &Result) { return applyGpuList("nounroll", Result); }

Error applyIeee(StringRef, Options &Result) {
  Result.Gpu.Code.FastMath = Result.Gpu.Code.FlushToZero = false;
  return Error::success();
}

Error checkOpenMP(StringRef List, Options &) {
  if (List.contains("gpu"))
    return createStringError("'-mp=gpu' is not supported: OpenMP runs on the host only");
  return Error::success();
}

Error applyInform(StringRef Level, Options &Result) {
  if (Level == "severe" || Level == "fatal")
    Result.ClangArguments.emplace_back("-w");
  else if (Level != "warn" && Level != "inform")
    return createStringError("'-Minform' takes inform, warn, severe or fatal");
  return Error::success();
}

Error applyProcessor(StringRef Name, Options &Result) {
  Name.consume_back("-64");
  if (Name == "px" || Name == "x64")
    return Error::success();
  const std::string Cpu = Name.starts_with("zen") && Name.size() > 3
                              ? ("znver" + Name.drop_front(3)).str()
                              : StringSwitch<StringRef>(Name)
                                    .Case("host", "native")
                                    .Case("zen", "znver1")
                                    .Case("bulldozer", "bdver1")
                                    .Case("piledriver", "bdver2")
                                    .Case("skylake", "skylake-avx512")
                                    .Case("icelake", "icelake-server")
                                    .Default(Name)
                                    .str();
  Result.ClangArguments.push_back((Triple(sys::getProcessTriple()).isX86() ? "-march=" : "-mcpu=") +
                                  Cpu);
  return Error::success();
}

/// GCC's -foffload=LIST, whose items may carry options: nvptx-none=-lm.
Error applyOffload(StringRef List, Options &Result) {
  if (List == "disable")
    return applyTargetList("host", Result);
  if (List.starts_with("amdgcn"))
    return createStringError("'-foffload=" + List + "' is not supported: the GPU must be NVIDIA's");
  return Error::success();
}

Error applyDump(StringRef Stage, Options &Result) {
  for (const auto &[Name, Each] : DumpStageNames)
    if (Name == Stage) {
      Result.Dump = Each;
      return Error::success();
    }
  std::string Names = join(make_first_range(DumpStageNames), ", ");
  return createStringError("'--dump' takes " + Names.replace(Names.rfind(','), 1, " or"));
}

std::vector<Flag> commonFlags() {
  return {{"-acc", Takes::OptionalValue, applyAccList},
          {"-fopenacc", Takes::Nothing, applyAccList},
          {"-noacc", Takes::Nothing, set<&Options::Directives, false>},
          {"-fno-openacc", Takes::Nothing, set<&Options::Directives, false>},
          {"-foffload", Takes::Value, applyOffload},
          {"-foffload-options", Takes::Value},
          {"-ta", Takes::Value, applyPgiTargetList},
          {"-target", Takes::Value, applyTargetList},
          {"-gpu", Takes::Value, applyGpuList},
          {"-cuda", Takes::OptionalValue, applyCuda},
          {"-Mcuda", Takes::OptionalValue, applyCuda},
          {"-cudalib", Takes::OptionalValue, applyCudaLibraryList},
          {"-Mcudalib", Takes::OptionalValue, applyCudaLibraryList},
          {"-Minfo", Takes::OptionalValue, applyInfoList},
          {"-Mneginfo", Takes::OptionalValue, applyInfoList},
          {"-Minform", Takes::Value, applyInform},
          {"--report", Takes::Value, store<&Options::ReportFile>},
          {"-Msafeptr", Takes::OptionalValue, applySafePointerList},
          {"-Mfma", Takes::Nothing, applyFma<true>, "-ffp-contract=on"},
          {"-Mnofma", Takes::Nothing, applyFma<false>, "-ffp-contract=off"},
          {"-Mnounroll", Takes::Nothing, applyNoUnroll, "-fno-unroll-loops"},
          {"-Kieee", Takes::Nothing, applyIeee, "-fno-unsafe-math-optimizations"},
          {"-mp", Takes::OptionalValue, checkOpenMP, "-fopenmp"},
          {"-tp", Takes::ValueOrWord, applyProcessor},
          {"CUDA_HOME", Takes::Value, store<&Options::CudaHome>},
          {"NVHPC_CUDA_HOME", Takes::Value, store<&Options::CudaHome>},
          {"-shared-libgangway", Takes::Nothing, set<&Options::SharedRuntime, true>},
          {"--help", Takes::Nothing, set<&Options::ShowHelp, true>},
          {"-help", Takes::Nothing, set<&Options::ShowHelp, true>},
          {"--version", Takes::Nothing, set<&Options::ShowVersion, true>},
          {"-V", Takes::Nothing, set<&Options::ShowVersion, true>}};
}

/// nvc's flags for the host's code.
std::vector<Flag> hostFlags() {
  std::vector<Flag> Flags = {
      alias("-nomp", "-fno-openmp"),
      alias("-Mnoopenmp", "-fno-openmp"),
      alias("-fast", "-O3"),
      alias("-fastsse", "-O3"),
      alias("-O4", "-O3"),
      alias("-gopt", "-g"),
      alias("--restrict", "-Drestrict=__restrict"),
      alias("-c89", "-std=gnu89"),
      alias("-c99", "-std=gnu99"),
      alias("-c11", "-std=gnu11"),
      alias("-c17", "-std=gnu17"),
      alias("-c18", "-std=gnu17"),
      alias("-c23", "-std=gnu23"),
      alias("--c++03", "-std=gnu++03"),
      alias("--c++11", "-std=gnu++11"),
      alias("--c++14", "-std=gnu++14"),
      alias("--c++17", "-std=gnu++17"),
      alias("--c++20", "-std=gnu++20"),
      alias("--c++23", "-std=gnu++23"),
      alias("-KPIC", "-fPIC"),
      alias("-Kpic", "-fPIC"),
      alias("-Mframe", "-fno-omit-frame-pointer"),
      alias("-Mnoframe", "-fomit-frame-pointer"),
      alias("-Mnovect", "-fno-vectorize"),
      alias("-Mnobuiltin", "-fno-builtin"),
      alias("-Mschar", "-fsigned-char"),
      alias("-Muchar", "-funsigned-char"),
      {"-Minstrument", Takes::OptionalValue, nullptr, "-finstrument-functions"},
      // They name nvc's warnings by its own numbers.
      {"--diag_suppress", Takes::ValueOrWord},
      {"--diag_warning", Takes::ValueOrWord}};
  for (StringRef Name : {"--display_error_number",
                         "--gnu_extensions",
                         "-Knoieee",
                         "-Mautoinline",
                         "-Mcache_align",
                         "-Mdaz",
                         "-Mflushz",
                         "-Mfprelaxed",
                         "-Minline",
                         "-Mipa",
                         "-Mkeepasm",
                         "-Mlarge_arrays",
                         "-Mlist",
                         "-Mllvm",
                         "-Mlre",
                         "-Mnoautoinline",
                         "-Mnodaz",
                         "-Mnoflushz",
                         "-Mnofprelaxed",
                         "-Mnoinline",
                         "-Mnoipa",
                         "-Mnollvm",
                         "-Mnoprefetch",
                         "-Mpre",
                         "-Mprefetch",
                         "-Mpreprocess",
                         "-Mprof",
                         "-Munroll",
                         "-Mvect",
                         "-static-nvidia",
                         "-traceback",
                         "-notraceback"})
    Flags.push_back(accepted(Name));
  return Flags;
}

std::vector<Flag> flagsOf(Tool Program) {
  std::vector<Flag> Flags = commonFlags();
  append_range(Flags, hostFlags());
  if (Program == Tool::Translator)
    append_values(
        Flags, Flag{"-o", Takes::ValueOrWord, store<&Options::OutputFolder>},
        Flag{"-p", Takes::ValueOrWord, store<&Options::Database>},
        Flag{"--dump", Takes::Value, applyDump},
        Flag{"--verify", Takes::Nothing, set<&Options::Verify, true>},
        Flag{"--print-build-flags", Takes::Nothing, set<&Options::PrintBuildFlags, true>});
  return Flags;
}

Error apply(const Flag &Known, StringRef Value, Options &Result) {
  if (!Known.ForClang.empty())
    Result.ClangArguments.push_back(Known.ForClang.str());
  return Known.Apply ? Known.Apply(Value, Result) : Error::success();
}

} // namespace

Expected<unsigned> applyFlag(ArrayRef<const char *> Words, Options &Result) {
  const StringRef Word = Words.front(), Next = Words.size() > 1 ? Words[1] : "";
  auto [Name, Value] = Word.split(Word.starts_with("-ta:") ? ':' : '=');
  const bool HasValue = Name.size() < Word.size();
  if (is_contained(NvcLibraries, Word))
    return 1;
  const std::vector<Flag> Flags = flagsOf(Result.Program);
  const auto Known = find_if(Flags, [&](const Flag &Entry) { return Entry.Name == Name; });
  // `-target TRIPLE` is Clang's.
  if (Known == Flags.end() || (HasValue && Known->Argument == Takes::Nothing) || Word == "-target")
    return 0;

  const bool TakesNext = (!HasValue && Known->Argument == Takes::ValueOrWord) ||
                         (Word == "-acc" && (Next == "strict" || Next == "verystrict"));
  if (TakesNext)
    Value = Next;
  if (Value.empty() && (Known->Argument == Takes::Value || Known->Argument == Takes::ValueOrWord))
    return createStringError("'" + Name + "' needs a value");
  if (Error Problem = apply(*Known, Value, Result))
    return Problem;
  return TakesNext ? 2 : 1;
}

std::vector<StringRef> flagNames(Tool Program) {
  std::vector<StringRef> Names;
  for (const Flag &Known : flagsOf(Program))
    Names.push_back(Known.Name);
  return Names;
}

} // namespace gangway
