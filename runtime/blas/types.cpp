#include "runtime/blas/types.h"

#include "runtime/core/library.h"

#include <cstring>

namespace culantro::blas {
namespace {

/// A host scalar need not be aligned as CUDA's complex types are.
template <typename T>
T unaligned(const void* pointer, size_t index = 0) {
  T value;
  std::memcpy(static_cast<void*>(&value), static_cast<const char*>(pointer) + index * sizeof value,
              sizeof value);
  return value;
}

} // namespace

size_t sizeOf(Type type) {
  switch (type) {
  case CUDA_R_8I:
  case CUDA_R_8F_E4M3:
  case CUDA_R_8F_E5M2: return 1;
  case CUDA_R_16F:
  case CUDA_R_16BF: return 2;
  case CUDA_R_32F:
  case CUDA_R_32I: return 4;
  case CUDA_R_64F:
  case CUDA_R_64I:
  case CUDA_C_32F: return 8;
  case CUDA_C_64F: return 16;
  default: throw core::Error(core::Status::NotSupported, "unsupported data type");
  }
}

Type computedIn(Type type) {
  if (sizeOf(type) >= 4) return type;
  return type == CUDA_R_8I ? CUDA_R_32I : CUDA_R_32F;
}

Type realPart(Type type) {
  if (type == CUDA_C_32F) return CUDA_R_32F;
  return type == CUDA_C_64F ? CUDA_R_64F : type;
}

void requireComputedIn(Type computed, std::initializer_list<Type> types) {
  for (const Type type : types)
    requireSupported(sizeOf(type) > 1 && computedIn(type) == computedIn(computed),
                     "unsupported combination of types");
}

void requireGemmTypes(Type scale, Type a, Type b, Type c) {
  const bool same = a == scale && c == scale && scale != CUDA_R_32I;
  const bool inFloat = scale == CUDA_R_32F &&
                       (isShort(a) ? c == a || c == CUDA_R_32F : a == CUDA_R_8I && c == CUDA_R_32F);
  const bool inInteger = scale == CUDA_R_32I && a == CUDA_R_8I && c == CUDA_R_32I;
  requireSupported(a == b && (same || inFloat || inInteger), "unsupported combination of types");
}

Type scaleType(cublasComputeType_t compute, Type output, cublasGemmAlgo_t algorithm) {
  requireValid((algorithm >= CUBLAS_GEMM_DEFAULT && algorithm <= CUBLAS_GEMM_ALGO23) ||
                   (algorithm >= CUBLAS_GEMM_DEFAULT_TENSOR_OP &&
                    algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP) ||
                   algorithm == CUBLAS_GEMM_AUTOTUNE,
               "unknown algorithm");
  switch (compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    requireSupported(output == CUDA_R_16F, "a half compute type needs half matrices");
    return CUDA_R_16F;
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
  case CUBLAS_COMPUTE_32F_EMULATED_16BFX9: return isComplex(output) ? CUDA_C_32F : CUDA_R_32F;
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
  case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT: return isComplex(output) ? CUDA_C_64F : CUDA_R_64F;
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
  }
  throw core::Error(core::Status::NotSupported, "unknown compute type");
}

Scalar constant(double real, double imaginary) {
  return {.real = real,
          .imaginary = imaginary,
          .realFloat = static_cast<float>(real),
          .imaginaryFloat = static_cast<float>(imaginary),
          .integer = real >= INT32_MIN && real <= INT32_MAX ? static_cast<int>(real) : 0};
}

Scalar readScalar(Number number, bool onDevice, Stream stream) {
  const void* at = number.pointer;
  requireValid(at != nullptr, "a scalar's pointer is null");
  if (onDevice) {
    core::checkRange(stream, {at, sizeOf(number.type)});
    return {.pointer = at, .type = number.type};
  }
  switch (number.type) {
  case CUDA_R_16F: return constant(__half2float(unaligned<__half>(at)));
  case CUDA_R_16BF: return constant(__bfloat162float(unaligned<__nv_bfloat16>(at)));
  case CUDA_R_32I: return constant(unaligned<int>(at));
  case CUDA_R_32F: return constant(unaligned<float>(at));
  case CUDA_R_64F: return constant(unaligned<double>(at));
  case CUDA_C_32F: return constant(unaligned<float>(at), unaligned<float>(at, 1));
  case CUDA_C_64F: return constant(unaligned<double>(at), unaligned<double>(at, 1));
  default: throw core::Error(core::Status::NotSupported, "unsupported scalar type");
  }
}

bool isKnownToBe(const Scalar& scalar, double value) {
  return !scalar.pointer && scalar.real == value && scalar.imaginary == 0;
}

} // namespace culantro::blas
