// The program's modules as one device sees them: loaded code, declared globals, and the slots
// through which device code reaches globals. Code is loaded when its first kernel is launched.
#pragma once

#include "core/Allocator.h"
#include "core/Device.h"
#include "core/Queue.h"

#include <array>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

namespace gangway::runtime {

struct LoadedKernel {
  Kernel Handle;
  KernelProperties Properties;
  bool StartsEarly;
  const gangway_module *Owner;
  std::vector<std::pair<unsigned, unsigned>> BlocksByThreads;
  /// The shape that was chosen last for a wish with one loop, and the numbers of that wish.
  struct ChosenShape {
    std::array<gangway_size, 18> Wish;
    gangway_shape Shape;
  };
  std::optional<ChosenShape> Last;
};

class Context;

/// Every member needs the device's lock.
class Modules {
public:
  explicit Modules(Context &C) : C(C) {}
  ~Modules();
  Modules(const Modules &) = delete;
  Modules &operator=(const Modules &) = delete;

  /// Maps the declared globals of the modules that are new to this device.
  void adopt(const std::vector<gangway_module *> &Registered);
  /// For a library that is being unloaded.
  void forget(const gangway_module &Source);

  LoadedKernel &kernel(const gangway_module &Source, const gangway_kernel &K) {
    // A launcher asks twice in a row: for the shape, and for the launch.
    if (Recent.first != &K) {
      const auto Found = Kernels.find(&K);
      Recent = {&K, Found != Kernels.end() ? &Found->second : &loadKernel(Source, K)};
    }
    return *Recent.second;
  }
  /// On one multiprocessor.
  unsigned residentBlocks(LoadedKernel &K, unsigned Threads) {
    for (const auto &[Size, Blocks] : K.BlocksByThreads)
      if (Size == Threads)
        return Blocks;
    return askResidentBlocks(K, Threads);
  }

  /// Brings up to date every slot that a kernel of the module may read, before its launch on Q.
  void updateSlots(const gangway_module &Source, Queue &Q);

private:
  struct Slot {
    const gangway_global *Global;
    // For a global that has no device copy of its own: the host's value as last uploaded.
    Block Shadow;
    std::vector<char> Uploaded;
  };
  /// The device's pointer for a slot, in one image.
  struct Cell {
    Slot *Of;
    char *OnDevice;
    void *Value = nullptr;
  };
  struct Adopted {
    std::map<const gangway_global *, Slot> Slots;
    /// A shared library's code is also in the image of a program that calls its routines.
    std::map<const gangway_image *, std::vector<Cell>> Cells;
  };

  void mapDeclared(const gangway_module &Source, const gangway_global &Global);
  Module load(const gangway_module &Source);
  LoadedKernel &loadKernel(const gangway_module &Source, const gangway_kernel &K);
  unsigned askResidentBlocks(LoadedKernel &K, unsigned Threads);
  void raiseLimits(unsigned KernelFlags);
  /// The cells of Owner's slots that a kernel of Launched may read.
  std::span<Cell> cellsOf(const gangway_module &Owner, Adopted &State,
                          const gangway_module &Launched);
  bool mayHaveCopyOf(const gangway_module &Launched, const gangway_module &Owner) const;
  void *deviceAddressOf(Slot &S, Queue &Q);
  void *shadowOf(Slot &S, Queue &Q);
  void publish(Queue &Q, char *To, const void *From, std::size_t Bytes, const char *Name);

  Context &C;
  std::map<const gangway_module *, Adopted> Known;
  std::map<const gangway_image *, Module> Images;
  std::unordered_map<const gangway_kernel *, LoadedKernel> Kernels;
  std::pair<const gangway_kernel *, LoadedKernel *> Recent;
  // The last change to a slot or a shadow, which kernels on other queues must wait for.
  Queue *Publisher = nullptr;
  Ticket PublishedAt = 0;
};

} // namespace gangway::runtime
