// Moves, logic, shifts and bit fields.
#include "compiler/ptx/instructions.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr std::string_view kLogicTypes = "pred b16 b32 b64";

// PTX's shifts take any amount.
Value shiftLeft(const Value& value, const Value& amount) {
  const Value inRange = amount < value.type().bits;
  return select(inRange, value << amount, 0);
}

Value shiftRight(const Value& value, const Value& amount) {
  if (value.type().isSigned()) return value >> min(amount, value.type().bits - 1);
  const Value inRange = amount < value.type().bits;
  return select(inRange, value >> amount, 0);
}

Value lowMask(Type type, const Value& length) {
  return ~shiftLeft(length.builder().constant(type, -1), length);
}

/// Extends the low `length` bits, by the value's signedness.
Value extendFrom(const Value& value, const Value& length) {
  if (!value.type().isSigned()) return value & lowMask(value.type(), length);
  const Value spare = -min(length, value.type().bits) + value.type().bits;
  return shiftRight(shiftLeft(value, spare), spare);
}

Value leadingZeros(const Value& value) {
  return intrinsic("ctlz", {value, value.builder().constant(kPredicate, 0)}).to(kU32);
}

void move(Site& site) {
  const Type type = site.takeType("pred b128 " + std::string(kRegisterTypes));
  if (const std::string vector = site.takeOneOf("v2 v4"); !vector.empty())
    site.writeVector(0, site.readVector(1, type, vector == "v2" ? 2 : 4));
  else
    site.write(0, site.read(1, type));
}

void logic(Site& site) {
  const Values in = site.readSeveral(1, 2, site.takeType(kLogicTypes));
  site.write(0, combine(site.opcode(), in[0], in[1]));
}

void complement(Site& site) { site.write(0, ~site.read(1, site.takeType(kLogicTypes))); }

void logicalNot(Site& site) {
  const Type type = site.takeType("b16 b32 b64");
  site.write(0, (site.read(1, type) == 0).to(type));
}

/// The function of `inputs` with truth table `table`, where the first input varies slowest.
Value truthTable(Builder& builder, uint64_t table, std::span<const Value> inputs) {
  const unsigned half = (1U << inputs.size()) / 2;
  if (half == 0) return builder.u32(-(table & 1));
  const uint64_t mask = (uint64_t{1} << half) - 1;
  const uint64_t ifClear = table & mask;
  const uint64_t difference = ifClear ^ ((table >> half) & mask);
  const Value base = truthTable(builder, ifClear, inputs.subspan(1));
  if (difference == 0) return base;
  return base ^ (inputs.front() & truthTable(builder, difference, inputs.subspan(1)));
}

void lookUpLogic(Site& site) {
  const Values in = site.readSeveral(1, 3, site.takeType("b32"));
  site.write(0, truthTable(site.builder(), site.readConstant(4), in));
}

void shift(Site& site) {
  const Value value = site.read(1, site.takeType("b16 b32 b64 " + std::string(kIntegerTypes)));
  const Value amount = site.read(2, kU32);
  site.write(0, site.opcode() == "shl" ? shiftLeft(value, amount) : shiftRight(value, amount));
}

void funnelShift(Site& site) {
  const bool left = site.require("l r") == "l";
  const Values in = site.readSeveral(1, 3, site.takeType("b32"));
  const Value wrapped = intrinsic(left ? "fshl" : "fshr", {in[1], in[0], in[2]});
  const bool clamped = site.require("clamp wrap") == "clamp";
  site.write(0, clamped ? select(in[2] < 32, wrapped, in[left ? 0 : 1]) : wrapped);
}

void countOnes(Site& site) {
  site.write(0, intrinsic("ctpop", {site.read(1, site.takeType("b32 b64"))}).to(kU32));
}

void countLeadingZeros(Site& site) {
  site.write(0, leadingZeros(site.read(1, site.takeType("b32 b64"))));
}

void reverse(Site& site) {
  site.write(0, intrinsic("bitreverse", {site.read(1, site.takeType("b32 b64"))}));
}

