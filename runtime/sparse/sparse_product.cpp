// The product of two sparse matrices: list its terms, sort them, and sum those of each entry.
#include "runtime/sparse/keys.h"

using namespace culantro;
using namespace culantro::sparse;

struct cusparseSpGEMMDescr {
  std::optional<Index> terms;
  /// A * B, once computed.
  std::optional<Buffer> memory;
  Keys keys;
  View values;
};

namespace {

constinit KernelFamily expandKernels(kernelModule, "expand");
constinit KernelFamily sumKernels(kernelModule, "sumTerms");

/// Checks the factors and counts the terms of their product.
class Terms {
public:
  Terms(Stream stream, cusparseOperation_t opA, cusparseOperation_t opB,
        const cusparseSpMatDescr* a, const cusparseSpMatDescr* b)
      : stream_(stream), arguments_{Expansion::CountTerms, sparseOperand(stream, a).storage,
                                    sparseOperand(stream, b).storage},
        firstTerms_(stream, a->entries + 1) {
    requireSupported(opA == CUSPARSE_OPERATION_NON_TRANSPOSE && opB == opA &&
                         a->format == CUSPARSE_FORMAT_CSR && b->format == a->format,
                     "the factors must be CSR and not transposed");
    requireValid(a->columns == b->rows, "the shapes do not fit");
    arguments_.firstTerms = firstTerms_.data();
    launch(expandKernels, stream, kCoordinates, a->entries, arguments_);
    count_ = scanAndTotal(stream, firstTerms_.data(), a->entries);
  }

  [[nodiscard]] Index count() const { return count_; }

  void sumInto(cusparseSpGEMMDescr& product, Type type) {
    KeyList list(stream_, count_, arguments_.a.lineCount, arguments_.b.placeCount);
    const Numbers ranks(stream_, count_ + 1);
    arguments_.ranks = ranks.data();
    const auto expand = [&](Expansion step) {
      arguments_.step = step, arguments_.terms = list.keys();
      launch(expandKernels, stream_, kCoordinates, count_, arguments_);
    };
    expand(Expansion::ListTerms);
    arguments_.order = static_cast<Index*>(list.sort(true).data);
    expand(Expansion::MarkFirsts);
    const Index entries = scanAndTotal(stream_, ranks.data(), count_);

    // The keys follow the values, for which any type has room.
    constexpr Index kValueWords = 2;
    auto* words = product.memory.emplace(entries * (kValueWords + 1) * sizeof(Index)).get<Index>();
    product.values = blas::vector({type, arguments_.resultValues = words, 1}, entries);
    product.keys = {arguments_.resultKeys = words + entries * kValueWords, entries,
                    list.keys().shift};
    launch(sumKernels, stream_, type, count_, arguments_);
  }

private:
  Stream stream_;
  ExpansionArguments arguments_;
  Numbers firstTerms_;
  Index count_;
};

} // namespace

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t* state) {
  return createState(__func__, state);
}

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t state) {
  return destroyState(state);
}

cusparseStatus_t cusparseSpGEMM_workEstimation(
    cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void*,
    cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, const void*, cusparseSpMatDescr_t,
    cudaDataType, cusparseSpGEMMAlg_t, cusparseSpGEMMDescr_t state, size_t* bytes, void* buffer) {
  if (!buffer) return reportBufferSize(__func__, handle, bytes);
  return enter(__func__, handle,
               [&] { required(state).terms = Terms(handle->stream, opA, opB, a, b).count(); });
}

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t state, int64_t* count) {
  return guarded(__func__, [&] {
    requireValid(required(state).terms.has_value(), "the work has not been estimated");
    required(count) = state->terms.value_or(0);
  });
}

cusparseStatus_t cusparseSpGEMM_estimateMemory(cusparseHandle_t handle, cusparseOperation_t,
                                               cusparseOperation_t, const void*,
                                               cusparseConstSpMatDescr_t, cusparseConstSpMatDescr_t,
                                               const void*, cusparseSpMatDescr_t, cudaDataType,
                                               cusparseSpGEMMAlg_t, cusparseSpGEMMDescr_t, float,
                                               size_t* bytes, void* buffer, size_t* computeBytes) {
  return reportBufferSize(__func__, handle, buffer ? computeBytes : bytes);
}

cusparseStatus_t cusparseSpGEMM_compute(cusparseHandle_t handle, cusparseOperation_t opA,
                                        cusparseOperation_t opB, const void*,
                                        cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b,
                                        const void*, cusparseSpMatDescr_t c,
                                        cudaDataType computeType, cusparseSpGEMMAlg_t,
                                        cusparseSpGEMMDescr_t state, size_t* bytes, void* buffer) {
  if (!buffer) return reportBufferSize(__func__, handle, bytes);
  return enter(__func__, handle, [&] {
    Terms terms(handle->stream, opA, opB, a, b);
    requireTypes(computeType, {a->type, b->type, required(c).type});
    requireValid(c->rows == a->rows && c->columns == b->columns, "the shapes do not fit");
    terms.sumInto(required(state), blas::computedIn(computeType));
    c->entries = state->keys.count;
  });
}

cusparseStatus_t cusparseSpGEMM_copy(cusparseHandle_t handle, cusparseOperation_t,
                                     cusparseOperation_t, const void* alpha,
                                     cusparseConstSpMatDescr_t, cusparseConstSpMatDescr_t,
                                     const void* beta, cusparseSpMatDescr_t c,
                                     cudaDataType computeType, cusparseSpGEMMAlg_t,
                                     cusparseSpGEMMDescr_t state) {
  return enter(__func__, handle, [&] {
    const SparseOperand result = sparseOperand(handle->stream, c);
    requireValid(required(state).memory && c->entries == state->keys.count,
                 "this product has not been computed");
    requireSupported(!result.linesAreColumns, "the result cannot be CSC");
    requireTypes(computeType, {state->values.type(), c->type});
    const View values{result.storage.values, c->entries, 1};
    blas::combine(handle->stream, handle->read(computeType, alpha), state->values,
                  handle->read(computeType, beta), values, values);
    unpack(handle->stream, state->keys, result.storage);
  });
}
