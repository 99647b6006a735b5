// Loads, stores, atomics, address conversions and asynchronous copies.
#include "compiler/ptx/instructions.h"
#include "compiler/ptx/reals.h"

#include <array>

namespace culantro::ptx {
namespace {

constexpr std::string_view kCacheHints =
    "L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last L1::no_allocate "
    "L2::evict_normal L2::evict_first L2::evict_last L2::64B L2::128B L2::256B";

/// Drops cache hints. Returns how many operands are left without the cache policy.
size_t dropHints(Site& site) {
  while (site.take(kCacheHints)) {
  }
  if (!site.take("L2::cache_hint")) return site.operandCount();
  site.operand(site.operandCount() - 1);
  return site.operandCount() - 1;
}

unsigned takeVectorLength(Site& site) {
  const std::string vector = site.takeOneOf("v2 v4 v8");
  return vector.empty() ? 1 : vector.back() - '0';
}

/// An access's memory order, as fences around a relaxed access.
class Ordering {
public:
  Ordering(Site& site, std::string_view orders)
      : builder_(site.builder()), order_(site.takeOneOf(orders)),
        fence_(site.takeOneOf("cta cluster gpu sys") == "cta" ? "fence_block" : "fence_device") {}

  [[nodiscard]] bool isGiven() const { return !order_.empty(); }
  void before() const {
    if (order_ == "release" || order_ == "acq_rel") builder_.call(fence_);
  }
  void after() const {
    if (order_ == "acquire" || order_ == "acq_rel") builder_.call(fence_);
  }

private:
  Builder& builder_;
  std::string order_;
  std::string_view fence_;
};

/// What ld and st share.
struct Access {
  Access(Site& site, std::string_view orders)
      : ordering(site, orders), type(site.takeType("b8 u8 s8 b128 " + std::string(kRegisterTypes))),
        count(takeVectorLength(site)), space(site.takeSpace()) {
    // Programs that bypass the L1 cache rely on seeing other blocks' writes.
    const bool bypassesCache = site.take("cg cv wt");
    isUnchanging = site.take("nc");
    isVolatile = ordering.isGiven() || (bypassesCache && !isUnchanging);
    site.take("weak");
    site.take("mmio");
    site.take("ca cs lu wb");
    dropHints(site);
  }

  /// Flags travel beside their data in such vectors, so they must not be split.
  [[nodiscard]] bool isOneWord() const {
    return isVolatile && count > 1 && type.bits * count <= 64;
  }

