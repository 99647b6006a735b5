// Floating-point arithmetic, on doubles, floats, halves and bfloat16s.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/reals.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr std::string_view kRoundings = "rn rz rm rp";

Value mapLanes(const Value& value, Value (*transform)(const Value&)) {
  const Type type = value.type();
  if (type.lanes == 1) return transform(value);
  return pack({transform(value.field(type.lane(), 0)), transform(value.field(type.lane(), 1))})
      .as(type);
}

/// Reads the operands and writes the result, applying .ftz, .sat and .relu.
class RealOperation {
public:
  RealOperation(Site& site, std::string_view types, unsigned arity)
      : site_(site), type_(site.takeType(types)), flushes_(site.take("ftz")),
        in_(site.readSeveral(1, arity, type_)) {
    // Two to the power of any subnormal number is 1.
    if (flushes_ && site.opcode() != "ex2")
      for (Value& value : in_) value = mapLanes(value, flushSubnormal);
  }

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] bool isNative() const { return type_.kind == Type::Kind::Float; }
  Values& in() { return in_; }

  void finish(Value result) {
    if (flushes_) result = mapLanes(result, flushSubnormal);
    if (site_.take("sat")) result = mapLanes(result, saturateUnit);
    if (site_.take("relu")) result = mapLanes(result, rectify);
    site_.write(0, result);
  }

  void finishEachLane(const std::function<Value(const Values&)>& compute) {
    Values lanes;
    for (unsigned i = 0; i < type_.lanes; ++i) {
      Values operands;
      for (const Value& value : in_) operands.push_back(value.field(type_.lane(), i));
      lanes.push_back(compute(operands));
    }
    finish(pack(lanes).as(type_));
  }

private:
  Site& site_;
  Type type_;
  bool flushes_;
  Values in_;
};

Value flipSign(const Value& value) {
  if (value.type().kind == Type::Kind::Float) return -value;
  return value ^ value.type().signBit();
}

Value clearSign(const Value& value) { return magnitudeBits(value).as(value.type()); }

/// `name` is add, mul, div, sqrt or fma.
Value rounded(std::string_view name, const std::string& rounding, const Values& in) {
  const Type type = in.front().type();
  if (type.kind != Type::Kind::Float || (!rounding.empty() && rounding != "rn"))
    return pureCall(preludeName(type, name, rounding), type, in);
  if (name == "add") return in[0] + in[1];
  if (name == "mul") return in[0] * in[1];
  return name == "div" ? in[0] / in[1] : intrinsic(name, in);
}

void arithmetic(Site& site) {
  std::string name = site.opcode() == "mad" ? "fma" : site.opcode();
  RealOperation operation(site, kRealTypes, name == "fma" ? 3 : 2);
  if (name == "sub") {
    name = "add";
    operation.in()[1] = mapLanes(operation.in()[1], flipSign);
  }
  const std::string rounding = site.takeOneOf(operation.isNative() ? kRoundings : "rn");
  const Value result = rounded(name, rounding, operation.in());
  // Only a rounding modifier forbids fusing. Authors of asm statements seldom know that.
  if (rounding.empty() && operation.isNative() && site.builder().isWholeFunction())
    result.allowContraction();
  operation.finish(result);
}

/// div, rcp and sqrt. Doubles have no quick form, so their approximations are exact.
void divideOrRoot(Site& site) {
  const std::string& name = site.opcode();
  RealOperation operation(site, "f32 f64", name == "div" ? 2 : 1);
  Values& in = operation.in();
  const std::string quality = site.takeOneOf(name == "div" ? "approx full" : "approx");
  if (!quality.empty() && operation.type() == kF32) {
    const bool roughest = name == "div" && quality == "approx";
    operation.finish(pureCall(roughest ? "f32_div_approx" : "f32_" + name + "_fast", kF32, in));
    return;
  }
  if (name == "rcp") in.insert(in.begin(), Term(1).like(in.front()));
  operation.finish(rounded(name == "sqrt" ? "sqrt" : "div", site.takeOneOf(kRoundings), in));
}

