// The video instructions, which work on selected bytes and half-words in a wider precision.
#include "compiler/ptx/instructions.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr std::string_view kWordTypes = "u32 s32";

/// What a scalar instruction's selector, such as `.b2` or `.h0`, picks from a word.
struct Part {
  unsigned bits = 32;
  unsigned index = 0;
};

Part partOf(Site& site, size_t operand) {
  const std::string& selector = site.operand(operand).selector;
  if (selector.empty()) return {};
  const Part part{selector.front() == 'b' ? 8U : 16U, static_cast<unsigned>(selector.back() - '0')};
  if (selector.size() != 2 || (selector.front() != 'b' && selector.front() != 'h') ||
      part.index >= 32 / part.bits)
    site.refuse("unknown selector '." + selector + "'");
  return part;
}

Value readPart(Site& site, size_t operand, Type type) {
  const Part part = partOf(site, operand);
  return site.read(operand, kU32).field(type.withBits(part.bits), part.index).to(kS64);
}

Value saturate(const Value& value, Type range) {
  return clamp(value, range.lowest(), range.highest());
}

/// The operation that scalar and SIMD forms share; `name` has no lane count.
Value primary(std::string_view name, const std::string& relation, const Value& a, const Value& b) {
  if (name == "vadd") return a + b;
  if (name == "vsub") return a - b;
  if (name == "vmin") return min(a, b);
  if (name == "vmax") return max(a, b);
  if (name == "vset") return relate(relation, a, b).to(a.type());
  if (name == "vavrg") {
    const Value sum = a + b;
    return (sum + (sum >= 0)) >> 1;
  }
  const Value difference = a - b;
  return max(difference, -difference);
}

struct Signature {
  Type result = kU32;
  Type left;
  Type right;
  std::string relation;
};

Signature takeSignature(Site& site) {
  Signature signature;
  if (site.opcode().starts_with("vset"))
    signature.relation = site.require("eq ne lt le gt ge");
  else
    signature.result = site.takeType(kWordTypes);
  signature.left = site.takeType(kWordTypes);
  signature.right = site.takeType(kWordTypes);
  site.allowSelectors();
  for (size_t i = 0; i < site.operandCount() && site.opcode() != "vmad"; ++i)
    if (site.peekOperand(i).negated) site.refuse("unexpected sign");
  return signature;
}

Value videoShift(Site& site, const Value& a, const Value& b) {
  const Value amount = site.require("clamp wrap") == "clamp" ? min(b, 32) : b & 31;
  // The hardware keeps 34 bits.
  return site.opcode() == "vshl" ? a << amount << 30 >> 30 : a >> amount;
}

void scalar(Site& site) {
  const Signature signature = takeSignature(site);
  const Value a = readPart(site, 1, signature.left);
  const Value b = readPart(site, 2, signature.right);
  Value result = site.opcode().starts_with("vsh")
                     ? videoShift(site, a, b)
                     : primary(site.opcode(), signature.relation, a, b);
  const Part target = partOf(site, 0);
  if (site.take("sat")) result = saturate(result, signature.result.withBits(target.bits));

  if (const std::string second = site.takeOneOf("add min max"); !second.empty()) {
    result = primary("v" + second, {}, result, site.read(3, signature.result).to(kS64));
  } else if (target.bits != 32) {
    const unsigned position = target.bits * target.index;
    const uint64_t mask = kU32.withBits(target.bits).highest() << position;
    result = (result << position) & mask;
    result = result | (site.read(3, kU32) & ~mask);
  }
  site.write(0, result.to(kU32));
}

void multiplyAdd(Site& site) {
  const Signature signature = takeSignature(site);
  const bool negateProduct = site.operand(1).negated != site.operand(2).negated;
  const bool negateAddend = site.operand(3).negated;
  const bool isSigned =
      signature.left.isSigned() || signature.right.isSigned() || negateProduct || negateAddend;
  // Only 64 bits are kept, which is exact unless the result is also saturated.
  if (site.take("sat")) site.refuse("unsupported modifier '.sat'");

  const Value a = readPart(site, 1, signature.left);
  const Value product = a * readPart(site, 2, signature.right);
  const Value addend = site.read(3, isSigned ? kS32 : kU32).to(kS64);
  Value result = negateProduct ? -product : product;
  result = negateAddend ? result - addend : result + addend;
  if (site.take("po")) result = result + 1;
  if (const std::string scale = site.takeOneOf("shr7 shr15"); !scale.empty())
    result = result >> (scale == "shr7" ? 7 : 15);
  site.write(0, result.to(kU32));
}

/// A SIMD selector's digits, lowest lane first. Without one, they count up from `first`.
std::vector<unsigned> laneNumbers(Site& site, size_t operand, unsigned lanes, unsigned first) {
  const std::string& selector = site.operand(operand).selector;
  std::vector<unsigned> numbers;
  for (unsigned i = 0; i < lanes && selector.empty(); ++i) numbers.push_back(first + i);
  for (size_t i = selector.size(); i > 1; --i) numbers.push_back(selector[i - 1] - '0');

  const bool isMask = operand == 0;
  bool valid = selector.empty() || selector.front() == (lanes == 2 ? 'h' : 'b');
  valid &= isMask ? !numbers.empty() : numbers.size() == lanes;
  for (const unsigned number : numbers) valid &= number < (isMask ? lanes : 2 * lanes);
  if (!valid) site.refuse("unknown selector '." + selector + "'");
  return numbers;
}

void simd(Site& site) {
  const std::string_view name = std::string_view(site.opcode()).substr(0, site.opcode().size() - 1);
  const unsigned lanes = site.opcode().ends_with('2') ? 2 : 4;
  const unsigned width = 32 / lanes;
  const Signature signature = takeSignature(site);
  const bool saturated = site.take("sat");
  const bool summed = site.take("add");
  const Values in = site.readSeveral(1, 3, kU32);
  const std::vector<unsigned> left = laneNumbers(site, 1, lanes, 0);
  const std::vector<unsigned> right = laneNumbers(site, 2, lanes, lanes);
  const auto source = [&](Type type, unsigned number) {
    return in[number / lanes].field(type.withBits(width), number % lanes).to(kS32);
  };

  Value result = in[2];
  for (const unsigned lane : laneNumbers(site, 0, lanes, 0)) {
    const Value a = source(signature.left, left[lane]);
    Value value = primary(name, signature.relation, a, source(signature.right, right[lane]));
    if (saturated) value = saturate(value, signature.result.withBits(width));
    const uint64_t mask = kU32.withBits(width).highest() << (lane * width);
    result = summed ? result + value : result ^ ((result ^ (value << (lane * width))) & mask);
  }
  site.write(0, result);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"vadd", scalar},      {"vsub", scalar}, {"vabsdiff", scalar}, {"vmin", scalar},
    {"vmax", scalar},      {"vset", scalar}, {"vshl", scalar},     {"vshr", scalar},
    {"vmad", multiplyAdd}, {"vadd2", simd},  {"vsub2", simd},      {"vabsdiff2", simd},
    {"vmin2", simd},       {"vmax2", simd},  {"vset2", simd},      {"vavrg2", simd},
    {"vadd4", simd},       {"vsub4", simd},  {"vabsdiff4", simd},  {"vmin4", simd},
    {"vmax4", simd},       {"vset4", simd},  {"vavrg4", simd},
});

} // namespace

std::span<const Opcode> videoOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
