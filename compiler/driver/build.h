// Decides which steps a command line needs, and runs them.
#pragma once

#include "compiler/driver/options.h"

namespace culantro::driver {

/// Throws Fatal or Failed.
void build(const Options& options);

} // namespace culantro::driver
