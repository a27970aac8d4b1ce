// The constants of the target: what a GPU can do, what things cost on it, and the sizes at which
// each optimisation pays. Every number that Plan and Transform tune by is here. The limits hold for
// all supported architectures, and the rest suit an H100.
//
// The launcher's part of the choice of a launch's shape is in runtime/api/Shapes.cpp.
#pragma once

#include <cstdint>

namespace gangway::target {

// Limits of the hardware.

constexpr unsigned WarpLanes = 32;
constexpr unsigned MostThreadsInBlock = 1024;
constexpr unsigned MostWorkers = 32;
constexpr unsigned RegistersInMultiprocessor = 1 << 16;
constexpr unsigned MostBlocksInMultiprocessor = 16;
/// The widest load or store of one thread.
constexpr uint64_t VectorBytes = 16;
constexpr uint64_t SharedBankBytes = 4;

// Costs. The unit is one warp's coalesced access to global memory.

/// A warp's access whose lanes all have one address.
constexpr double BroadcastCost = 0.5;
/// A warp's access whose lanes are a few elements apart, or that covers a few short rows.
constexpr double StridedCost = 3;
/// A warp's access in which each lane touches a memory sector of its own.
constexpr double ScatteredCost = 8;
/// Lanes that are more bytes apart than this make a scattered access.
constexpr int64_t WidestStridedBytes = 64;
/// How much dearer a store is than a load.
constexpr double StoreFactor = 1.5;
/// Issuing one load or store, of any width, with the arithmetic for its address.
constexpr double IssueCost = 1;
constexpr double SharedLoadCost = 0.2;
/// A thread's wait for all the loads that it has in flight.
constexpr double LatencyCost = 1.5;
/// The further waits of a body whose loads are held back by divisions and library calls.
constexpr double SlowPathCost = 0.75;
/// The registers and the compile time of one more copy of a loop's body.
constexpr double CopyCost = 0.001;
/// The trips that an inner loop is taken to have.
constexpr double AssumedTrips = 8;
/// Loops that are nested deeper than this add no more weight to an access.
constexpr unsigned DeepestWeighedLoop = 4;

// Sizes of code, in instructions as `instructionsIn` estimates them.

constexpr unsigned LibraryCallInstructions = 16;
/// A body of this size can have many copies without running short of registers.
constexpr unsigned LightBody = 64;
/// A longer body has enough loads of its own to overlap, and its copies would cost registers.
constexpr unsigned HeaviestJammedBody = 200;
/// A kernel with more nodes of the IR than this needs so many registers that few blocks fit.
constexpr unsigned LongKernelNodes = 1000;

// Blocks and lanes.

/// Enough threads that starting blocks keeps up with streaming memory.
constexpr unsigned GridThreads = 256;
/// The block of a kernel whose threads wait for each other, or that needs many registers.
constexpr unsigned GangThreads = 128;
/// The block of a kernel that has a single gang.
constexpr unsigned LoneGangThreads = 512;
/// Blocks with fewer threads than this leave half of a multiprocessor empty.
constexpr int64_t FewestStatedThreads = 64;
/// An inner loop with fewer iterations than this is better left to one thread.
constexpr uint64_t FewestLaneTrips = 8;
/// An inner loop must be able to have this many trips for its block to be widened at launch.
constexpr int64_t FewestWideBlockTrips = 2048;
/// The edges of a tile whose size is `*`.
constexpr int64_t DefaultTileWidth = 32, DefaultTileHeight = 4;
/// In a kernels region, one gang runs a loop of up to this many trips sooner than a launch would.
constexpr uint64_t MostTripsForOneGang = 2048;

// Unroll-and-jam and vector access.

/// Any GPU has a thread for each iteration of a gang loop this short, and any gang has one for each
/// iteration of an inner loop this short.
constexpr uint64_t MostUnjammedGangTrips = 1 << 15, MostUnjammedLaneTrips = 256;
/// A thread with this many bytes of loads in flight keeps memory busy.
constexpr uint64_t BytesInFlight = 64;
/// The loads of one iteration of a stencil may add up to this many bytes if its rows share them.
constexpr uint64_t MostStencilBytes = 512;
/// A stencil in three dimensions that loads more than this for each store is a wide one.
constexpr uint64_t MostNarrowStencilBytes = 128;
/// The usual number of iterations that a thread runs side by side, and that for light bodies.
constexpr unsigned JamFactor = 4, LightJamFactor = 8;
/// A loop with fewer rows than this does not get LightJamFactor.
constexpr uint64_t FewestLightJamRows = 64;
/// A product with fewer columns than this is jammed along its rows alone.
constexpr uint64_t FewestJammedColumns = 128;
/// The lanes of a warp that lie along the fastest loop of a jammed transposition.
constexpr unsigned TranspositionLanes = 8;
/// Padding a shorter row to whole warps would idle too many lanes, unless it nearly fills them.
constexpr int64_t ShortestAlignedRow = 256;
/// The registers that each thread is allowed for a light jammed body, and for a heavy one.
constexpr unsigned LightJamRegisters = 64, HeavyJamRegisters = 128;
/// Spilling this many bytes costs less than unroll-and-jam gains.
constexpr unsigned HarmlessSpillBytes = 64;

// Shared tiles.

constexpr unsigned TileThreads = 256;
/// Of the 48 KiB that a block may declare. Reductions need the rest.
constexpr uint64_t TileBytes = 40 << 10;
constexpr int64_t WidestHalo = 64, TallestHalo = 16;
constexpr unsigned MostIterationsInTileThread = 32;
/// The trips of the inner loop that are staged at once: at least, and where the nest is jammed.
constexpr unsigned ShortestStrip = 8, JammedStrip = 16;
/// With fewer tiles than this, much of a GPU would have none.
constexpr int64_t FewestTiles = 96;

// Matrix products. gangway/kernel/product.cuh has the same sizes.

/// A tile has this many rows of this many bytes. A thread has 8 of its rows.
constexpr unsigned ProductRows = 128, ProductRowBytes = 512, ProductRowsOfThread = 8;
/// The products that are added to each element between two barriers.
constexpr unsigned ProductDepth = 8;
/// These elements at the end of a row in shared memory spread its accesses over the banks.
constexpr unsigned ProductPadding = 4;
/// A tile is so much faster than plain threads that it pays even where most of a GPU has none.
constexpr int64_t FewestProductTiles = 24, FewestProductTrips = 16;

// Recurrences.

/// A loop of up to this many trips is unrolled whole, by Gangway if a recurrence holds it.
constexpr uint64_t MostUnrolledTrips = 8;
/// A loop of up to this many trips may walk through an array that is held in registers.
constexpr uint64_t MostIterationsInRegisters = 64;
/// How many trips apart two accesses to one line may be.
constexpr int64_t LongestRecurrence = 4;
/// The strips of a loop hold up to this many trips, and this many bytes in all.
constexpr unsigned LongestStrip = 16;
constexpr uint64_t MostStripBytes = 512;
/// The copies of a loop's body for one strip have at most this many instructions in all.
constexpr unsigned MostStripInstructions = 1600;
/// The least that memory delivers at a time.
constexpr uint64_t SectorBytes = 32;

// Private histograms.

/// The shared memory of all of a kernel's histograms, which still lets a multiprocessor fill up.
constexpr uint64_t HistogramBytes = 16 << 10;

// Early loads.

/// What is loaded early waits in registers, and this is a quarter of a thread's.
constexpr uint64_t MostEarlyBytes = 256;
/// Fewer early loads than this gain too little to be worth the extra lines.
constexpr uint64_t FewestEarlyLoads = 6;

// Fusion.

/// A longer chain has no launches left to save, and needs too many registers.
constexpr size_t MostFusedRegions = 16;
/// A local array of more bytes than this is no longer held in registers.
constexpr uint64_t LargestFusedLocal = 256;

// Short outer loops.

/// With fewer threads than this, most of a GPU is idle.
constexpr int64_t FewestBusyThreads = 1 << 14;
/// A kernel with fewer threads than this, which run a loop this long in order, gets advice.
constexpr uint64_t FewestAdvisedThreads = 1 << 11;
constexpr int64_t LongSerialLoop = 1 << 10;
/// An inner loop this long is worth a worker's lanes even if its accesses do not coalesce.
constexpr int64_t ManyInnerTrips = 64;
/// A shorter inner loop is never split.
constexpr int64_t FewestSplitTrips = 128;
/// Fewer iterations than this are over before a second kernel could start.
constexpr int64_t FewestSplitIterations = 1 << 21;
/// With fewer rows than this and an inner loop this long, a kernel for each inner loop beats a gang
/// for each row. It is not tried for more kernels than this.
constexpr int64_t FewRows = 100, LongRow = 1 << 15;
constexpr size_t MostDistributedKernels = 6;

/// How finely an inner loop is split.
struct SplitGrain {
  int64_t FewOuterTrips; ///< Splitting pays if the outer loops have fewer iterations than this.
  int64_t Parts;         ///< Of all rows together: enough to fill a large GPU twice over.
  int64_t ShortestPart;  ///< In iterations.
};
/// Where each part goes to a single thread, and where it goes to a worker.
constexpr SplitGrain SplitAmongThreads{1 << 17, 1 << 19, 32};
constexpr SplitGrain SplitAmongWorkers{1 << 10, 1 << 13, 4096};

} // namespace gangway::target
