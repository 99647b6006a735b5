// mbarrier objects, without the transaction counts that only bulk copies use.
//
// An object is two words of shared memory. The first holds the arrivals that are still pending, and
// above them the number of the phase; the second holds the arrivals that each phase expects. The
// state that an arrival returns is the first word as it was before.
#include "compiler/ptx/instructions.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr unsigned kPhaseShift = 20;
constexpr uint32_t kPendingMask = (1U << kPhaseShift) - 1;

Pointer objectAt(Site& site, size_t index) {
  Builder& builder = site.builder();
  site.take("relaxed release acquire");
  site.take("cta");
  const Pointer pointer = site.readAddress(index, site.takeSpace());
  site.takeType("b64");
  return builder.sharedPointer(builder.address(pointer));
}

Pointer expectedOf(Builder& builder, Pointer object) {
  return builder.advance(object, builder.u32(4));
}

Value arriveAt(Pointer object, const Value& count) {
  Builder& builder = count.builder();
  builder.call("fence_block");
  const Value before = builder.atomic(AtomicOperation::Add, object, -count);
  builder.when((before & kPendingMask) == count, [&] {
    const Value expected = builder.load(expectedOf(builder, object), kU32, 1, true).front();
    builder.atomic(AtomicOperation::Add, object, expected + (kPendingMask + 1));
  });
  return before;
}

void arrive(Site& site, bool drops) {
  Builder& builder = site.builder();
  if (site.take("expect_tx")) site.refuse("transaction counts are not supported");
  site.take("noComplete");
  const Pointer object = objectAt(site, 1);
  const Value count = site.operandCount() > 2 ? site.read(2, kU32) : builder.u32(1);
  if (drops) builder.atomic(AtomicOperation::Add, expectedOf(builder, object), -count);
  site.write(0, arriveAt(object, count).to(kU64));
}

void testPhase(Site& site) {
  Builder& builder = site.builder();
  const bool byParity = site.take("parity");
  const Pointer object = objectAt(site, 1);
  const Value phase = byParity ? site.read(2, kU32) : site.read(2, kU64).to(kU32) >> kPhaseShift;
  // A hint for how long to wait.
  if (site.operandCount() > 3) site.read(3, kU32);
  const Value now = builder.atomic(AtomicOperation::Or, object, builder.u32(0));
  builder.call("fence_block");
  site.write(0, (((now >> kPhaseShift) ^ phase) & 1) != 0);
}

void operate(Site& site) {
  Builder& builder = site.builder();
  const std::string operation =
      site.takeOneOf("init inval arrive arrive_drop test_wait try_wait pending_count");
  if (operation.empty()) site.refuse("transaction counts are not supported");
  if (operation == "init") {
    builder.store(objectAt(site, 0), Values(2, site.read(1, kU32)));
  } else if (operation == "inval") {
    objectAt(site, 0);
  } else if (operation == "pending_count") {
    site.write(0, site.read(1, site.takeType("b64")).to(kU32) & kPendingMask);
  } else if (operation.ends_with("wait")) {
    testPhase(site);
  } else {
    arrive(site, operation == "arrive_drop");
  }
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"mbarrier", operate}});

} // namespace

// The copies are done already. Without .noinc, the arrival only undoes an increment of its own.
void arriveAfterCopies(Site& site) {
  site.require("arrive");
  const bool counts = site.take("noinc");
  const Pointer object = objectAt(site, 0);
  if (counts) arriveAt(object, site.builder().u32(1));
}

std::span<const Opcode> mbarrierOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
