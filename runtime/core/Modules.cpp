#include "core/Modules.h"

#include "core/Audit.h"
#include "core/Context.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace gangway::runtime {
namespace {

constexpr std::size_t MaxDefaultHeapBytes = GiB;
constexpr std::size_t DeepStackBytes = 8 * KiB;

const gangway_image *imageOf(const gangway_module &Source) {
  return Source.image && Source.image->linked ? Source.image->linked : Source.image;
}

std::string symbolName(const gangway_module &Source, const char *Name) {
  const gangway_image &Image = *Source.image;
  return std::string(Name) + (Image.linked && Image.linked_suffix ? Image.linked_suffix : "");
}

/// Whether kernels of one module may call routines of the other. Images that are not binaries are
/// joined by the host's linker or by nvcc, which leave no record of it.
bool mayShareCode(const gangway_module &A, const gangway_module &B) {
  return B.image && (imageOf(A) == imageOf(B) ||
                     (A.image->kind != GANGWAY_IMAGE_BINARIES && A.image->kind == B.image->kind));
}

/// A device link may build a binary from code for an older architecture, which lacks the wait, and
/// so may nvcc. Nothing in the binary shows that.
bool awaitsPrevious(const gangway_module &Source, const gangway_kernel &K) {
  return (K.flags & GANGWAY_KERNEL_AWAITS_PREVIOUS) && !Source.image->linked &&
         Source.image->kind == GANGWAY_IMAGE_BINARIES;
}

Range mappedPart(const gangway_global &Global) {
  return rangeOf(static_cast<char *>(Global.host) + Global.offset, Global.bytes);
}

} // namespace

Modules::~Modules() {
  for (const auto &Entry : Known)
    for (const auto &[Global, S] : Entry.second.Slots)
      C.Memory.release(S.Shadow);
  for (const auto &Entry : Images)
    C.Dev.unloadModule(Entry.second);
}

void Modules::adopt(const std::vector<gangway_module *> &Registered) {
  for (const gangway_module *Source : Registered)
    if (Known.try_emplace(Source).second)
      for (const gangway_global &Global : std::span(Source->globals, Source->global_count))
        if (Global.kind == GANGWAY_GLOBAL_CREATE || Global.kind == GANGWAY_GLOBAL_COPYIN)
          mapDeclared(*Source, Global);
  if (Queue &Q = C.Queues.synchronous(); Q.isBusy())
    Q.wait(nullptr);
}

void Modules::mapDeclared(const gangway_module &Source, const gangway_global &Global) {
  const Range Host = mappedPart(Global);
  if (Host.empty() || C.isShared(Global.host))
    return;
  Queue &Q = C.Queues.synchronous();
  Mapping *M = C.Table.findContaining(Host);
  if (!M) {
    if (C.Table.findOverlapping(Host))
      C.failAbout(Error::PartlyPresent, Global.name, Host,
                  format("is declared in %s with a larger size than elsewhere", Source.file));
    M = &C.createMapping(Host, addressOf(Global.host), Q, {Global.name, /*IsImplicit=*/false});
    M->Creator = &Source;
    M->Line = 0;
    // Programs count on a static variable starting at zero on the device too.
    C.Dev.zero(M->translate(Host.Begin), Host.bytes(), Q.use());
    if (ActiveAuditor) [[unlikely]]
      ActiveAuditor->declared(M->translate(Host.Begin));
  }
  M->From = Mapping::Origin::Declared;
  if (Global.kind == GANGWAY_GLOBAL_COPYIN && std::exchange(M->FilledIn, ++C.DirectiveCount) == 0)
    C.Bus.move(Direction::ToDevice, Q, *M, Section::contiguous(Host),
               {Global.name, /*IsImplicit=*/false});
}

