// mbarrier objects.
//
// An object is two words of shared memory. The first holds, from its low end, the arrivals that are
// still pending, the phase's parity and the bytes that bulk copies still owe; the second holds the
// arrivals that each phase expects. The state that an arrival returns is the first word as it was
// before.
#include "compiler/ptx/instructions.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr unsigned kPhaseShift = 12;
constexpr uint32_t kPhaseBit = 1U << kPhaseShift;
constexpr uint32_t kPendingMask = kPhaseBit - 1;
/// The bytes wrap round, since a copy may end before it is expected. Shared memory is smaller.
constexpr unsigned kBytesShift = kPhaseShift + 1;

Pointer objectAt(Site& site, size_t index) {
  Builder& builder = site.builder();
  site.take("relaxed release acquire");
  site.take("cta cluster");
  const Pointer pointer = site.readAddress(index, site.takeSpace());
  site.takeType("b64");
  return builder.sharedPointer(builder.address(pointer));
}

Pointer expectedOf(Builder& builder, Pointer object) {
  return builder.advance(object, builder.u32(4));
}

/// Adds to the first word, and starts the next phase if that leaves nothing to wait for.
Value account(Pointer object, const Value& change) {
  Builder& builder = change.builder();
  builder.call("fence_block");
  const Value before = builder.atomic(AtomicOperation::Add, object, change);
  builder.when(((before + change) & ~kPhaseBit) == 0, [&] {
    const Value expected = builder.load(expectedOf(builder, object), kU32, 1, true).front();
    builder.atomic(AtomicOperation::Xor, object, expected | kPhaseBit);
  });
  return before;
}

Value arriveAt(Pointer object, const Value& count) { return account(object, -count); }

void oweBytes(Pointer object, const Value& bytes) { account(object, bytes << kBytesShift); }

void initialise(Site& site) {
  Builder& builder = site.builder();
  const Value count = site.read(1, kU32);
  builder.when(count > kPendingMask, [&] {
    builder.failAssertion("an mbarrier for more than 4095 arrivals is not supported");
  });
  builder.store(objectAt(site, 0), Values(2, count));
}

void arrive(Site& site, bool drops) {
  Builder& builder = site.builder();
  const bool expectsBytes = site.take("expect_tx");
  site.take("noComplete");
  const Pointer object = objectAt(site, 1);
  if (expectsBytes) oweBytes(object, site.read(2, kU32));
  const bool counted = site.operandCount() > 2 && !expectsBytes;
  const Value count = counted ? site.read(2, kU32) : builder.u32(1);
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
  // In arrive.expect_tx, the first is the operation.
  const std::string operation = site.require(
      "init inval arrive arrive_drop test_wait try_wait pending_count expect_tx complete_tx");
  if (operation == "init") {
    initialise(site);
  } else if (operation.ends_with("_tx")) {
    const Value bytes = site.read(1, kU32);
    oweBytes(objectAt(site, 0), operation == "expect_tx" ? bytes : -bytes);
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

void completeBytes(Pointer object, const Value& bytes) { oweBytes(object, -bytes); }

std::span<const Opcode> mbarrierOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
