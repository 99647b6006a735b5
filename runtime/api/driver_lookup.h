#pragma once

#include <driver_types.h>

namespace culantro::api {

/// cuGetProcAddress: the driver API function that `name` meant in CUDA `version`, or null. The
/// flags and the result are numbered alike in both APIs.
void* findDriverFunction(const char* name, int version, unsigned long long flags,
                         bool perThreadByDefault, cudaDriverEntryPointQueryResult* result);

} // namespace culantro::api
