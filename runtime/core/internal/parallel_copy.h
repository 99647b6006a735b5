// Copies between pageable memory and a discrete device. A driver stages them through pinned memory
// in small steps on one thread, which is far slower than the bus. Here the steps are large, and
// several threads stage a part each of a long copy.
#pragma once

#include "runtime/core/internal/region.h"

namespace culantro::core {

/// Makes the copy and waits for it, or returns false if it is not one that gains by this.
bool tryParallelCopy(const Region& to, const Region& from, const Extent& extent, const char* name,
                     Stream& stream);

} // namespace culantro::core
