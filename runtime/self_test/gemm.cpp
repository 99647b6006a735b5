#include "runtime/self_test/support.h"

#include <cublas_v2.h>

using namespace culantro::self_test;

namespace {

void checkBlas(cublasStatus_t status, const char* step) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  std::printf("%s: %s\n", step, cublasGetStatusName(status));
  std::exit(1);
}

/// Small whole numbers, so that a sum is exact in any order.
std::vector<float> matrix(int elements, int period) {
  std::vector<float> values(elements);
  for (int index = 0; index < elements; ++index)
    values[index] = static_cast<float>((index * 5 % period) - 3);
  return values;
}

} // namespace

int main(int count, char** words) {
  start(count, words);
  // No side is a whole number of tiles.
  constexpr int kRows = 70, kColumns = 45, kDepth = 37;
  const std::vector<float> a = matrix(kRows * kDepth, 7), b = matrix(kDepth * kColumns, 11),
                           c = matrix(kRows * kColumns, 13);
  const float alpha = 2, beta = -1;
  float* out = upload(c);
  cublasHandle_t handle = nullptr;
  checkBlas(cublasCreate(&handle), "cublasCreate");
  checkBlas(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kRows, kColumns, kDepth, &alpha,
                        upload(a), kRows, upload(b), kDepth, &beta, out, kRows),
            "cublasSgemm");
  finishLaunch();
  expectAll("the product", out, c.size(), [&](float value, size_t index) {
    float sum = 0;
    for (size_t k = 0; k < kDepth; ++k)
      sum += a[(k * kRows) + (index % kRows)] * b[(index / kRows * kDepth) + k];
    return value == (alpha * sum) + (beta * c[index]);
  });
}
