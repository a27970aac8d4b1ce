// Chooses how bytes cross the bus.
//
//   pinned or managed memory     straight from or to the program's memory
//   tens of KiB, synchronous     if it is an upload, through the driver's own staging
//   small                        through the queue's own staging memory
//   large, synchronous           through the Pipeline
//   large, asynchronous          by the StagingThread, if there is one
//   the rest, asynchronous       through the CallbackStaging
//
// A transfer is complete when its queue has been waited for.
#pragma once

#include "core/Activity.h"
#include "core/PresentTable.h"
#include "core/Queue.h"
#include "transfer/CallbackStaging.h"
#include "transfer/Pipeline.h"
#include "transfer/StagingThread.h"

namespace gangway::runtime {

/// Every member needs the device's lock.
class Transfers {
public:
  /// An asynchronous upload of at most this size reads the host's bytes when it is enqueued.
  static constexpr std::size_t SnapshotBytes = 64 * KiB;

  /// `Front` is `Dev` if that is a staging thread, and otherwise null.
  Transfers(Device &Dev, StagingThread *Front, QueueSet &Queues, const PresentTable &Table);

  /// Moves part of a mapping, except for attached pointers: each side keeps its own value of them.
  void move(Direction D, Queue &Q, const Mapping &M, const Section &Data, Label What);
  /// Moves bytes that need not be in the present table.
  void move(Direction D, Queue &Q, Range Host, char *OnDevice, Label What);
  /// Uploads bytes that the caller may change or free at once, however many they are.
  void uploadValue(Queue &Q, char *To, const void *From, std::size_t Bytes, Label What) {
    uploadValue(Q, To, {addressOf(From), Bytes}, What);
  }
  /// The runs lie as far apart on the device as they do on the host.
  void uploadValue(Queue &Q, char *To, const Runs &Host, Label What);
  /// Waits for the queue, and downloads bytes before it returns.
  void readValue(Queue &Q, void *To, const void *From, std::size_t Bytes, Label What);

  /// The staging memory has gone with the device's. Uploads are then dropped, and downloads fail.
  bool IsReset = false;
  /// Advances with each transfer on the synchronous queue.
  std::uint64_t SynchronousCount = 0;

private:
  Activity describe(Direction D, Queue &Q, Range Host, const char *OnDevice, Label What);
  bool isDropped(Direction D) const;
  std::size_t attachedBytesIn(const Section &Data) const;
  // These return the number of chunks.
  std::size_t moveAroundPointers(Direction D, Queue &Q, const Runs &Host, const Mapping &M);
  std::size_t moveRuns(Direction D, Queue &Q, const Runs &Host, char *OnDevice);
  std::size_t moveByBestWay(Direction D, Queue &Q, const Runs &Host, char *OnDevice);
  std::size_t moveSynchronously(Direction D, const Runs &Host, char *OnDevice);
  std::size_t moveLarge(Direction D, Queue &Q, const Runs &Host, char *OnDevice);
  std::size_t moveThroughRing(Direction D, char *To, const char *From, std::size_t Bytes);
  std::size_t moveAsynchronously(Direction D, Queue &Q, const Runs &Host, char *OnDevice);

  bool hasStagingThread() const { return Front && !Front->isAside(); }
  CallbackStaging &callbackStaging() { return hasStagingThread() ? Narrow : Wide; }
  bool leaveToDriver(Direction D, Queue &Q, const Runs &Host, char *OnDevice);
  bool isReachable(const Queue &Q, const Runs &Host);
  void moveDirectly(Direction D, Queue &Q, const Runs &Host, char *OnDevice);
  void moveStaged(Direction D, const Runs &Host, char *OnDevice);
  void uploadStaged(Queue &Q, char *To, const Runs &From, char *Staged);
  void uploadSnapshot(Queue &Q, char *To, const Runs &From);

  Device &Dev;
  StagingThread *Front;
  QueueSet &Queues;
  const PresentTable &Table;
  Pipeline Large;
  CallbackStaging Narrow,
      Wide; ///< With and without a staging thread, whose ring takes the memory of the wide one.
};

} // namespace gangway::runtime
