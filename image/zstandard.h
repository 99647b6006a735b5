// Unpacks Zstandard frames whose recorded size may be damaged.
#pragma once

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace culantro::image {

/// The frame's content, if it has exactly `size` bytes. Memory is taken as the content proves to
/// need it, so a few damaged bytes cannot claim gigabytes.
inline std::optional<std::string> unpackFrame(std::string_view frame, uint64_t size) {
  for (uint64_t room = (64 * frame.size()) + (1 << 20);; room *= 4) {
    std::string content(std::min(room, size), '\0');
    const size_t result =
        ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size());
    if (ZSTD_isError(result) == 0 && result == size) return content;
    if (room >= size || ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall)
      return std::nullopt;
  }
}

} // namespace culantro::image
