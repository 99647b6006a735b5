#include "runtime/blas/legacy.h"

#include "runtime/blas/handle.h"
#include "runtime/core/device.h"
#include "runtime/core/memory.h"

#include <cctype>
#include <string_view>
#include <utility>

namespace culantro::blas {
namespace {

constinit Handle sharedHandle;
thread_local cublasStatus_t lastStatus = CUBLAS_STATUS_SUCCESS;

template <typename Option>
Option option(std::string_view letters, char letter) {
  return static_cast<Option>(
      letters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(letter)))));
}

} // namespace

cublasHandle_t legacyHandle() { return &sharedHandle; }
cublasStatus_t recordLegacy(cublasStatus_t status) { return lastStatus = status; }

cublasOperation_t legacyOp(char letter) { return option<cublasOperation_t>("NTC", letter); }
cublasFillMode_t legacyFill(char letter) { return option<cublasFillMode_t>("LU", letter); }
cublasSideMode_t legacySide(char letter) { return option<cublasSideMode_t>("LR", letter); }
cublasDiagType_t legacyDiag(char letter) { return option<cublasDiagType_t>("NU", letter); }

} // namespace culantro::blas

using namespace culantro;
using namespace culantro::blas;

cublasStatus_t cublasInit() {
  return guarded(__func__, [] { core::openDevice(core::currentDevice()); });
}

cublasStatus_t cublasShutdown() { return cublasSetKernelStream(nullptr); }
cublasStatus_t cublasGetError() { return std::exchange(lastStatus, CUBLAS_STATUS_SUCCESS); }
cublasStatus_t cublasGetVersion(int* version) { return cublasGetVersion_v2(nullptr, version); }

cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
  return cublasSetStream_v2(legacyHandle(), stream);
}

cublasStatus_t cublasAlloc(int n, int elementBytes, void** pointer) {
  return guarded(__func__, [&] {
    requireValid(n > 0 && elementBytes > 0 && pointer, "the sizes must be positive");
    *pointer = core::allocateDevice(static_cast<size_t>(n) * elementBytes);
  });
}

cublasStatus_t cublasFree(void* pointer) {
  return guarded(__func__, [&] { core::freeDevice(pointer); });
}

void cublasCrotg(cuComplex* a, cuComplex b, float* c, cuComplex* s) {
  recordLegacy(cublasCrotg_v2(legacyHandle(), a, &b, c, s));
}

void cublasZrotg(cuDoubleComplex* a, cuDoubleComplex b, double* c, cuDoubleComplex* s) {
  recordLegacy(cublasZrotg_v2(legacyHandle(), a, &b, c, s));
}

#define IN_PLACE_TRMM(name, T)                                                                     \
  void name(char side, char uplo, char trans, char diag, int m, int n, T alpha, const T* a,        \
            int lda, T* b, int ldb) {                                                              \
    recordLegacy(name##_v2(legacyHandle(), legacySide(side), legacyFill(uplo), legacyOp(trans),    \
                           legacyDiag(diag), m, n, &alpha, a, lda, b, ldb, b, ldb));               \
  }
IN_PLACE_TRMM(cublasStrmm, float)
IN_PLACE_TRMM(cublasDtrmm, double)
IN_PLACE_TRMM(cublasCtrmm, cuComplex)
IN_PLACE_TRMM(cublasZtrmm, cuDoubleComplex)
