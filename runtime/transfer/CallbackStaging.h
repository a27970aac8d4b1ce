// Asynchronous transfers of ordinary memory, a buffer at a time. The copy between the program's
// memory and a pinned buffer is itself put on the queue, as a host callback. So the host does not
// wait, and the copy sees whatever earlier work on the queue has written.
#pragma once

#include "core/Device.h"
#include "core/Queue.h"
#include "core/Settings.h"

#include <array>
#include <memory>
#include <vector>

namespace gangway::runtime {

/// Host bytes that the runtime keeps for as long as a queued copy needs them.
using Snapshot = std::shared_ptr<const std::vector<char>>;

/// Every member needs the device's lock.
class CallbackStaging {
public:
  CallbackStaging(Device &Dev, std::size_t BufferBytes) : BufferBytes(BufferBytes), Dev(Dev) {}
  ~CallbackStaging();
  CallbackStaging(const CallbackStaging &) = delete;
  CallbackStaging &operator=(const CallbackStaging &) = delete;

  /// The runs hold at most BufferBytes. `Source`, if there is one, has their bytes packed.
  void upload(Queue &Q, char *To, const Runs &From, Snapshot Source = nullptr);
  void download(Queue &Q, const Runs &To, const char *From);

  const std::size_t BufferBytes;

private:
  struct Buffer {
    char *Memory = nullptr;
    Queue *User = nullptr;
    Ticket UsedAt = 0;

    void noteUse(Queue &Q) {
      User = &Q;
      UsedAt = Q.latest();
    }
  };

  Buffer &acquire(Queue &Q);

  Device &Dev;
  std::array<Buffer, 4> Buffers;
};

/// Enqueues copies between runs on the device and the same bytes packed in pinned memory.
void scatter(Device &Dev, Stream S, char *To, const char *Packed, const Runs &Shape);
void gather(Device &Dev, Stream S, char *Packed, const char *From, const Runs &Shape);

/// While this is set, queued copies leave the program's memory alone: at exit it may be gone.
void setHostMemoryGone(bool IsGone);
bool isHostMemoryGone();

} // namespace gangway::runtime
