// The compiler's part in NVRTC. The library turns each name expression into a device variable
// __culantro_name_N that holds an address.
#pragma once

#include "compiler/driver/frontend/frontend.h"

namespace culantro::driver {

/// Removes those variables. Returns the report that the library reads: a line "name SYMBOL" for
/// each, in order, and a line "file PATH" for each of the user's headers. Throws Failed.
std::string takeRtcReport(Unit& unit);

} // namespace culantro::driver
