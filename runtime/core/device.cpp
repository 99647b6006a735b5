#include "runtime/core/device.h"

#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/capture.h"
#include "runtime/core/internal/migration.h"
#include "runtime/core/log.h"

namespace culantro::core {
namespace {

constexpr size_t kMostDevices = 256;

struct Slot {
  std::mutex opening;
  std::atomic<Context*> context{nullptr};
};
using Slots = std::array<Slot, kMostDevices>;

thread_local int threadDevice = 0;

const Hardware& hardwareOf(int device) {
  const std::vector<Hardware>& devices = visibleHardware();
  require(device >= 0 && device < deviceCount(), Status::InvalidDevice, "no such device");
  return devices[device];
}

Slot& slotOf(int device) {
  hardwareOf(device);
  return immortal<Slots>()[device];
}

void dropRegistrations(const Context& context) {
  for (const auto& slab : addressSpace().hostSlabs())
    if (slab->kind == MemoryKind::Registered && slab->owner == &context)
      addressSpace().removeSlab(*slab);
}

} // namespace

Context& contextOf(int device) {
  Slot& slot = slotOf(device);
  if (!slot.context) {
    const std::scoped_lock lock(slot.opening);
    if (!slot.context) {
      const Hardware& hardware = hardwareOf(device);
      slot.context = published(new Context(hardware, device));
      drainAtExit();
      log(Topic::Devices, "device " + std::to_string(device) + ": " + hardware.properties.name +
                              " (" + hardware.properties.platform + "), " +
                              (hardware.realAddresses ? "real" : "virtual") + " addresses" +
                              (hardware.portable ? ", portable profile" : ""));
    }
  }
  Context& context = received(slot.context.load());
  context.checkHealth();
  return context;
}

Context& currentContext() { return contextOf(threadDevice); }

std::vector<Context*> openContexts() {
  std::vector<Context*> contexts;
  for (const Slot& slot : immortal<Slots>())
    if (Context* context = slot.context) contexts.push_back(&received(context));
  return contexts;
}

int deviceCount() { return static_cast<int>(std::min(visibleHardware().size(), kMostDevices)); }

const DeviceProperties& deviceProperties(int device) { return hardwareOf(device).properties; }

int currentDevice() {
  visibleHardware();
  return threadDevice;
}

void setCurrentDevice(int device) {
  hardwareOf(device);
  threadDevice = device;
}

void unbindDevice() noexcept { threadDevice = 0; }

void openDevice(int device) { contextOf(device); }

bool isDeviceOpen(int device) { return slotOf(device).context != nullptr; }

void synchronizeDevice(int device) {
  Context& context = contextOf(device);
  forbidCapture(context);
  waitForContext(context);
}

void resetDevice(int device) {
  Slot& slot = slotOf(device);
  if (!slot.context) return;
  // Other devices may be using its pinned and managed memory.
  for (Context* open : openContexts()) guarded("reset", [&] { waitForContext(*open); });
  const std::scoped_lock lock(slot.opening);
  Context* context = slot.context;
  if (!context) return;
  context->buildForNextRun();
  withdrawShadows(*context);
  dropRegistrations(*context);
  dropEvents(*context);
  dropStreams(*context);
  delete slot.context.exchange(nullptr);
}

Status stickyError() noexcept {
  if (!isProcessUsable()) return Status::Success;
  const Context* context = immortal<Slots>()[threadDevice].context;
  return context ? context->sticky.load() : Status::Success;
}

size_t deviceLimit(int device, Limit limit) {
  Context& context = contextOf(device);
  const std::scoped_lock setup(context.setupMutex);
  const ContextLock lock(context.mutex);
  switch (limit) {
  case Limit::StackBytes: return context.stackBytes;
  case Limit::PrintfBytes: return context.printfBytes;
  case Limit::HeapBytes: return context.heapBytes;
  }
  throw Error(Status::UnsupportedLimit, "unknown limit");
}

void setDeviceLimit(int device, Limit limit, size_t value) {
  Context& context = contextOf(device);
  const size_t largest = context.hardware.properties.largestAllocation;
  const std::scoped_lock setup(context.setupMutex);
  const ContextLock lock(context.mutex);
  switch (limit) {
  case Limit::StackBytes:
    require(value <= 512 * kKibibyte, Status::InvalidValue, "the stack is too large");
    context.stackBytes = roundUp(std::max<size_t>(value, 1), 16);
    return;
  case Limit::PrintfBytes:
    require(value <= std::min(largest, 1024 * kMebibyte), Status::InvalidValue,
            "the printf buffer is too large");
    context.printfBytes = roundUp(std::max<size_t>(value, 1), 4 * kKibibyte);
    return;
  case Limit::HeapBytes:
    require(context.heap == 0, Status::InvalidValue, "a kernel has already used the heap");
    require(value <= largest, Status::OutOfMemory, "the heap is too large");
    context.heapBytes = roundUp(std::max<size_t>(value, 1), 4 * kKibibyte);
    return;
  }
  throw Error(Status::UnsupportedLimit, "unknown limit");
}

MemoryUse memoryUse(int device) {
  const size_t total = deviceProperties(device).totalMemory;
  return {total, addressSpace().usedBytes(device)};
}

int installedDeviceCount() { return static_cast<int>(installedHardware().size()); }

const DeviceProperties& installedDeviceProperties(int index) {
  require(index >= 0 && index < installedDeviceCount(), Status::InvalidDevice, "no such device");
  return installedHardware()[index].properties;
}

MemoryUse installedMemoryUse(int index) {
  const size_t total = installedDeviceProperties(index).totalMemory;
  for (int device = 0; device < static_cast<int>(kMostDevices); ++device)
    if (immortal<Slots>()[device].context &&
        hardwareOf(device).device == installedHardware()[index].device)
      return memoryUse(device);
  return {total, 0};
}

} // namespace culantro::core