void findHighestBit(Site& site) {
  const Type type = site.takeType("u32 u64 s32 s64");
  Value value = site.read(1, type);
  if (type.isSigned()) value = value ^ (value >> (type.bits - 1));
  const Value zeros = leadingZeros(value);
  site.write(0, site.take("shiftamt") ? select(value != 0, zeros, -1) : -zeros + (type.bits - 1));
}

void findNthBit(Site& site) {
  const Values in = site.readSeveral(1, 3, site.takeType("b32"));
  const Value offset = in[2].as(kS32);
  // A downward search is an upward one in the reversed mask.
  const Value flip = (offset >> 31).asUnsigned() & 31;
  const Value mask = select(offset < 0, intrinsic("bitreverse", {in[0]}), in[0]);
  const Value candidates = mask & ~lowMask(kU32, in[1] ^ flip);
  const Value wanted = max(max(offset, -offset).asUnsigned(), 1);
  Value position = site.builder().u32(0);
  for (unsigned step = 16; step != 0; step /= 2) {
    const Value below = intrinsic("ctpop", {candidates & lowMask(kU32, position + step)});
    position = select(below < wanted, position + step, position);
  }
  const Value found =
      (intrinsic("ctpop", {candidates}) >= wanted) & ((offset != 0) | (position == in[1]));
  site.write(0, select(found, position ^ flip, -1));
}

void extractField(Site& site) {
  const Value value = site.read(1, site.takeType("u32 u64 s32 s64"));
  const Values place = site.readSeveral(2, 2, kU32);
  const Value shifted = shiftRight(value, place[0] & 255);
  site.write(0, extendFrom(shifted, place[1] & 255));
}

void insertField(Site& site) {
  const Values in = site.readSeveral(1, 2, site.takeType("b32 b64"));
  const Value position = site.read(3, kU32) & 255;
  const Value mask = shiftLeft(lowMask(in[0].type(), site.read(4, kU32) & 255), position);
  site.write(0, in[1] ^ ((shiftLeft(in[0], position) ^ in[1]) & mask));
}

void extend(Site& site) {
  const Value value = site.read(1, site.takeType("u32 s32"));
  const Value length = site.read(2, kU32);
  site.write(0, extendFrom(value, site.require("clamp wrap") == "wrap" ? length & 31 : length));
}

void makeMask(Site& site) {
  Values in = site.readSeveral(1, 2, site.takeType("b32"));
  if (site.require("clamp wrap") == "wrap") in = {in[0] & 31, in[1] & 31};
  site.write(0, shiftLeft(lowMask(kU32, in[1]), in[0]));
}

void permuteBytes(Site& site) {
  // Each mode's four selectors, of which the control's low bits pick one.
  static constexpr auto kModes = std::to_array<std::pair<std::string_view, uint64_t>>({
      {"f4e", 0x6543'5432'4321'3210},
      {"b4e", 0x0123'7012'6701'5670},
      {"rc8", 0x3333'2222'1111'0000},
      {"ecl", 0x3333'3222'3211'3210},
      {"ecr", 0x3210'2210'1110'0000},
      {"rc16", 0x3232'1010'3232'1010},
  });
  const Values in = site.readSeveral(1, 3, site.takeType("b32"));
  Value control = in[2];
  for (const auto& [mode, selectors] : kModes)
    if (site.take(mode))
      control = (site.builder().constant(kU64, selectors) >> ((control & 3) * 16)).to(kU32);
  site.write(0, pureCall("byte_perm", kU32, {in[0], in[1], control}));
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"mov", move},         {"and", logic},
    {"or", logic},         {"xor", logic},
    {"not", complement},   {"cnot", logicalNot},
    {"lop3", lookUpLogic}, {"shl", shift},
    {"shr", shift},        {"shf", funnelShift},
    {"popc", countOnes},   {"clz", countLeadingZeros},
    {"brev", reverse},     {"bfind", findHighestBit},
    {"fns", findNthBit},   {"bfe", extractField},
    {"bfi", insertField},  {"szext", extend},
    {"bmsk", makeMask},    {"prmt", permuteBytes},
});

} // namespace

Value combine(std::string_view operation, const Value& a, const Value& b) {
  if (operation == "and") return a & b;
  return operation == "or" ? a | b : a ^ b;
}

std::span<const Opcode> bitOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
