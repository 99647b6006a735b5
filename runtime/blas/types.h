// Element types, and the scalars that have them.
#pragma once

#include "runtime/blas/kernels/operands.h"
#include "runtime/blas/status.h"
#include "runtime/core/handles.h"

#include <initializer_list>

/// X(letter, C type, data type) for each of BLAS's four precisions.
#define CULANTRO_PRECISIONS(X)                                                                     \
  X(S, float, CUDA_R_32F)                                                                          \
  X(D, double, CUDA_R_64F) X(C, cuComplex, CUDA_C_32F) X(Z, cuDoubleComplex, CUDA_C_64F)

namespace culantro::blas {

using Stream = core::StreamHandle;

/// These throw NotSupported for a type that no routine takes.
size_t sizeOf(Type type);
/// The type that sums of `type` are kept in: float for the narrow floating-point types.
Type computedIn(Type type);

Type realPart(Type type);
inline bool isComplex(Type type) { return realPart(type) != type; }
inline bool isShort(Type type) { return type == CUDA_R_16F || type == CUDA_R_16BF; }

void requireComputedIn(Type computed, std::initializer_list<Type> types);
void requireGemmTypes(Type scale, Type a, Type b, Type c);

/// The type of alpha and beta, for a product whose result has the type `output`.
Type scaleType(cublasComputeType_t compute, Type output, cublasGemmAlgo_t algorithm);

/// A scalar argument or result, wherever the pointer mode says that it is.
struct Number {
  Type type;
  const void* pointer;
};

Scalar constant(double real, double imaginary = 0);
Scalar readScalar(Number number, bool onDevice, Stream stream);
/// False for a scalar in device memory, whatever its value.
bool isKnownToBe(const Scalar& scalar, double value);

} // namespace culantro::blas
