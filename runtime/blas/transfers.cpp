// cublasSetVector, cublasGetMatrix and their kin, which copy with strides.
#include "runtime/blas/types.h"
#include "runtime/core/memory.h"

#include <optional>

using namespace culantro;
using namespace culantro::blas;

namespace {

/// Copies as cudaMemcpy does, or with a stream as cudaMemcpyAsync does.
cublasStatus_t transfer(const char* function, Index rows, Index columns, Index elementBytes,
                        const void* from, Index fromLeading, void* to, Index toLeading,
                        std::optional<Stream> stream = {}) {
  if (rows < 0 || columns < 0 || elementBytes <= 0 || fromLeading <= 0 || toLeading <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (rows == 0 || columns == 0) return CUBLAS_STATUS_SUCCESS;
  const auto bytes = [&](Index elements) { return static_cast<size_t>(elements * elementBytes); };
  const bool contiguous = columns == 1 || (fromLeading == rows && toLeading == rows);
  const core::Copy copy{.destination = to,
                        .source = from,
                        .width = bytes(contiguous ? rows * columns : rows),
                        .height = static_cast<size_t>(contiguous ? 1 : columns),
                        .destinationPitch = bytes(toLeading),
                        .sourcePitch = bytes(fromLeading)};
  const cublasStatus_t status = guarded(function, [&] {
    if (stream)
      core::copyAsync(copy, *stream);
    else
      core::copy(copy);
  });
  return status == CUBLAS_STATUS_SUCCESS || status == CUBLAS_STATUS_NOT_INITIALIZED
             ? status
             : CUBLAS_STATUS_MAPPING_ERROR;
}

} // namespace

// Addresses are unified, so the two directions do the same.
#define TRANSFERS(Verb, Width, Size)                                                               \
  cublasStatus_t cublas##Verb##Vector##Width(Size n, Size bytes, const void* x, Size incx,         \
                                             void* y, Size incy) {                                 \
    return transfer(__func__, 1, n, bytes, x, incx, y, incy);                                      \
  }                                                                                                \
  cublasStatus_t cublas##Verb##VectorAsync##Width(Size n, Size bytes, const void* x, Size incx,    \
                                                  void* y, Size incy, cudaStream_t stream) {       \
    return transfer(__func__, 1, n, bytes, x, incx, y, incy, stream);                              \
  }                                                                                                \
  cublasStatus_t cublas##Verb##Matrix##Width(Size rows, Size columns, Size bytes, const void* a,   \
                                             Size lda, void* b, Size ldb) {                        \
    return transfer(__func__, rows, columns, bytes, a, lda, b, ldb);                               \
  }                                                                                                \
  cublasStatus_t cublas##Verb##MatrixAsync##Width(Size rows, Size columns, Size bytes,             \
                                                  const void* a, Size lda, void* b, Size ldb,      \
                                                  cudaStream_t stream) {                           \
    return transfer(__func__, rows, columns, bytes, a, lda, b, ldb, stream);                       \
  }

TRANSFERS(Set, , int)
TRANSFERS(Get, , int)
TRANSFERS(Set, _64, int64_t)
TRANSFERS(Get, _64, int64_t)
