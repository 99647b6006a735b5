// Large copies between pageable memory and a discrete device. A driver stages them through pinned
// memory on one thread, which is far slower than the bus, so here several threads stage a part
// each.
#pragma once

#include "runtime/core/internal/region.h"

namespace culantro::core {

/// Makes the copy and waits for it, or returns false if it is not one that gains by this.
bool tryParallelCopy(const Region& to, const Region& from, const Extent& extent, const char* name,
                     Stream& stream);

} // namespace culantro::core
