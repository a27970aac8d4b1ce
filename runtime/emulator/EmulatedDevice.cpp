// The emulated device as the runtime's core sees it. It is as strict as the CUDA driver about
// addresses and launch limits, so that a fault in the core or in a launcher shows without a GPU.
#include "core/Device.h"
#include "emulator/Launch.h"
#include "emulator/Settings.h"
#include "emulator/Streams.h"
#include "emulator/check/Checker.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <list>
#include <numeric>
#include <sys/mman.h>

namespace gangway::emulator {
namespace {

using namespace runtime;

// A small machine, so that a grid that fills it is quick to run.
constexpr unsigned Multiprocessors = 4;
/// The checker sees races between threads, so its device has more of them.
/// With a prime number, the iterations that share a thread seldom share anything else. A loop of
/// unknown length fills the device, so a larger one would make short runs slow.
constexpr unsigned CheckedMultiprocessors = 13;
constexpr unsigned ThreadsPerMultiprocessor = 1024;

constexpr std::size_t MaxArgumentBytes = 32764;

/// All devices run one copy of a module's code, so each keeps its own value for a slot in Cell.
struct Slot {
  void *Variable;
  void *Cell;
};

struct LoadedModule {
  const gangway_symbol *Symbols;
  std::vector<Slot> Slots;
};

WorkQueue &unwrap(Stream S) { return *reinterpret_cast<WorkQueue *>(S); }
EventRecord &unwrap(Event E) { return *reinterpret_cast<EventRecord *>(E); }
LoadedModule &unwrap(Module M) { return *reinterpret_cast<LoadedModule *>(M); }
const gangway_symbol &unwrap(Kernel K) { return *reinterpret_cast<const gangway_symbol *>(K); }

const gangway_symbol *findSymbol(Module M, const char *Name) {
  for (const gangway_symbol *Symbol = unwrap(M).Symbols; Symbol->name; ++Symbol)
    if (std::strcmp(Symbol->name, Name) == 0)
      return Symbol;
  return nullptr;
}

Space spaceFor(MemoryKind Kind) {
  if (Kind == MemoryKind::Device)
    return Space::Device;
  return Kind == MemoryKind::Pinned ? Space::Pinned : Space::Managed;
}

enum class Side : std::uint8_t { Host, Device };

/// Returns where the CPU finds one end of a copy.
char *checkOperand(Side Wanted, const void *Address, std::size_t Bytes) {
  std::optional<Region> Found = AddressSpace::get().find(toInteger(Address));
  if (!Found || !Found->holds(toInteger(Address), Bytes) ||
      (Wanted == Side::Host && Found->isOnDevice()))
    reportDeviceFailure("a transfer of " + std::to_string(Bytes) + " bytes does not lie within " +
                            (Wanted == Side::Host ? "pinned or managed" : "device") + " memory",
                        Address);
  return static_cast<char *>(backing(Address));
}

void checkLimit(const gangway_symbol &Kernel, const char *What, std::uint64_t Value,
                std::uint64_t Least, std::uint64_t Most) {
  if (Value < Least || Value > Most)
    reportDeviceFailure(std::string("cannot launch kernel ") + Kernel.name + " with " +
                        std::to_string(Value) + " " + What + ": CUDA allows " +
                        std::to_string(Least) + " to " + std::to_string(Most));
}

void checkLimits(const gangway_symbol &Kernel, const gangway_shape &Shape,
                 const KernelArguments &Arguments) {
  checkLimit(Kernel, "blocks in x", Shape.grid[0], 1, MaxGrid[0]);
  checkLimit(Kernel, "blocks in y", Shape.grid[1], 1, MaxGrid[1]);
  checkLimit(Kernel, "blocks in z", Shape.grid[2], 1, MaxGrid[2]);
  checkLimit(Kernel, "threads in a block", std::uint64_t{Shape.lanes} * Shape.workers, 1,
             MaxBlockThreads);
  checkLimit(Kernel, "bytes of shared memory", Shape.shared_bytes, 0, MaxDynamicSharedBytes);
  checkLimit(Kernel, "bytes of arguments",
             std::accumulate(Arguments.Sizes, Arguments.Sizes + Arguments.Count, std::uint64_t{0}),
             0, MaxArgumentBytes);
}

/// A copy of a launch's arguments, laid out as Launch::Arguments says.
class ArgumentBuffer {
public:
  explicit ArgumentBuffer(const KernelArguments &Arguments) {
    std::size_t Next = linesFor(Arguments.Count * sizeof(void *)), Total = Next;
    for (unsigned Number = 0; Number < Arguments.Count; ++Number)
      Total += linesFor(Arguments.Sizes[Number]);
    Lines.resize(Total);
    for (unsigned Number = 0; Number < Arguments.Count; ++Number) {
      void *Value = Lines.data() + Next;
      std::memcpy(Value, Arguments.Values[Number], Arguments.Sizes[Number]);
      reinterpret_cast<void **>(Lines.data())[Number] = Value;
      Next += linesFor(Arguments.Sizes[Number]);
    }
  }

