#include "compiler/ptx/special_registers.h"

#include <array>

namespace culantro::ptx {
namespace {

Value laneBit(Builder& builder) { return builder.u32(1) << laneIndex(builder); }
Value lanesBelow(Builder& builder) { return laneBit(builder) - 1; }
Value lanesUpTo(Builder& builder) { return (laneBit(builder) << 1) - 1; }
Value ticks(Builder& builder) { return builder.call("clock", kU64); }
Value lowTicks(Builder& builder) { return ticks(builder).field(kU32, 0); }
Value highTicks(Builder& builder) { return ticks(builder).field(kU32, 1); }
Value gridWorkspace(Builder& builder) { return builder.pureCall("grid_barrier", kU64); }
template <unsigned kValue>
Value fixed(Builder& builder) {
  return builder.u32(kValue);
}

Value warpIndex(Builder& builder) {
  Value thread = builder.launchRegister("tid.z");
  for (const std::string axis : {"y", "x"}) {
    thread = thread * builder.launchRegister("ntid." + axis);
    thread = thread + builder.launchRegister("tid." + axis);
  }
  return thread >> 5;
}

struct SpecialRegister {
  std::string_view name;
  Value (*read)(Builder&);
};

constexpr auto kScalars = std::to_array<SpecialRegister>({
    {"%laneid", laneIndex},
    {"%warpid", warpIndex},
    {"%nwarpid", fixed<64>},
    {"%lanemask_eq", laneBit},
    {"%lanemask_lt", lanesBelow},
    {"%lanemask_le", lanesUpTo},
    {"%lanemask_ge", [](Builder& builder) { return ~lanesBelow(builder); }},
    {"%lanemask_gt", [](Builder& builder) { return ~lanesUpTo(builder); }},
    // OpenCL does not say which compute unit runs a work-group.
    {"%smid", fixed<0>},
    {"%nsmid", fixed<1>},
    {"%cluster_ctarank", fixed<0>},
    {"%cluster_nctarank", fixed<1>},
    // Cooperative groups find a cooperative launch's workspace here.
    {"%envreg1", [](Builder& builder) { return gridWorkspace(builder).field(kU32, 1); }},
    {"%envreg2", [](Builder& builder) { return gridWorkspace(builder).field(kU32, 0); }},
    {"%clock", lowTicks},
    {"%clock_hi", highTicks},
    {"%clock64", ticks},
    {"%globaltimer", ticks},
    {"%globaltimer_lo", lowTicks},
    {"%globaltimer_hi", highTicks},
    {"%dynamic_smem_size",
     [](Builder& builder) { return builder.pureCall("dynamic_shared_bytes", kU32); }},
});

} // namespace

Value laneIndex(Builder& builder) { return builder.pureCall("lane", kU32); }

Value threadsPerBlock(Builder& builder) {
  Value threads = builder.launchRegister("ntid.x");
  for (const char* name : {"ntid.y", "ntid.z"}) threads = threads * builder.launchRegister(name);
  return threads;
}

std::optional<Value> readSpecialRegister(Builder& builder, std::string_view name) {
  for (const SpecialRegister& special : kScalars)
    if (special.name == name) return special.read(builder);
  for (const std::string vector : {"%tid", "%ntid", "%ctaid", "%nctaid"})
    for (const char* component : {".x", ".y", ".z"})
      if (name == vector + component) return builder.launchRegister(name.substr(1));
  return std::nullopt;
}

} // namespace culantro::ptx