void Modules::forget(const gangway_module &Source) {
  const auto Found = Known.find(&Source);
  if (Found == Known.end())
    return;
  C.Queues.waitForAll(nullptr);
  for (const auto &[Global, S] : Found->second.Slots)
    C.Memory.release(S.Shadow);
  Known.erase(Found);
  Recent = {};
  std::erase_if(Kernels, [&](const auto &Entry) { return Entry.second.Owner == &Source; });

  const auto IsKnown = [&](const auto &Test) {
    return std::ranges::any_of(Known, [&](const auto &Entry) { return Test(*Entry.first); });
  };
  if (const auto Image = Images.find(imageOf(Source));
      Image != Images.end() &&
      !IsKnown([&](const gangway_module &Other) { return imageOf(Other) == Image->first; })) {
    C.Dev.unloadModule(Image->second);
    for (auto &[Other, State] : Known)
      State.Cells.erase(Image->first);
    Images.erase(Image);
  }
  for (const gangway_global &Global : std::span(Source.globals, Source.global_count)) {
    const auto Lists = [&](const gangway_module &Other) {
      const std::span Globals(Other.globals, Other.global_count);
      return std::ranges::find(Globals, Global.host, &gangway_global::host) != Globals.end();
    };
    Mapping *M = C.Table.find(mappedPart(Global).Begin);
    if (M && M->From == Mapping::Origin::Declared && !IsKnown(Lists))
      C.deleteMapping(*M, /*IsImplicit=*/true);
  }
  C.Table.forEach([&](Mapping &M) {
    if (M.Creator == &Source)
      M.Name = "(from an unloaded library)";
  });
}

Module Modules::load(const gangway_module &Source) {
  const auto Found = Images.find(imageOf(Source));
  if (Found != Images.end())
    return Found->second;
  if (imageOf(Source)->kind == GANGWAY_IMAGE_NVCC)
    C.shareWithCuda();
  const Span Loading(
      [&] { return Activity{.Kind = ActivityKind::LoadModule, .Name = Source.file}; });
  return Images[imageOf(Source)] = C.Dev.loadModule(*imageOf(Source), Source.file);
}

void Modules::raiseLimits(unsigned KernelFlags) {
  if (settings().HeapBytes || (KernelFlags & GANGWAY_KERNEL_USES_HEAP))
    C.Dev.raiseLimit(Limit::HeapBytes, settings().HeapBytes.value_or(std::min(
                                           C.Properties.TotalMemory / 16, MaxDefaultHeapBytes)));
  if (settings().StackBytes || (KernelFlags & GANGWAY_KERNEL_DEEP_STACK))
    C.Dev.raiseLimit(Limit::StackBytes, settings().StackBytes.value_or(DeepStackBytes));
}

LoadedKernel &Modules::loadKernel(const gangway_module &Source, const gangway_kernel &K) {
  raiseLimits(K.flags);
  const Kernel Handle =
      Source.image ? C.Dev.findKernel(load(Source), symbolName(Source, K.name).c_str()) : nullptr;
  if (!Handle)
    fail(Error::Execution, format("the device code of %s has no kernel %s", Source.file, K.name));
  const KernelProperties Properties = C.Dev.describe(Handle);
  const bool StartsEarly =
      Properties.CanStartEarly && awaitsPrevious(Source, K) && settings().EarlyStart;
  return Kernels[&K] = {Handle, Properties, StartsEarly, &Source, {}};
}

unsigned Modules::askResidentBlocks(LoadedKernel &K, unsigned Threads) {
  const unsigned Fitting = std::clamp(Threads, 1U, K.Properties.MaxThreads);
  const unsigned Blocks = std::max(C.Dev.residentBlocks(K.Handle, Fitting), 1U);
  K.BlocksByThreads.emplace_back(Threads, Blocks);
  return Blocks;
}

/// A link copies the code of a shared library's module, unless it has that same code itself.
bool Modules::mayHaveCopyOf(const gangway_module &Launched, const gangway_module &Owner) const {
  const char *Suffix = Owner.image->linked_suffix;
  return Launched.image->linked && Suffix && std::ranges::none_of(Known, [&](const auto &Entry) {
           const gangway_image *Own = Entry.first->image;
           return imageOf(*Entry.first) == imageOf(Launched) && Own->linked_suffix &&
                  std::strcmp(Own->linked_suffix, Suffix) == 0;
         });
}

