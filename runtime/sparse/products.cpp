// Operations on one sparse operand and dense ones.
#include "runtime/blas/gemm_plan.h"
#include "runtime/core/graph.h"
#include "runtime/core/stream.h"
#include "runtime/sparse/launch.h"

#include <bit>

extern "C" const char culantroSparseImage[];

using namespace culantro;
using namespace culantro::sparse;

namespace {

constinit KernelFamily lineKernels(kernelModule, "multiplyLines");
constinit KernelFamily loneLineKernels(kernelModule, "multiplyLinesAlone");
constinit KernelFamily byLineKernels(kernelModule, "addByLine");
constinit KernelFamily byPlaceKernels(kernelModule, "addByPlace");
constinit KernelFamily sampleKernels(kernelModule, "sampleProduct");
constinit KernelFamily exchangeKernels(kernelModule, "exchange");

/// Threads share a row unless the columns already give them neighbouring reads.
int laneShiftFor(Index meanLength, Index width) {
  if (width >= 8) return 0;
  // One thread adds the lanes' sums, so only very long rows get more than a warp.
  const Index lanes = std::max(std::min<Index>(meanLength / 3, 32), meanLength / 32);
  return std::bit_width(std::clamp<size_t>(lanes, 1, kThreads)) - 1;
}

void multiplyRows(Stream stream, ProductArguments arguments, Type type) {
  const Sparse& a = arguments.sparse;
  const Index elements = a.lineCount * arguments.width * arguments.batch;
  if (blas::gemmDeviceOf(stream).vectorBytes > 0)
    return launch(loneLineKernels, stream, type, elements, arguments);
  const Index meanLength = a.entries / a.lineCount;
  arguments.laneShift = laneShiftFor(meanLength, arguments.width);
  arguments.longLength = std::max(Index{64} << arguments.laneShift, 4 * meanLength);
  launch(lineKernels, stream, type, elements << arguments.laneShift, arguments);
}

void multiply(Stream stream, const Scalar& alpha, const SparseOperand& a, const View& b,
              const Scalar& beta, const View& c, Index batch = 1) {
  requireValid(a.rows() == c.rows && a.columns() == b.rows && b.columns == c.columns,
               "the shapes do not fit");
  if (c.empty()) return;
  ProductArguments arguments{a.storage, b.matrix, c.matrix, alpha, beta, c.columns, batch};
  if (a.storage.compressed && !a.linesAreColumns) return multiplyRows(stream, arguments, c.type());
  // Entries of one row lie apart, so they are added atomically, at the full precision.
  const blas::Temporary sums(stream, blas::computedIn(c.type()), c.rows, c.columns, batch);
  blas::combine(stream, {}, {}, {}, {}, sums.view(), batch);
  arguments.right = sums.view().matrix;
  launch(a.linesAreColumns ? byPlaceKernels : byLineKernels, stream, c.type(),
         piecesOf(a.storage.entries, kRun) * c.columns * batch, arguments);
  blas::combine(stream, alpha, sums.view(), beta, c, c, batch);
}

void requireBatch(int batch, std::initializer_list<int> inputs) {
  for (const int input : inputs)
    requireValid(input == 1 || input == batch, "an input's batch is neither 1 nor the result's");
}

void multiply(const Handle& h, cusparseOperation_t opA, cusparseOperation_t opB, const void* alpha,
              const cusparseSpMatDescr* a, const cusparseDnMatDescr* b, const void* beta,
              const cusparseDnMatDescr* c, Type computeType) {
  const SparseOperand left = sparseOperand(h.stream, a, opA);
  const View right = denseOperand(h.stream, b, opB), result = denseOperand(h.stream, c);
  requireTypes(computeType, {a->type, b->type, c->type});
  requireBatch(c->batch, {a->batch, b->batch});
  multiply(h.stream, h.read(computeType, alpha), left, right, h.read(computeType, beta), result,
           c->batch);
}

} // namespace

core::ModuleHandle sparse::kernelModule() {
  static const core::ModuleHandle module = core::registerModule(culantroSparseImage);
  return module;
}

void sparse::exchange(Stream stream, Exchange kind, const SparseOperand& sparse, const View& dense,
                      const Scalar& alpha) {
  requireTypes(dense.type(), {sparse.type()});
  launch(exchangeKernels, stream, dense.type(), sparse.storage.entries,
         ExchangeArguments{kind, sparse.storage, sparse.aligned(dense).matrix, alpha});
}

cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void* alpha,
                               cusparseConstSpVecDescr_t x, const void* beta,
                               cusparseDnVecDescr_t y) {
  return enter(__func__, handle, [&] {
    const SparseOperand terms = sparseOperand(handle->stream, x);
    const View sum = terms.aligned(denseOperand(handle->stream, y).transposed());
    requireTypes(y->type, {x->type});
    const Type type = blas::computedIn(y->type);
    const Scalar factor = handle->read(type, alpha), kept = handle->read(type, beta);
    const View column = sum.transposed();
    if (!blas::isKnownToBe(kept, 1)) blas::combine(handle->stream, {}, {}, kept, column, column);
    exchange(handle->stream, Exchange::AddScaled, terms, sum, factor);
  });
}

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x) {
  return enter(__func__, handle, [&] {
    exchange(handle->stream, Exchange::Gather, sparseOperand(handle->stream, x),
             denseOperand(handle->stream, y).transposed());
  });
}

cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y) {
  return enter(__func__, handle, [&] {
    exchange(handle->stream, Exchange::Scatter, sparseOperand(handle->stream, x),
             denseOperand(handle->stream, y).transposed());
  });
}

cusparseStatus_t cusparseSpVV(cusparseHandle_t handle, cusparseOperation_t opX,
                              cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y,
                              void* result, cudaDataType computeType, void*) {
  return enter(__func__, handle, [&] {
    const Stream stream = handle->stream;
    SparseOperand row{sparseOperand(stream, x, opX).storage};
    row.storage.compressed = true;
    row.storage.lines.step = x->entries;
    const View column = denseOperand(stream, y);
    requireTypes(computeType, {x->type, y->type});
    requireValid(result, "the result's address is null");
    const blas::Temporary sum(stream, computeType, 1, 1);
    multiply(stream, blas::constant(1), row, column, {}, sum.view());
    core::copyAsync({.destination = result,
                     .source = sum.view().matrix.data,
                     .width = blas::sizeOf(computeType)},
                    stream);
    // A graph writes the result at each replay.
    if (handle->pointerMode == CUSPARSE_POINTER_MODE_HOST &&
        core::captureInfo(stream).status == core::CaptureStatus::None)
      core::synchronizeStream(stream);
  });
}

cusparseStatus_t cusparseSpMV(cusparseHandle_t handle, cusparseOperation_t opA, const void* alpha,
                              cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x,
                              const void* beta, cusparseDnVecDescr_t y, cudaDataType computeType,
                              cusparseSpMVAlg_t, void*) {
  return enter(__func__, handle, [&] {
    multiply(*handle, opA, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, beta, y, computeType);
  });
}

cusparseStatus_t cusparseSpMM(cusparseHandle_t handle, cusparseOperation_t opA,
                              cusparseOperation_t opB, const void* alpha,
                              cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,
                              const void* beta, cusparseDnMatDescr_t c, cudaDataType computeType,
                              cusparseSpMMAlg_t, void*) {
  return enter(__func__, handle,
               [&] { multiply(*handle, opA, opB, alpha, a, b, beta, c, computeType); });
}

cusparseStatus_t cusparseSDDMM(cusparseHandle_t handle, cusparseOperation_t opA,
                               cusparseOperation_t opB, const void* alpha,
                               cusparseConstDnMatDescr_t a, cusparseConstDnMatDescr_t b,
                               const void* beta, cusparseSpMatDescr_t c, cudaDataType computeType,
                               cusparseSDDMMAlg_t, void*) {
  return enter(__func__, handle, [&] {
    const Stream stream = handle->stream;
    const View left = denseOperand(stream, a, opA), right = denseOperand(stream, b, opB);
    const SparseOperand result = sparseOperand(stream, c);
    requireTypes(computeType, {a->type, b->type, c->type});
    requireBatch(c->batch, {a->batch, b->batch});
    requireSupported(!result.linesAreColumns, "the result cannot be CSC");
    requireValid(left.rows == c->rows && left.columns == right.rows && right.columns == c->columns,
                 "the shapes do not fit");
    launch(sampleKernels, stream, computeType, c->entries * c->batch,
           ProductArguments{result.storage, left.matrix, right.matrix,
                            handle->read(computeType, alpha), handle->read(computeType, beta),
                            left.columns, c->batch});
  });
}
