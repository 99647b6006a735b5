// Scans over tiles and coalesced groups.
#pragma once

#if defined(__CUDACC__)
#include "../culantro/device/group_collectives.h"
#endif
