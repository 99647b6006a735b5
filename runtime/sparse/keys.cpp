#include "runtime/sparse/keys.h"

#include <bit>

namespace culantro::sparse {
namespace {

constinit KernelFamily scanKernels(kernelModule, "scanChunks");
constinit KernelFamily countKernels(kernelModule, "countDigits");
constinit KernelFamily moveKernels(kernelModule, "moveByDigit");
constinit KernelFamily permuteKernels(kernelModule, "permute");
constinit KernelFamily offsetKernels(kernelModule, "findOffsets");
constinit KernelFamily packKernels(kernelModule, "packKeys");
constinit KernelFamily unpackKernels(kernelModule, "unpackKeys");

int bitsBelow(Index bound) { return std::bit_width(std::max<uint64_t>(bound, 2) - 1); }

/// Replaces each value by the sum of those before it.
void scan(Stream stream, Index* values, Index count) {
  constexpr Index kLength = Index{8} * kThreads;
  const Index chunks = piecesOf(count, kLength);
  std::optional<Numbers> sums;
  if (chunks > 1) {
    Index* const totals = sums.emplace(stream, chunks).data();
    scanKernels.launch(stream, kCoordinates, chunks,
                       ScanArguments{values, count, kLength, nullptr, totals});
    scan(stream, totals, chunks);
  }
  scanKernels.launch(
      stream, kCoordinates, chunks,
      ScanArguments{values, count, kLength, sums ? sums->data() : nullptr, nullptr, true});
}

} // namespace

Index scanAndTotal(Stream stream, Index* values, Index count) {
  core::fillAsync({.destination = values + count, .width = sizeof(Index)}, stream);
  scan(stream, values, count + 1);
  return download(stream, values + count);
}

void permute(Stream stream, const Integers& from, const Integers& order, const Integers& to,
             Index count) {
  launch(permuteKernels, stream, kCoordinates, count, PermuteArguments{from, to, order, count});
}

void permute(Stream stream, const void* from, const Integers& order, void* to, Index count,
             size_t elementBytes) {
  const int bytes = elementBytes < 4 ? 1 : elementBytes == 4 ? 4 : 8;
  launch(permuteKernels, stream, kCoordinates, count,
         PermuteArguments{{const_cast<void*>(from), bytes},
                          {to, bytes},
                          order,
                          count,
                          static_cast<int>(elementBytes) / bytes});
}

void findOffsets(Stream stream, const OffsetArguments& arguments) {
  launch(offsetKernels, stream, kCoordinates, arguments.lines + 1, arguments);
}

void unpack(Stream stream, const Keys& keys, const Sparse& to) {
  launch(unpackKernels, stream, kCoordinates, keys.count, KeyArguments{to, keys});
  if (to.compressed)
    findOffsets(stream,
                {{keys.data, sizeof(Index)}, keys.count, keys.shift, to.lines, to.lineCount});
}

KeyList::KeyList(Stream stream, Index count, Index firstBound, Index secondBound)
    : stream_(stream), memory_(stream, count), keys_{memory_.data(), count, bitsBelow(secondBound)},
      bits_(keys_.shift + bitsBelow(firstBound)) {
  requireSupported(bits_ < 64, "an entry's row and column need more than 63 bits");
}

KeyList::KeyList(Stream stream, const Sparse& matrix, bool placeFirst)
    : KeyList(stream, matrix.entries, placeFirst ? matrix.placeCount : matrix.lineCount,
              placeFirst ? matrix.lineCount : matrix.placeCount) {
  launch(packKernels, stream, kCoordinates, keys_.count, KeyArguments{matrix, keys_, placeFirst});
}

// A radix sort, from the lowest digit.
Integers KeyList::sort(bool both) {
  constexpr Index kFewBlocks = 4; // One thread scans a digit's counts.
  const Index count = keys_.count, blocks = piecesOf(count, kSortedPerBlock);
  Integers origins{.step = 1};
  if (count == 0) return origins;
  const Numbers counts(stream_, (blocks + 1) * kThreads);
  Index* const totals = counts.data() + (blocks * kThreads);
  for (std::optional<Numbers>& spare : spares_) spare.emplace(stream_, count);
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): all were just made.
  const auto spare = [&](int index) { return spares_[index]->data(); };
  Index *otherKeys = spare(0), *order = spare(1), *otherOrder = spare(2);
  for (int bit = both ? 0 : keys_.shift; bit < bits_; bit += kDigitBits) {
    const SortArguments arguments{keys_.data,    origins, count,     bit,
                                  counts.data(), totals,  otherKeys, otherOrder};
    countKernels.launch(stream_, kCoordinates, blocks, arguments);
    scanKernels.launch(
        stream_, kCoordinates, kThreads,
        ScanArguments{counts.data(), blocks * kThreads, blocks, nullptr, totals, true},
        blocks <= kFewBlocks ? 1 : kThreads);
    moveKernels.launch(stream_, kCoordinates, blocks, arguments);
    std::swap(keys_.data, otherKeys);
    std::swap(order, otherOrder);
    origins = {order, sizeof(Index)};
  }
  return origins;
}

} // namespace culantro::sparse
