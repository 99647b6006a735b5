// The entry points that take 64-bit sizes, and the type as an argument.
#include "runtime/solver/decompositions.h"
#include "runtime/solver/entry.h"

#include <algorithm>
#include <climits>

using namespace culantro;
using namespace culantro::blas;
using namespace culantro::solver;

/// There is one algorithm for each routine, so nothing to choose.
struct cusolverDnParams {};

namespace {

int narrow(int64_t size) {
  requireValid(size >= 0, "a size is negative");
  requireSupported(size <= INT_MAX, "a size is 2^31 or more");
  return static_cast<int>(size);
}

Operand operand(Type type, const void* data, Index leading, Type same) {
  requireValid(type == same && (type == CUDA_R_32F || type == CUDA_R_64F || type == CUDA_C_32F ||
                                type == CUDA_C_64F),
               "the types are not all one of float, double and their complex forms");
  return {type, data, leading};
}

void* realsOf(Type type, Type valueType, void* values) {
  requireValid(valueType == realPart(type), "the values are not of the matrix's real type");
  return values;
}

double readReal(Type type, const void* bound) {
  requireValid(bound, "a bound is null");
  return type == CUDA_R_64F ? *static_cast<const double*>(bound)
                            : *static_cast<const float*>(bound);
}

cusolverStatus_t askForBytes(cusolverDnHandle_t handle, size_t* workBytes, size_t* hostBytes) {
  const cusolverStatus_t status = answer(handle, hostBytes, size_t{0});
  return status == CUSOLVER_STATUS_SUCCESS ? answer(handle, workBytes, sizeof(double)) : status;
}

/// The 32-bit pivots that the routines take, or none if the caller has none.
class NarrowPivots {
public:
  NarrowPivots(Stream stream, const int64_t* wide, int count)
      : stream_(stream), count_(wide ? count : 0),
        memory_(stream, CUDA_R_32I, std::max(count, 1), 1) {}

  [[nodiscard]] int* data() const {
    return count_ ? static_cast<int*>(memory_.view().matrix.data) : nullptr;
  }
  void copyFrom(const int64_t* wide) const { copyLowWords(data(), wide); }
  void copyTo(int64_t* wide) const {
    core::fillAsync({.destination = wide, .width = count_ * sizeof *wide}, stream_);
    copyLowWords(wide, data());
  }

private:
  template <typename To, typename From>
  void copyLowWords(To* to, const From* from) const {
    core::copyAsync({.destination = to,
                     .source = from,
                     .width = sizeof(int),
                     .height = count_,
                     .destinationPitch = sizeof(To),
                     .sourcePitch = sizeof(From)},
                    stream_);
  }

  Stream stream_;
  size_t count_;
  Temporary memory_;
};

} // namespace

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t* options) {
  return attempt(__func__, [&] {
    requireValid(options, "the result's address is null");
    *options = new cusolverDnParams;
  });
}

cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t options) {
  delete options;
  return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t options, cusolverDnFunction_t,
                                         cusolverAlgMode_t) {
  return options ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             cublasFillMode_t, int64_t, cudaDataType, const void*,
                                             int64_t, cudaDataType, size_t* workBytes,
                                             size_t* hostBytes) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t,
                                  cublasFillMode_t fill, int64_t n, cudaDataType type, void* a,
                                  int64_t lda, cudaDataType computed, void*, size_t, void*, size_t,
                                  int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    potrf(stream, fill, narrow(n), operand(type, a, lda, computed), info);
  });
}

cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t,
                                  cublasFillMode_t fill, int64_t n, int64_t columns,
                                  cudaDataType type, const void* a, int64_t lda,
                                  cudaDataType sideType, void* b, int64_t ldb, int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    potrs(stream, fill, narrow(n), narrow(columns), operand(type, a, lda, sideType),
          {type, b, ldb});
  });
}

cusolverStatus_t cusolverDnXtrtri_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t,
                                             cublasDiagType_t, int64_t, cudaDataType, void*,
                                             int64_t, size_t* workBytes, size_t* hostBytes) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXtrtri(cusolverDnHandle_t handle, cublasFillMode_t fill,
                                  cublasDiagType_t diagonal, int64_t n, cudaDataType type, void* a,
                                  int64_t lda, void*, size_t, void*, size_t, int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    trtri(stream, fill, diagonal, narrow(n), operand(type, a, lda, type), info);
  });
}

cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t,
                                             int64_t, cudaDataType, const void*, int64_t,
                                             cudaDataType, size_t* workBytes, size_t* hostBytes) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t m,
                                  int64_t n, cudaDataType type, void* a, int64_t lda,
                                  int64_t* pivots, cudaDataType computed, void*, size_t, void*,
                                  size_t, int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    const NarrowPivots narrowed(stream, pivots, std::min(narrow(m), narrow(n)));
    getrf(stream, narrow(m), narrow(n), operand(type, a, lda, computed), narrowed.data(), info);
    narrowed.copyTo(pivots);
  });
}

cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t handle, cusolverDnParams_t,
                                  cublasOperation_t operation, int64_t n, int64_t columns,
                                  cudaDataType type, const void* a, int64_t lda,
                                  const int64_t* pivots, cudaDataType sideType, void* b,
                                  int64_t ldb, int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    const NarrowPivots narrowed(stream, pivots, narrow(n));
    narrowed.copyFrom(pivots);
    getrs(stream, operation, narrow(n), narrow(columns), operand(type, a, lda, sideType),
          narrowed.data(), {type, b, ldb});
  });
}

cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t,
                                             int64_t, cudaDataType, const void*, int64_t,
                                             cudaDataType, const void*, cudaDataType,
                                             size_t* workBytes, size_t* hostBytes) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t m,
                                  int64_t n, cudaDataType type, void* a, int64_t lda,
                                  cudaDataType tauType, void* tau, cudaDataType computed, void*,
                                  size_t, void*, size_t, int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    geqrf(stream, narrow(m), narrow(n), operand(type, a, lda, computed),
          operand(tauType, tau, 1, computed));
  });
}

cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             cusolverEigMode_t, cublasFillMode_t, int64_t,
                                             cudaDataType, const void*, int64_t, cudaDataType,
                                             const void*, cudaDataType, size_t* workBytes,
                                             size_t* hostBytes) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t handle, cusolverDnParams_t,
                                  cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                  cudaDataType type, void* a, int64_t lda, cudaDataType valueType,
                                  void* values, cudaDataType computed, void*, size_t, void*, size_t,
                                  int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    solveEigenproblem(
        stream,
        {mode, fill, narrow(n), operand(type, a, lda, computed), realsOf(type, valueType, values)},
        info);
  });
}

cusolverStatus_t cusolverDnXsyevdx_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                              cusolverEigMode_t, cusolverEigRange_t,
                                              cublasFillMode_t, int64_t, cudaDataType, const void*,
                                              int64_t, void*, void*, int64_t, int64_t, int64_t*,
                                              cudaDataType, const void*, cudaDataType,
                                              size_t* workBytes, size_t* hostBytes) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXsyevdx(cusolverDnHandle_t handle, cusolverDnParams_t,
                                   cusolverEigMode_t mode, cusolverEigRange_t range,
                                   cublasFillMode_t fill, int64_t n, cudaDataType type, void* a,
                                   int64_t lda, void* low, void* high, int64_t first, int64_t last,
                                   int64_t* count, cudaDataType valueType, void* values,
                                   cudaDataType computed, void*, size_t, void*, size_t, int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    int found = 0;
    Selection selection{.range = range, .first = first, .last = last, .count = &found};
    if (range == CUSOLVER_EIG_RANGE_V) {
      selection.low = readReal(valueType, low);
      selection.high = readReal(valueType, high);
    }
    solveEigenproblem(stream,
                      {mode,
                       fill,
                       narrow(n),
                       operand(type, a, lda, computed),
                       realsOf(type, valueType, values),
                       {},
                       selection},
                      info);
    if (count) *count = found;
  });
}

cusolverStatus_t cusolverDnXsyevBatched_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                                   cusolverEigMode_t, cublasFillMode_t, int64_t,
                                                   cudaDataType, const void*, int64_t, cudaDataType,
                                                   const void*, cudaDataType, size_t* workBytes,
                                                   size_t* hostBytes, int64_t) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXsyevBatched(cusolverDnHandle_t handle, cusolverDnParams_t,
                                        cusolverEigMode_t mode, cublasFillMode_t fill, int64_t n,
                                        cudaDataType type, void* a, int64_t lda,
                                        cudaDataType valueType, void* values, cudaDataType computed,
                                        void*, size_t, void*, size_t, int* info, int64_t batch) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    solveEigenproblems(
        stream,
        {mode, fill, narrow(n), operand(type, a, lda, computed), realsOf(type, valueType, values)},
        info, narrow(batch));
  });
}

cusolverStatus_t cusolverDnXgesvd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             signed char, signed char, int64_t, int64_t,
                                             cudaDataType, const void*, int64_t, cudaDataType,
                                             const void*, cudaDataType, const void*, int64_t,
                                             cudaDataType, const void*, int64_t, cudaDataType,
                                             size_t* workBytes, size_t* hostBytes) {
  return askForBytes(handle, workBytes, hostBytes);
}

cusolverStatus_t cusolverDnXgesvd(cusolverDnHandle_t handle, cusolverDnParams_t, signed char uJob,
                                  signed char vtJob, int64_t m, int64_t n, cudaDataType type,
                                  void* a, int64_t lda, cudaDataType valueType, void* values,
                                  cudaDataType uType, void* u, int64_t ldu, cudaDataType vtType,
                                  void* vt, int64_t ldvt, cudaDataType computed, void*, size_t,
                                  void*, size_t, int* info) {
  return runBody(__func__, handle, info, [&](Stream stream) {
    gesvd(stream, uJob, vtJob, narrow(m), narrow(n), operand(type, a, lda, computed),
          realsOf(type, valueType, values), operand(uType, u, ldu, computed),
          operand(vtType, vt, ldvt, computed), info);
  });
}
