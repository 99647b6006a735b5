#include "runtime/core/internal/warp_test.h"

#include "runtime/core/internal/context.h"

namespace culantro::core {

bool isWarpTrusted(Context& context) { return context.hardware.warp == WarpSource::Ptx; }

} // namespace culantro::core
