// Reads single values of present data from the device. Each read of a new neighbourhood waits for
// the queue, so the bytes around it are fetched too, and kept.
#pragma once

#include "core/Audit.h"
#include "core/Context.h"

#include <cstring>

namespace gangway::runtime {

/// It must not outlive the next kernel or upload.
class DeviceBytes {
public:
  DeviceBytes(Context &C, Queue &Q) : C(C), Q(Q) {}

  Queue &queue() const { return Q; }

  /// Up to 8 bytes, by their host address.
  Address read(Address At, unsigned Bytes = sizeof(Address)) {
    // The checker would take a read of the bytes around it for one of the program's.
    const std::size_t ChunkBytes = ActiveAuditor ? 1 : 64 * KiB;
    const Mapping &M = *C.Table.find(At);
    const Address Begin = At - ((At - M.Host.Begin) % ChunkBytes);
    const auto [Chunk, IsNew] = Downloaded.try_emplace(Begin);
    std::vector<char> &Copy = Chunk->second;
    if (IsNew) {
      Copy.resize(std::min(M.Host.End - Begin, ChunkBytes + sizeof(Address) - 1));
      C.Bus.readValue(Q, Copy.data(), M.translate(Begin), Copy.size(),
                      "(runtime: value for a launch)");
    }
    Address Value = 0;
    std::memcpy(&Value, &Copy[At - Begin], Bytes);
    return Value;
  }

private:
  Context &C;
  Queue &Q;
  std::map<Address, std::vector<char>> Downloaded; ///< By the host address of the first byte.
};

} // namespace gangway::runtime
