// Triangular solves and incomplete factorisations.
#include "runtime/sparse/levels.h"

using namespace culantro;
using namespace culantro::sparse;

namespace culantro::sparse {

struct Analysis {
  std::optional<Levels> levels;
  int base = 0;

  [[nodiscard]] const Levels& of(const SparseOperand& matrix) const {
    if (!levels || !levels->fits(matrix))
      throw core::Error(core::Status::InvalidValue, "this matrix has not been analysed");
    return *levels;
  }
};

} // namespace culantro::sparse

struct cusparseSpSVDescr : Analysis {};
struct cusparseSpSMDescr : Analysis {};
struct csrilu02Info : Analysis {};
struct csric02Info : Analysis {};

namespace {

constinit KernelFamily substituteKernels(kernelModule, "substitute");
constinit KernelFamily factorKernels(kernelModule, "factorRows");

void analyse(Stream stream, cusparseOperation_t operation, const cusparseSpMatDescr* a,
             Analysis* state) {
  const SparseOperand matrix = sparseOperand(stream, a, operation);
  required(state).levels.emplace(stream, matrix,
                                 (a->fill == CUSPARSE_FILL_MODE_LOWER) ==
                                     (operation == CUSPARSE_OPERATION_NON_TRANSPOSE));
  state->base = static_cast<int>(a->base);
}

void solve(const Handle& h, cusparseOperation_t opA, cusparseOperation_t opB, const void* alpha,
           const cusparseSpMatDescr* a, const cusparseDnMatDescr* b, const cusparseDnMatDescr* c,
           Type computeType, const Analysis* state) {
  const SparseOperand matrix = sparseOperand(h.stream, a, opA);
  const View sides = denseOperand(h.stream, b, opB), unknowns = denseOperand(h.stream, c);
  requireTypes(computeType, {a->type, b->type, c->type});
  requireValid(sides.rows == a->rows && unknowns.rows == a->rows &&
                   sides.columns == unknowns.columns,
               "the shapes do not fit");
  const Levels& levels = required(state).of(matrix);
  const Scalar factor = h.read(computeType, alpha);
  if (unknowns.empty()) return;
  if (b->values == c->values && (sides.matrix.rowStride != unknowns.matrix.rowStride ||
                                 sides.matrix.columnStride != unknowns.matrix.columnStride)) {
    const blas::Temporary copy(h.stream, b->type, sides.rows, sides.columns);
    blas::assign(h.stream, sides, copy.view());
    blas::combine(h.stream, factor, copy.view(), {}, {}, unknowns);
  } else {
    blas::combine(h.stream, factor, sides, {}, {}, unknowns);
  }
  levels.run(h.stream, substituteKernels,
             {.matrix = matrix.storage,
              .unknowns = unknowns.matrix,
              .width = unknowns.columns,
              .unitDiagonal = a->diagonal == CUSPARSE_DIAG_TYPE_UNIT});
}

void factor(Stream stream, const cusparseSpMatDescr& a, const Analysis* state, bool cholesky) {
  const SparseOperand matrix = sparseOperand(stream, &a);
  const Levels& levels = required(state).of(matrix);
  levels.forgetZeroPivots(stream);
  levels.run(stream, factorKernels, {.matrix = matrix.storage, .cholesky = cholesky});
}

cusparseStatus_t reportZeroPivot(const char* function, const Handle* handle, const Analysis* state,
                                 int* row) {
  int found = -1;
  const cusparseStatus_t status = enter(function, handle, [&] {
    if (const std::optional<Levels>& levels = required(state).levels)
      if (const std::optional<int> pivot = levels->zeroPivot(handle->stream))
        found = *pivot + state->base;
    core::copy({.destination = &required(row), .source = &found, .width = sizeof found},
               handle->stream);
  });
  return status == CUSPARSE_STATUS_SUCCESS && found >= 0 ? CUSPARSE_STATUS_ZERO_PIVOT : status;
}

} // namespace

cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t* state) {
  return createState(__func__, state);
}
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t* state) {
  return createState(__func__, state);
}
cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t* state) {
  return createState(__func__, state);
}
cusparseStatus_t cusparseCreateCsric02Info(csric02Info_t* state) {
  return createState(__func__, state);
}
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t state) {
  return destroyState(state);
}
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t state) {
  return destroyState(state);
}
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t state) { return destroyState(state); }
cusparseStatus_t cusparseDestroyCsric02Info(csric02Info_t state) { return destroyState(state); }

