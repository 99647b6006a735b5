// How the runtime tells relocatable device code, which only the compiler can read.
#pragma once

#include <string_view>

namespace culantro::image {

/// Starts each record, whether it stands alone or lies in an object's section.
inline constexpr std::string_view kRelocatableMagic = "CULANRDC";

} // namespace culantro::image
