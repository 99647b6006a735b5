// Setting, scaling, copying, combining and reducing tensors.
#include "runtime/dnn/tensor_operations.h"

#include "runtime/dnn/launch.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct cudnnOpTensorStruct {
  cudnnOpTensorOp_t op = CUDNN_OP_TENSOR_ADD;
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
};

struct cudnnReduceTensorStruct {
  cudnnReduceTensorOp_t op = CUDNN_REDUCE_TENSOR_ADD;
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
  cudnnReduceTensorIndices_t indices = CUDNN_REDUCE_TENSOR_NO_INDICES;
  cudnnIndicesType_t indexType = CUDNN_32BIT_INDICES;
};

namespace culantro::dnn {
namespace {

constinit KernelFamily combineKernels(layerModule, "combine");
constinit KernelFamily reduceKernels(layerModule, "reduce");

void requireSamePrecision(const Layout& a, const Layout& b) {
  requireSupported(a.computeType() == b.computeType(), "double does not mix with other types");
}

/// Copies `from` into `to`, repeating it where its extent is 1.
void blendInto(Stream stream, const Tensor& from, const Tensor& to, const Blend& blend) {
  requireBroadcast(from, to);
  requireSamePrecision(from, to);
  launchElements(combineKernels, stream, {&to, &from},
                 CombineArguments{.op = CUDNN_OP_TENSOR_MUL,
                                  .a = from.operand,
                                  .aScale = 1,
                                  .bScale = 1,
                                  .c = to.operand,
                                  .blend = blend});
}

Number elementFor(const Layout& tensor, const void* value) {
  if (tensor.dataType == CUDNN_DATA_HALF)
    return __half2float(pointee(static_cast<const __half*>(value)));
  if (tensor.dataType == CUDNN_DATA_BFLOAT16)
    return __bfloat162float(pointee(static_cast<const __nv_bfloat16*>(value)));
  return factorFor(tensor, value);
}

/// Checks a reduction, and returns the size of the indices that it writes.
size_t indexBytesOf(const cudnnReduceTensorStruct& reduction, const Layout& a, const Layout& c) {
  requireBroadcast(c, a);
  requireSamePrecision(a, c);
  if (!isSearch(reduction.op) || reduction.indices == CUDNN_REDUCE_TENSOR_NO_INDICES) return 0;
  requireSupported(reduction.indexType == CUDNN_32BIT_INDICES, "indices must have 32 bits");
  return c.count() * sizeof(unsigned);
}

void reduce(Stream stream, const Tensor& a, const Tensor& c, ReduceArguments arguments) {
  Layout line = a;
  for (int d = 0; d < CUDNN_DIM_MAX; d++) line.extents[d] /= c.extents[d];
  const Layout positions = line.packed(), indices = c.packed();
  arguments.a = a.operand;
  arguments.c = c.operand;
  // A search breaks ties by position. Other reductions can join more dimensions without it.
  launchReduction(reduceKernels, stream, c.extents,
                  {&a, &c, isSearch(arguments.op) ? &positions : nullptr, &indices}, arguments);
}

} // namespace

void rescale(Stream stream, const Tensor& tensor, Number factor, Number value) {
  launchElements(combineKernels, stream, {&tensor},
                 CombineArguments{.op = CUDNN_OP_TENSOR_MUL,
                                  .aScale = value,
                                  .bScale = 1,
                                  .c = tensor.operand,
                                  .blend = {1, factor}});
}

} // namespace culantro::dnn

using namespace culantro::dnn;

cudnnStatus_t cudnnSetTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t yDesc, void* y,
                             const void* value) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor tensor(stream, yDesc, y);
    rescale(stream, tensor, 0, elementFor(tensor, value));
  });
}

cudnnStatus_t cudnnScaleTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t yDesc, void* y,
                               const void* alpha) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor tensor(stream, yDesc, y);
    rescale(stream, tensor, factorFor(tensor, alpha));
  });
}

cudnnStatus_t cudnnTransformTensor(cudnnHandle_t handle, const void* alpha,
                                   cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                   cudnnTensorDescriptor_t yDesc, void* y) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor from(stream, xDesc, x), to(stream, yDesc, y);
    requireValid(from.extents == to.extents, "the tensors' extents differ");
    blendInto(stream, from, to, blendFor(to, alpha, beta));
  });
}

cudnnStatus_t cudnnAddTensor(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t aDesc,
                             const void* a, const void* beta, cudnnTensorDescriptor_t cDesc,
                             void* c) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor from(stream, aDesc, a), to(stream, cDesc, c);
    blendInto(stream, from, to, blendFor(to, alpha, beta));
  });
}

CULANTRO_DESCRIPTOR(OpTensor)

cudnnStatus_t cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t operation, cudnnOpTensorOp_t op,
                                         cudnnDataType_t computeType, cudnnNanPropagation_t nans) {
  return guarded(__func__, [&] {
    requireKnown(op, CUDNN_OP_TENSOR_NOT, "unknown operation");
    requireKnown(computeType);
    requireKnown(nans);
    pointee(operation) = {op, computeType, nans};
  });
}

