// What the checker behind GANGWAY_ACC_CHECK needs to hear from the core. It lives in the emulator,
// which a program links by itself, so nothing here depends on the layout of the core's tables.
#pragma once

#include "core/Device.h"

#include <span>

namespace gangway::runtime {

/// Called with the device's lock held. Sites and names need not outlive the call.
class Auditor {
public:
  struct Data {
    const void *Host; ///< Null for a block from acc_malloc.
    const void *Base; ///< The pointer through which it was mapped.
    const void *OnDevice;
    std::size_t Bytes;
    const char *Name;
    const gangway_site *Site;
    bool HasContents; ///< The program brought the device memory itself.
  };

  struct Origin {
    const gangway_site *Site;
    Stream OnStream;
    gangway_word Queue;
  };

  struct Transfer {
    Direction Way;
    const void *Host;
    const void *OnDevice;
    std::size_t Bytes;
    Origin From;
    bool OwnsHost; ///< Until the program has waited for the stream's work so far.
  };

  struct Gap {
    std::size_t Offset, Bytes;
  };

  virtual void created(const Data &New) = 0;
  /// These parts of the copy, in order, belong to no section.
  virtual void hasGaps(const void *OnDevice, std::span<const Gap> Gaps) = 0;
  /// The copy is of a global in a declare directive, and starts as zeros whatever the host has.
  virtual void declared(const void *OnDevice) = 0;
  /// An `enter data` directive, or its routine, has mapped these.
  virtual void entered(std::span<const gangway_item> Items) = 0;
  virtual void deleted(const void *OnDevice) = 0;
  /// Once a download has been enqueued, or while an upload's bytes are on the host.
  virtual void moved(const Transfer &Moved) = 0;
  /// The runtime reads these bytes to pass them to a kernel as an argument.
  virtual void passed(const gangway_site *Site, const void *OnDevice, std::size_t Bytes) = 0;
  /// This thread is about to launch a kernel of the region; the items last until it has.
  virtual void launching(const Origin &From, std::span<const gangway_item> Items) = 0;

protected:
  ~Auditor() = default;
};

} // namespace gangway::runtime

/// Defined by libgangway_emulator. Starts the checker, before any device is opened.
extern "C" [[gnu::visibility("default")]] gangway::runtime::Auditor *gangway_emulator_auditor();
