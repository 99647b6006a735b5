// An image as text, which is what `nvcc -ptx` and NVRTC hand to programs that expect PTX and treat
// it as a C string. It is an empty PTX module with the image, in Base64, in comment lines.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace culantro::image {

/// `encoded` is the result of `encode`.
std::string toText(std::string_view encoded);

/// The bytes for `decode`, or nothing if `text` holds no image, as with real PTX.
std::optional<std::string> fromText(std::string_view text);

} // namespace culantro::image
