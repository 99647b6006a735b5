// Seeded tensors of any type and layout, and their comparison with a reference in double precision.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cudnn.h>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "check.h"

#define DNN_OK(...) EXPECT((__VA_ARGS__) == CUDNN_STATUS_SUCCESS)

/// Checks a call's status, and then that `tensor` is alpha * `reference` + beta * its old values.
#define EXPECT_RESULT(tensor, reference, scaling, ...)                                             \
  if (ran((__VA_ARGS__), __LINE__)) (tensor).verify(reference, scaling, __LINE__)

/// NVIDIA's library refuses some layouts and types that ours takes; those are then skipped.
#if __has_include(<culantro/builtins.h>)
inline constexpr bool kIsOurs = true;
#else
inline constexpr bool kIsOurs = false;
#endif

inline cudnnHandle_t dnn;
inline std::minstd_rand generator;
inline std::string situation; ///< Printed with a failure.
inline int failures = 0, compared = 0, skipped = 0;

inline int between(int low, int high) { return low + int(generator() % (high - low + 1)); }

inline void fail(int line, const std::string& what) {
  if (++failures <= 40) std::printf("line %d: %s, for %s\n", line, what.c_str(), situation.c_str());
}

inline bool ran(cudnnStatus_t status, int line) {
  if (status == CUDNN_STATUS_SUCCESS) return true;
  if (!kIsOurs && CUDNN_STATUS_CATEGORY(status) == CUDNN_STATUS_NOT_SUPPORTED)
    skipped++;
  else
    fail(line, cudnnGetErrorString(status));
  return false;
}

/// Oclgrind runs the kernels that are meant for GPUs, and checks their accesses, but slowly.
inline bool isSimulated() {
  cudaDeviceProp device;
  CUDA_OK(cudaGetDeviceProperties(&device, 0));
  return std::strstr(device.name, "Oclgrind") != nullptr;
}

/// Creates the handle, and returns how many rounds to run.
inline int start(int argc, char** argv) {
  DNN_OK(cudnnCreate(&dnn));
  return argc > 1 ? std::atoi(argv[1]) : isSimulated() ? 5 : 64;
}

inline int finish() {
  DNN_OK(cudnnDestroy(dnn));
  std::printf("%d results compared, %d calls skipped\n", compared, skipped);
  std::puts(failures == 0 ? "PASS" : "FAIL");
  return failures != 0;
}

template <class... Numbers>
std::string text(const char* name, Numbers... numbers) {
  return ((" " + std::string(name)) + ... + (" " + std::to_string(numbers)));
}

using Values = std::vector<double>;

/// N, C, D, H and W. With a rank of 4, D is 1 and is left out of descriptors.
struct Shape : std::array<int, 5> {
  int rank = 4;

  int count() const { return at(0) * at(1) * at(2) * at(3) * at(4); }
  int indexOf(const std::array<int, 5>& point) const {
    int index = 0;
    for (int d = 0; d < 5; d++) index = index * at(d) + point[d];
    return index;
  }
  std::array<int, 5> pointOf(int index) const {
    std::array<int, 5> point;
    for (int d = 4; d >= 0; d--) point[d] = index % at(d), index /= at(d);
    return point;
  }
  /// The element that `whole`'s element `index` uses, if this is repeated to fill it.
  int broadcast(const Shape& whole, int index) const {
    auto point = whole.pointOf(index);
    for (int d = 0; d < 5; d++) point[d] %= at(d);
    return indexOf(point);
  }
  std::vector<int> listed(const std::array<int, 5>& values) const {
    std::vector<int> list(values.begin(), values.end());
    if (rank == 4) list.erase(list.begin() + 2);
    return list;
  }
};

enum Order { Nchw, Nhwc, Gaps };

/// How a test's tensors are stored.
struct Storage {
  cudnnDataType_t type = CUDNN_DATA_FLOAT;
  Order order = Nchw;

  /// Takes turns through the types and the orders.
  static Storage inRound(int round) {
    constexpr cudnnDataType_t kTypes[] = {CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF,
                                          CUDNN_DATA_FLOAT, CUDNN_DATA_BFLOAT16};
    const Storage storage{kTypes[round % 5], Order(round % 3)};
    situation = text("round, type and order", round, storage.type, storage.order);
    return storage;
  }
  cudnnDataType_t computeType() const {
    return type == CUDNN_DATA_DOUBLE ? type : CUDNN_DATA_FLOAT;
  }
};

/// A scaling factor, in the type that cuDNN wants beside tensors of a given type.
class Factor {
public:
  Factor(double value, const Storage& storage)
      : value(value), narrow_(value), isWide_(storage.type == CUDNN_DATA_DOUBLE) {}
  operator const void*() const { return isWide_ ? static_cast<const void*>(&value) : &narrow_; }

  double value;

private:
  float narrow_;
  bool isWide_;
};

struct Scaling {
  Factor alpha, beta;

  static Scaling plain(const Storage& storage) { return {{1, storage}, {0, storage}}; }
  static Scaling random(const Storage& storage) {
    const double alpha = between(0, 1) ? 1 : -0.5;
    return {{alpha, storage}, {std::max(between(-1, 2), 0) / 2.0, storage}};
  }
};

/// Multiples of 1/16, which every type holds exactly.
inline Values randomValues(int count, int low = -32, int high = 32) {
  Values values(count);
  for (double& value : values) value = between(low, high) / 16.0;
  return values;
}

template <class Function>
Values tabulate(int count, Function function) {
  Values values(count);
  for (int i = 0; i < count; i++) values[i] = function(i);
  return values;
}

