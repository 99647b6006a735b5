// cuBLASXt's GEMM: copies the matrices to one device, multiplies them there, and waits.
#include "runtime/blas/product.h"
#include "runtime/core/device.h"
#include "runtime/core/stream.h"

#include <cublasXt.h>

using namespace culantro;
using namespace culantro::blas;

struct cublasXtContext {
  /// On the selected device.
  Stream stream = nullptr;
  /// Stored for the getter: matrices are not cut into blocks.
  int blockSize = 1024;
};

namespace {

template <typename Body>
cublasStatus_t enterXt(const char* function, cublasXtHandle_t handle, Body body) {
  return handle ? guarded(function, body) : CUBLAS_STATUS_NOT_INITIALIZED;
}

void move(Stream stream, const View& from, const View& to) {
  const size_t bytes = sizeOf(from.type());
  if (!from.empty())
    core::copy({.destination = to.matrix.data,
                .source = from.matrix.data,
                .width = from.rows * bytes,
                .height = static_cast<size_t>(from.columns),
                .destinationPitch = to.matrix.columnStride * bytes,
                .sourcePitch = from.matrix.columnStride * bytes},
               stream);
}

/// The rows x columns result of an operation on a matrix that may be anywhere, on the device.
class Uploaded {
public:
  Uploaded(Stream stream, cublasOperation_t operation, Operand operand, size_t rows, size_t columns)
      : source_(denseAfter(operation, operand, Index(rows), Index(columns)).applied(operation)),
        copy_(stream, operand.type, source_.rows, source_.columns),
        view_(copy_.view().applied(operation)) {
    move(stream, source_, copy_.view());
  }
  [[nodiscard]] const View& view() const { return view_; }
  void download(Stream stream) const { move(stream, copy_.view(), source_); }

private:
  View source_;
  Temporary copy_;
  View view_;
};

} // namespace

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle) {
  return guarded(__func__, [&] {
    requireValid(handle != nullptr, "the handle's address is null");
    core::deviceCount();
    *handle = new cublasXtContext;
  });
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return enterXt(__func__, handle, [&] {
    const Stream stream = handle->stream;
    delete handle;
    if (stream) core::destroyStream(stream);
  });
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
  return enterXt(__func__, handle, [&] {
    requireValid(count > 0 && devices && !handle->stream, "select one or more devices, once");
    for (int i = 0; i < count; i++) core::deviceProperties(devices[i]);
    core::openDevice(devices[0]);
    const int current = core::currentDevice();
    core::setCurrentDevice(devices[0]);
    handle->stream = core::createStream(false);
    core::setCurrentDevice(current);
  });
}

cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int size) {
  return enterXt(__func__, handle, [&] {
    requireValid(size > 0, "the block size must be positive");
    handle->blockSize = size;
  });
}

cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* size) {
  return enterXt(__func__, handle, [&] {
    requireValid(size != nullptr, "the result's pointer is null");
    *size = handle->blockSize;
  });
}

#define XT_GEMM(name, T, type)                                                                     \
  __CULANTRO_CUBLASXT_GEMM(name, T) {                                                              \
    return enterXt(__func__, handle, [&] {                                                         \
      const Stream stream = handle->stream;                                                        \
      const Uploaded a(stream, transa, {type, A, Index(lda)}, m, k);                               \
      const Uploaded b(stream, transb, {type, B, Index(ldb)}, k, n);                               \
      const Uploaded c(stream, CUBLAS_OP_N, {type, C, Index(ldc)}, m, n);                          \
      multiply(stream, productInto(readScalar({type, alpha}, false, stream), a.view(), b.view(),   \
                                   readScalar({type, beta}, false, stream), c.view()));            \
      c.download(stream);                                                                          \
    });                                                                                            \
  }
XT_GEMM(cublasXtSgemm, float, CUDA_R_32F)
XT_GEMM(cublasXtDgemm, double, CUDA_R_64F)
XT_GEMM(cublasXtCgemm, cuComplex, CUDA_C_32F)
XT_GEMM(cublasXtZgemm, cuDoubleComplex, CUDA_C_64F)
