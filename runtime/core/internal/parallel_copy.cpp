#include "runtime/core/internal/parallel_copy.h"

#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/process.h"

#include <cstring>
#include <future>

namespace culantro::core {
namespace {

constexpr size_t kPieceBytes = kMebibyte;
/// A thread fills or drains one piece while the device has the other.
constexpr size_t kPiecesPerThread = 2;
constexpr size_t kBufferBytes = kPiecesPerThread * kPieceBytes;
constexpr size_t kSmallestCopy = 256 * kKibibyte;
/// Below this, starting threads takes longer than they save.
constexpr size_t kSmallestSharedCopy = 8 * kMebibyte;
constexpr size_t kMostThreads = 8;

std::shared_ptr<Slab> takeBuffer(Context& context) {
  ContextLock lock(context.mutex);
  if (context.spareCopyBuffers.empty()) {
    lock.unlock();
    return createSlab(&context, MemoryKind::Pinned, kBufferBytes);
  }
  std::shared_ptr<Slab> buffer = std::move(context.spareCopyBuffers.back());
  context.spareCopyBuffers.pop_back();
  return buffer;
}

/// What the threads of one copy share. Each takes the next piece that no other has.
class Crew {
public:
  Crew(Submission& submission, const Region& device, const Region& host, size_t bytes, bool isWrite)
      : submission_(submission), buffer_(device.slab->buffer.get()),
        origin_(device.address - device.slab->begin), host_(pointerTo(host.address)), bytes_(bytes),
        isWrite_(isWrite) {}

  void work() {
    Context& context = submission_.context;
    std::shared_ptr<Slab> pinned = takeBuffer(context);
    std::array<Piece, kPiecesPerThread> pieces;
    try {
      for (size_t turn = 0, offset = 0; (offset = next_.fetch_add(kPieceBytes)) < bytes_;
           turn = (turn + 1) % pieces.size()) {
        finish(pieces[turn]);
        pieces[turn] = {pointerTo(pinned->begin + (turn * kPieceBytes)), offset,
                        std::min(kPieceBytes, bytes_ - offset)};
        start(pieces[turn]);
      }
      for (Piece& piece : pieces) finish(piece);
    } catch (...) {
      clFinish(submission_.queue()); // The device may still be using the pinned memory.
      throw;
    }
    const ContextLock lock(context.mutex);
    if (context.spareCopyBuffers.size() < kMostThreads)
      context.spareCopyBuffers.push_back(std::move(pinned));
  }

private:
  struct Piece {
    char* pinned = nullptr;
    size_t offset = 0;
    size_t bytes = 0;
    ClEvent moved;
  };

  void start(Piece& piece) {
    const auto move = [&](auto call) {
      return submission_.tryEnqueue(&piece.moved, call, buffer_, CL_FALSE, origin_ + piece.offset,
                                    piece.bytes, piece.pinned);
    };
    if (isWrite_) std::memcpy(piece.pinned, host_ + piece.offset, piece.bytes);
    submission_.context.check(isWrite_ ? move(clEnqueueWriteBuffer) : move(clEnqueueReadBuffer),
                              "copying between the host and the device");
    submission_.context.start(submission_.queue());
  }

  void finish(const Piece& piece) const {
    if (!piece.moved) return;
    waitForMarker(submission_.context, piece.moved);
    submission_.context.checkHealth();
    if (!isWrite_) std::memcpy(host_ + piece.offset, piece.pinned, piece.bytes);
  }

  Submission& submission_;
  cl_mem buffer_;
  size_t origin_;
  char* host_;
  size_t bytes_;
  bool isWrite_;
  std::atomic<size_t> next_{0};
};

} // namespace

bool tryParallelCopy(const Region& to, const Region& from, const Extent& extent, const char* name,
                     Stream& stream) {
  const Hardware& hardware = stream.context.hardware;
  const bool isWrite = !from.slab;
  const Region& device = isWrite ? to : from;
  const Region& host = isWrite ? from : to;
  if (extent.width < kSmallestCopy || extent.bytes() != extent.width || host.slab ||
      device.isHostVisible() || (hardware.properties.integrated && !hardware.portable) ||
      hardware.quirks.has(Quirk::RunsOnlyWhenAwaited))
    return false;
  const size_t threads =
      extent.width < kSmallestSharedCopy
          ? 1
          : std::min({kMostThreads, usableProcessors(), extent.width / kBufferBytes});

  if (isWrite) {
    // Earlier work may be what fills the source.
    waitAsNextInStream(stream);
    lookForPinnedAddresses(stream.context, {pointerTo(from.address), extent.width});
  }
  {
    Submission submission(stream);
    const ActivitySpan span(stream, name, extent.width);
    submission.withoutLock([&] {
      Crew crew(submission, device, host, extent.width, isWrite);
      // One that gets no thread is deferred, and then finds no piece left.
      std::vector<std::future<void>> helpers(threads - 1);
      for (std::future<void>& helper : helpers) helper = std::async([&] { crew.work(); });
      crew.work();
      for (std::future<void>& helper : helpers) helper.get();
    });
  }
  waitForStream(stream);
  return true;
}

} // namespace culantro::core
