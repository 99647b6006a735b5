#pragma once

#include "image/format.h"

namespace culantro::core {

struct Context;

/// Whether the device's own shuffle and ballot give right answers, so that `kernel` may use them.
/// Some drivers' do not. The answer is kept in the disk cache.
bool isWarpTrusted(const image::Kernel& kernel, Context& context);

} // namespace culantro::core
