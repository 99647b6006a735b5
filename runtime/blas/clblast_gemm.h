// Hands a product to CLBlast where that is right and worth its start-up time.
#pragma once

#include "runtime/blas/gemm_plan.h"

namespace culantro::blas {

/// Returns false, having done nothing, if our own kernels are to compute the product.
bool multiplyWithClblast(Stream stream, const GemmDevice& device, const Product& product);

} // namespace culantro::blas
