#include "runtime/core/internal/staging.h"

#include "runtime/core/internal/stream_state.h"

namespace culantro::core {

char* Staging::take(Stream& stream, size_t bytes) {
  if (chunks_.empty() || used_ + bytes > kChunkBytes) {
    if (!chunks_.empty()) chunks_.back().lastUse = stream.mark();
    if (!chunks_.empty() && hasMarkerEnded(stream.context, chunks_.front().lastUse)) {
      chunks_.push_back({chunks_.front().memory});
      chunks_.pop_front();
    } else {
      chunks_.push_back({createSlab(&stream.context, MemoryKind::Pinned, kChunkBytes)});
    }
    used_ = 0;
  }
  char* start = pointerTo(chunks_.back().memory->begin + used_);
  used_ += roundUp(bytes, 64);
  return start;
}

bool Staging::hasRoom(size_t bytes) const {
  return used_ + bytes <= kChunkBytes || chunks_.size() < 2 || hasEnded(chunks_.front().lastUse);
}

} // namespace culantro::core
