#include "compiler/ptx/reals.h"

namespace culantro::ptx {
namespace {

struct Format {
  unsigned exponentBits;
  unsigned fractionBits;

  [[nodiscard]] int bias() const { return (1 << (exponentBits - 1)) - 1; }
  [[nodiscard]] uint64_t infinity() const {
    return ((uint64_t{1} << exponentBits) - 1) << fractionBits;
  }
  [[nodiscard]] unsigned magnitudeBits() const { return exponentBits + fractionBits; }
};

Format formatOf(Type type) {
  switch (type.kind) {
  case Type::Kind::Half: return {5, 10};
  case Type::Kind::BFloat: return {8, 7};
  case Type::Kind::TensorFloat: return {8, 10};
  case Type::Kind::E4M3: return {4, 3};
  case Type::Kind::E5M2: return {5, 2};
  default: return type.bits == 64 ? Format{11, 52} : Format{8, 23};
  }
}

/// E4M3 has no infinity, and one NaN of each sign.
constexpr uint64_t kE4m3Nan = 0x7f;

Value signBit(const Value& value) { return value.asUnsigned() & value.type().signBit(); }

/// The target's code for |value|, which may lie beyond its range.
Value roundMagnitude(const Value& value, Format target, std::string_view rounding,
                     const Value& away) {
  const Format source = formatOf(value.type());
  const Value magnitude = magnitudeBits(value).as(kS32.withBits(value.type().bits));
  const Value sourceField = max(magnitude >> source.fractionBits, 1);
  const Value significand = magnitude - ((sourceField - 1) << source.fractionBits);
  const Value field = sourceField + (target.bias() - source.bias());
  const Value dropped = min(max(-field + 1, 0) + (source.fractionBits - target.fractionBits),
                            source.fractionBits + 2);
  const Value unit = Term(1).like(dropped) << dropped;

  Value bias = unit >> 1;
  if (rounding == "rn")
    bias = bias - 1 + ((significand >> dropped) & 1);
  else if (rounding != "rna")
    bias = select(away, unit - 1, 0);
  const Value kept = (significand + bias) >> dropped;
  return (((max(field, 1) - 1) << target.fractionBits) + kept).asUnsigned();
}

Value narrowByBits(const Value& value, Type type, std::string_view rounding, Overflow overflow) {
  const Format format = formatOf(type);
  const Value negative = signBit(value) != 0;
  Value away = value.builder().constant(kPredicate, rounding == "rz" ? 0 : 1);
  if (rounding == "rm") away = negative;
  if (rounding == "rp") away = ~negative;

  const Value rounded = roundMagnitude(value, format, rounding, away);
  Value limit =
      Term((type.kind == Type::Kind::E4M3 ? kE4m3Nan : format.infinity()) - 1).like(rounded);
  if (overflow == Overflow::Ieee)
    limit = limit + (away | (magnitudeBits(value) == infinityBits(value)));
  const Value code = min(rounded, limit) | (negative.to(rounded.type()) << format.magnitudeBits());
  const Value result = select(~isNan(value), code, (uint64_t{1} << format.magnitudeBits()) - 1);
  // tf32 lies at the top of its word.
  return (result << (type.bits - 1 - format.magnitudeBits())).to(type.asUnsigned()).as(type);
}

} // namespace

std::string preludeName(Type type, std::string_view operation, std::string_view rounding) {
  std::string name =
      (type.kind == Type::Kind::BFloat ? "bf" : "f") + std::to_string(type.lane().bits);
  name += type.lanes == 2 ? "x2_" : "_";
  name += operation;
  if (rounding == "rz") name += "_rz";
  if (rounding == "rm") name += "_rd";
  if (rounding == "rp") name += "_ru";
  return name;
}

Value widen(const Value& value) {
  switch (value.type().kind) {
  case Type::Kind::Half: return pureCall("f16_to_f32", kF32, {value});
  case Type::Kind::BFloat: return (value.to(kU32) << 16).as(kF32);
  case Type::Kind::E5M2: return widen((value.to(kU16) << 8).as(kF16));
  case Type::Kind::E4M3: {
    const Value magnitude = magnitudeBits(value).to(kU16);
    const Value half = (signBit(value).to(kU16) << 8) | (magnitude << 7);
    return widen(select(magnitude != kE4m3Nan, half, 0x7fff).as(kF16)) * 256;
  }
  default: return value;
  }
}

Value widenE2m1(const Value& bits) {
  // Twice each of the eight magnitudes.
  const Value doubled = (bits.builder().u32(0xc8643210) >> ((bits & 7) * 4)) & 15;
  const Value magnitude = doubled.to(kF32) * bits.builder().real(kF32, 0.5);
  return (magnitude.asUnsigned() | ((bits & 8) << 28)).as(kF32);
}

Value widenE8m0(const Value& bits) {
  const Value ordinary = max(bits.to(kU32) << 23, 1 << 22);
  return select(bits != 255, ordinary, 0x7fffffff).as(kF32);
}

Value narrow(const Value& value, Type type, std::string_view rounding, Overflow overflow) {
  if (type.kind == Type::Kind::Float && type.bits >= value.type().bits) return value.to(type);
  if (rounding == "rn" && overflow == Overflow::Ieee) {
    if (type == kF32) return value.to(kF32);
    if (value.type() == kF32 && type.bits == 16)
      return pureCall(preludeName(type, "from_f32"), type, {value});
  }
  return narrowByBits(value, type, rounding, overflow);
}

Value magnitudeBits(const Value& value) {
  return value.asUnsigned() & (value.type().signBit() - 1);
}

Value infinityBits(const Value& model) {
  return model.builder().constant(model.type().asUnsigned(), formatOf(model.type()).infinity());
}

Value isNan(const Value& value) {
  if (value.type() == kF32) return value != value;
  return magnitudeBits(value) > infinityBits(value);
}

Value isSubnormalOrZero(const Value& value) {
  return (value.asUnsigned() & infinityBits(value)) == 0;
}

Value flushSubnormal(const Value& value) {
  if (value.type() == kF32) return pureCall("f32_flush", kF32, {value});
  const Value zero = signBit(value);
  return select(isSubnormalOrZero(value), zero, value.asUnsigned()).as(value.type());
}

// As unsigned integers, positive numbers are in order, and NaNs and negative ones lie above them.
Value saturateUnit(const Value& value) {
  if (value.type() == kF32 && value.builder().isWholeFunction())
    return pureCall("f32_saturate", kF32, {value});
  const Format format = formatOf(value.type());
  const Value bits = value.asUnsigned();
  const Value clamped = min(bits, static_cast<uint64_t>(format.bias()) << format.fractionBits);
  return select(bits <= infinityBits(value), clamped, 0).as(value.type());
}

Value rectify(const Value& value) {
  const Value positive = signBit(value) == 0;
  return select(positive | isNan(value), value.asUnsigned(), 0).as(value.type());
}

} // namespace culantro::ptx