cusparseStatus_t cusparseSpSV_analysis(cusparseHandle_t handle, cusparseOperation_t opA,
                                       const void*, cusparseConstSpMatDescr_t a,
                                       cusparseConstDnVecDescr_t, cusparseDnVecDescr_t,
                                       cudaDataType, cusparseSpSVAlg_t, cusparseSpSVDescr_t state,
                                       void*) {
  return enter(__func__, handle, [&] { analyse(handle->stream, opA, a, state); });
}

cusparseStatus_t cusparseSpSV_solve(cusparseHandle_t handle, cusparseOperation_t opA,
                                    const void* alpha, cusparseConstSpMatDescr_t a,
                                    cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y,
                                    cudaDataType computeType, cusparseSpSVAlg_t,
                                    cusparseSpSVDescr_t state) {
  return enter(__func__, handle, [&] {
    solve(*handle, opA, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, y, computeType, state);
  });
}

cusparseStatus_t cusparseSpSM_analysis(cusparseHandle_t handle, cusparseOperation_t opA,
                                       cusparseOperation_t, const void*,
                                       cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t,
                                       cusparseDnMatDescr_t, cudaDataType, cusparseSpSMAlg_t,
                                       cusparseSpSMDescr_t state, void*) {
  return enter(__func__, handle, [&] { analyse(handle->stream, opA, a, state); });
}

cusparseStatus_t cusparseSpSM_solve(cusparseHandle_t handle, cusparseOperation_t opA,
                                    cusparseOperation_t opB, const void* alpha,
                                    cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,
                                    cusparseDnMatDescr_t c, cudaDataType computeType,
                                    cusparseSpSMAlg_t, cusparseSpSMDescr_t state) {
  return enter(__func__, handle,
               [&] { solve(*handle, opA, opB, alpha, a, b, c, computeType, state); });
}

cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t state,
                                             int* row) {
  return reportZeroPivot(__func__, handle, state, row);
}

cusparseStatus_t cusparseXcsric02_zeroPivot(cusparseHandle_t handle, csric02Info_t state,
                                            int* row) {
  return reportZeroPivot(__func__, handle, state, row);
}

#define MATRIX(type)                                                                               \
  plainMatrix(CUSPARSE_FORMAT_CSR, rows, rows, entries, offsets, indices,                          \
              required(description).base, values, type)
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define FACTORISATION(letter, T, type, name, cholesky)                                             \
  cusparseStatus_t cusparse##letter##name##_bufferSize(cusparseHandle_t handle, int, int,          \
                                                       cusparseMatDescr_t, T*, const int*,         \
                                                       const int*, name##Info_t, int* bytes) {     \
    return reportBufferSize(__func__, handle, bytes);                                              \
  }                                                                                                \
  cusparseStatus_t cusparse##letter##name##_analysis(                                              \
      cusparseHandle_t handle, int rows, int entries, cusparseMatDescr_t description,              \
      const T* values, const int* offsets, const int* indices, name##Info_t state,                 \
      cusparseSolvePolicy_t, void*) {                                                              \
    return enter(__func__, handle, [&] {                                                           \
      const cusparseSpMatDescr matrix = MATRIX(type);                                              \
      analyse(handle->stream, CUSPARSE_OPERATION_NON_TRANSPOSE, &matrix, state);                   \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparse##letter##name(                                                         \
      cusparseHandle_t handle, int rows, int entries, cusparseMatDescr_t description, T* values,   \
      const int* offsets, const int* indices, name##Info_t state, cusparseSolvePolicy_t, void*) {  \
    return enter(__func__, handle,                                                                 \
                 [&] { factor(handle->stream, MATRIX(type), state, cholesky); });                  \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define FACTORISATIONS(letter, T, type)                                                            \
  FACTORISATION(letter, T, type, csrilu02, false)                                                  \
  FACTORISATION(letter, T, type, csric02, true)
CULANTRO_PRECISIONS(FACTORISATIONS)
