#pragma once

#include "runtime/core/module.h"

#include <vector_types.h>

namespace culantro::cudart {

inline core::LaunchShape shapeOf(dim3 grid, dim3 block, size_t sharedBytes,
                                 bool cooperative = false) {
  return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, sharedBytes, cooperative};
}

} // namespace culantro::cudart
