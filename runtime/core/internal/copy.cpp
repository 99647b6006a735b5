#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/parallel_copy.h"
#include "runtime/core/internal/transfer.h"

#include <cstring>

namespace culantro::core {
namespace {

struct Transfer {
  Extent extent;
  Region to;
  Region from;

  explicit Transfer(const Copy& copy)
      : extent{copy.width, copy.height, copy.depth},
        to(copy.destination, copy.destinationPitch, copy.destinationSlicePitch, extent,
           copy.destinationSide),
        from(copy.source, copy.sourcePitch, copy.sourceSlicePitch, extent, copy.sourceSide) {
    flatten(extent, {&to, &from});
  }

  void runOnHost() const {
    for (size_t slice = 0; slice < extent.depth; ++slice)
      for (size_t row = 0; row < extent.height; ++row)
        std::memmove(pointerTo(to.rowAt(row, slice)), pointerTo(from.rowAt(row, slice)),
                     extent.width);
  }

  [[nodiscard]] const char* name() const {
    if (!to.isOnDevice()) return "copy to the host";
    return from.isOnDevice() ? "copy on the device" : "copy to the device";
  }
};

bool isEmpty(const Copy& copy) { return Extent{copy.width, copy.height, copy.depth}.empty(); }

/// The two calls of each pair take the same arguments.
template <typename Linear, typename Rectangular>
void moveRows(Submission& submission, Linear linear, Rectangular rectangular, const Rows& rows,
              char* host, size_t hostPitch, const Extent& extent, cl_bool blocking) {
  const std::array<size_t, 3> size{extent.width, extent.height, 1};
  const std::array<size_t, 3> hostOrigin{};
  constexpr const char* kWhat = "copying between the host and the device";
  if (extent.height == 1)
    submission.enqueue(kWhat, linear, rows.buffer, blocking, rows.offset, extent.width, host);
  else
    submission.enqueue(kWhat, rectangular, rows.buffer, blocking, rows.origin().data(),
                       hostOrigin.data(), size.data(), rows.pitch, 0, hostPitch, 0, host);
}

/// The host waits for pageable memory in any case, and drivers are quicker when told so.
bool mayBlock(const Transfer& transfer, const Context& context) {
  const Region& device = transfer.to.isOnDevice() ? transfer.to : transfer.from;
  return !device.slab->migrates() && !context.hardware.quirks.has(Quirk::WaitsOnlyByEvent);
}

void enqueueSlices(const Transfer& transfer, Submission& submission, const HostAccess& access,
                   cl_bool blocking) {
  const auto& [extent, to, from] = transfer;
  for (size_t slice = 0; slice < extent.depth; ++slice) {
    if (!from.isOnDevice()) {
      moveRows(submission, clEnqueueWriteBuffer, clEnqueueWriteBufferRect,
               rowsOf(to, slice, access), pointerTo(from.rowAt(0, slice)), from.pitch, extent,
               blocking);
    } else if (!to.isOnDevice()) {
      moveRows(submission, clEnqueueReadBuffer, clEnqueueReadBufferRect,
               rowsOf(from, slice, access), pointerTo(to.rowAt(0, slice)), to.pitch, extent,
               blocking);
    } else {
      copyRows(submission, rowsOf(to, slice, access), rowsOf(from, slice, access), extent.width,
               extent.height);
    }
  }
}

/// At least one end is on the stream's device. Returns whether pageable memory is still in use.
bool enqueueOnDevice(Transfer transfer, Stream& stream, bool callerWaits) {
  auto& [extent, to, from] = transfer;
  HostAccess access(stream.context);
  for (const Region* region : {&to, &from})
    if (region->isOnDevice()) access.add(region->slab, {});
  access.acquire();
  if (!from.isOnDevice())
    lookForPinnedAddresses(stream.context, {pointerTo(from.address), extent.width});

  Submission submission(stream);
  access.before(submission);
  const ActivitySpan span(stream, transfer.name(), extent.bytes());
  bool pageable = !to.slab || !from.slab;
  if (!from.slab && !callerWaits && from.span <= Staging::kLargestCopy) {
    from.address = addressOf(
        std::memcpy(stream.staging.take(stream, from.span), pointerTo(from.address), from.span));
    pageable = false;
  }
  const Region& host = to.isOnDevice() ? from : to;
  const bool blocks = pageable && mayBlock(transfer, stream.context);
  const uint64_t before = stream.enqueued;
  if (pageable || (host.slab && host.slab->kind == MemoryKind::Registered)) {
    // A driver may copy memory that it has not pinned, and wait for the queue, inside the call.
    submission.withoutLock([&] {
      try {
        enqueueSlices(transfer, submission, access, blocks ? CL_TRUE : CL_FALSE);
      } catch (...) {
        // The program may free its memory once it has the error, while earlier slices still use it.
        clFinish(submission.queue());
        throw;
      }
    });
  } else {
    enqueueSlices(transfer, submission, access, CL_FALSE);
  }
  access.after(submission);
  // Unless another thread has added work meanwhile, this saves the wait a call to the driver.
  // A blocking write may return before the device has the bytes.
  if (blocks && from.isOnDevice() && stream.enqueued == before && !isRecordingActivity())
    noteCompletion(stream, before + 1);
  return pageable;
}

/// A synchronous copy to the device is also a wait for the stream. Where there is nothing to wait
/// for, it is done as soon as its bytes are staged.
bool tryUnawaitedWrite(const Transfer& transfer, Stream& stream) {
  const auto& [extent, to, from] = transfer;
  if (from.isOnDevice() || to.isHostVisible() || extent.bytes() != extent.width ||
      extent.width > Staging::kLargestUnawaited)
    return false;
  const ContextLock lock(stream.context.mutex);
  if (!nothingToAwait(stream) || !stream.staging.hasRoom(extent.width)) return false;
  lookForPinnedAddresses(stream.context, {pointerTo(from.address), extent.width});
  Submission submission(stream);
  const ActivitySpan span(stream, transfer.name(), extent.width);
  submission.writeUnawaited(to.slab->buffer.get(), to.address - to.slab->begin,
                            pointerTo(from.address), extent.width);
  return true;
}

/// Devices share no OpenCL context, so the bytes cross through the host, and the host waits.
void copyAcrossDevices(const Transfer& transfer, Stream& stream) {
  const auto run = [&](const Transfer& leg, const Region& deviceEnd) {
    Context* owner = deviceEnd.otherOwner(stream.context);
    Stream& on = owner ? *owner->legacy : stream;
    if (deviceEnd.isOnDevice()) {
      enqueueOnDevice(leg, on, true);
      waitForStream(on);
    } else {
      leg.runOnHost();
    }
  };
  waitForStream(stream);
  const auto& [extent, to, from] = transfer;
  if (!to.isOnDevice() || !from.isOnDevice() || to.slab->owner == from.slab->owner) {
    run(transfer, to.otherOwner(stream.context) ? to : from);
    return;
  }
  std::vector<char> bytes(extent.bytes());
  const Region between(bytes.data(), extent.width, extent.width * extent.height, extent,
                       Side::Host);
  Transfer leg = transfer;
  leg.to = between;
  run(leg, from);
  leg = transfer;
  leg.from = between;
  run(leg, to);
}

} // namespace

void checkCopy(const Copy& copy) {
  if (!isEmpty(copy)) [[maybe_unused]]
    const Transfer checked(copy);
}

bool enqueueCopy(const Copy& copy, Stream& stream, bool callerWaits) {
  if (isEmpty(copy)) return false;
  const Transfer transfer(copy);
  const Region& to = transfer.to;
  const Region& from = transfer.from;
  if (to.otherOwner(stream.context) || from.otherOwner(stream.context)) {
    copyAcrossDevices(transfer, stream);
  } else if ((callerWaits && tryUnawaitedWrite(transfer, stream)) ||
             tryParallelCopy(to, from, transfer.extent, transfer.name(), stream)) {
    return false;
  } else if (to.isOnDevice() || from.isOnDevice()) {
    if (enqueueOnDevice(transfer, stream, callerWaits) && !callerWaits) waitForStream(stream);
  } else if (to.slab && from.slab && !callerWaits) {
    Submission(stream).callHost([transfer] { transfer.runOnHost(); });
  } else {
    waitAsNextInStream(stream);
    transfer.runOnHost();
  }
  return to.isHostVisible() || from.isHostVisible();
}

} // namespace culantro::core
