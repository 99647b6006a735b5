// Programs include this name directly; curand_kernel.h has everything.
#pragma once

#include "curand_kernel.h"
