// NVRTC's options, which are mostly nvcc's.
#pragma once

#include "runtime/nvrtc/compiler.h"

#include <span>

namespace culantro::nvrtc {

/// Replaces the request's flags. Returns the first option that NVRTC does not have, if any.
std::optional<std::string> applyOptions(std::span<const char* const> options, Request& request);

} // namespace culantro::nvrtc
