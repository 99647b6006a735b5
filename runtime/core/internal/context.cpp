#include "runtime/core/internal/context.h"

#include "runtime/core/internal/process.h"
#include "runtime/core/internal/stream_state.h"
#include "runtime/core/log.h"

namespace culantro::core {
namespace {

using namespace std::chrono_literals;

/// A stall of some 150 ms is repaid only by a long run. A short one builds for the next as it ends.
constexpr auto kBuildDelay = 5s;
constexpr auto kLongestCatchUp = 3s;

/// OpenCL's only way to say why a command failed after it was enqueued.
void CL_CALLBACK logDriverMessage(const char* text, const void*, size_t, void*) {
  if (text && isLogged(Topic::Errors)) warn(std::string("the OpenCL driver says: ") + text);
}

bool isShortage(cl_int code) {
  return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
         code == CL_OUT_OF_RESOURCES || code == CL_INVALID_BUFFER_SIZE;
}

/// Even a blocking call is followed by a wait for its event, which alone says that the command
/// succeeded, and in OpenCL 1.2 that other queues see what it wrote.
template <typename Call, typename... Arguments>
void runNow(Context& context, const char* what, Call call, Arguments... arguments) {
  const auto guard = context.guardDriver();
  ClEvent done;
  context.check(call(context.serviceQueue.get(), arguments..., 0, nullptr, done.receive()), what);
  if (context.hardware.quirks.has(Quirk::WaitsOnlyByEvent)) clFlush(context.serviceQueue.get());
  context.check(clWaitForEvents(1, done.list()), what);
}

} // namespace

Context::Context(const Hardware& hardware, int ordinal)
    : hardware(hardware), ordinal(ordinal),
      backgroundBuilder(hardware.quirks.has(Quirk::BuildsStallLaunches) ? kBuildDelay : 0s) {
  const LoadingDrivers loading;
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(hardware.platform), 0};
  cl_int code = CL_SUCCESS;
  handle = ClContext(
      clCreateContext(properties.data(), 1, &hardware.device, logDriverMessage, nullptr, &code));
  if (code != CL_SUCCESS) {
    const std::string message =
        "cannot open " + hardware.properties.name + ": OpenCL error " + std::to_string(code);
    warnOnce(message);
    throw Error(code == CL_OUT_OF_HOST_MEMORY ? Status::OutOfMemory : Status::DeviceUnavailable,
                message);
  }
  serviceQueue = createQueue(hardware.serialStreams);
  legacy = addStream(*this, StreamKind::Legacy);
  std::array<char, image::kLockBytes> zeros{};
  locks = createBuffer(zeros.size(), CL_MEM_COPY_HOST_PTR, zeros.data());
  preloader.start(*this);
}

Context::~Context() { stopBackgroundWork(); }

void Context::buildForNextRun() {
  if (sticky == Status::Success) backgroundBuilder.catchUp(kLongestCatchUp);
}

void Context::stopBackgroundWork() {
  backgroundBuilder.stop();
  preloader.stop();
  relay.stop();
}

void Context::fail(Status status) {
  Status none = Status::Success;
  sticky.compare_exchange_strong(none, status);
}

bool Context::responds() {
  if (!locks) return true;
  const auto guard = guardDriver();
  cl_uint word = 0;
  return clEnqueueReadBuffer(serviceQueue.get(), locks.get(), CL_TRUE, 0, sizeof word, &word, 0,
                             nullptr, nullptr) == CL_SUCCESS;
}

void Context::throwFailure(cl_int code, const char* what) {
  const std::string message = std::string(what) + " failed with OpenCL error " +
                              std::to_string(code) + " on " + hardware.properties.name;
  if (sticky == Status::Success && !responds()) {
    warn("the device has stopped, most likely after a kernel's illegal memory access: " + message);
    fail(Status::LaunchFailed);
  }
  checkHealth();
  if (isShortage(code)) throw Error(Status::OutOfMemory, message);
  warnOnce(message);
  throw Error(Status::Unknown, message);
}

