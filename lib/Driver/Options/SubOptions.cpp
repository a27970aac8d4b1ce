#include "Driver/Options/SubOptions.h"

#include "Driver/Messages.h"
#include "IR/SafePointers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace gangway {
namespace {

/// A sub-option with no value. One with no action is only accepted.
struct Word {
  StringRef Name;
  void (*Apply)(Options &) = nullptr;
};

template <auto Field, auto Value> void setTranslation(Options &O) { O.Translation.*Field = Value; }
template <auto Field, auto Value> void setGpu(Options &O) { O.Gpu.*Field = Value; }
template <auto Field, auto Value> void setCode(Options &O) { O.Gpu.Code.*Field = Value; }
template <auto Field> void request(Options &O) { O.Gpu.Architectures.*Field = true; }
template <Optimization Kind> void disable(Options &O) { O.Translation.Disabled.insert(Kind); }
template <auto... Fields> void inform(Options &O) { ((O.Information.*Fields = true), ...); }

/// `mem:...` states all of the mode.
template <MemoryMode Mode> void setMemory(Options &O) {
  O.Translation.Memory = Mode;
  O.Allocator = Mode == MemoryMode::Unified ? MemoryMode::Separate : Mode;
}

/// `managed` and `pinned` only choose the allocator, which unified memory has no need of.
template <MemoryMode Mode, bool IsOn> void setAllocator(Options &O) {
  if (IsOn || O.Allocator == Mode)
    O.Allocator = IsOn ? Mode : MemoryMode::Separate;
  if (O.Translation.Memory != MemoryMode::Unified)
    O.Translation.Memory = O.Allocator;
}

const Word TargetWords[] = {
    {"gpu", setTranslation<&TranslationOptions::TargetGpu, true>},
    {"host", setTranslation<&TranslationOptions::TargetHost, true>},
    {"multicore", setTranslation<&TranslationOptions::TargetMulticore, true>},
    {"emulate", setTranslation<&TranslationOptions::TargetEmulator, true>}};

const Word AccWords[] = {
    {"autopar", setTranslation<&TranslationOptions::AutoParallelize, true>},
    {"noautopar", setTranslation<&TranslationOptions::AutoParallelize, false>},
    {"strict", setTranslation<&TranslationOptions::Strict, true>},
    {"verystrict", setTranslation<&TranslationOptions::Strict, true>},
    {"sync", setTranslation<&TranslationOptions::Synchronous, true>},
    {"routineseq",
     [](Options &) {
       reportWarning("'-acc=routineseq' has no effect; a function that device code in another "
                     "file calls needs '#pragma acc routine'");
     }},
    {"noroutineseq"},
    {"routinepar"},
    {"noroutinepar"},
    {"wait"},
    {"nowait"},
    {"legacy"}};

const Word GpuWords[] = {
    {"ccall", request<&ArchitectureRequest::All>},
    {"ccall-major", request<&ArchitectureRequest::AllMajor>},
    {"ccnative", request<&ArchitectureRequest::Native>},
    {"ptxinfo", setGpu<&GpuOptions::ShowResources, true>},
    {"keep", setGpu<&GpuOptions::KeepFiles, true>},
    {"keepgpu", setGpu<&GpuOptions::KeepFiles, true>},
    {"keepptx", setGpu<&GpuOptions::KeepFiles, true>},
    {"keepbin", setGpu<&GpuOptions::KeepFiles, true>},
    {"rdc", setGpu<&GpuOptions::Relocatable, true>},
    {"nordc", setGpu<&GpuOptions::Relocatable, false>},
    {"fastmath", setCode<&CodeOptions::FastMath, true>},
    {"fma", setCode<&CodeOptions::FusedMultiplyAdd, true>},
    {"nofma", setCode<&CodeOptions::FusedMultiplyAdd, false>},
    {"flushz", setCode<&CodeOptions::FlushToZero, true>},
    {"noflushz", setCode<&CodeOptions::FlushToZero, false>},
    {"lineinfo", setCode<&CodeOptions::LineInfo, true>},
    {"nolineinfo", setCode<&CodeOptions::LineInfo, false>},
    {"debug", setCode<&CodeOptions::Debug, true>},
    {"nodebug", setCode<&CodeOptions::Debug, false>},
    {"loadcache:L1", setCode<&CodeOptions::Cache, LoadCache::L1>},
    {"loadcache:L2", setCode<&CodeOptions::Cache, LoadCache::L2>},
    {"implicitsections", setTranslation<&TranslationOptions::ImplicitSections, true>},
    {"noimplicitsections", setTranslation<&TranslationOptions::ImplicitSections, false>},
    {"unroll", setTranslation<&TranslationOptions::Unroll, true>},
    {"nounroll", setTranslation<&TranslationOptions::Unroll, false>},
    {"disable:jam", disable<Optimization::UnrollAndJam>},
    {"disable:vectors", disable<Optimization::VectorAccess>},
    {"disable:tiles", disable<Optimization::SharedTiles>},
    {"disable:overlap", disable<Optimization::OverlapTest>},
    {"disable:aligned", disable<Optimization::AlignedRecords>},
    {"disable:early", disable<Optimization::EarlyLoads>},
    {"disable:histograms", disable<Optimization::PrivateHistograms>},
    {"disable:split", disable<Optimization::SplitReduction>},
    {"disable:lanes", disable<Optimization::InnerLanes>},
    {"disable:reorder", disable<Optimization::Reordering>},
    {"disable:recurrences", disable<Optimization::Recurrences>},
    {"disable:products", disable<Optimization::MatrixProducts>},
    {"disable:fusion", disable<Optimization::RegionFusion>},
    {"defer", setTranslation<&TranslationOptions::Defers, true>},
    {"nodefer", setTranslation<&TranslationOptions::Defers, false>},
    {"exactsizes", setTranslation<&TranslationOptions::ExactSizes, true>},
    {"noexactsizes", setTranslation<&TranslationOptions::ExactSizes, false>},
    {"longdouble:double", setTranslation<&TranslationOptions::LongDoubleAsDouble, true>},
    {"longdouble:host", setTranslation<&TranslationOptions::LongDoubleAsDouble, false>},
    {"zeroinit", setTranslation<&TranslationOptions::ZeroAllocations, true>},
    {"deepcopy"}, // Only gangway-fc looks for it.
    {"managed", setAllocator<MemoryMode::Managed, true>},
    {"nomanaged", setAllocator<MemoryMode::Managed, false>},
    {"pinned", setAllocator<MemoryMode::Pinned, true>},
    {"pin", setAllocator<MemoryMode::Pinned, true>},
    {"nopinned", setAllocator<MemoryMode::Pinned, false>},
    {"unified", setTranslation<&TranslationOptions::Memory, MemoryMode::Unified>},
    {"nounified", [](Options &O) { O.Translation.Memory = O.Allocator; }},
    {"mem:separate", setMemory<MemoryMode::Separate>},
    {"mem:separate:nopinnedalloc", setMemory<MemoryMode::Separate>},
    {"mem:separate:pinnedalloc", setMemory<MemoryMode::Pinned>},
    {"mem:managed", setMemory<MemoryMode::Managed>},
    {"mem:unified", setMemory<MemoryMode::Unified>},
    {"mem:unified:managedalloc", setMemory<MemoryMode::Unified>},
    {"mem:unified:nomanagedalloc", setMemory<MemoryMode::Unified>},
    {"mem:zerocopy", setMemory<MemoryMode::ZeroCopy>},
    {"autocompare", setTranslation<&TranslationOptions::AutoCompare, true>},
    {"time",
     [](Options &) { reportWarning("'time' has no effect; run with GANGWAY_ACC_TIME=1 instead"); }},

    {"nocache"},
    {"safecache"},
    {"nosafecache"},
    {"redundant"},
    {"noredundant"},
    {"nostacklimit"},
    {"interceptdeallocations"},
    {"nointerceptdeallocations"},
    {"tripcount:host"},
    {"tripcount:device"},
    {"tripcount:check"},
    {"tripcount:nocheck"},
    {"tripcount:warn"},
    {"tripcount:nowarn"},
    {"llvm"},
    {"nollvm"}};

// The topics with no action are about nvc's host optimiser.
const Word InfoWords[] = {
    {"accel", inform<&Feedback::Decisions>},
    {"acc", inform<&Feedback::Decisions>},
    {"reasons", inform<&Feedback::Decisions, &Feedback::Reasons>},
    {"advice", inform<&Feedback::Advice>},
    {"all", inform<&Feedback::Decisions, &Feedback::Reasons, &Feedback::Advice>},
    {"ccff"},
    {"ftn"},
    {"inline"},
    {"intensity"},
    {"ipa"},
    {"loop"},
    {"lre"},
    {"mp"},
    {"opt"},
    {"par"},
    {"pfo"},
    {"stdpar"},
    {"time"},
    {"unroll"},
    {"vect"}};

SmallVector<StringRef> items(StringRef List) {
  SmallVector<StringRef> Items;
  List.split(Items, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Items;
}

const Word *lookUp(ArrayRef<Word> Table, StringRef Name) {
  const Word *Found = find_if(Table, [&](const Word &Entry) { return Entry.Name == Name; });
  return Found == Table.end() ? nullptr : Found;
}

Error unknownValue(StringRef Flag, StringRef Item, ArrayRef<StringRef> Known) {
  return createStringError("unknown value '" + Item + "' in '" + Flag + "'" + suggest(Item, Known));
}

Error applyWord(StringRef Flag, StringRef Item, std::initializer_list<ArrayRef<Word>> Tables,
                Options &Result) {
  std::vector<StringRef> Known;
  for (ArrayRef<Word> Table : Tables)
    for (const Word &Entry : Table) {
      Known.push_back(Entry.Name);
      if (Entry.Name != Item)
        continue;
      if (Entry.Apply)
        Entry.Apply(Result);
      return Error::success();
    }
  return unknownValue(Flag, Item, Known);
}

void clearTargets(TranslationOptions &Choices) {
  Choices.TargetGpu = Choices.TargetHost = Choices.TargetMulticore = Choices.TargetEmulator = false;
}

/// 90 for cc90, sm_90, sm_90a or hopper; 30 for cc3x or cc3+.
std::optional<unsigned> parseArchitecture(StringRef Item) {
  if (!Item.consume_front("cc") && !Item.consume_front("sm_"))
    return StringSwitch<std::optional<unsigned>>(Item.rtrim('+'))
        .Case("fermi", 20)
        .Case("kepler", 30)
        .Case("maxwell", 50)
        .Case("pascal", 60)
        .Case("volta", 70)
        .Case("turing", 75)
        .Case("ampere", 80)
        .Case("hopper", 90)
        .Default(std::nullopt);
  unsigned Number = 0;
  if (Item.consumeInteger(10, Number))
    return std::nullopt;
  if (Number < 10)
    return Item == "x" || Item == "+" ? std::optional(Number * 10) : std::nullopt;
  return Item.empty() || Item == "a" ? std::optional(Number) : std::nullopt;
}

bool isVersion(StringRef Text) {
  const auto [Major, Minor] = Text.split('.');
  return !Major.empty() && !Minor.empty() && all_of(Major, isDigit) && all_of(Minor, isDigit);
}

Error applyGpuItem(StringRef Flag, StringRef Item, Options &Result) {
  StringRef Value = Item;
  if (std::optional<unsigned> Number = parseArchitecture(Item)) {
    Result.Gpu.Architectures.Named.insert(*Number);
  } else if (Value.consume_front("maxregcount:") || Value.consume_front("maxregcount=")) {
    unsigned &Limit = Result.Gpu.Code.MaxRegisters;
    if (Value.getAsInteger(10, Limit) || Limit == 0 || Limit > 255)
      return createStringError("'" + Item + "' needs a number of registers from 1 to 255");
  } else if (Value.consume_front("cuda"); isVersion(Value)) {
    Result.Gpu.CudaVersion = Value;
  } else {
    return applyWord(Flag, Item, {GpuWords}, Result);
  }
  return Error::success();
}

Error applyTargets(StringRef Flag, StringRef List, ArrayRef<Word> Others, Options &Result) {
  if (any_of(items(List), [](StringRef Item) { return lookUp(TargetWords, Item); }))
    clearTargets(Result.Translation);
  for (StringRef Item : items(List))
    if (Error Problem = applyWord(Flag, Item, {TargetWords, Others}, Result))
      return Problem;
  return Error::success();
}

} // namespace

Error applyAccList(StringRef List, Options &Result) {
  Result.Directives = true;
  return applyTargets("-acc", List, AccWords, Result);
}

Error applyTargetList(StringRef List, Options &Result) {
  return applyTargets("-target", List, {}, Result);
}

Error applyGpuList(StringRef List, Options &Result) {
  for (StringRef Item : items(List))
    if (Error Problem = applyGpuItem("-gpu", Item, Result))
      return Problem;
  return Error::success();
}

Error applyPgiTargetList(StringRef List, Options &Result) {
  Result.Directives = true;
  clearTargets(Result.Translation);
  for (StringRef Item : items(List)) {
    if (const auto [Head, Rest] = Item.split(':'); Head == "tesla" || Head == "nvidia") {
      Result.Translation.TargetGpu = true;
      Item = Rest;
    }
    if (Item.empty())
      continue;
    if (const Word *Target = lookUp(TargetWords, Item))
      Target->Apply(Result);
    else if (Error Problem =
                 Result.Translation.TargetGpu
                     ? applyGpuItem("-ta", Item, Result)
                     : unknownValue("-ta", Item, {"tesla", "nvidia", "multicore", "host"}))
      return Problem;
  }
  return Error::success();
}

Error applyInfoList(StringRef List, Options &Result) {
  for (StringRef Item : items(List.empty() ? "accel" : List))
    if (Error Problem = applyWord("-Minfo", Item, {InfoWords}, Result))
      return Problem;
  return Error::success();
}

Error applySafePointerList(StringRef List, Options &Result) {
  static const std::pair<StringRef, unsigned> Classes[] = {
      {"all", ir::SafeAll},       {"arg", ir::SafeArguments}, {"dummy", ir::SafeArguments},
      {"auto", ir::SafeLocals},   {"local", ir::SafeLocals},  {"static", ir::SafeStatics},
      {"global", ir::SafeGlobals}};
  unsigned &Promised = Result.Translation.SafePointers;
  for (StringRef Item : items(List.empty() ? "all" : List)) {
    StringRef Name = Item;
    const bool IsWithdrawn = Name.consume_front("no");
    const auto *Class = find_if(Classes, [&](const auto &Each) { return Each.first == Name; });
    if (Class == std::end(Classes))
      return unknownValue("-Msafeptr", Item, to_vector_of<StringRef>(make_first_range(Classes)));
    Promised = IsWithdrawn ? Promised & ~Class->second : Promised | Class->second;
  }
  return Error::success();
}

Error applyCudaLibraryList(StringRef List, Options &Result) {
  static const StringRef Known[] = {"cublas",   "cufft",    "cufftw", "curand", "cusolver",
                                    "cusparse", "cutensor", "nccl",   "nvblas"};
  Result.UsesCuda = true;
  for (StringRef Item : items(List.empty() ? "cublas,cufft,curand,cusolver,cusparse" : List)) {
    if (!is_contained(Known, Item))
      return unknownValue("-cudalib", Item, Known);
    Result.CudaLibraries.push_back(Item.str());
  }
  return Error::success();
}

std::string suggest(StringRef Word, ArrayRef<StringRef> Candidates) {
  StringRef Best;
  unsigned Limit = Word.size() < 3 ? 2 : 3;
  for (StringRef Candidate : Candidates)
    if (const unsigned Distance = Word.edit_distance_insensitive(Candidate); Distance < Limit) {
      Best = Candidate;
      Limit = Distance;
    }
  return Best.empty() ? "" : ("; did you mean '" + Best + "'?").str();
}

} // namespace gangway