std::span<Modules::Cell> Modules::cellsOf(const gangway_module &Owner, Adopted &State,
                                          const gangway_module &Launched) {
  const bool IsShared = mayShareCode(Launched, Owner);
  const gangway_module &Holder = IsShared ? Owner : Launched;
  const auto [Entry, IsNew] = State.Cells.try_emplace(imageOf(Holder));
  if (IsNew && (IsShared || mayHaveCopyOf(Launched, Owner)))
    for (const gangway_global &Global : std::span(Owner.globals, Owner.global_count)) {
      if (!Global.slot)
        continue;
      const std::string Name = IsShared ? symbolName(Owner, Global.slot)
                                        : std::string(Global.slot) + Owner.image->linked_suffix;
      // The optimiser drops a slot that no kernel reads.
      if (void *Found = C.Dev.findSlot(load(Holder), Name.c_str()))
        Entry->second.push_back({&State.Slots.try_emplace(&Global, Slot{&Global}).first->second,
                                 static_cast<char *>(Found)});
    }
  return Entry->second;
}

void Modules::updateSlots(const gangway_module &Source, Queue &Q) {
  if (Publisher && Publisher != &Q && !Publisher->hasFinished(PublishedAt) &&
      Q.followed() < PublishedAt)
    Q.followAll();
  for (auto &[Other, State] : Known) {
    if (Other->global_count == 0 || !Other->image)
      continue;
    for (Cell &Each : cellsOf(*Other, State, Source))
      if (void *Value = deviceAddressOf(*Each.Of, Q); Value != Each.Value) {
        Each.Value = Value;
        publish(Q, Each.OnDevice, static_cast<const void *>(&Value), sizeof Value,
                "(runtime: address of a global)");
      }
  }
}

void *Modules::deviceAddressOf(Slot &S, Queue &Q) {
  const gangway_global &Global = *S.Global;
  if (Global.kind == GANGWAY_GLOBAL_DEVICEPTR)
    return shadowOf(S, Q);
  const Range Host = mappedPart(Global);
  // An array that was declared with no size has an empty range.
  if (const Mapping *M =
          Host.empty() ? C.Table.findTarget(Host.Begin) : C.Table.findOverlapping(Host))
    return M->translate(addressOf(Global.host));
  if (C.ProgramFlags & GANGWAY_MEMORY_UNIFIED)
    return Global.host;
  if (Global.kind == GANGWAY_GLOBAL_UNDECLARED && !Host.empty())
    return shadowOf(S, Q);
  return C.Absent.addressFor(Global.name, Global.host);
}

void *Modules::shadowOf(Slot &S, Queue &Q) {
  const gangway_global &Global = *S.Global;
  const void *Value = pointerTo(mappedPart(Global).Begin);
  void *Pointer = nullptr;
  C.Queues.waitForWritesTo(mappedPart(Global));
  if (Global.kind == GANGWAY_GLOBAL_UNDECLARED && Global.is_pointer) {
    Pointer = *static_cast<void *const *>(Value);
    if (Mapping *M = C.Table.findTargetOrEnd(addressOf(Pointer))) {
      M->IsPointedInto = true;
      Pointer = M->translate(addressOf(Pointer));
    } else if (Pointer && !C.isShared(Pointer)) {
      Pointer = C.Absent.addressFor(Global.name, Pointer);
    }
    Value = static_cast<const void *>(&Pointer);
  }
  if (!S.Shadow.Start)
    S.Shadow = C.allocate(Global.bytes, Q, Global.name);
  if (S.Uploaded.empty() || std::memcmp(S.Uploaded.data(), Value, Global.bytes) != 0) {
    const auto *Bytes = static_cast<const char *>(Value);
    S.Uploaded.assign(Bytes, Bytes + Global.bytes);
    publish(Q, S.Shadow.Start, Value, Global.bytes, Global.name);
  }
  return pointerTo(addressOf(S.Shadow.Start) - Global.offset);
}

/// Kernels on other queues may still be reading the old value.
void Modules::publish(Queue &Q, char *To, const void *From, std::size_t Bytes, const char *Name) {
  Q.followAll();
  C.Bus.uploadValue(Q, To, From, Bytes, Name);
  Publisher = &Q;
  PublishedAt = Q.latest();
}

} // namespace gangway::runtime