ContextLock Context::guardDriver() {
  return hardware.quirks.has(Quirk::RunsOnlyWhenAwaited) ? ContextLock(mutex) : ContextLock();
}

void Context::flush(cl_command_queue queue) {
  if (!hardware.quirks.has(Quirk::RunsOnlyWhenAwaited)) check(clFlush(queue), "flushing a queue");
}

void Context::start(cl_command_queue queue) const {
  if (!hardware.quirks.has(Quirk::StartsWithoutFlush) &&
      !hardware.quirks.has(Quirk::RunsOnlyWhenAwaited))
    clFlush(queue);
}

ClQueue Context::createQueue(bool timed) {
  cl_int code = CL_SUCCESS;
  ClQueue queue(clCreateCommandQueue(handle.get(), hardware.device,
                                     timed && hardware.eventTimes ? CL_QUEUE_PROFILING_ENABLE : 0,
                                     &code));
  check(code, "creating a queue");
  return queue;
}

ClBuffer Context::createBuffer(size_t bytes, cl_mem_flags flags, void* host) {
  const auto guard = guardDriver();
  cl_int code = CL_SUCCESS;
  ClBuffer buffer(clCreateBuffer(handle.get(), CL_MEM_READ_WRITE | flags, bytes, host, &code));
  check(code, "creating a buffer");
  return buffer;
}

void Context::readNow(cl_mem buffer, size_t offset, size_t bytes, void* host) {
  if (bytes != 0)
    runNow(*this, "reading a buffer", clEnqueueReadBuffer, buffer, CL_TRUE, offset, bytes, host);
}

void Context::writeNow(cl_mem buffer, size_t offset, size_t bytes, const void* host) {
  if (bytes != 0)
    runNow(*this, "writing a buffer", clEnqueueWriteBuffer, buffer, CL_TRUE, offset, bytes, host);
}

void Context::zeroNow(cl_mem buffer, size_t offset, size_t bytes) {
  if (bytes == 0) return;
  const cl_uint zero = 0;
  const size_t patternBytes = (offset | bytes) % sizeof zero == 0 ? sizeof zero : 1;
  runNow(*this, "clearing a buffer", clEnqueueFillBuffer, buffer, &zero, patternBytes, offset,
         bytes);
}

Pool& Context::pool(MemoryKind kind) {
  if (kind == MemoryKind::Device) return devicePool_;
  return kind == MemoryKind::Pinned ? pinnedPool_ : managedPool_;
}

void Context::initialize(uintptr_t address, size_t bytes, std::string_view initial) {
  const std::shared_ptr<Slab> slab = addressSpace().slabAt(address);
  const size_t offset = address - slab->begin;
  try {
    writeNow(slab->buffer.get(), offset, initial.size(), initial.data());
    zeroNow(slab->buffer.get(), offset + initial.size(), bytes - initial.size());
  } catch (...) {
    const Allocation allocation = *addressSpace().allocationAt(address);
    addressSpace().remove(allocation.begin(), [](const auto&) { return true; });
    devicePool_.reclaim(allocation.reservation());
    throw;
  }
}

void Context::attach(const Slab& slab) {
  if (!slab.buffer) return;
  const ContextLock lock(mutex);
  windows.add({slab.begin, slab.end, slab.begin, slab.buffer.get()});
  if (slab.kind != MemoryKind::Device) ++addressableHostSlabs;
}

bool Context::detachIfIdle(const Slab& slab) {
  const ContextLock lock(mutex);
  if (std::ranges::any_of(streams, [](const auto& stream) { return stream->isBusy(); }))
    return false;
  if (!slab.buffer) return true;
  windows.remove(slab.begin);
  if (slab.kind != MemoryKind::Device) --addressableHostSlabs;
  return true;
}

} // namespace culantro::core