cudnnStatus_t cudnnGetOpTensorDescriptor(cudnnOpTensorDescriptor_t operation, cudnnOpTensorOp_t* op,
                                         cudnnDataType_t* computeType,
                                         cudnnNanPropagation_t* nans) {
  return guarded(__func__, [&] {
    report(op, pointee(operation).op);
    report(computeType, operation->computeType);
    report(nans, operation->nans);
  });
}

cudnnStatus_t cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t operation,
                            const void* aScale, cudnnTensorDescriptor_t aDesc, const void* a,
                            const void* bScale, cudnnTensorDescriptor_t bDesc, const void* b,
                            const void* beta, cudnnTensorDescriptor_t cDesc, void* c) {
  return enter(__func__, handle, [&](Stream stream) {
    const bool unary = pointee(operation).op >= CUDNN_OP_TENSOR_SQRT;
    const Tensor first(stream, aDesc, a), result(stream, cDesc, c);
    const Tensor second = unary ? first : Tensor(stream, bDesc, b);
    for (const Tensor* input : {&first, &second}) {
      requireBroadcast(*input, result);
      requireSamePrecision(*input, result);
    }
    launchElements(combineKernels, stream, {&result, &first, &second},
                   CombineArguments{.op = operation->op,
                                    .propagateNans = operation->nans == CUDNN_PROPAGATE_NAN,
                                    .a = first.operand,
                                    .aScale = factorFor(result, aScale),
                                    .b = unary ? Operand{} : second.operand,
                                    .bScale = unary ? 0 : factorFor(result, bScale),
                                    .c = result.operand,
                                    .blend = {1, factorFor(result, beta)}});
  });
}

CULANTRO_DESCRIPTOR(ReduceTensor)

cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t reduction,
                                             cudnnReduceTensorOp_t op, cudnnDataType_t computeType,
                                             cudnnNanPropagation_t nans,
                                             cudnnReduceTensorIndices_t indices,
                                             cudnnIndicesType_t indexType) {
  return guarded(__func__, [&] {
    requireKnown(op, CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS, "unknown reduction");
    requireKnown(computeType);
    requireKnown(nans);
    requireKnown(indices, CUDNN_REDUCE_TENSOR_FLATTENED_INDICES, "unknown kind of indices");
    requireKnown(indexType, CUDNN_8BIT_INDICES, "unknown type of indices");
    pointee(reduction) = {op, computeType, nans, indices, indexType};
  });
}

cudnnStatus_t
cudnnGetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t reduction, cudnnReduceTensorOp_t* op,
                               cudnnDataType_t* computeType, cudnnNanPropagation_t* nans,
                               cudnnReduceTensorIndices_t* indices, cudnnIndicesType_t* indexType) {
  return guarded(__func__, [&] {
    report(op, pointee(reduction).op);
    report(computeType, reduction->computeType);
    report(nans, reduction->nans);
    report(indices, reduction->indices);
    report(indexType, reduction->indexType);
  });
}

cudnnStatus_t cudnnGetReductionIndicesSize(cudnnHandle_t handle,
                                           cudnnReduceTensorDescriptor_t reduction,
                                           cudnnTensorDescriptor_t aDesc,
                                           cudnnTensorDescriptor_t cDesc, size_t* bytes) {
  return enter(__func__, handle, [&](Stream) {
    pointee(bytes) = indexBytesOf(pointee(reduction), described(aDesc), described(cDesc));
  });
}

cudnnStatus_t cudnnGetReductionWorkspaceSize(cudnnHandle_t handle,
                                             cudnnReduceTensorDescriptor_t reduction,
                                             cudnnTensorDescriptor_t aDesc,
                                             cudnnTensorDescriptor_t cDesc, size_t* bytes) {
  return enter(__func__, handle, [&](Stream) {
    indexBytesOf(pointee(reduction), described(aDesc), described(cDesc));
    pointee(bytes) = 0;
  });
}

cudnnStatus_t cudnnReduceTensor(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t reduction,
                                void* indices, size_t indicesBytes, void*, size_t,
                                const void* alpha, cudnnTensorDescriptor_t aDesc, const void* a,
                                const void* beta, cudnnTensorDescriptor_t cDesc, void* c) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor input(stream, aDesc, a), result(stream, cDesc, c);
    const size_t needed = indexBytesOf(pointee(reduction), input, result);
    requireValid(indicesBytes >= needed, "the room for the indices is too small");
    void* const checked =
        needed > 0 ? checkedMemory(stream, indices, needed, sizeof(unsigned)) : nullptr;
    reduce(stream, input, result,
           {.op = reduction->op,
            .propagateNans = reduction->nans == CUDNN_PROPAGATE_NAN,
            .indices = static_cast<unsigned*>(checked),
            .blend = blendFor(result, alpha, beta)});
  });
}

cudnnStatus_t cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void* alpha,
                                           cudnnTensorDescriptor_t dyDesc, const void* dy,
                                           const void* beta, cudnnTensorDescriptor_t dbDesc,
                                           void* db) {
  return enter(__func__, handle, [&](Stream stream) {
    const Tensor input(stream, dyDesc, dy), result(stream, dbDesc, db);
    requireValid(result.extents[Channel] == input.extents[Channel] &&
                     result.count() == input.extents[Channel],
                 "the bias must have one value per channel");
    requireSamePrecision(input, result);
    reduce(stream, input, result, {.blend = blendFor(result, alpha, beta)});
  });
}
