// Integer arithmetic, with the carry flag.
#include "compiler/ptx/instructions.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr std::string_view kPackedIntegerTypes = "u16 u32 u64 s16 s32 s64 u16x2 s16x2";

/// Computes operand 0 from operands 1 and 2, one lane at a time.
void forEachLane(Site& site, Type type, const std::function<Value(Value, Value)>& compute) {
  const Values in = site.readSeveral(1, 2, type);
  Values lanes;
  for (unsigned i = 0; i < type.lanes; ++i)
    lanes.push_back(compute(in[0].field(type.lane(), i), in[1].field(type.lane(), i)));
  site.write(0, pack(lanes));
}

Value saturatingSum(Site& site, const Value& a, const Value& wideB) {
  if (a.type() != kS32) site.refuse("'.sat' needs the type '.s32'");
  return clamp(a.to(kS64) + wideB, kS32.lowest(), kS32.highest()).to(kS32);
}

Value addWithCarry(Site& site, const Value& a, const Value& b, const Value& carry) {
  const Value partial = a.asUnsigned() + b.asUnsigned();
  const Value sum = partial + carry;
  if (site.take("cc")) site.body().writeCarry((partial < a.asUnsigned()) | (sum < partial));
  return sum;
}

/// The sum for add, addc, mad and madc.
Value accumulate(Site& site, const Value& a, const Value& b) {
  if (site.opcode().ends_with('c')) return addWithCarry(site, a, b, site.body().readCarry());
  if (site.take("sat")) return saturatingSum(site, a, b.to(kS64));
  const Value sum = a + b;
  if (site.take("cc")) site.body().writeCarry(sum.asUnsigned() < a.asUnsigned());
  return sum;
}

void add(Site& site) {
  forEachLane(site, site.takeType(kPackedIntegerTypes),
              [&](Value a, Value b) { return accumulate(site, a, b); });
}

// NVIDIA's hardware subtracts by adding the complement, so its flag means "no borrow". That shows
// when a chain mixes additions and subtractions.
void subtract(Site& site) {
  forEachLane(site, site.takeType(kIntegerTypes), [&](Value a, Value b) {
    if (site.opcode() == "subc") return addWithCarry(site, a, ~b, site.body().readCarry());
    if (site.take("sat")) return saturatingSum(site, a, -b.to(kS64));
    if (site.take("cc")) site.body().writeCarry(a.asUnsigned() >= b.asUnsigned());
    return a - b;
  });
}

Value product(Site& site) {
  const std::string part = site.require("lo hi wide");
  const Type type = site.takeType(part == "wide" ? "u16 u32 s16 s32" : kIntegerTypes);
  const Values in = site.readSeveral(1, 2, type);
  if (site.opcode().ends_with("24")) {
    if (type.bits != 32 || part == "wide") site.refuse("expected a 32-bit result");
    const Value whole = (in[0] << 8 >> 8).to(type.withBits(64)) * (in[1] << 8 >> 8);
    return (part == "hi" ? whole >> 16 : whole).to(type);
  }
  if (part == "lo") return in[0] * in[1];
  const Value whole = in[0].to(type.withBits(2 * type.bits)) * in[1];
  return part == "wide" ? whole : whole.field(type, 1);
}

void multiply(Site& site) { site.write(0, product(site)); }

void multiplyAdd(Site& site) {
  const Value value = product(site);
  site.write(0, accumulate(site, value, site.read(3, value.type())));
}

void sumOfAbsoluteDifference(Site& site) {
  const Values in = site.readSeveral(1, 3, site.takeType(kIntegerTypes));
  const Value larger = max(in[0], in[1]);
  site.write(0, larger - min(in[0], in[1]) + in[2]);
}

// Division never traps in PTX, so the divisors that LLVM leaves undefined are kept from it.
void divide(Site& site) {
  forEachLane(site, site.takeType(kIntegerTypes), [&](Value a, Value b) {
    if (const Type type = a.type();
        site.builder().isWholeFunction() && type.bits > 16 && !b.constant())
      return pureCall(site.opcode() + (type.isSigned() ? "_s" : "_u") + std::to_string(type.bits),
                      type, {a, b});
    Value undefined = b == 0;
    if (a.type().isSigned()) undefined = undefined | ((a == a.type().lowest()) & (b == -1));
    const Value divisor = select(~undefined, b, 1);
    const Value result = site.opcode() == "div" ? a / divisor : a % divisor;
    return select(b != 0, result, -1);
  });
}

void absolute(Site& site) {
  const Value a = site.read(1, site.takeType("s16 s32 s64"));
  site.write(0, max(a, -a));
}

void negate(Site& site) { site.write(0, -site.read(1, site.takeType("s16 s32 s64"))); }

void extremum(Site& site) {
  const bool relu = site.take("relu");
  forEachLane(site, site.takeType(kPackedIntegerTypes), [&](Value a, Value b) {
    const Value result = site.opcode() == "min" ? min(a, b) : max(a, b);
    return relu ? max(result, 0) : result;
  });
}

void dotProductOfFour(Site& site) {
  Values arguments = site.readSeveral(1, 3, kU32);
  for (unsigned i = 0; i < 2; ++i)
    arguments.push_back(site.builder().u32(site.takeType("u32 s32").isSigned() ? 1 : 0));
  site.write(0, pureCall("dp4a", kU32, arguments));
}

void dotProductOfTwo(Site& site) {
  const unsigned firstByte = 2 * site.requireIndex("lo hi");
  const Type left = site.takeType("u32 s32").withBits(16);
  const Type right = site.takeType("u32 s32").withBits(8);
  const Values in = site.readSeveral(1, 3, kU32);
  Value sum = in[2];
  for (unsigned i = 0; i < 2; ++i) {
    const Value factor = in[0].field(left, i).to(kU32);
    sum = sum + (factor * in[1].field(right, firstByte + i));
  }
  site.write(0, sum);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"add", add},
    {"addc", add},
    {"sub", subtract},
    {"subc", subtract},
    {"mul", multiply},
    {"mul24", multiply},
    {"mad", multiplyAdd},
    {"madc", multiplyAdd},
    {"mad24", multiplyAdd},
    {"sad", sumOfAbsoluteDifference},
    {"div", divide},
    {"rem", divide},
    {"abs", absolute},
    {"neg", negate},
    {"min", extremum},
    {"max", extremum},
    {"dp4a", dotProductOfFour},
    {"dp2a", dotProductOfTwo},
});

} // namespace

std::span<const Opcode> integerOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
