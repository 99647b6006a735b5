// The device side of cuda_runtime.h: what every CUDA source file sees without including anything.
#pragma once
// Only a system header may give a device overload to one of libstdc++'s constexpr functions.
#pragma clang system_header

// These come before the C++ library, whose `using ::name` then takes in the device overloads.
#include "device/libc.h"
#include "device/math.h"
#include "device/min_max.h"

#if defined(__CUDACC_RTC__)
#include "device/freestanding.h"
#include "device/rtc_builtins.h"
#else
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#endif

#include "device/atomics.h"
#include "device/byte_simd.h"
#include "device/complex_arithmetic.h"
#include "device/float_intrinsics.h"
#include "device/integer_intrinsics.h"
#include "device/memory.h"
#include "device/special_math.h"
#include "device/textures.h"
#include "device/threads.h"
#include "device/three_way.h"
#include "device/warp.h"