void approximate(Site& site) {
  site.require("approx");
  std::string name = site.opcode();
  if (name == "ex2") name = "exp2";
  if (name == "lg2") name = "log2";
  std::string_view types = name == "rsqrt" ? "f32 f64" : "f32";
  if (name == "exp2" || name == "tanh") types = "f32 f16 f16x2 bf16 bf16x2";
  RealOperation(site, types, 1).finishEachLane([&](const Values& in) {
    if (in[0].type() == kF64) return pureCall("f64_rsqrt", kF64, in);
    return narrow(pureCall("f32_" + name + "_fast", kF32, {widen(in[0])}), in[0].type(), "rn");
  });
}

void changeSign(Site& site) {
  RealOperation operation(site, kRealTypes, 1);
  operation.finish(mapLanes(operation.in()[0], site.opcode() == "neg" ? flipSign : clearSign));
}

void copySign(Site& site) {
  const Values in = site.readSeveral(1, 2, site.takeType("f32 f64"));
  site.write(0, intrinsic("copysign", {in[1], in[0]}));
}

/// An integer that sorts like the number, with -0 below +0.
Value orderKey(const Value& value) {
  const Value bits = value.as(kS32.withBits(value.type().bits));
  return bits ^ ((bits >> (value.type().bits - 1)) & bits.type().highest());
}

void extremum(Site& site) {
  const bool keepsNan = site.take("NaN");
  const bool xorsSigns = site.take("xorsign");
  if (xorsSigns) site.require("abs");
  RealOperation(site, kRealTypes, 2).finishEachLane([&](const Values& in) {
    const Type type = in[0].type();
    if (type == kF32 && !keepsNan && !xorsSigns)
      return pureCall("f32_" + site.opcode() + "_ordered", kF32, in);
    const Value a = xorsSigns ? clearSign(in[0]) : in[0];
    const Value b = xorsSigns ? clearSign(in[1]) : in[1];
    const Value key = orderKey(a);
    const Value firstWins = site.opcode() == "min" ? key < orderKey(b) : key > orderKey(b);
    const Values nans{isNan(a), isNan(b)};
    Value result = select(nans[1] | (firstWins & ~nans[0]), a, b).asUnsigned();
    if (xorsSigns) result = result | ((in[0].asUnsigned() ^ in[1].asUnsigned()) & type.signBit());
    const Value isNumber = ~combine(keepsNan ? "or" : "and", nans[0], nans[1]);
    return select(isNumber, result, type.signBit() - 1).as(type);
  });
}

void classify(Site& site) {
  const std::string property = site.require("finite infinite number notanumber normal subnormal");
  const Value value = site.read(1, site.takeType("f32 f64"));
  const Value magnitude = magnitudeBits(value);
  const Value finite = magnitude < infinityBits(value);
  const Value subnormal = isSubnormalOrZero(value) & (magnitude != 0);
  if (property == "finite") site.write(0, finite);
  if (property == "infinite") site.write(0, magnitude == infinityBits(value));
  if (property == "number") site.write(0, ~isNan(value));
  if (property == "notanumber") site.write(0, isNan(value));
  // PTX counts zero as normal.
  if (property == "normal") site.write(0, finite & ~subnormal);
  if (property == "subnormal") site.write(0, subnormal);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"add", arithmetic},    {"sub", arithmetic},   {"mul", arithmetic},   {"fma", arithmetic},
    {"mad", arithmetic},    {"div", divideOrRoot}, {"rcp", divideOrRoot}, {"sqrt", divideOrRoot},
    {"rsqrt", approximate}, {"sin", approximate},  {"cos", approximate},  {"lg2", approximate},
    {"ex2", approximate},   {"tanh", approximate}, {"abs", changeSign},   {"neg", changeSign},
    {"copysign", copySign}, {"min", extremum},     {"max", extremum},     {"testp", classify},
});

} // namespace

std::span<const Opcode> realOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
