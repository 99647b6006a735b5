#include "runtime/core/internal/staging.h"

#include "runtime/core/internal/stream_state.h"

#include <bit>

namespace culantro::core {

char* Staging::take(Stream& stream, size_t bytes) {
  if (!fitsLastChunk(bytes)) {
    if (!chunks_.empty()) chunks_.back().lastUse = stream.mark();
    const bool oldestIsFree =
        !chunks_.empty() && hasMarkerEnded(stream.context, chunks_.front().lastUse);
    chunks_.push_back({oldestIsFree && chunks_.front().size() >= bytes
                           ? chunks_.front().memory
                           : createSlab(&stream.context, MemoryKind::Pinned,
                                        std::max(kChunkBytes, std::bit_ceil(bytes)))});
    if (oldestIsFree) chunks_.pop_front();
    used_ = 0;
  }
  char* start = pointerTo(chunks_.back().memory->begin + used_);
  used_ += roundUp(bytes, 64);
  return start;
}

bool Staging::hasRoom(size_t bytes) const {
  return fitsLastChunk(bytes) || chunks_.size() < 2 || hasEnded(chunks_.front().lastUse);
}

} // namespace culantro::core
