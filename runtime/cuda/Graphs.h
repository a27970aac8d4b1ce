// Sends a chain of launches as one CUDA graph, once the same kernels have come in the same order a
// few times. A graph is known by its kernels alone. Their arguments and shapes are brought up to
// date before each launch, so a loop may step a counter or swap two pointers. Arguments that keep
// coming back, as those of each sweep over a grid's planes do, get a graph of their own.
//
// On an H200 a plain launch takes the host about 4 us. A kernel in a graph takes it 0.1 us, or 0.5
// with new arguments, and the device about 1 us. Building a graph takes 10 us for each kernel.
#pragma once

#include "core/Device.h"
#include "cuda/Driver.h"

#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

namespace gangway::runtime {

/// The device's context must be current for each call.
class Graphs {
public:
  /// False if it has launched nothing.
  bool tryLaunch(const Driver &Api, std::span<const Launch> All, CUstream S);
  /// Forgets all graphs, as must be done before their kernels are unloaded.
  void clear(const Driver &Api);

private:
  struct Node {
    CUgraphNode Handle = nullptr;
    gangway_shape Shape{};
    std::vector<char> Arguments;

    /// Takes on the launch's values, and returns whether they are new.
    bool adopt(const Launch &Next);
  };
  struct Graph {
    unsigned Sightings = 0;
    std::size_t Hash = 0;     ///< Of the arguments that a graph in ByKernels has now.
    CUgraph Source = nullptr; ///< It owns the nodes.
    CUgraphExec Executable = nullptr;
    std::vector<Node> Nodes;
  };

  using Key = std::vector<std::uintptr_t>;
  using Table = std::map<Key, Graph>;

  /// The graph for Current, once that has been asked for Needed times; or null.
  Graph *sight(const Driver &Api, std::span<const Launch> All, Table &Known, unsigned Needed);
  static void build(const Driver &Api, std::span<const Launch> All, Graph &Result);
  static void destroy(const Driver &Api, Graph &Old);

  std::mutex Lock;
  /// The stream is part of a key, since the launches of one graph never overlap each other. The
  /// second table's keys end with a hash of the arguments.
  Table ByKernels, ByArguments;
  Key Current;
};

} // namespace gangway::runtime
