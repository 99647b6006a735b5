// Entries as lists of keys on the device, which is how formats are converted and sorted.
#pragma once

#include "runtime/sparse/launch.h"

namespace culantro::sparse {

/// 64-bit integers for the work enqueued during this object's life.
class Numbers {
public:
  Numbers(Stream stream, Index count)
      : memory_(std::max<Index>(count, 1) * sizeof(Index), stream) {}
  [[nodiscard]] Index* data() const { return memory_.get<Index>(); }
  [[nodiscard]] Integers integers() const { return {data(), sizeof(Index)}; }

private:
  core::Scratch memory_;
};

/// Replaces each value by the sum of those before it. There must be room for one more, which
/// becomes the total. Waits for that.
Index scanAndTotal(Stream stream, Index* values, Index count);

/// to[i] = from[order[i]]
void permute(Stream stream, const Integers& from, const Integers& order, const Integers& to,
             Index count);
void permute(Stream stream, const void* from, const Integers& order, void* to, Index count,
             size_t elementBytes);

/// Writes where each of `lines` lines starts among sorted keys, and where the last ends.
void findOffsets(Stream stream, const OffsetArguments& arguments);

/// Writes a matrix's lines and places, where the keys' first coordinate is the line.
void unpack(Stream stream, const Keys& keys, const Sparse& to);

class KeyList {
public:
  /// Room for keys whose coordinates are below these bounds.
  KeyList(Stream stream, Index count, Index firstBound, Index secondBound);
  /// The keys of a matrix's entries.
  KeyList(Stream stream, const Sparse& matrix, bool placeFirst);

  [[nodiscard]] const Keys& keys() const { return keys_; }

  /// Sorts stably, by both coordinates or only by the first, and returns where each key was.
  Integers sort(bool both);

private:
  Stream stream_;
  Numbers memory_;
  Keys keys_;
  int bits_;
  std::array<std::optional<Numbers>, 3> spares_;
};

} // namespace culantro::sparse
