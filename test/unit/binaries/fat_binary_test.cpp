#include "runtime/api/fat_binary.h"

#include "runtime/api/modules.h"

#include <gtest/gtest.h>
#include <lz4.h>
#include <zstd.h>

#include <cstring>
#include <sys/mman.h>

namespace culantro::fatbin {
namespace {

constexpr uint16_t kPtx = 1;
constexpr uint16_t kMachineCode = 2;
constexpr uint64_t kLz4 = 0x2000;
constexpr uint64_t kZstandard = 0x8000;
constexpr uint64_t kSpecificTarget = 0x100000;

template <typename T>
void put(std::string& bytes, size_t offset, T value) {
  std::memcpy(&bytes[offset], &value, sizeof value);
}

std::string ptxFor(int architecture) {
  return ".version 8.0\n.target sm_" + std::to_string(architecture) + std::string(200, '\n');
}

std::string entry(uint16_t kind, int architecture, uint64_t flags = 0) {
  const std::string text = ptxFor(architecture) + '\0';
  std::string payload = text;
  if (flags == kLz4)
    payload.resize(LZ4_compress_default(text.data(), payload.data(), static_cast<int>(text.size()),
                                        static_cast<int>(text.size())));
  if (flags == kZstandard)
    payload.resize(ZSTD_compress(payload.data(), text.size(), text.data(), text.size(), 1));
  std::string header(80, '\0');
  put(header, 0, kind);
  put<uint32_t>(header, 4, header.size());
  put<uint32_t>(header, 16, payload.size());
  payload.resize((payload.size() + 7) / 8 * 8);
  put<uint64_t>(header, 8, payload.size());
  put(header, 28, architecture);
  put(header, 40, flags);
  put<uint64_t>(header, 56, text.size());
  return header + payload;
}

std::string fatBinary(const std::string& entries) {
  std::string header = std::string(kMagic) + std::string(12, '\0');
  put<uint16_t>(header, 6, header.size());
  put<uint64_t>(header, 8, entries.size());
  return header + entries;
}

/// A copy of `bytes` that ends where an unreadable page begins, until the next call.
std::string_view fenced(std::string_view bytes) {
  constexpr size_t kRoom = 65536;
  static char* const fence = [] {
    char* start = static_cast<char*>(
        mmap(nullptr, 2 * kRoom, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(start + kRoom, kRoom, PROT_NONE);
    return start + kRoom;
  }();
  return {fence - bytes.size(), bytes.copy(fence - bytes.size(), bytes.size())};
}

TEST(FatBinary, ReadsPlainAndCompressedPtx) {
  for (const uint64_t flags : {uint64_t{0}, kLz4, kZstandard})
    EXPECT_EQ(bestPtx(fenced(fatBinary(entry(kPtx, 75, flags))), 75), ptxFor(75)) << flags;
}

TEST(FatBinary, ChoosesTheNewestPtxThatTheDeviceCouldRunOrElseTheOldest) {
  const std::string bytes = fatBinary(entry(kPtx, 90) + entry(kPtx, 52) + entry(kMachineCode, 75) +
                                      entry(kPtx, 70) + entry(kPtx, 80));
  EXPECT_EQ(bestPtx(bytes, 75), ptxFor(70));
  EXPECT_EQ(bestPtx(bytes, 80), ptxFor(80));
  EXPECT_EQ(bestPtx(bytes, 120), ptxFor(90));
  EXPECT_EQ(bestPtx(bytes, 35), ptxFor(52));
}

TEST(FatBinary, TakesPtxForOneChipOnlyAsALastResort) {
  const std::string specific = entry(kPtx, 90, kSpecificTarget);
  EXPECT_EQ(bestPtx(fatBinary(specific + entry(kPtx, 120)), 90), ptxFor(120));
  EXPECT_EQ(bestPtx(fatBinary(specific), 75), ptxFor(90));
}

TEST(FatBinary, FindsNothingInMachineCode) {
  EXPECT_FALSE(bestPtx(fatBinary(entry(kMachineCode, 75)), 75));
  EXPECT_FALSE(bestPtx(fatBinary(""), 75));
}

TEST(FatBinary, RefusesEveryTruncation) {
  const std::string bytes = fatBinary(entry(kPtx, 75, kLz4) + entry(kMachineCode, 75));
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(bestPtx(fenced(bytes.substr(0, size)), 75), FormatError) << size;
}

TEST(FatBinary, RefusesATruncationWhenGivenOnlyAnAddress) {
  const std::string bytes = fatBinary(entry(kPtx, 75));
  EXPECT_EQ(api::codeAt(fenced(bytes).data()), bytes);
  for (const size_t size : {kMagic.size(), kHeaderBytes, bytes.size() - 1})
    EXPECT_THROW(api::codeAt(fenced(bytes.substr(0, size)).data()), core::Error) << size;
}

/// Damage to padding or to the text goes unnoticed; the fence catches any read past the end.
TEST(FatBinary, SurvivesDamageToAnyByteAndRefusesDamagedSizes) {
  for (const uint64_t flags : {kLz4, kZstandard}) {
    const std::string intact = fatBinary(entry(kPtx, 75, flags));
    for (size_t offset = 0; offset < intact.size(); ++offset) {
      const bool isSize = (offset >= 6 && offset < 16) || (offset >= 20 && offset < 36) ||
                          (offset >= 72 && offset < 80);
      std::string damaged = intact;
      damaged[offset] = static_cast<char>(~damaged[offset]);
      try {
        bestPtx(fenced(damaged), 75);
        EXPECT_FALSE(isSize) << offset;
      } catch (const FormatError& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with("the fat binary"));
      }
    }
  }
}

} // namespace
} // namespace culantro::fatbin
