// What the machine allows: launch and wait latency, allocation cost, and transfer rates by method.
#include "device.cuh"
#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>
#include <vector>

constexpr size_t MIB = 1 << 20, MOST = 1024 * MIB, CHUNK = 2 * MIB;
static char *pageable, *pinned, *device;
static size_t bytes;
static bool to_device;
static volatile unsigned *flag;

__global__ void nothing() {}
__global__ void raise_flag(volatile unsigned *flag, unsigned epoch) { *flag = epoch; }

static void copy(char *host) {
  CHECK(cudaMemcpy(to_device ? device : host, to_device ? host : device, bytes, cudaMemcpyDefault));
  finish();
}

// Each thread stages every nth chunk through its own two pinned buffers and its own stream.
struct Stagers {
  std::vector<std::thread> threads;
  std::atomic<int> round{0}, finished{0};

  explicit Stagers(int count) {
    for (int t = 0; t < count; t++)
      threads.emplace_back([this, t, count] { work(t, count); });
  }
  ~Stagers() {
    round = -1;
    for (auto &t : threads)
      t.join();
  }
  void transfer() {
    finished = 0;
    round++;
    while (finished < int(threads.size())) {
    }
  }
  void work(int t, int count) {
    cudaStream_t stream;
    cudaEvent_t done[2];
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (auto &event : done)
      CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    for (int seen = 0;; seen++) {
      while (round == seen) {
      }
      if (round < 0)
        return;
      size_t chunk = std::min(CHUNK, bytes / count), step = count * chunk, at = t * chunk;
      auto buffer = [&](int k) { return pinned + (2 * t + k) * CHUNK; };
      for (int k = 0; at < bytes + (to_device ? 0 : step); at += step, k ^= 1) {
        if (to_device) {
          CHECK(cudaEventSynchronize(done[k]));
          memcpy(buffer(k), pageable + at, chunk);
          CHECK(cudaMemcpyAsync(device + at, buffer(k), chunk, cudaMemcpyDefault, stream));
        } else if (at < bytes) {
          CHECK(cudaMemcpyAsync(buffer(k), device + at, chunk, cudaMemcpyDefault, stream));
        }
        CHECK(cudaEventRecord(done[k], stream));
        if (!to_device && at >= step) {
          CHECK(cudaEventSynchronize(done[k ^ 1]));
          memcpy(pageable + at - step, buffer(k ^ 1), chunk);
        }
      }
      CHECK(cudaStreamSynchronize(stream));
      finished++;
    }
  }
};
static Stagers *stagers;

int main() {
  pageable = (char *)new_floats(MOST / 4, 1), device = device_array<char>(MOST);
  CHECK(cudaHostAlloc(&pinned, MOST, 0));
  CHECK(cudaHostAlloc((void **)&flag, 4, cudaHostAllocMapped));
  memcpy(pinned, pageable, MOST);
  printf("launch, no wait           %8.2f us\n", time_us(
                                                     [] {
                                                       for (int i = 0; i < 2000; i++)
                                                         nothing<<<1, 32>>>();
                                                       finish();
                                                     },
                                                     1) /
                                                     2000);
  printf("launch + stream wait      %8.2f us\n", time_us(
                                                     [] {
                                                       nothing<<<1, 32>>>();
                                                       finish();
                                                     },
                                                     1000));
  printf("launch + spin on a flag   %8.2f us\n", time_us(
                                                     [] {
                                                       static unsigned e;
                                                       raise_flag<<<1, 1>>>(flag, ++e);
                                                       while (*flag != e) {
                                                       }
                                                     },
                                                     1000));
  printf("cudaMalloc + free, 865 MB %8.2f us\n", time_us(
                                                     [] {
                                                       void *p;
                                                       CHECK(cudaMalloc(&p, 865000000));
                                                       CHECK(cudaFree(p));
                                                     },
                                                     3));
  printf("GB/s            pageable  pinned register  staged by 1, 2, 4, 8 threads\n");
  for (bool up : {true, false})
    for (size_t mib : {1, 8, 64, 1024}) {
      to_device = up, bytes = mib * MIB;
      auto rate = [](void (*step)()) {
        printf("%8.1f", bytes / time_us(step, bytes < 64 * MIB ? 10 : 1) / 1e3);
      };
      printf("%-4s %5zu MiB  ", up ? "up" : "down", mib);
      rate([] { copy(pageable); });
      rate([] { copy(pinned); });
      rate([] { CHECK(cudaHostRegister(pageable, bytes, 0)); copy(pageable); CHECK(cudaHostUnregister(pageable)); });
      for (int count : {1, 2, 4, 8}) {
        Stagers pool(count);
        stagers = &pool;
        rate([] { stagers->transfer(); });
      }
      printf("\n");
    }
}
