// The prelude's software doubles, compiled for the host.
#pragma once
// What follows is OpenCL C, to which our rules for C++ do not apply.
#pragma GCC system_header

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>

namespace prelude {

using std::max;
using std::min;
using uint = unsigned;
using ulong = unsigned long;

inline int clz(ulong x) { return std::countl_zero(x); }
inline ulong mul_hi(ulong x, ulong y) { return static_cast<__uint128_t>(x) * y >> 64; }
inline long mul_hi(long x, long y) { return static_cast<__int128_t>(x) * y >> 64; }
inline uint as_uint(float x) { return std::bit_cast<uint>(x); }
inline float as_float(uint x) { return std::bit_cast<float>(x); }
/// As far off as OpenCL allows.
inline float rsqrt(float x) { return as_float(as_uint(1 / std::sqrt(x)) + 2); }

#define __constant static const
// clang-format off
#include "compiler/opencl/prelude/f64_soft.cl"
#include "compiler/opencl/prelude/f64.cl"
#include "compiler/opencl/prelude/f64_directed.cl"
#include "compiler/opencl/prelude/f64_exact.cl"
#include "compiler/opencl/prelude/f64_series.cl"
#include "compiler/opencl/prelude/f64_soft_math.cl"
#include "compiler/opencl/prelude/f64_math.cl"
// clang-format on
#undef __constant

} // namespace prelude