  Ordering ordering;
  Type type;
  unsigned count;
  Space space;
  bool isVolatile = false;
  bool isUnchanging = false;
};

void load(Site& site) {
  const Access access(site, "volatile relaxed acquire");
  const Pointer pointer = site.readAddress(1, access.space);
  Values values;
  if (access.isOneWord()) {
    const Type whole = kU32.withBits(access.type.bits * access.count);
    const Value word = site.builder().load(pointer, whole, 1, true).front();
    for (unsigned i = 0; i < access.count; ++i) values.push_back(word.field(access.type, i));
  } else if (access.isUnchanging && !access.isVolatile) {
    values = site.builder().loadUnchanging(pointer, access.type, access.count);
  } else {
    values = site.builder().load(pointer, access.type, access.count, access.isVolatile);
  }
  access.ordering.after();
  site.writeVector(0, values);
}

void store(Site& site) {
  const Access access(site, "volatile relaxed release");
  const Pointer pointer = site.readAddress(0, access.space);
  const Values values = site.readVector(1, access.type, access.count);
  access.ordering.before();
  site.builder().store(pointer, access.isOneWord() ? Values{pack(values)} : values,
                       access.isVolatile);
}

Value atomicAddHalves(Pointer pointer, const Value& addend) {
  Builder& builder = addend.builder();
  const Type type = addend.type();
  const Variable seen = builder.variable(type);
  builder.write(seen, builder.load(pointer, type, 1, true).front());
  builder.repeatUntil([&] {
    const Value expected = builder.read(seen);
    Values sums;
    for (unsigned i = 0; i < type.lanes; ++i) {
      const Value old = widen(expected.field(type.lane(), i));
      sums.push_back(narrow(old + widen(addend.field(type.lane(), i)), type.lane(), "rn"));
    }
    const Value found = builder.compareAndSwap(pointer, expected, pack(sums));
    builder.write(seen, found);
    return found == expected;
  });
  return builder.read(seen);
}

Values readModifyWrite(Site& site, Pointer pointer, size_t source) {
  Builder& builder = site.builder();
  if (site.take("cas")) {
    const Values in = site.readSeveral(source, 2, site.takeType("b16 b32 b64"));
    return {builder.compareAndSwap(pointer, in[0], in[1])};
  }
  const auto operation =
      static_cast<AtomicOperation>(site.requireIndex("add and or xor min max inc dec exch"));
  const std::string reals =
      operation == AtomicOperation::Add ? " f32 f64 f16 f16x2 bf16 bf16x2" : "";
  const Type type = site.takeType("b32 b64 u32 u64 s32 s64" + reals);
  const bool halves = site.take("noftz");
  if (halves != (type.isReal() && type.kind != Type::Kind::Float))
    site.refuse("'.noftz' goes with half-precision types");

  // A vector is atomic element by element.
  Values values = site.readVector(source, type, takeVectorLength(site));
  for (size_t i = 0; i < values.size(); ++i) {
    const Pointer element = builder.advance(pointer, builder.u32(i * type.bits / 8));
    values[i] = halves ? atomicAddHalves(element, values[i])
                       : builder.atomic(operation, element, values[i]);
  }
  return values;
}

void atomic(Site& site) {
  const size_t address = site.opcode() == "atom" ? 1 : 0;
  const Ordering ordering(site, "relaxed acquire release acq_rel");
  dropHints(site);
  const Pointer pointer = site.readAddress(address, site.takeSpace());
  ordering.before();
  const Values old = readModifyWrite(site, pointer, address + 1);
  ordering.after();
  if (address == 1) site.writeVector(0, old);
}

Space requireSpace(Site& site) {
  const Space space = site.takeSpace();
  if (space == Space::Generic) site.refuse("expected a supported state space");
  return space;
}

// Only shared addresses differ from generic ones.
void convertAddress(Site& site) {
  const bool fromGeneric = site.take("to");
  const Value address = site.read(1, site.takeType("u64"));
  Builder& builder = site.builder();
  const Space space = requireSpace(site);
  if (space == Space::Local) {
    site.write(0, address);
  } else if (space == Space::Global) {
    site.write(0, builder.isWholeFunction() ? builder.address(builder.globalPointer(address))
                                            : address);
  } else if (fromGeneric && !builder.isWholeFunction()) {
    site.write(0, address.to(kU32).to(kU64));
  } else {
    // Going through a pointer tells recover-pointers that this is a shared address.
    const Value generic = builder.address(builder.sharedPointer(address));
    site.write(0, fromGeneric ? generic.to(kU32).to(kU64) : generic);
  }
}

void testSpace(Site& site) {
  if (site.take("param param::entry")) site.refuse("parameters cannot be told from local memory");
  if (site.take("const")) site.refuse("constant memory cannot be told from global memory");
  const Space space = requireSpace(site);
  Builder& builder = site.builder();
  const Pointer pointer = builder.pointer(site.read(1, kU64));
  if (space == Space::Global) {
    const Value shared = builder.test("is_shared", pointer);
    site.write(0, ~(shared | builder.test("is_private", pointer)));
  } else {
    site.write(0, builder.test(space == Space::Shared ? "is_shared" : "is_private", pointer));
  }
}

/// Copies the first `present` of `size` bytes, and fills the rest with zeros.
void copyPadded(Pointer target, Pointer source, unsigned size, const Value& present) {
  Builder& builder = present.builder();
  builder.store(target, Values(size / 4, builder.u32(0)));
  // An aligned access that starts in an allocation ends in it too.
  builder.when(present != 0, [&] {
    Values words = builder.load(source, kU32, size / 4);
    for (unsigned i = 0; i < words.size(); ++i) {
      const Value bytes = clamp(present.as(kS32) - (4 * i), 0, 4);
      words[i] = words[i] & ((builder.constant(kU64, 1) << (bytes * 8)) - 1);
    }
    builder.store(target, words);
  });
}

void copyInBulk(Site& site) {
  if (site.take("tensor")) site.refuse("tensor maps are not supported");
  Builder& builder = site.builder();
  // A copy into shared memory reports to an mbarrier, and one out of it joins a group.
  const bool inward = site.require("bulk_group mbarrier::complete_tx::bytes") != "bulk_group";
  site.require("shared shared::cta shared::cluster");
  const Space other = requireSpace(site);
  const Pointer target = site.readAddress(0, inward ? Space::Shared : other);
  const Pointer source = site.readAddress(1, inward ? other : Space::Shared);
  const Value bytes = site.read(2, kU32);
  dropHints(site);
  const Variable copied = builder.variable(kU32);
  builder.write(copied, builder.u32(0));
  builder.when(bytes != 0, [&] {
    builder.repeatUntil([&] {
      const Value offset = builder.read(copied);
      builder.store(builder.advance(target, offset),
                    builder.load(builder.advance(source, offset), kU32, 4));
      builder.write(copied, offset + 16);
      return offset + 16 >= bytes;
    });
  });
  if (inward) completeBytes(site.readAddress(3, Space::Shared), bytes);
}

// The copy is made at once, which leaves nothing to wait for.
void copyAsync(Site& site) {
  site.require("async");
  const bool isBulk = site.take("bulk");
  if (site.take("mbarrier")) return arriveAfterCopies(site);
  if (site.take("commit_group wait_all")) return;
  if (site.take("wait_group")) {
    site.take("read");
    site.readConstant(0);
    return;
  }
  if (isBulk) return copyInBulk(site);
  if (!site.take("ca cg") || site.takeSpace() != Space::Shared || site.takeSpace() != Space::Global)
    site.refuse("unsupported kind of copy");
  const bool partial = dropHints(site) > 3;
  const Pointer target = site.readAddress(0, Space::Shared);
  const Pointer source = site.readAddress(1, Space::Global);
  const uint64_t size = site.readConstant(2);
  if (size != 4 && size != 8 && size != 16) site.refuse("the size must be 4, 8 or 16");

  Builder& builder = site.builder();
  if (!partial || site.knownConstant(3) == size) {
    builder.store(target, builder.load(source, kU32, size / 4));
    return;
  }
  const Register* last = site.body().findRegister(site.operand(3).name);
  const bool ignoreFlag = last != nullptr && last->variable.type == kPredicate;
  copyPadded(target, source, size,
             ignoreFlag ? select(site.read(3, kPredicate), builder.u32(0), size)
                        : site.read(3, kU32));
}

void prefetch(Site& site) {
  site.require("L1 L2 L2::evict_last L2::evict_normal");
  site.readAddress(0, site.takeSpace());
}

void createPolicy(Site& site) {
  site.require("fractional");
  while (site.take("L2::evict_last L2::evict_normal L2::evict_first L2::evict_unchanged")) {
  }
  if (site.operandCount() > 1) site.read(1, kF32);
  site.write(0, site.builder().constant(site.takeType("b64"), 0));
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"ld", load},
    {"ldu", load},
    {"st", store},
    {"atom", atomic},
    {"red", atomic},
    {"cvta", convertAddress},
    {"isspacep", testSpace},
    {"cp", copyAsync},
    {"prefetch", prefetch},
    {"prefetchu", prefetch},
    {"createpolicy", createPolicy},
});

} // namespace

std::span<const Opcode> memoryOpcodes() { return kOpcodes; }

} // namespace culantro::ptx
