// What happens to a reference that crosses between host and device code.
#pragma once

#include "compiler/driver/frontend/frontend.h"

namespace culantro::driver {

/// Refuses device code that uses a host function or variable; throws Failed. In a __host__
/// __device__ function nvcc only warns of such a call, since it may never run. Here it traps.
void checkDeviceSide(Unit& unit, const Options& options);

/// Without separate compilation, nvcc takes an extern device variable for a definition.
void defineExternVariables(Unit& unit, const Options& options);

/// Gives each device function that host code mentions a body that names it and aborts.
void stubDeviceFunctions(Unit& unit);

} // namespace culantro::driver
