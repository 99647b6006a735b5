// Shuffles, votes and the other exchanges within a warp.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/special_registers.h"

#include <array>

namespace culantro::ptx {
namespace {

/// The forms from before Volta have no mask, and involve whichever lanes are there.
Value memberMask(Site& site, size_t operand) {
  return site.take("sync") ? site.read(operand, kU32) : site.builder().call("active_mask", kU32);
}

Value ballot(const Value& mask, const Value& predicate) {
  return mask.builder().call("ballot", kU32, {mask, predicate.to(kU32)});
}

Value participants(const Value& mask) { return ballot(mask, mask.builder().u32(1)); }

Value shuffleSourceInRange(const std::string& mode, const Value& operand, const Value& control) {
  const Value lane = laneIndex(operand.builder()).as(kS32);
  const Value offset = operand & 31;
  const Value segmentMask = (control >> 8) & 31;
  const Value first = lane & segmentMask;
  const Value bound = first | (control & 31 & ~segmentMask);
  if (mode == "up") return lane - offset >= bound;
  if (mode == "down") return lane + offset <= bound;
  return (mode == "bfly" ? lane ^ offset : first | (offset & ~segmentMask)) <= bound;
}

void shuffle(Site& site) {
  const std::string mode = site.require("up down bfly idx");
  const Values in = site.readSeveral(1, 3, site.takeType("b32"));
  std::string builtin = mode == "bfly" ? "xor" : mode;
  if (mode == "idx") builtin = "index";
  site.write(0, site.builder().call("shuffle_" + builtin, kU32,
                                    {memberMask(site, 4), in[0], in[1], in[2]}));
  site.writeSecondResult([&] { return shuffleSourceInRange(mode, in[1], in[2]); });
}

void vote(Site& site) {
  const std::string mode = site.require("all any uni ballot");
  site.takeType(mode == "ballot" ? "b32" : "pred");
  const Value predicate = site.read(1, kPredicate);
  const Value mask = memberMask(site, 2);
  const Value votes = ballot(mask, mode == "all" ? ~predicate : predicate);
  if (mode == "ballot")
    site.write(0, votes);
  else if (mode == "uni")
    site.write(0, select(predicate, ballot(mask, ~predicate), votes) == 0);
  else
    site.write(0, mode == "all" ? votes == 0 : votes != 0);
}

void match(Site& site) {
  const bool all = site.require("any all") == "all";
  const Value value = site.read(1, site.takeType("b32 b64"));
  const Value mask = memberMask(site, 2);
  Value peers = site.builder().call("match", kU32, {mask, value.field(kU32, 0)});
  if (value.type().bits == 64)
    peers = peers & site.builder().call("match", kU32, {mask, value.field(kU32, 1)});
  if (!all) {
    site.write(0, peers);
    return;
  }
  const Value unanimous = peers == participants(mask);
  site.write(0, select(unanimous, peers, 0));
  site.writeSecondResult([&] { return unanimous; });
}

void reduce(Site& site) {
  const unsigned name = site.requireIndex("add min max and or xor");
  const Type type = site.takeType(name < 3 ? "u32 s32" : "b32");
  // The builtin numbers unsigned min and max between max and `and`.
  const unsigned operation = name == 0 || type.isSigned() ? name : name + 2;
  Builder& builder = site.builder();
  site.write(0, builder.call("reduce", kU32,
                             {memberMask(site, 2), site.read(1, type), builder.u32(operation)}));
}

void activeMask(Site& site) {
  site.write(0, site.builder().call("active_mask", site.takeType("b32")));
}

void elect(Site& site) {
  const Value present = participants(memberMask(site, 1));
  const Value leader = intrinsic("ctpop", {(present & -present) - 1});
  site.write(0, leader);
  site.writeSecondResult([&] { return laneIndex(site.builder()) == leader; });
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"shfl", shuffle},
    {"vote", vote},
    {"match", match},
    {"redux", reduce},
    {"activemask", activeMask},
    {"elect", elect},
});

} // namespace

std::span<const Opcode> warpOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