  Range range() const { return {toInteger(Lines.data()), Lines.size() * sizeof(Line)}; }

private:
  struct alignas(128) Line {
    char Bytes[128];
  };

  static std::size_t linesFor(std::size_t Bytes) {
    return (Bytes + sizeof(Line) - 1) / sizeof(Line);
  }

  std::vector<Line> Lines;
};

class EmulatedDevice final : public Device {
public:
  EmulatedDevice(unsigned Number, const Settings &Options, Streams &Work)
      : Number(Number), Seed(Options.Seed), Work(Work), FreeBytes(Options.MemoryBytes) {}

  ~EmulatedDevice() override {
    Work.whenIdle([&] {
      Memory.deallocateAll(Space::Heap, Number);
      Memory.deallocateAll(Space::Device, Number);
    });
  }

  void *allocate(MemoryKind Kind, std::size_t Bytes) override {
    std::size_t Charge = Kind == MemoryKind::Device ? Bytes : 0, Free = FreeBytes;
    do {
      if (Charge > Free)
        return nullptr;
    } while (!FreeBytes.compare_exchange_weak(Free, Free - Charge));
    void *Address = Memory.allocate(spaceFor(Kind), Number, Bytes);
    if (!Address)
      FreeBytes += Charge;
    return Address;
  }

  /// Waits for the device, as cuMemFree does.
  void deallocate(MemoryKind Kind, void *Address) override {
    Work.whenIdle([&] {
      std::optional<std::size_t> Bytes = Memory.deallocate(spaceFor(Kind), Address);
      if (!Bytes)
        reportDeviceFailure("cannot free memory that the device did not allocate", Address);
      FreeBytes += Kind == MemoryKind::Device ? *Bytes : 0;
    });
  }

  bool checksBounds() override { return true; }

  void discard(void *Address, std::size_t Bytes, Stream S) override {
    std::optional<Region> Found = Memory.find(toInteger(Address));
    if (Found && Found->Begin == toInteger(Address) && Found->Bytes == Bytes)
      Work.enqueue(unwrap(S), [=] { poisonAllocation(backing(Address), Bytes); });
  }

  std::size_t freeMemory() override { return FreeBytes; }

  MemoryKind kindOf(const void *Address) override {
    std::optional<Region> Found = Memory.find(toInteger(Address));
    if (!Found || Found->Kind == Space::Module)
      return MemoryKind::Pageable;
    if (Found->isOnDevice())
      return MemoryKind::Device;
    return Found->Kind == Space::Pinned ? MemoryKind::Pinned : MemoryKind::Managed;
  }

  std::span<char> allocationAround(const void *Address) override {
    const Region Found = Memory.find(toInteger(Address)).value_or(Region());
    return {static_cast<char *>(toPointer(Found.Begin)), Found.Bytes};
  }

