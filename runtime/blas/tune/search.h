#pragma once

#include "runtime/blas/gemm_plan.h"

namespace culantro::blas {

/// Times each of our kernels on the current device, then spends about `clblastSeconds` on
/// CLBlast's parameters. Prints each trial.
TypeTuning tuneType(Type type, double clblastSeconds);

} // namespace culantro::blas
