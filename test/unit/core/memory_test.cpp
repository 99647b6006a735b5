#include "runtime/core/internal/context.h"
#include "test/unit/core/fixture.h"

#include <cstring>
#include <malloc.h>
#include <random>

namespace culantro::core {
namespace {

constexpr size_t kMebibyte = 1 << 20;

TEST(Memory, RefusesBadPointersAndStaysUsable) {
  const size_t usedBefore = memoryUse(0).used;
  auto* block = static_cast<char*>(allocateDevice(1000));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(block) % kAllocationAlignment, 0U);
  EXPECT_EQ(memoryUse(0).used, usedBefore + 1024);
  EXPECT_EQ(findAllocation(block + 999)->base, block);
  EXPECT_FALSE(findAllocation(block + 1000));
  std::array<char, 2000> host{};
  EXPECT_STATUS(InvalidValue, copy({host.data(), block + 1, 1000}));
  EXPECT_STATUS(InvalidValue, copy({.destination = host.data(),
                                    .source = block,
                                    .width = 1,
                                    .destinationSide = Side::Device}));
  EXPECT_STATUS(InvalidPitch, copy({host.data(), block, 20, 2, 1, 10, 20}));
  EXPECT_STATUS(InvalidValue, copy({host.data(), block, 1, SIZE_MAX, 1, 2, 2}));
  EXPECT_STATUS(InvalidValue, fill({host.data(), 0, 1, 1}));
  EXPECT_STATUS(InvalidValue, fill({block + 1, 0, 4, 1}));
  EXPECT_STATUS(InvalidValue, freeDevice(block + 256));
  EXPECT_STATUS(InvalidValue, freePinned(block));
  EXPECT_STATUS(OutOfMemory, allocateDevice(SIZE_MAX));
  EXPECT_STATUS(OutOfMemory, allocateDevice(deviceProperties(0).largestAllocation + 1));
  EXPECT_STATUS(Success, copy({host.data(), block, 1000}));
  freeDevice(block);
  EXPECT_STATUS(InvalidValue, freeDevice(block));
  EXPECT_STATUS(InvalidValue, copy({host.data(), block, 1}));
  EXPECT_EQ(memoryUse(0).used, usedBefore);
}

TEST(Memory, TakesLittleMoreThanIsAskedFor) {
  if (deviceProperties(0).platform != "Portable Computing Language")
    GTEST_SKIP() << "other drivers take seconds to clear so much memory";
  // Poisoning would touch it all, and the machine may not have so much to spare.
  mallopt(M_PERTURB, 0);
  const size_t memory = deviceProperties(0).totalMemory;
  std::mt19937 random(1);
  const std::array<std::function<size_t(size_t)>, 3> patterns{
      [&](size_t index) { return (memory / 50) + (index * memory / 5000); },
      [&](size_t) { return memory / 100; },
      [&](size_t) { return (memory / 40 >> random() % 10) + (random() % 4096); }};
  for (const auto& sizeOf : patterns) {
    resetDevice(0);
    for (size_t index = 0; memoryUse(0).used < memory * 7 / 10; ++index) {
      allocateDevice(sizeOf(index));
      size_t taken = 0, largest = 0;
      for (const Window& slab : contextOf(0).windows.all()) {
        taken += slab.end - slab.begin;
        largest = std::max(largest, slab.end - slab.begin);
      }
      ASSERT_LE(taken, (memoryUse(0).used * 11 / 10) + largest);
    }
    EXPECT_LE(contextOf(0).windows.all().size(), 44U);
  }
  resetDevice(0);
  if (const char* poison = std::getenv("MALLOC_PERTURB_")) mallopt(M_PERTURB, std::stoi(poison));
}

/// Random boxes of bytes move between and within all kinds of memory, beside a model on the host.
TEST(Memory, CopiesAndFillsExactlyTheBytesAskedFor) {
  constexpr size_t kBytes = 4096;
  std::vector<char> pageable(kBytes);
  const std::array<void*, 5> memories{allocateDevice(kBytes), allocateDevice(kBytes),
                                      allocatePinned(kBytes, 0), allocateManaged(kBytes, 1),
                                      pageable.data()};
  std::mt19937 random(1);
  std::vector<std::vector<char>> models(memories.size(), std::vector<char>(kBytes));
  for (size_t index = 0; index < memories.size(); ++index) {
    for (char& byte : models[index]) byte = static_cast<char>(random());
    copy({memories[index], models[index].data(), kBytes});
  }
  for (int round = 0; round < 200; ++round) {
    const size_t width = 4 * (1 + random() % 8), height = 1 + random() % 5,
                 depth = 1 + random() % 3;
    const auto pick = [&](size_t half) {
      const size_t pitch = width + (random() % 2 * 4 * (random() % 5));
      return std::array<size_t, 4>{random() % memories.size(),
                                   (half * kBytes / 2) + (4 * (random() % 200)), pitch,
                                   pitch * (height + random() % 2)};
    };
    const auto [to, toStart, toPitch, toSlice] = pick(round % 2);
    const auto [from, fromStart, fromPitch, fromSlice] = pick(1 - (round % 2));
    char* destination = static_cast<char*>(memories[to]) + toStart;
    const bool fills = round % 3 == 0 && memories[to] != pageable.data();
    const uint32_t value = random(), element = 1U << random() % 3;
    if (fills) {
      fillAsync({destination, value, element, width / element, height, depth, toPitch, toSlice},
                nullptr);
    } else {
      copyAsync({destination, static_cast<char*>(memories[from]) + fromStart, width, height, depth,
                 toPitch, fromPitch, toSlice, fromSlice},
                nullptr);
    }
    for (size_t byte = 0; byte < width * height * depth; ++byte) {
      const size_t x = byte % width, y = byte / width % height, z = byte / width / height;
      models[to][toStart + (z * toSlice) + (y * toPitch) + x] =
          fills ? static_cast<char>(value >> (8 * (x % element)))
                : models[from][fromStart + (z * fromSlice) + (y * fromPitch) + x];
    }
    if (round % 10 != 9) continue;
    for (size_t index = 0; index < memories.size(); ++index) {
      std::vector<char> actual(kBytes);
      copy({actual.data(), memories[index], kBytes});
      ASSERT_TRUE(actual == models[index]) << "memory " << index << ", round " << round;
    }
  }
  for (const size_t index : {0, 1, 3}) freeDevice(memories[index]);
  freePinned(memories[2]);
}

TEST(Memory, CopiesLargePageableRanges) {
  // Not a whole number of pieces, and not at the allocation's start.
  for (const int count : {(1 << 16) + 5, (3 << 18) + 1, (9 << 18) + 77}) {
    const Ints values = sequence(count);
    const DeviceInts data(Ints(values.size() + 2, -1));
    copyAsync({data + 1, values.data(), values.size() * sizeof(int)}, nullptr);
    EXPECT_EQ(download(data + count - 1, 3), (Ints{values.back() - 1, values.back(), -1}));
    EXPECT_EQ(download(data, 3), (Ints{-1, 0, 1}));
    EXPECT_TRUE(download(data + 1, values.size()) == values);
    // A read comes after the work before it, though the host has not waited for that.
    fillAsync({data + 1, 7, sizeof(int), values.size()}, nullptr);
    EXPECT_TRUE(download(data + 1, values.size()) == Ints(count, 7));
  }
}

TEST(Memory, FillsALargeUnalignedRange) {
  const DeviceInts data(Ints(kMebibyte / 2));
  fill({data + 1, 0x0102, 2, kMebibyte - 5});
  Ints expected(kMebibyte / 2, 0x01020102);
  expected.front() = expected.back() = 0;
  expected[expected.size() - 2] = 0x0102;
  EXPECT_TRUE(data.read() == expected);
}

TEST(Memory, KernelsUsePinnedMemoryAlone) {
  auto* pinned = static_cast<int*>(allocatePinned(64, 0));
  auto** table = reinterpret_cast<int**>(pinned + 2);
  pinned[0] = 4;
  *table = pinned + 1;
  affine(pinned + 1, pinned, 3, 0, 1);
  chase(table, 1);
  synchronizeDevice(0);
  EXPECT_EQ(pinned[1], 20);
  freePinned(pinned);
}

TEST(Memory, CopiesOverlappingRanges) {
  const DeviceInts data(sequence(5));
  copy({data + 1, data, 4 * sizeof(int)});
  EXPECT_EQ(data.read(), (Ints{0, 0, 1, 2, 3}));
}

TEST(Memory, KernelsFollowPointersAcrossSlabs) {
  const DeviceInts near({1});
  auto* far = static_cast<int*>(allocateDevice(40 * kMebibyte));
  int* last = far + (10 * kMebibyte) - 1;
  fill({last, 100, 4, 1});
  auto** table = static_cast<int**>(allocateDevice(2 * sizeof(int*)));
  const std::array<int*, 2> rows{near, last};
  copy({table, rows.data(), sizeof rows});
  chase(table, 10);
  chase(table + 1, 20);
  EXPECT_EQ(near.read(), Ints{18});
  EXPECT_EQ(download(last, 1), Ints{127});
  freeDevice(far);
  chase(table, 1);
  EXPECT_EQ(near.read(), Ints{26});
  freeDevice(table);
}

TEST(Memory, KernelsUseEveryKindOfHostMemory) {
  auto* pinned = static_cast<int*>(allocatePinned(64, 0));
  auto* managed = static_cast<int*>(allocateManaged(64, 1));
  alignas(8) std::array<int, 5> registered{};
  registerHost(&registered[1], 12, 0);
  EXPECT_STATUS(HostMemoryAlreadyRegistered, registerHost(registered.data(), 8, 0));
  for (int round = 0; round < 2; ++round) {
    pinned[0] = round;
    affine(managed, pinned, 2, 1, 1);
    affine(&registered[1], managed, 3, 0, 1);
    affine(pinned + 1, &registered[1], 1, 5, 1);
    // A neighbour of what the kernels write must not be overwritten with its older value.
    pinned[2] = 40 + round;
    synchronizeDevice(0);
    EXPECT_EQ(Ints(pinned, pinned + 3), (Ints{round, (6 * round) + 8, 40 + round}));
    EXPECT_EQ(managed[0], (2 * round) + 1);
  }
  auto** table = reinterpret_cast<int**>(managed + 2);
  table[0] = pinned + 2;
  table[1] = &registered[3];
  chase(table, 1);
  chase(table + 1, 2);
  synchronizeDevice(0);
  EXPECT_EQ(pinned[2], 49);
  EXPECT_EQ(registered, (std::array{0, 9, 0, 9, 0}));
  unregisterHost(&registered[1]);
  EXPECT_STATUS(HostMemoryNotRegistered, unregisterHost(&registered[1]));
  freePinned(pinned);
  freeDevice(managed);
}

TEST(Memory, HostTouchesManagedMemoryBetweenLaunches) {
  auto* managed = static_cast<int*>(allocateManaged(64, 1));
  managed[0] = 1;
  affine(managed, managed, 5, 0, 1);
  static_cast<volatile int*>(managed)[1] = 2;
  affine(managed + 1, managed + 1, 5, 0, 1);
  enqueueHostFunction(nullptr, [=] { managed[2] = managed[0] + managed[1]; });
  affine(managed + 2, managed + 2, 2, 0, 1);
  synchronizeStream(nullptr);
  EXPECT_EQ(Ints(managed, managed + 3), (Ints{5, 10, 30}));
  freeDevice(managed);
}

TEST(Memory, OnlyItsOwnStreamReusesAFreedBlockAtOnce) {
  StreamHandle first = createStream(true);
  StreamHandle second = createStream(true);
  void* block = allocateAsync(5000, first);
  fillAsync({block, 0, 1, 5000}, first);
  freeAsync(block, first);
  void* other = allocateAsync(5000, second);
  EXPECT_NE(other, block);
  EXPECT_EQ(allocateAsync(4000, first), block);
  freeAsync(block, first);
  synchronizeStream(first);
  EXPECT_EQ(allocateAsync(5000, second), block);
  for (void* pointer : {block, other}) freeDevice(pointer);
  for (StreamHandle stream : {first, second}) destroyStream(stream);
}

TEST(Memory, CrossesBetweenDevices) {
  if (deviceCount() < 2) GTEST_SKIP() << "needs two devices";
  EXPECT_NE(deviceProperties(0).uuid, deviceProperties(1).uuid);
  const DeviceInts onFirst(sequence(3));
  auto* managed = static_cast<int*>(allocateManaged(12, 1));
  affine(managed, onFirst, 1, 1, 3);
  EventHandle written = createEvent(false);
  recordEvent(written, nullptr);

  setCurrentDevice(1);
  const DeviceInts onSecond(Ints(3));
  EXPECT_EQ(findAllocation(onSecond)->device, 1);
  EXPECT_STATUS(InvalidHandle, recordEvent(written, nullptr));
  waitForEvent(nullptr, written);
  affine(onSecond, managed, 10, 0, 3);
  copyAsync({onFirst, onSecond, 12}, nullptr);
  setCurrentDevice(0);
  EXPECT_EQ(onFirst.read(), (Ints{10, 20, 30}));
  EXPECT_EQ(onSecond.read(), (Ints{10, 20, 30}));
  destroyEvent(written);
  freeDevice(managed);
}

} // namespace
} // namespace culantro::core
