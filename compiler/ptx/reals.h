// What the floating-point instructions share: formats, rounding and flushing.
#pragma once

#include "compiler/ptx/builder.h"

namespace culantro::ptx {

/// The prelude's name for `operation` on `type`, such as f32_add_ru. `rounding` is a PTX modifier.
std::string preludeName(Type type, std::string_view operation, std::string_view rounding = {});

/// Converts a narrow format to float, exactly. A float or a double stays as it is.
Value widen(const Value& value);
/// The formats of block-scaled products, from their bits.
Value widenE2m1(const Value& bits);
Value widenE8m0(const Value& bits);

enum class Overflow : uint8_t { Ieee, StayFinite };

/// Rounds a float or a double to `type`, by "rn", "rna", "rz", "rm" or "rp".
Value narrow(const Value& value, Type type, std::string_view rounding,
             Overflow overflow = Overflow::Ieee);

/// Makes a subnormal number zero, keeping its sign.
Value flushSubnormal(const Value& value);
/// Clamps to [0, 1]; a NaN becomes 0.
Value saturateUnit(const Value& value);
/// Makes a negative number 0; a NaN stays one.
Value rectify(const Value& value);
Value isNan(const Value& value);
Value magnitudeBits(const Value& value);
Value infinityBits(const Value& model);
Value isSubnormalOrZero(const Value& value);

} // namespace culantro::ptx
