// cvt, between any two of PTX's integer and floating-point types.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/reals.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr std::string_view kTypes =
    "u8 u16 u32 u64 s8 s16 s32 s64 f32 f64 f16 bf16 f16x2 bf16x2 e4m3x2 e5m2x2";

Value clampToRange(Value value, Type range) {
  const Type type = value.type();
  if (type.isSigned() && (!range.isSigned() || range.bits < type.bits))
    value = max(value, range.lowest());
  return range.highest() < type.highest() ? min(value, range.highest()) : value;
}

Value roundToIntegral(const Value& value, std::string_view rounding) {
  if (rounding == "rni") return intrinsic("rint", {value});
  if (rounding == "rzi") return intrinsic("trunc", {value});
  return intrinsic(rounding == "rmi" ? "floor" : "ceil", {value});
}

std::string integerName(Type type) {
  return (type.isSigned() ? "i" : "u") + std::to_string(type.bits);
}

Value realToInteger(const Value& value, Type type, const std::string& rounding) {
  const Type word = type.withBits(std::max(type.bits, 32U));
  const Value integral = rounding == "rzi" ? value : roundToIntegral(value, rounding);
  const Value whole =
      pureCall(preludeName(value.type(), "to_" + integerName(word)), word, {integral});
  if (type.bits >= 32) return whole;
  const Value clamped = clampToRange(whole, type).to(type);
  return select(~isNan(value), clamped, value.type() == kF64 ? type.signBit() : 0);
}

Value integerToReal(const Value& value, Type type, const std::string& rounding) {
  const Type wide = value.type().withBits(64);
  const auto directed = [&](Type target, std::string_view mode) {
    return pureCall(preludeName(target, "from_" + integerName(wide), mode), target,
                    {value.to(wide)});
  };
  const Type native = type == kF64 ? kF64 : kF32;
  if (2 * value.type().bits <= native.bits) return narrow(value.to(native), type, rounding);
  if (type == native) return rounding == "rn" ? value.to(type) : directed(type, rounding);
  // Of the two floats around an inexact value, the odd one can be rounded again without harm.
  const Value below = directed(kF32, "rm");
  const Value odd = select((below.asUnsigned() & 1) != 0, below, directed(kF32, "rp"));
  return narrow(odd, type, rounding);
}

/// The conversion of one lane, with the instruction's modifiers.
class Conversion {
public:
  Conversion(Site& site, Type target, Type source)
      : target_(target), flushes_(site.take("ftz")), saturates_(site.take("sat")),
        rectifies_(source.isReal() && target.isReal() && site.take("relu")) {
    const bool isExact = target.kind == Type::Kind::Float && target.bits > source.bits;
    if (source.isReal() && !target.isReal())
      rounding_ = site.require("rni rzi rmi rpi");
    else if (source.isReal() && source == target)
      rounding_ = site.takeOneOf("rni rzi rmi rpi");
    else if (source.isReal() && (isExact || source.bits == target.bits))
      rounding_ = site.takeOneOf("rn rz rm rp rna");
    else if (target.isReal())
      rounding_ = site.require("rn rz rm rp");
    if (rounding_.empty()) rounding_ = "rn";
    if (source.isReal() && target.isReal() && site.take("satfinite"))
      overflow_ = Overflow::StayFinite;
  }

  Value operator()(const Value& value) const {
    if (value.type().isReal()) return fromReal(widen(flush(value)));
    if (target_.isReal()) return finishReal(integerToReal(value, target_, rounding_));
    return (saturates_ ? clampToRange(value, target_) : value).to(target_);
  }

private:
  [[nodiscard]] Value flush(const Value& value) const {
    return flushes_ && value.type() == kF32 ? flushSubnormal(value) : value;
  }

  [[nodiscard]] Value fromReal(Value value) const {
    if (!target_.isReal()) return realToInteger(value, target_, rounding_);
    if (rectifies_) value = rectify(value);
    if (rounding_.ends_with('i'))
      return finishReal(narrow(roundToIntegral(value, rounding_), target_, "rn"));
    return finishReal(narrow(value, target_, rounding_, overflow_));
  }

  [[nodiscard]] Value finishReal(const Value& value) const {
    return saturates_ ? saturateUnit(flush(value)) : flush(value);
  }

  Type target_;
  bool flushes_;
  bool saturates_;
  bool rectifies_;
  std::string rounding_;
  Overflow overflow_ = Overflow::Ieee;
};

void packIntegers(Site& site) {
  site.require("sat");
  const Type field = site.takeType("u2 s2 u4 s4 u8 s8 u16 s16");
  const Values in = site.readSeveral(1, 2, site.takeType("s32"));
  Value result = field.bits == 16 ? site.builder().u32(0) : site.read(3, site.takeType("b32"));
  for (const Value& value : in) {
    const Value bits = clampToRange(value, field) & field.asUnsigned().highest();
    result = (result << field.bits) | bits;
  }
  site.write(0, result);
}

void convert(Site& site) {
  if (site.take("pack")) {
    packIntegers(site);
    return;
  }
  const Type target = site.takeType(std::string(kTypes) + " tf32");
  const Type source = site.takeType(kTypes);
  if (source.lanes > target.lanes) site.refuse("the types differ in their lanes");
  const Conversion conversion(site, target.lane(), source.lane());
  Values lanes;
  for (unsigned i = 0; i < target.lanes; ++i) {
    // Of two separate sources, the first fills the upper lane.
    const Value lane = source.lanes == 1 ? site.read(target.lanes - i, source)
                                         : site.read(1, source).field(source.lane(), i);
    lanes.push_back(conversion(lane));
  }
  site.write(0, lanes.size() == 1 ? lanes.front() : pack(lanes));
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"cvt", convert}});

} // namespace

std::span<const Opcode> conversionOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
