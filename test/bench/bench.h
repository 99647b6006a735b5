// What a benchmark needs: seeded arrays, a device timer and a check of its results.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "check.h"

/// Defines a benchmark, whose body calls measure() and then checks the results.
#define BENCHMARK(name)                                                                            \
  static void name##Benchmark();                                                                   \
  static const bool name##IsAdded = bench::add(#name, name##Benchmark);                            \
  static void name##Benchmark()

namespace bench {

bool add(const char* name, void (*body)());

/// Chooses between the size for a GPU and the size for a CPU.
int sized(int full, int small);

inline int blocksFor(int count, int perBlock) { return (count + perBlock - 1) / perBlock; }

/// Device memory, with the values that it started from.
template <class T>
class Array {
public:
  explicit Array(size_t count) : Array(std::vector<T>(count)) {}
  explicit Array(std::vector<T> values) : initial_(std::move(values)) {
    CUDA_OK(cudaMalloc(&device_, bytes()));
    reset();
  }
  Array(const Array&) = delete;
  ~Array() { CUDA_OK(cudaFree(device_)); }

  T* get() const { return device_; }
  size_t bytes() const { return initial_.size() * sizeof(T); }
  T operator[](size_t index) const { return initial_[index]; }
  void reset() { CUDA_OK(cudaMemcpy(device_, initial_.data(), bytes(), cudaMemcpyHostToDevice)); }
  std::vector<T> download() const {
    std::vector<T> values(initial_.size());
    CUDA_OK(cudaMemcpy(values.data(), device_, bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

private:
  std::vector<T> initial_;
  T* device_ = nullptr;
};

std::vector<float> randomFloats(size_t count, float low = -1, float high = 1);
std::vector<int> randomInts(size_t count, int limit);

/// The median time of `launch` on the default stream, by the device's clock.
double medianMicroseconds(const std::function<void()>& launch);

/// Records the running benchmark's time, which is printed once its checks have passed.
void report(double microseconds);

/// Times `launch`, then resets the arrays that it writes and runs it once more, to be checked.
template <class... Arrays>
void measure(const std::function<void()>& launch, Arrays&... written) {
  report(medianMicroseconds(launch));
  (written.reset(), ...);
  launch();
  CUDA_OK(cudaDeviceSynchronize());
}

/// Exits unless `got` is within `tolerance` of `expected`, relatively for values above 1.
void expectClose(double got, double expected, double tolerance, size_t index);

/// Compares the last element, and about `samples` evenly spread ones, with `expected(index)`.
template <class T, class Expected>
void verify(const Array<T>& array, Expected expected, double tolerance, size_t samples = 200000) {
  const std::vector<T> got = array.download();
  // An odd step reaches every lane and column.
  const size_t step = (got.size() / samples) | 1;
  for (size_t i = 0; i < got.size(); i += step) expectClose(got[i], expected(i), tolerance, i);
  expectClose(got.back(), expected(got.size() - 1), tolerance, got.size() - 1);
}

} // namespace bench
