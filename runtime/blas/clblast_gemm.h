// Hands a product to CLBlast where that is right and worth its start-up time.
#pragma once

#include "runtime/blas/gemm_plan.h"

namespace culantro::blas {

/// CLBlast's README reports wrong results before 1.6.3 on Intel's Arc and on devices that it does
/// not name. So an older release is trusted only on the kinds of device where we have tested it.
bool isClblastTrusted(const GemmDevice& device);

/// Returns false, having done nothing, if our own kernels are to compute the product.
bool multiplyWithClblast(Stream stream, const GemmDevice& device, const Product& product);

} // namespace culantro::blas