  void *reserveFaultingRange(std::size_t Bytes) override {
    void *Start =
        mmap(nullptr, Bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return Start == MAP_FAILED ? nullptr : Start;
  }

  Stream createStream(StreamUse /*Use*/) override {
    return reinterpret_cast<Stream>(Work.create());
  }
  void destroyStream(Stream S) override { Work.destroy(unwrap(S)); }
  void synchronize(Stream S) override { Work.finish(unwrap(S)); }
  void synchronizeAll() override {
    Work.whenIdle([] {});
  }
  bool isIdle(Stream S) override { return Work.poll(unwrap(S)); }

  Event createEvent(EventUse /*Use*/) override { return reinterpret_cast<Event>(new EventRecord); }
  void destroyEvent(Event E) override { delete &unwrap(E); }
  void record(Event E, Stream S) override { Work.record(unwrap(E), unwrap(S)); }
  void waitFor(Event E, Stream S) override { Work.waitFor(unwrap(E), unwrap(S)); }
  void synchronize(Event E) override { Work.finish(unwrap(E)); }
  bool isDone(Event E) override { return Work.poll(unwrap(E)); }
  double secondsBetween(Event Start, Event End) override {
    return std::chrono::duration<double>(*unwrap(End).Time - *unwrap(Start).Time).count();
  }

  void copy(Direction D, void *To, const void *From, std::size_t Bytes, Stream S) override {
    copyRows(D, To, From, {Bytes, 1, Bytes, Bytes}, S);
  }

  void copyRows(Direction D, void *To, const void *From, const Rows &R, Stream S) override {
    if (R.Bytes == 0 || R.Count == 0)
      return;
    char *Target = checkOperand(D == Direction::ToHost ? Side::Host : Side::Device, To,
                                (R.Count - 1) * R.ToPitch + R.Bytes);
    const char *Source = checkOperand(D == Direction::ToDevice ? Side::Host : Side::Device, From,
                                      (R.Count - 1) * R.FromPitch + R.Bytes);
    Work.enqueue(unwrap(S), [=] {
      for (std::size_t Row = 0; Row < R.Count; ++Row)
        std::memmove(Target + Row * R.ToPitch, Source + Row * R.FromPitch, R.Bytes);
    });
    if (Checker *Checks = Checker::get(); Checks && D == Direction::OnDevice)
      for (std::size_t Row = 0; Row < R.Count; ++Row)
        Checks->filled({toInteger(To) + Row * R.ToPitch, R.Bytes});
  }

  void fill(void *Address, unsigned char Value, std::size_t Bytes, Stream S) override {
    if (Bytes == 0)
      return;
    char *Target = checkOperand(Side::Device, Address, Bytes);
    Work.enqueue(unwrap(S), [=] { std::memset(Target, Value, Bytes); });
    if (Checker *Checks = Checker::get())
      Checks->filled({toInteger(Address), Bytes});
  }

  /// Managed memory has only one place to be.
  void prefetch(Direction /*D*/, const void * /*Address*/, std::size_t /*Bytes*/,
                Stream /*S*/) override {}

  void callHost(void (*Function)(void *), void *Argument, Stream S) override {
    Work.enqueue(unwrap(S), [=] { Function(Argument); });
  }

  Module loadModule(const gangway_image &Image, const char *File) override {
    if (Image.kind != GANGWAY_IMAGE_EMULATED)
      reportDeviceFailure(std::string(File) + " has no code for the emulated device; compile it " +
                          "with -acc=emulate, as the rest of the program is");
    std::scoped_lock Guard(ModulesLock);
    return reinterpret_cast<Module>(&Modules.emplace_back(LoadedModule{Image.symbols, {}}));
  }

  void unloadModule(Module M) override {
    Work.whenIdle([&] {
      std::scoped_lock Guard(ModulesLock);
      for (const Slot &Entry : unwrap(M).Slots)
        Memory.deallocate(Space::Device, Entry.Cell);
      Modules.remove_if([&](const LoadedModule &Other) { return &Other == &unwrap(M); });
    });
  }

  Kernel findKernel(Module M, const char *Name) override {
    return reinterpret_cast<Kernel>(const_cast<gangway_symbol *>(findSymbol(M, Name)));
  }

  void *findSlot(Module M, const char *Name) override {
    const gangway_symbol *Symbol = findSymbol(M, Name);
    if (!Symbol)
      return nullptr;
    void *Variable = const_cast<void *>(Symbol->address);
    std::scoped_lock Guard(ModulesLock);
    std::vector<Slot> &Slots = unwrap(M).Slots;
    if (auto Found = std::ranges::find(Slots, Variable, &Slot::Variable); Found != Slots.end())
      return Found->Cell;
    void *Cell = Memory.allocate(Space::Device, Number, sizeof(void *));
    if (!Cell)
      reportDeviceFailure("the host has no memory for the emulated device");
    std::memset(backing(Cell), 0, sizeof(void *));
    return Slots.emplace_back(Slot{Variable, Cell}).Cell;
  }

  KernelProperties describe(Kernel /*K*/) override { return {MaxBlockThreads, 0}; }

  unsigned residentBlocks(Kernel /*K*/, unsigned Threads) override {
    return std::min(BlocksPerMultiprocessor, ThreadsPerMultiprocessor / std::max(Threads, 1U));
  }

  void launch(Kernel K, const gangway_shape &Shape, const KernelArguments &Arguments,
              Stream S) override {
    checkLimits(unwrap(K), Shape, Arguments);
    auto Buffer = std::make_shared<ArgumentBuffer>(Arguments);
    Work.enqueue(unwrap(S), [this, K, Shape, Buffer] {
      installSlots();
      runKernel({&unwrap(K), Shape, Buffer->range(), Number, &Heap, Seed});
      if (Seed)
        ++*Seed;
    });
  }

  /// A thread's stack is always larger than CUDA's limit can be.
  void raiseLimit(Limit L, std::size_t Bytes) override {
    if (L == Limit::HeapBytes && Bytes > Heap.Limit)
      Heap.Limit = Bytes;
  }

private:
  void installSlots() {
    std::scoped_lock Guard(ModulesLock);
    for (const LoadedModule &M : Modules)
      for (const Slot &Entry : M.Slots)
        std::memcpy(Entry.Variable, backing(Entry.Cell), sizeof(void *));
  }

  const unsigned Number;
  std::optional<std::uint64_t> Seed; ///< For the next launch.
  Streams &Work;
  AddressSpace &Memory = AddressSpace::get();
  std::atomic<std::size_t> FreeBytes;
  DeviceHeap Heap;
  std::mutex ModulesLock;
  std::list<LoadedModule> Modules;
};

class EmulatedPlatform final : public Platform {
public:
  unsigned deviceCount() override { return Options.Devices; }
  std::string whyEmpty() override { return "GANGWAY_EMULATOR_DEVICES is 0"; }

  DeviceProperties describe(unsigned /*Number*/) override {
    return {.Name = "Gangway emulated device",
            .Vendor = "Gangway",
            .Driver = "emulator",
            .TotalMemory = Options.MemoryBytes,
            .Multiprocessors = Checker::get() ? CheckedMultiprocessors : Multiprocessors,
            .ThreadsPerMultiprocessor = ThreadsPerMultiprocessor};
  }

  std::unique_ptr<Device> open(unsigned Number) override {
    return std::make_unique<EmulatedDevice>(Number, Options, Work);
  }

  Auditor &startChecker() { return Checker::start(Work); }

private:
  const Settings Options = readSettings();
  Streams Work;
};

EmulatedPlatform &thePlatform() {
  static auto *Instance = new EmulatedPlatform;
  return *Instance;
}

} // namespace
} // namespace gangway::emulator

gangway::runtime::Platform *gangway_emulator_platform() {
  return &gangway::emulator::thePlatform();
}

gangway::runtime::Auditor *gangway_emulator_auditor() {
  return &gangway::emulator::thePlatform().startChecker();
}
