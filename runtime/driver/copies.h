#pragma once

#include "runtime/core/memory.h"

#include <cuda.h>

namespace culantro::driver {

core::Copy volumeCopy(const CUDA_MEMCPY3D* params);

} // namespace culantro::driver
