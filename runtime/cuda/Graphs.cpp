#include "cuda/Graphs.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

namespace gangway::runtime {

namespace {

/// Launching a graph costs as much as two plain launches.
constexpr std::size_t FewestKernels = 4;
/// By then plain launches have cost as much as building the graph will.
constexpr unsigned SightingsBeforeBuilding = 3;
/// By then new arguments have cost about as much.
constexpr unsigned SightingsOfArguments = 8;
constexpr std::size_t MostGraphs = 512;

/// Most arguments are words, which need no call of memcmp or of a hash function.
bool isWord(unsigned Bytes) { return Bytes == sizeof(std::size_t); }

std::size_t wordAt(const void *Place) {
  std::size_t Word = 0;
  std::memcpy(&Word, Place, sizeof Word);
  return Word;
}

std::size_t hashArguments(std::span<const Launch> All) {
  constexpr std::size_t Multiplier = 0x9E3779B97F4A7C15;
  std::size_t Hash = 0;
  for (const Launch &Each : All)
    for (unsigned Index = 0; Index < Each.Arguments.Count; ++Index) {
      const std::string_view Value(static_cast<const char *>(Each.Arguments.Values[Index]),
                                   Each.Arguments.Sizes[Index]);
      Hash = std::rotl(Hash * Multiplier, 29) +
             (isWord(Value.size()) ? wordAt(Value.data()) : std::hash<std::string_view>()(Value));
    }
  return Hash;
}

CUDA_KERNEL_NODE_PARAMS parametersOf(const Launch &Each) {
  const gangway_shape &Shape = Each.Shape;
  return {reinterpret_cast<CUfunction>(Each.Code),
          Shape.grid[0],
          Shape.grid[1],
          Shape.grid[2],
          Shape.lanes,
          Shape.workers,
          1,
          Shape.shared_bytes,
          Each.Arguments.Values};
}

} // namespace

bool Graphs::Node::adopt(const Launch &Next) {
  bool IsNew = std::memcmp(&Shape, &Next.Shape, sizeof Shape) != 0;
  Shape = Next.Shape;
  std::size_t Offset = 0;
  for (unsigned Index = 0; Index < Next.Arguments.Count; ++Index) {
    const unsigned Bytes = Next.Arguments.Sizes[Index];
    const void *Value = Next.Arguments.Values[Index];
    if (Arguments.size() < Offset + Bytes)
      Arguments.resize(Offset + Bytes);
    if (isWord(Bytes) ? wordAt(&Arguments[Offset]) != wordAt(Value)
                      : std::memcmp(&Arguments[Offset], Value, Bytes) != 0) {
      std::memcpy(&Arguments[Offset], Value, Bytes);
      IsNew = true;
    }
    Offset += Bytes;
  }
  return IsNew;
}

/// If the driver refuses anything, the launches stay plain ones, which report what is wrong.
void Graphs::build(const Driver &Api, std::span<const Launch> All, Graph &Result) {
  bool Works = Api.GraphCreate(&Result.Source, 0) == CUDA_SUCCESS;
  for (const Launch &Each : All) {
    CUgraphNode Previous = Result.Nodes.empty() ? nullptr : Result.Nodes.back().Handle;
    Node &New = Result.Nodes.emplace_back();
    New.adopt(Each);
    Works = Works && Api.addKernelNode(New.Handle, Result.Source, parametersOf(Each), Previous,
                                       Each.Arguments.StartsEarly);
  }
  if (!Works || Api.GraphInstantiate(&Result.Executable, Result.Source, 0) != CUDA_SUCCESS)
    destroy(Api, Result);
}

void Graphs::destroy(const Driver &Api, Graph &Old) {
  // A device that was reset has no graphs, and its driver none of these functions.
  if (Old.Executable && Api.hasGraphs())
    Api.GraphExecDestroy(Old.Executable);
  if (Old.Source && Api.hasGraphs())
    Api.GraphDestroy(Old.Source);
  Old = {.Sightings = Old.Sightings};
}

Graphs::Graph *Graphs::sight(const Driver &Api, std::span<const Launch> All, Table &Known,
                             unsigned Needed) {
  if (Known.size() >= MostGraphs && !Known.contains(Current)) {
    std::erase_if(Known, [](const auto &Entry) { return !Entry.second.Executable; });
    if (Known.size() >= MostGraphs)
      return nullptr;
  }
  Graph &Own = Known[Current];
  Own.Sightings = std::min(Own.Sightings, Needed) + 1;
  if (Own.Sightings == Needed)
    build(Api, All, Own);
  return Own.Executable ? &Own : nullptr;
}

bool Graphs::tryLaunch(const Driver &Api, std::span<const Launch> All, CUstream S) {
  if (All.size() < FewestKernels || !Api.hasGraphs())
    return false;
  const std::lock_guard Guard(Lock);
  Current.assign(1, reinterpret_cast<std::uintptr_t>(S));
  for (const Launch &Each : All)
    Current.push_back(reinterpret_cast<std::uintptr_t>(Each.Code));
  Graph *General = sight(Api, All, ByKernels, SightingsBeforeBuilding);
  if (!General)
    return false;
  Graph *Special = nullptr;
  if (const std::size_t Hash = hashArguments(All); Hash != General->Hash) {
    Current.push_back(Hash);
    Special = sight(Api, All, ByArguments, SightingsOfArguments);
    if (!Special)
      General->Hash = Hash;
  }
  Graph &Own = Special ? *Special : *General;
  for (std::size_t Index = 0; Index < Own.Nodes.size(); ++Index) {
    const CUDA_KERNEL_NODE_PARAMS Parameters = parametersOf(All[Index]);
    if (Node &Each = Own.Nodes[Index];
        Each.adopt(All[Index]) &&
        Api.GraphSetKernelNode(Own.Executable, Each.Handle, &Parameters) != CUDA_SUCCESS)
      destroy(Api, Own);
  }
  if (Own.Executable)
    Api.check(Api.GraphLaunch(Own.Executable, S), "launching a graph of kernels");
  return Own.Executable != nullptr;
}

void Graphs::clear(const Driver &Api) {
  const std::lock_guard Guard(Lock);
  for (Table *Known : {&ByKernels, &ByArguments}) {
    for (auto &Entry : *Known)
      destroy(Api, Entry.second);
    Known->clear();
  }
}

} // namespace gangway::runtime
