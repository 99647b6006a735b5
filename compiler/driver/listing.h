// An image's OpenCL C, laid out for a person to read.
#pragma once

#include "compiler/driver/options.h"

namespace culantro::driver {

/// The prelude parts once, then each kernel: by default in its first form that needs nothing of the
/// device. Throws Fatal if the options select no kernel.
std::string listSource(const image::Image& image, const ListingOptions& options);

} // namespace culantro::driver
