// What the property tests share: matrices in double precision, and device operands that know what
// they held. An operand starts at a random offset, and all that a routine may not read is NaN.
#pragma once

#include "check.h"

#include <cublas_v2.h>
#include <cuda_fp8.h>

#include <cmath>
#include <complex>
#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#define BLAS_OK(...) EXPECT((__VA_ARGS__) == CUBLAS_STATUS_SUCCESS)

/// Calls the routine of the current precision.
#define REAL(s, d, ...)                                                                            \
  BLAS_OK(isDouble() ? cublas##d(blas, __VA_ARGS__) : cublas##s(blas, __VA_ARGS__))
#define EITHER(s, d, c, z, ...)                                                                    \
  do {                                                                                             \
    if (isComplex())                                                                               \
      REAL(c, z, __VA_ARGS__);                                                                     \
    else                                                                                           \
      REAL(s, d, __VA_ARGS__);                                                                     \
  } while (0)
#define EACH(name, ...) EITHER(S##name, D##name, C##name, Z##name, __VA_ARGS__)
#define EXPECT_HOLDS(operand, ...) EXPECT((operand).holds(__VA_ARGS__))

using Wide = std::complex<double>;

inline cublasHandle_t blas;
inline cudaDataType precision = CUDA_R_32F;
inline bool scalarsOnDevice = false;

inline bool isComplex(cudaDataType type = precision) {
  return type == CUDA_C_32F || type == CUDA_C_64F;
}
inline bool isDouble(cudaDataType type = precision) {
  return type == CUDA_R_64F || type == CUDA_C_64F;
}
inline cudaDataType realType() { return isDouble() ? CUDA_R_64F : CUDA_R_32F; }

inline int between(int low, int high) {
  static unsigned long long state = 2024;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return low + int((state >> 33) % unsigned(high - low + 1));
}
template <class Option>
Option anyOf(int count) {
  return static_cast<Option>(between(0, count - 1));
}
inline int anyIncrement() { return between(0, 1) ? between(1, 3) : -between(1, 2); }

inline Wide anyNumber(cudaDataType type = precision) {
  if (type == CUDA_R_8I || type == CUDA_R_32I) return between(-128, 127);
  const double real = between(-100000, 100000) / 100001.0;
  return {real, isComplex(type) ? between(-100000, 100000) / 100001.0 : 0};
}

/// Calls `use` with a null pointer to the type's real part.
template <class Use>
auto withPart(cudaDataType type, Use use) {
  switch (type) {
  case CUDA_R_16F: return use((__half*)nullptr);
  case CUDA_R_16BF: return use((__nv_bfloat16*)nullptr);
  case CUDA_R_8F_E4M3: return use((__nv_fp8_e4m3*)nullptr);
  case CUDA_R_8I: return use((signed char*)nullptr);
  case CUDA_R_32I: return use((int*)nullptr);
  default: return isDouble(type) ? use((double*)nullptr) : use((float*)nullptr);
  }
}
inline size_t sizeOf(cudaDataType type) {
  return withPart(type, [](auto* part) { return sizeof *part; }) * (isComplex(type) ? 2 : 1);
}
inline void encode(cudaDataType type, void* to, Wide value) {
  withPart(type, [&](auto* part) {
    using Part = std::remove_pointer_t<decltype(part)>;
    static_cast<Part*>(to)[0] = Part(value.real());
    if (isComplex(type)) static_cast<Part*>(to)[1] = Part(value.imag());
  });
}
inline Wide decode(cudaDataType type, const void* from) {
  return withPart(type, [&](auto* part) {
    using Part = std::remove_pointer_t<decltype(part)>;
    using Number = std::conditional_t<sizeof(Part) < 4, float, double>;
    const Part* parts = static_cast<const Part*>(from);
    return Wide(Number(parts[0]), isComplex(type) ? Number(parts[1]) : 0);
  });
}

/// The error allowed relative to a result's largest element.
inline double toleranceOf(cudaDataType type) {
  switch (type) {
  case CUDA_R_8I:
  case CUDA_R_32I: return 0;
  case CUDA_R_8F_E4M3: return 0.07;
  case CUDA_R_16BF: return 1e-2;
  case CUDA_R_16F: return 2e-3;
  default: return isDouble(type) ? 1e-12 : 2e-5;
  }
}

struct Dense {
  using Rule = std::function<Wide(int, int)>;

  Dense(int height, int width, const Rule& rule) : rows(height), columns(width) {
    for (int j = 0; j < columns; j++)
      for (int i = 0; i < rows; i++) values.push_back(rule(i, j));
  }
  Wide operator()(int i, int j = 0) const { return values[i + size_t(j) * rows]; }
  Dense map(const Rule& rule) const { return {rows, columns, rule}; }
  Dense after(cublasOperation_t operation) const {
    if (operation == CUBLAS_OP_N) return *this;
    return {columns, rows, [&](int i, int j) {
              return operation == CUBLAS_OP_C ? std::conj((*this)(j, i)) : (*this)(j, i);
            }};
  }
  /// Completes a triangle with its transpose or conjugate transpose.
  Dense mirrored(cublasOperation_t operation) const {
    const Dense other = after(operation);
    return map([&](int i, int j) { return ((*this)(i, j) + other(i, j)) / (i == j ? 2.0 : 1.0); });
  }
  Dense with(cublasDiagType_t diagonal) const {
    return map([&](int i, int j) { return i == j && diagonal ? 1 : (*this)(i, j); });
  }

  int rows, columns;
  std::vector<Wide> values;
};

inline Dense operator+(const Dense& a, const Dense& b) {
  return a.map([&](int i, int j) { return a(i, j) + b(i, j); });
}
inline Dense operator*(Wide factor, const Dense& a) {
  return a.map([&](int i, int j) { return factor * a(i, j); });
}
inline Dense operator*(const Dense& a, const Dense& b) {
  return {a.rows, b.columns, [&](int i, int j) {
            double real = 0, imaginary = 0;
            const double* x = reinterpret_cast<const double*>(a.values.data()) + 2 * i;
            const double* y = reinterpret_cast<const double*>(b.values.data()) + 2L * j * b.rows;
            for (int l = 0; l < a.columns; l++, x += 2 * a.rows, y += 2)
              real += x[0] * y[0] - x[1] * y[1], imaginary += x[0] * y[1] + x[1] * y[0];
            return Wide(real, imaginary);
          }};
}
inline Dense anyDense(int rows, int columns, cudaDataType type = precision) {
  return {rows, columns, [&](int, int) { return anyNumber(type); }};
}
inline Dense single(Wide value) {
  return {1, 1, [&](int, int) { return value; }};
}
/// Its triangles are well conditioned, with their own diagonal or a unit one.
inline Dense dominant(int n) {
  return {n, n, [&](int i, int j) { return i == j ? 2.0 + anyNumber() : anyNumber() / double(n); }};
}

inline bool isClose(const Dense& got, const Dense& want, double tolerance) {
  double scale = 1;
  for (const Wide value : want.values) scale = std::max(scale, std::abs(value));
  for (size_t at = 0; at < want.values.size(); at++)
    if (!(std::abs(got.values[at] - want.values[at]) <= tolerance * scale)) {
      std::printf("type %d, %d x %d: element %zu is %g%+gi, not %g%+gi\n", precision, want.rows,
                  want.columns, at, got.values[at].real(), got.values[at].imag(),
                  want.values[at].real(), want.values[at].imag());
      return false;
    }
  return true;
}

/// Device memory that converts to any pointer.
class Memory {
public:
  Memory(const void* values, size_t bytes) : bytes_(bytes) {
    void* device;
    CUDA_OK(cudaMalloc(&device, bytes + 1));
    CUDA_OK(cudaMemcpy(device, values, bytes, cudaMemcpyHostToDevice));
    device_.reset(device, cudaFree);
  }
  template <class T>
  explicit Memory(const std::vector<T>& values)
      : Memory(values.data(), values.size() * sizeof(T)) {}
  template <class T>
  operator T*() const {
    return static_cast<T*>(device_.get());
  }
  template <class T>
  std::vector<T> fetch() const {
    std::vector<T> values(bytes_ / sizeof(T));
    CUDA_OK(cudaMemcpy(values.data(), device_.get(), bytes_, cudaMemcpyDeviceToHost));
    return values;
  }

private:
  std::shared_ptr<void> device_;
  size_t bytes_;
};

/// A matrix on the device. As a Dense it has the values that were stored, and zeros elsewhere.
class Operand : public Dense {
public:
  /// Where an element is stored, or -1.
  using Place = std::function<long(int, int)>;

  Operand(const Dense& initial, int leading, Place place, cudaDataType type = precision,
          bool aligned = between(0, 1))
      : Dense(initial), ld(leading), type_(type), place_(place),
        start_(aligned ? 0 : between(1, 3)), bytes_(encoded()), memory_(bytes_) {
    values = valuesIn(bytes_).values;
  }
  template <class T>
  operator T*() const {
    return reinterpret_cast<T*>(static_cast<char*>(memory_) + start_ * sizeOf(type_));
  }
  Dense fetch() const { return valuesIn(memory_.fetch<char>()); }

  /// Whether the stored elements are close to these, and all else is as it was.
  bool holds(const Dense& want, double tolerance = 0) const {
    std::vector<char> now = memory_.fetch<char>();
    const Dense got = valuesIn(now);
    const Dense stored = map([&](int i, int j) -> Wide {
      if (place_(i, j) < 0) return 0;
      std::memcpy(&now[at(i, j)], &bytes_[at(i, j)], sizeOf(type_));
      return want(i, j);
    });
    if (now != bytes_) std::puts("memory outside the operand was written");
    return now == bytes_ && isClose(got, stored, std::max(tolerance, toleranceOf(type_)));
  }

  int ld;

private:
  size_t at(int i, int j) const { return (start_ + place_(i, j)) * sizeOf(type_); }
  std::vector<char> encoded() const {
    size_t end = 0;
    for (int j = 0; j < columns; j++)
      for (int i = 0; i < rows; i++)
        if (place_(i, j) >= 0) end = std::max(end, at(i, j));
    std::vector<char> bytes(end + (std::abs(ld) + rows + 8) * sizeOf(type_), -1);
    for (int j = 0; j < columns; j++)
      for (int i = 0; i < rows; i++)
        if (place_(i, j) >= 0) encode(type_, &bytes[at(i, j)], (*this)(i, j));
    return bytes;
  }
  Dense valuesIn(const std::vector<char>& bytes) const {
    return map(
        [&](int i, int j) { return place_(i, j) < 0 ? 0 : decode(type_, &bytes[at(i, j)]); });
  }

  cudaDataType type_;
  Place place_;
  int start_;
  std::vector<char> bytes_;
  Memory memory_;
};

inline int anyLeading(int rows) { return between(0, 1) ? rows / 4 * 4 + 4 : rows + between(1, 3); }
inline bool isIn(cublasFillMode_t fill, int i, int j) {
  return fill == CUBLAS_FILL_MODE_FULL || (fill == CUBLAS_FILL_MODE_UPPER ? i <= j : i >= j);
}

inline Operand matrix(const Dense& values, cublasFillMode_t fill = CUBLAS_FILL_MODE_FULL,
                      int ld = 0) {
  if (ld == 0) ld = anyLeading(values.rows);
  return {values, ld, [=](int i, int j) { return isIn(fill, i, j) ? i + long(j) * ld : -1; }};
}
/// A matrix that is rows x columns after the operation.
inline Operand matrix(int rows, int columns, cublasOperation_t operation = CUBLAS_OP_N) {
  return matrix(anyDense(rows, columns).after(operation));
}
/// Aligned as the mixed types need in CUDA.
inline Operand alignedMatrix(const Dense& values, cudaDataType type) {
  const int ld = values.rows / 16 * 16 + 16;
  return {values, ld, [=](int i, int j) { return i + long(j) * ld; }, type, true};
}
inline Operand vector(const Dense& values, int increment = anyIncrement(),
                      cudaDataType type = precision) {
  const int first = increment < 0 ? (1 - values.rows) * increment : 0;
  return {values, increment, [=](int i, int) { return first + i * increment; }, type};
}
inline Operand vector(int n, int increment = anyIncrement()) {
  return vector(anyDense(n, 1), increment);
}

/// An argument or a result, where the pointer mode wants it.
class Scalar : public Wide {
public:
  explicit Scalar(Wide value, cudaDataType type = precision) : type_(type), memory_(store(value)) {
    Wide::operator=(decode(type, bytes_));
  }
  template <class T>
  operator T*() const {
    return scalarsOnDevice ? static_cast<T*>(memory_) : reinterpret_cast<T*>(bytes_);
  }
  bool holds(Wide want, double tolerance = 0) const {
    const Wide got = decode(type_, scalarsOnDevice ? memory_.fetch<char>().data() : bytes_);
    return isClose(single(got), single(want), std::max(tolerance, toleranceOf(type_)));
  }

private:
  Memory store(Wide value) {
    encode(type_, bytes_, value);
    return {bytes_, sizeof bytes_};
  }

  alignas(16) mutable char bytes_[16] = {};
  cudaDataType type_;
  Memory memory_;
};

/// Often 0 or 1, which routines treat specially.
inline Scalar anyScalar(cudaDataType type = precision) {
  const int choice = between(0, 5);
  return Scalar(choice < 2 ? choice : anyNumber(type), type);
}

/// Matrices with one leading dimension, and the device array that points to them.
struct Batch : std::vector<Operand> {
  Batch(int count, const std::function<Operand()>& make)
      : std::vector<Operand>(made(count, make)), ld(front().ld),
        pointers(std::vector<void*>(begin(), end())) {}
  static std::vector<Operand> made(int count, const std::function<Operand()>& make) {
    std::vector<Operand> all;
    while (count-- > 0) all.push_back(make());
    return all;
  }
  int ld;
  Memory pointers;
};
inline Batch batchOf(int count, int rows, const std::function<Dense()>& make,
                     cublasFillMode_t fill = CUBLAS_FILL_MODE_FULL) {
  const int ld = anyLeading(rows);
  return {count, [&] {
            return Operand(
                make(), ld, [=](int i, int j) { return isIn(fill, i, j) ? i + long(j) * ld : -1; },
                precision, true);
          }};
}

inline void setPointerMode(bool onDevice) {
  scalarsOnDevice = onDevice;
  BLAS_OK(cublasSetPointerMode(blas, cublasPointerMode_t(onDevice)));
}

/// Runs `trial` in each precision, in both pointer modes. BLAS_PRECISIONS may name fewer.
inline int runTrials(int trials, const std::function<void(int)>& trial) {
  BLAS_OK(cublasCreate(&blas));
  const char* chosen = std::getenv("BLAS_PRECISIONS");
  for (const char* letter = chosen ? chosen : "SDCZ"; *letter; letter++) {
    precision = *letter == 'S'   ? CUDA_R_32F
                : *letter == 'D' ? CUDA_R_64F
                : *letter == 'C' ? CUDA_C_32F
                                 : CUDA_C_64F;
    for (int i = 0; i < trials; i++) setPointerMode(i % 3 == 1), trial(i);
  }
  BLAS_OK(cublasDestroy(blas));
  std::puts("PASS");
  return 0;
}
