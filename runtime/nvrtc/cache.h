// Compilations are kept on disk under a key that names no device and no machine, so a cache that
// was filled elsewhere serves a machine that has no compiler.
#pragma once

#include "runtime/nvrtc/compiler.h"

namespace culantro::nvrtc {

/// Nothing if there is neither a usable entry nor a compiler.
std::optional<Result> compileOrRecall(const Request& request);

} // namespace culantro::nvrtc
