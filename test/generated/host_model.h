// CUDA's threads, warps and barriers on the host, written from their definitions. Each thread of a
// block is a coroutine that runs until it must wait. A meeting that can never happen is reported.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <ucontext.h>
#include <vector>

#define __global__
#define __device__
#define __shared__ static
#define __constant__

struct dim3 {
  unsigned x = 0, y = 0, z = 0;
};
inline dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace model {

enum class State { Running, AtBarrier, InWarp, Exited };

struct Thread {
  ucontext_t context;
  std::vector<char> stack = std::vector<char>(1 << 16);
  State state = State::Running;
  uint32_t mask = 0;
  uint64_t offered = 0;
  uint64_t received[32] = {};
};

inline std::vector<Thread> threads;
inline unsigned running = 0;
inline ucontext_t scheduler;
inline std::function<void()> body;

inline const uint64_t* wait(State state, uint32_t mask, uint64_t value) {
  Thread& self = threads[running];
  self.state = state;
  self.mask = mask;
  self.offered = value;
  swapcontext(&self.context, &scheduler);
  return self.received;
}

inline bool releaseWarp(unsigned thread) {
  Thread* warp = &threads[thread / 32 * 32];
  const uint32_t mask = threads[thread].mask;
  std::vector<int> lanes;
  for (int lane = 0; lane < 32; ++lane)
    if (mask >> lane & 1) lanes.push_back(lane);
  for (int lane : lanes)
    if (warp[lane].state != State::InWarp || warp[lane].mask != mask) return false;
  for (int lane : lanes) {
    for (int other : lanes) warp[lane].received[other] = warp[other].offered;
    warp[lane].state = State::Running;
  }
  return true;
}

/// False once all have exited.
inline bool release() {
  bool released = false;
  unsigned waiting = 0, alive = 0, votes = 0;
  for (unsigned thread = 0; thread < threads.size(); ++thread) {
    if (threads[thread].state == State::InWarp) released |= releaseWarp(thread);
    alive += threads[thread].state != State::Exited;
    waiting += threads[thread].state == State::AtBarrier;
    votes += threads[thread].state == State::AtBarrier && threads[thread].offered;
  }
  if (released || alive == 0) return released;
  if (waiting != alive) {
    std::puts("the kernel deadlocks");
    std::exit(1);
  }
  for (Thread& thread : threads) {
    if (thread.state != State::AtBarrier) continue;
    thread.received[0] = votes;
    thread.state = State::Running;
  }
  return true;
}

inline void launch(unsigned blocks, dim3 shape, std::function<void()> kernel) {
  body = std::move(kernel);
  blockDim = shape;
  gridDim = {blocks, 1, 1};
  const unsigned size = shape.x * shape.y * shape.z;
  threads.resize((size + 31) / 32 * 32);
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x) {
    for (unsigned index = 0; index < threads.size(); ++index) {
      Thread& thread = threads[index];
      thread.state = index < size ? State::Running : State::Exited;
      getcontext(&thread.context);
      thread.context.uc_stack = {thread.stack.data(), 0, thread.stack.size()};
      const auto run = [] {
        body();
        wait(State::Exited, 0, 0);
      };
      makecontext(&thread.context, run, 0);
    }
    do {
      for (running = 0; running < size; ++running) {
        threadIdx = {running % shape.x, running / shape.x % shape.y, running / shape.x / shape.y};
        if (threads[running].state == State::Running)
          swapcontext(&scheduler, &threads[running].context);
      }
    } while (release());
  }
}

inline int lane() { return running % 32; }

/// A lane whose source is outside its own group of `width` keeps its value.
template <class T>
T shuffle(uint32_t mask, T value, int source, int width) {
  uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  const uint64_t* received = wait(State::InWarp, mask, bits);
  if (source >= 0 && source / width == lane() / width)
    std::memcpy(&value, &received[source], sizeof value);
  return value;
}

} // namespace model

inline void __syncthreads() { model::wait(model::State::AtBarrier, 0, 0); }
inline int __syncthreads_count(bool vote) { return *model::wait(model::State::AtBarrier, 0, vote); }
inline void __syncwarp(uint32_t mask) { model::wait(model::State::InWarp, mask, 0); }

inline uint32_t __ballot_sync(uint32_t mask, bool vote) {
  const uint64_t* votes = model::wait(model::State::InWarp, mask, vote);
  uint32_t ballot = 0;
  for (int lane = 0; lane < 32; ++lane) ballot |= uint32_t(votes[lane] & 1) << lane;
  return ballot & mask;
}
inline bool __any_sync(uint32_t mask, bool vote) { return __ballot_sync(mask, vote) != 0; }
inline bool __all_sync(uint32_t mask, bool vote) { return __ballot_sync(mask, vote) == mask; }

template <class T>
T __shfl_sync(uint32_t mask, T value, int source, int width = 32) {
  return model::shuffle(mask, value, model::lane() / width * width + source % width, width);
}
template <class T>
T __shfl_xor_sync(uint32_t mask, T value, int bits, int width = 32) {
  return model::shuffle(mask, value, model::lane() ^ bits, width);
}
template <class T>
T __shfl_up_sync(uint32_t mask, T value, int distance, int width = 32) {
  return model::shuffle(mask, value, model::lane() - distance, width);
}
template <class T>
T __shfl_down_sync(uint32_t mask, T value, int distance, int width = 32) {
  return model::shuffle(mask, value, model::lane() + distance, width);
}

inline void atomicAdd(uint32_t* place, uint32_t value) { *place += value; }
inline void atomicXor(uint32_t* place, uint32_t value) { *place ^= value; }
inline void atomicMax(uint32_t* place, uint32_t value) { *place = std::max(*place, value); }
template <class T>
T __ldg(const T* place) {
  return *place;
}
inline int __popc(uint32_t x) { return __builtin_popcount(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }

struct alignas(16) uint4 {
  uint32_t x, y, z, w;
};