/// Zeroed device memory.
class Memory {
public:
  explicit Memory(size_t bytes) : bytes(bytes) {
    CUDA_OK(cudaMalloc(&data, bytes));
    if (bytes > 0) CUDA_OK(cudaMemset(data, 0, bytes));
  }
  Memory(const Memory&) = delete;
  ~Memory() { CUDA_OK(cudaFree(data)); }

  char* data = nullptr;
  size_t bytes;
};

/// All memory around and between its elements holds NaNs, and must keep them.
class Tensor {
public:
  Tensor(const Shape& shape, const Storage& storage)
      : Tensor(shape, storage, randomValues(shape.count())) {}

  Tensor(const Shape& shape, const Storage& storage, const Values& initial)
      : shape(shape), type_(storage.type), size_(type_ == CUDNN_DATA_DOUBLE  ? 8
                                                 : type_ == CUDNN_DATA_FLOAT ? 4
                                                                             : 2),
        memory_(layOut(storage.order) * size_) {
    data = memory_.data + start_ * size_;
    DNN_OK(cudnnCreateTensorDescriptor(&desc));
    DNN_OK(cudnnSetTensorNdDescriptor(desc, type_, shape.rank, shape.listed(shape).data(),
                                      shape.listed(strides_).data()));
    assign(initial);
  }

  /// A result, which must not be read if beta is 0.
  Tensor(const Shape& shape, const Storage& storage, const Scaling& scaling)
      : Tensor(shape, storage,
               scaling.beta.value == 0 ? Values(shape.count(), NAN) : randomValues(shape.count())) {
  }

  ~Tensor() { DNN_OK(cudnnDestroyTensorDescriptor(desc)); }

  double operator[](int index) const { return values[index]; }

  void assign(const Values& from) {
    std::vector<char> bytes(memory_.bytes, -1);
    values = from;
    for (int i = 0; i < shape.count(); i++) values[i] = encode(from[i], &bytes[byteOf(i)]);
    CUDA_OK(cudaMemcpy(memory_.data, bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
  }

  /// Makes `values` those on the device.
  void download(int line) {
    std::vector<char> bytes(memory_.bytes);
    CUDA_OK(cudaMemcpy(bytes.data(), memory_.data, bytes.size(), cudaMemcpyDeviceToHost));
    for (int i = 0; i < shape.count(); i++) {
      values[i] = decode(&bytes[byteOf(i)]);
      std::memset(&bytes[byteOf(i)], -1, size_);
    }
    if (std::any_of(bytes.begin(), bytes.end(), [](char byte) { return byte != char(-1); }))
      fail(line, "memory outside the tensor was written");
  }

  /// Errors may be as large as `tolerance` times the largest result.
  void verify(Values expected, const Scaling& scaling, int line) {
    double largest = 1;
    for (int i = 0; i < shape.count(); i++) {
      expected[i] *= scaling.alpha.value;
      if (scaling.beta.value != 0) expected[i] += scaling.beta.value * values[i];
      if (std::isfinite(expected[i])) largest = std::max(largest, std::fabs(expected[i]));
    }
    download(line);
    compared++;
    for (int i = 0; i < shape.count(); i++)
      if (!(std::fabs(values[i] - expected[i]) <= tolerance * largest) &&
          !(std::isnan(values[i]) && std::isnan(expected[i])))
        return fail(line, text("element, value and reference", i, values[i], expected[i]));
  }

  Shape shape;
  Values values;
  cudnnTensorDescriptor_t desc;
  void* data;
  double tolerance;

private:
  /// Returns how many elements its memory needs.
  size_t layOut(Order order) {
    tolerance = size_ == 8 ? 1e-11 : size_ == 4 ? 2e-5 : type_ == CUDNN_DATA_HALF ? 2e-3 : 1.6e-2;
    // NVIDIA's kernels may fault on a pointer that is aligned only to its element.
    start_ = order == Gaps && kIsOurs ? between(1, 7) : 8;
    int stride = 1;
    for (const int d : order == Nhwc ? std::array{1, 4, 3, 2, 0} : std::array{4, 3, 2, 1, 0}) {
      strides_[d] = stride;
      stride = stride * shape[d] + (order == Gaps ? between(0, 3) : 0);
    }
    return start_ + stride + 8;
  }

  size_t byteOf(int index) const {
    const auto point = shape.pointOf(index);
    size_t offset = start_;
    for (int d = 0; d < 5; d++) offset += point[d] * strides_[d];
    return offset * size_;
  }

  /// Returns the value as it was rounded.
  double encode(double value, void* to) const {
    if (type_ == CUDNN_DATA_DOUBLE) *static_cast<double*>(to) = value;
    if (type_ == CUDNN_DATA_FLOAT) *static_cast<float*>(to) = value;
    if (type_ == CUDNN_DATA_HALF) *static_cast<__half*>(to) = __float2half(value);
    if (type_ == CUDNN_DATA_BFLOAT16) *static_cast<__nv_bfloat16*>(to) = __float2bfloat16(value);
    return decode(to);
  }

  double decode(const void* from) const {
    if (type_ == CUDNN_DATA_DOUBLE) return *static_cast<const double*>(from);
    if (type_ == CUDNN_DATA_FLOAT) return *static_cast<const float*>(from);
    if (type_ == CUDNN_DATA_HALF) return __half2float(*static_cast<const __half*>(from));
    return __bfloat162float(*static_cast<const __nv_bfloat16*>(from));
  }

  cudnnDataType_t type_;
  int size_, start_;
  std::array<int, 5> strides_;
  Memory memory_;
};

/// Creates a descriptor that lasts until the end of the scope.
#define DESCRIPTOR(Kind, name)                                                                     \
  cudnn##Kind##Descriptor_t name;                                                                  \
  DNN_OK(cudnnCreate##Kind##Descriptor(&name));                                                    \
  const std::shared_ptr<void> name##Owner(name, cudnnDestroy##Kind##Descriptor)
