// FLAGS: -lcublas
// cuBLAS's routines that are bound by memory, on operands of 256 MiB.
#include "bench.h"

#include <cublas_v2.h>

#define BLAS_OK(...) EXPECT((__VA_ARGS__) == CUBLAS_STATUS_SUCCESS)

using namespace bench;

namespace {

constexpr float kZero = 0, kTwo = 2;

struct Operands {
  Operands() { BLAS_OK(cublasCreate(&blas)); }
  ~Operands() { BLAS_OK(cublasDestroy(blas)); }

  cublasHandle_t blas;
  const int side = sized(8192, 1024), count = side * side;
  Array<float> x{randomFloats(count, 0, 1)}, y{randomFloats(count, 0, 1)};
};

void timeGemv(cublasOperation_t operation) {
  Operands p;
  Array<float> result(p.side);
  measure([&] {
    BLAS_OK(cublasSgemv(p.blas, operation, p.side, p.side, &kTwo, p.x.get(), p.side, p.y.get(), 1,
                        &kZero, result.get(), 1));
  });
  const auto element = [&](size_t i) {
    double sum = 0;
    for (size_t j = 0; j < size_t(p.side); j++)
      sum += double(p.x[operation == CUBLAS_OP_N ? i + j * p.side : j + i * p.side]) * p.y[j];
    return 2 * sum;
  };
  verify(result, element, 1e-4, 100);
}

} // namespace

BENCHMARK(saxpy) {
  Operands p;
  measure([&] { BLAS_OK(cublasSaxpy(p.blas, p.count, &kTwo, p.x.get(), 1, p.y.get(), 1)); }, p.y);
  verify(p.y, [&](size_t i) { return 2 * p.x[i] + p.y[i]; }, 1e-6);
}

BENCHMARK(sdot) {
  Operands p;
  float result = 0;
  measure([&] { BLAS_OK(cublasSdot(p.blas, p.count, p.x.get(), 1, p.y.get(), 1, &result)); });
  double sum = 0;
  for (int i = 0; i < p.count; i++) sum += double(p.x[i]) * p.y[i];
  expectClose(result, sum, 1e-5, 0);
}

BENCHMARK(sgeamTransposing) {
  Operands p;
  measure([&] {
    BLAS_OK(cublasSgeam(p.blas, CUBLAS_OP_T, CUBLAS_OP_N, p.side, p.side, &kTwo, p.x.get(), p.side,
                        &kZero, p.y.get(), p.side, p.y.get(), p.side));
  });
  verify(p.y, [&](size_t i) { return 2 * p.x[i / p.side + i % p.side * p.side]; }, 0);
}

BENCHMARK(sgemv) { timeGemv(CUBLAS_OP_N); }
BENCHMARK(sgemvTransposed) { timeGemv(CUBLAS_OP_T); }
