#pragma once

#include "runtime/core/internal/slab.h"

#include <deque>

namespace culantro::core {

/// Pinned memory from which a stream's small writes leave, so that their sources are free at once.
class Staging {
public:
  static constexpr size_t kLargestCopy = 64 * kKibibyte;
  /// A synchronous copy gains more by staging, since it would otherwise wait.
  static constexpr size_t kLargestUnawaited = 128 * kKibibyte;

  /// Valid until the commands that the stream is given next have run. Needs the context's mutex.
  char* take(Stream& stream, size_t bytes);
  /// False if the device has fallen so far behind that take() would add a third chunk, or more.
  [[nodiscard]] bool hasRoom(size_t bytes) const;

private:
  static constexpr size_t kChunkBytes = 8 * kLargestCopy;

  struct Chunk {
    std::shared_ptr<Slab> memory;
    ClEvent lastUse;
  };
  std::deque<Chunk> chunks_; ///< Oldest first; the last is being filled.
  size_t used_ = 0;
};

} // namespace culantro::core
