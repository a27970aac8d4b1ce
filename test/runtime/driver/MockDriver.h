// A stand-in for libcuda.so.1, for testing the runtime's CUDA layer with no GPU.
//
// It has two GPUs of compute capability 9.0 and 256 MiB, whose memory is the host's. One thread runs
// all work in the order in which it was enqueued, and a full queue blocks its caller. Like the real
// driver, it shuts down in an exit handler, and does not work in the child of a fork.
//
// MOCK_CUDA_FAIL=cuInit=803 makes every call of that function give that error.
// MOCK_CUDA_NO_CONCURRENT_MANAGED=1 makes the GPUs like a Jetson's, or one under Windows.
//
// Using a stream that has been destroyed, or that is from before a reset, aborts the process.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace mock_cuda {

/// A kernel that has not been defined can be launched too, and does nothing.
void defineKernel(const char *Name, void (*Body)(void **), std::vector<std::size_t> ArgumentSizes);

// As a program would with the CUDA runtime.
void *createStream();
void destroyStream(void *Stream);
void enqueue(void *Stream, std::function<void()> Work);
void synchronize(void *Stream);
void synchronizeDevice();
void setDevice(int Gpu);
/// -1 if the thread has no context.
int currentDevice();
void resetDevice();

/// Makes one call fail, after this many more have succeeded. An allocation runs out of memory.
void failAfter(long Calls);
bool hasFailed();

/// Blocks of memory, streams, events, modules, graphs and contexts.
std::size_t liveObjects();
std::size_t pinnedBytes();
long copyCalls();
long addressLookups();
long graphLaunches();
/// Calls that give a kernel of a graph new arguments.
long graphUpdates();
/// Calls that wait for a stream or for the whole GPU.
long waitCalls();

} // namespace mock_cuda
