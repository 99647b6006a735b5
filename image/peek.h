// What can be learnt of an image without decoding it.
#pragma once

#include <cstdint>

namespace culantro::image {

/// Image::architecture of the encoded image at `bytes`. Throws FormatError.
uint32_t encodedArchitecture(const void* bytes);

} // namespace culantro::image
