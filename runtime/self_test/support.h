// What the programs that `culantro doctor` runs have in common. Each is started as
// PROGRAM DEVICE TEST, and exits with 0 if the test passes. They are ordinary CUDA programs.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

namespace culantro::self_test {

inline void check(cudaError_t error, const char* step) {
  if (error == cudaSuccess) return;
  std::printf("%s: %s\n", step, cudaGetErrorName(error));
  std::exit(1);
}

inline void finishLaunch() {
  check(cudaGetLastError(), "launching");
  check(cudaDeviceSynchronize(), "running a kernel");
}

template <typename T>
T* upload(const std::vector<T>& values) {
  T* memory = nullptr;
  const size_t bytes = values.size() * sizeof(T);
  check(cudaMalloc(&memory, bytes), "allocating");
  check(cudaMemcpy(memory, values.data(), bytes, cudaMemcpyHostToDevice), "copying to the device");
  return memory;
}

template <typename T>
T* zeros(size_t count) {
  return upload(std::vector<T>(count));
}

/// Ends the test unless `passes(value, index)` holds for `count` values in any kind of memory.
template <typename T, typename Predicate>
void expectAll(const char* what, const T* memory, size_t count, Predicate passes) {
  std::vector<T> values(count);
  check(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDefault), "reading results");
  for (size_t index = 0; index < count; ++index) {
    if (passes(values[index], index)) continue;
    std::cout.precision(17);
    std::cout << what << ": element " << index << " of " << count << " is wrong: " << values[index]
              << std::endl;
    std::exit(1);
  }
}

/// The same where `expected(index)` gives each value's exact bits.
template <typename T, typename Function>
void expect(const char* what, const T* memory, size_t count, Function expected) {
  expectAll(what, memory, count, [&](const T& value, size_t index) {
    const T wanted = expected(static_cast<int>(index));
    if (std::memcmp(&value, &wanted, sizeof value) == 0) return true;
    std::cout.precision(17);
    std::cout << "expected " << wanted << "\n";
    return false;
  });
}

/// Selects the device, and returns the test's name.
inline std::string start(int count, char** words) {
  if (count != 3) {
    std::puts("`culantro doctor` runs this program.");
    std::exit(2);
  }
  check(cudaSetDevice(std::atoi(words[1])), "opening the device");
  return words[2];
}

} // namespace culantro::self_test
