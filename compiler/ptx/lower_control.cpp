// Branches, calls, block barriers, fences and hints.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/special_registers.h"

#include <array>

namespace culantro::ptx {
namespace {

void branch(Site& site) {
  site.take("uni");
  site.builder().jump(site.body().label(site.operand(0).name));
}

void branchByIndex(Site& site) {
  site.require("idx");
  site.take("uni");
  std::map<uint64_t, llvm::BasicBlock*> labels;
  for (const std::string& name : site.body().targets(site.operand(1).name))
    labels.emplace(labels.size(), site.body().label(name));
  site.builder().jumpBy(site.read(0, kU32), labels);
  site.builder().trap();
}

Surroundings& surroundingsOf(Site& site) {
  site.take("uni");
  if (site.body().surroundings() == nullptr) site.refuse("an asm statement cannot be left");
  return *site.body().surroundings();
}

/// OpenCL's only barrier holds the whole block, so all sixteen of PTX's are that one.
void requireWholeBlock(Site& site, const Value& threads) {
  Builder& builder = site.builder();
  builder.when(threads != ((threadsPerBlock(builder) + 31) & -32), [&] {
    builder.failAssertion(site.spelling() + " for a part of the block is not supported");
  });
}

void reducingBarrier(Site& site) {
  const std::string operation = site.require("popc and or");
  site.takeType(operation == "popc" ? "u32" : "pred");
  const bool counted = site.operandCount() > 3;
  if (counted) requireWholeBlock(site, site.read(2, kU32));
  const Value predicate = site.read(counted ? 3 : 2, kPredicate);
  const Value vote = operation == "and" ? ~predicate : predicate;
  const Value count = site.builder().call("sync_count", kU32, {vote.to(kU32)});
  if (operation == "popc")
    site.write(0, count);
  else
    site.write(0, operation == "and" ? count == 0 : count != 0);
}

void barrier(Site& site) {
  Builder& builder = site.builder();
  site.take("cta");
  site.take("aligned");
  if (site.take("red")) {
    reducingBarrier(site);
    return;
  }
  if (!site.take("sync")) site.refuse("unsupported kind of barrier");
  const Value first = site.read(0, kU32);
  if (site.take("warp")) {
    builder.call("sync_warp", {first});
  } else if (site.operandCount() > 1 && site.knownConstant(1) == 32) {
    builder.call("sync_warp", {builder.u32(-1)});
  } else {
    if (site.operandCount() > 1) requireWholeBlock(site, site.read(1, kU32));
    builder.call("sync_block");
  }
}

void fence(Site& site) {
  // Bulk copies are ordinary accesses here, so they need no fence of their own.
  if (site.take("proxy")) {
    site.require("async");
    site.takeSpace();
    return;
  }
  site.take("mbarrier_init");
  site.take("sc acq_rel acquire release");
  const bool blockOnly = site.require("cta cluster gl gpu sys") == "cta";
  site.builder().call(blockOnly ? "fence_block" : "fence_device");
}

void sleep(Site& site) { site.read(0, site.takeType("u32")); }

// Launches in a stream never overlap, so a dependent grid has nothing to wait for.
void gridDependency(Site& site) { site.require("launch_dependents wait"); }

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"bra", branch},
    {"brx", branchByIndex},
    {"call", [](Site& site) { surroundingsOf(site).call(site); }},
    {"ret", [](Site& site) { surroundingsOf(site).leave(); }},
    {"exit", [](Site& site) { site.builder().exit(); }},
    {"trap", [](Site& site) { site.builder().trap(); }},
    {"brkpt", [](Site& site) { site.builder().trap(); }},
    {"bar", barrier},
    {"barrier", barrier},
    {"membar", fence},
    {"fence", fence},
    {"nanosleep", sleep},
    {"griddepcontrol", gridDependency},
});

} // namespace

std::span<const Opcode> controlOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
