// Comparisons and selections.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/reals.h"

#include <array>

namespace culantro::ptx {
namespace {

Value relateReals(const std::string& relation, const Value& a, const Value& b) {
  const Value nan = isNan(a);
  const Value unordered = nan | isNan(b);
  if (relation == "nan") return unordered;
  if (relation == "num") return ~unordered;
  const Value holds = relate(relation.substr(0, 2), a, b);
  if (relation == "ne") return holds & ~unordered;
  return relation.ends_with('u') ? holds | unordered : holds;
}

/// One predicate for each lane of the operands.
Values compareLanes(Site& site) {
  const Type type = site.takeType(std::string(kRegisterTypes) + " " + std::string(kRealTypes));
  const Values in = site.readSeveral(1, 2, type);
  if (!type.isReal()) {
    static constexpr std::array kRelations{"eq", "ne", "lt", "le", "gt",
                                           "ge", "lt", "le", "gt", "ge"};
    const unsigned index = site.requireIndex("eq ne lt le gt ge lo ls hi hs");
    const Type order = index < 6 ? type : type.asUnsigned();
    return {relate(kRelations.at(index), in[0].as(order), in[1].as(order))};
  }
  const std::string relation = site.require("eq ne lt le gt ge equ neu ltu leu gtu geu num nan");
  const bool flushes = site.take("ftz");
  Values outcomes;
  for (unsigned i = 0; i < type.lanes; ++i) {
    Values lanes;
    for (const Value& value : in) {
      const Value lane = value.field(type.lane(), i);
      lanes.push_back(widen(flushes ? flushSubnormal(lane) : lane));
    }
    outcomes.push_back(relateReals(relation, lanes[0], lanes[1]));
  }
  return outcomes;
}

void combineWithPredicate(Site& site, Values& outcomes) {
  const std::string operation = site.takeOneOf("and or xor");
  if (operation.empty()) return;
  for (Value& outcome : outcomes) outcome = combine(operation, outcome, site.read(3, kPredicate));
}

void setPredicate(Site& site) {
  Values outcomes = compareLanes(site);
  if (outcomes.size() == 1) outcomes.push_back(~outcomes[0]);
  combineWithPredicate(site, outcomes);
  site.write(0, outcomes[0]);
  site.writeSecondResult([&] { return outcomes[1]; });
}

void set(Site& site) {
  const Type type = site.takeType("u16 u32 s16 s32 f32 f16 f16x2 bf16 bf16x2");
  Values outcomes = compareLanes(site);
  if (type.isReal() && type.lanes != outcomes.size())
    site.refuse("the types differ in their lanes");
  combineWithPredicate(site, outcomes);
  const Type lane = type.withBits(type.bits / outcomes.size());
  const Value all = site.builder().constant(lane, lane.asUnsigned().highest());
  // Clamping infinity to [0, 1] gives the format's 1.
  const Value truth = type.isReal() ? saturateUnit(infinityBits(all).as(lane)) : all;
  for (Value& outcome : outcomes) outcome = select(outcome, truth, 0);
  site.write(0, pack(outcomes));
}

void selectByPredicate(Site& site) {
  const Values in = site.readSeveral(1, 2, site.takeType(kRegisterTypes));
  site.write(0, select(site.read(3, kPredicate), in[0], in[1]));
}

void selectBySign(Site& site) {
  const Values in = site.readSeveral(1, 2, site.takeType(kRegisterTypes));
  Value chooser = site.read(3, site.takeType("s32 f32"));
  if (chooser.type() == kF32 && site.take("ftz")) chooser = flushSubnormal(chooser);
  site.write(0, select(chooser >= 0, in[0], in[1]));
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"setp", setPredicate},
    {"set", set},
    {"selp", selectByPredicate},
    {"slct", selectBySign},
});

} // namespace

Value relate(std::string_view relation, const Value& a, const Value& b) {
  if (relation == "eq") return a == b;
  if (relation == "ne") return a != b;
  if (relation == "lt") return a < b;
  if (relation == "le") return a <= b;
  return relation == "gt" ? a > b : a >= b;
}

std::span<const Opcode> comparisonOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
