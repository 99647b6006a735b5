#include "runtime/api/fat_binary.h"

#include "image/zstandard.h"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <vector>

namespace culantro::fatbin {
namespace {

struct Header {
  uint32_t magic;
  uint16_t version;
  uint16_t headerBytes;
  uint64_t bodyBytes;
};
static_assert(sizeof(Header) == kHeaderBytes);

struct EntryHeader {
  uint16_t kind;
  uint16_t version;
  uint32_t headerBytes; ///< With the name and options that may follow.
  uint64_t paddedBytes;
  uint32_t compressedBytes;
  uint32_t optionsOffset;
  uint32_t codeVersion;
  uint32_t architecture;
  uint32_t nameOffset;
  uint32_t nameBytes;
  uint64_t flags;
  uint64_t obfuscationKey;
  uint64_t uncompressedBytes;
};
static_assert(sizeof(EntryHeader) == 64);

constexpr uint16_t kPtxKind = 1;
constexpr uint64_t kLz4 = 0x2000;
constexpr uint64_t kZstandard = 0x8000;
constexpr uint64_t kOtherCompression = 0x5000;
/// A target such as sm_90a or sm_100f, whose code may use instructions that no other has.
constexpr uint64_t kSpecificTarget = 0x300000;
constexpr uint64_t kLargestPtx = LZ4_MAX_INPUT_SIZE;
constexpr uint64_t kBestLz4Ratio = 255;

struct Entry {
  EntryHeader header;
  std::string_view payload;
};

void require(bool condition, const char* fault) {
  if (!condition) throw FormatError(std::string("the fat binary ") + fault);
}

std::string_view take(std::string_view& bytes, uint64_t count) {
  require(count <= bytes.size(), "is truncated");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

/// A header that starts `bytes`, and says how long it is.
template <typename T>
T takeHeader(std::string_view& bytes) {
  T header;
  require(sizeof header <= bytes.size(), "is truncated");
  std::memcpy(&header, bytes.data(), sizeof header);
  require(header.headerBytes >= sizeof header, "has a damaged header");
  take(bytes, header.headerBytes);
  return header;
}

std::vector<Entry> ptxEntries(std::string_view bytes) {
  require(bytes.starts_with(kMagic), "has a damaged header");
  const auto header = takeHeader<Header>(bytes);
  std::vector<Entry> entries;
  for (std::string_view body = take(bytes, header.bodyBytes); !body.empty();) {
    const auto entry = takeHeader<EntryHeader>(body);
    const std::string_view payload = take(body, entry.paddedBytes);
    if (entry.kind == kPtxKind) entries.push_back({entry, payload});
  }
  return entries;
}

std::optional<std::string> unpackLz4(std::string_view packed, uint64_t size) {
  std::string text(size, '\0');
  const int wanted = static_cast<int>(size);
  if (LZ4_decompress_safe(packed.data(), text.data(), static_cast<int>(packed.size()), wanted) !=
      wanted)
    return std::nullopt;
  return text;
}

std::string decompress(Entry entry) {
  const std::string_view packed = take(entry.payload, entry.header.compressedBytes);
  const uint64_t size = entry.header.uncompressedBytes;
  const bool isLz4 = (entry.header.flags & kLz4) != 0;
  // A damaged size must not become a huge allocation.
  const uint64_t bound = isLz4 ? packed.size() * kBestLz4Ratio
                               : ZSTD_getFrameContentSize(packed.data(), packed.size());
  require(bound != ZSTD_CONTENTSIZE_ERROR && size <= std::min(bound, kLargestPtx) &&
              packed.size() <= kLargestPtx,
          "gives an impossible size for its PTX");
  std::optional<std::string> text =
      isLz4 ? unpackLz4(packed, size) : image::unpackFrame(packed, size);
  require(text.has_value(), "has PTX that does not decompress");
  return std::move(*text);
}

std::string textOf(const Entry& entry) {
  require(entry.header.obfuscationKey == 0, "has obfuscated PTX");
  require((entry.header.flags & kOtherCompression) == 0, "is compressed in an unknown way");
  std::string text = (entry.header.flags & (kLz4 | kZstandard)) != 0 ? decompress(entry)
                                                                     : std::string(entry.payload);
  text.resize(std::strlen(text.c_str()));
  require(text.find(".version") != std::string::npos, "has an entry that is not PTX");
  return text;
}

} // namespace

uint64_t claimedSize(std::string_view header) {
  Header fields{};
  std::memcpy(&fields, take(header, sizeof fields).data(), sizeof fields);
  return fields.headerBytes + std::min<uint64_t>(fields.bodyBytes, INT64_MAX);
}

std::optional<std::string> bestPtx(std::string_view bytes, int capability) {
  const std::vector<Entry> entries = ptxEntries(bytes);
  if (entries.empty()) return std::nullopt;
  return textOf(*std::ranges::min_element(entries, {}, [&](const Entry& entry) {
    const int64_t excess = int64_t{entry.header.architecture} - capability;
    return std::tuple((entry.header.flags & kSpecificTarget) != 0, excess > 0, std::abs(excess));
  }));
}

std::string holding(std::string_view ptx) {
  const size_t paddedBytes = (ptx.size() + 8) / 8 * 8;
  const struct {
    Header whole;
    EntryHeader entry;
  } headers{{0, 1, sizeof(Header), sizeof(EntryHeader) + paddedBytes},
            {kPtxKind, 0x101, sizeof(EntryHeader), paddedBytes}};
  std::string bytes(reinterpret_cast<const char*>(&headers), sizeof headers);
  bytes.replace(0, kMagic.size(), kMagic).append(ptx).resize(sizeof headers + paddedBytes);
  return bytes;
}

} // namespace culantro::fatbin
