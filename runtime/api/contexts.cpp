#include "runtime/api/contexts.h"

#include "runtime/api/arrays.h"
#include "runtime/api/handle_table.h"
#include "runtime/api/pools.h"
#include "runtime/api/textures.h"
#include "runtime/core/device.h"

#include <deque>
#include <vector>

namespace culantro::api {
namespace {

struct Contexts {
  std::mutex mutex;
  std::deque<Context> all;

  Context& add(int device, bool isPrimary) {
    Context& context = all.emplace_back();
    context.device = device;
    context.isPrimary = isPrimary;
    context.id = all.size();
    return context;
  }
};

struct Owned {
  Context* context;
  void* resource;
  void (*release)(void*);
};
using OwnedTable = HandleTable<void*, Owned>;

std::atomic<bool> isInitialized{false};
/// Until then a reset frees everything, and nothing needs an owner.
std::atomic<bool> hasCreatedContext{false};

// A list of plain pointers, because a thread_local with a destructor would be gone by the time
// that static destructors call CUDA.
struct StackEntry {
  Context* context;
  StackEntry* below;
};
thread_local StackEntry stackTop{};

void followStackTop() {
  if (stackTop.context)
    core::setCurrentDevice(stackTop.context->device);
  else
    core::unbindDevice();
}

bool sharesDevice(const Context& context) {
  auto& contexts = immortal<Contexts>();
  const std::scoped_lock lock(contexts.mutex);
  return std::ranges::any_of(contexts.all, [&](const Context& other) {
    return &other != &context && other.device == context.device && other.isActive();
  });
}

/// Frees what the context owns; the device's last context takes all its state along.
void retire(Context& context) {
  std::vector<Owned> resources;
  immortal<OwnedTable>().eraseIf([&](const Owned& owned) {
    if (owned.context == &context) resources.push_back(owned);
    return owned.context == &context;
  });
  for (const Owned& owned : resources)
    core::guarded("retire", [&] { owned.release(owned.resource); });
  if (sharesDevice(context)) return;
  core::resetDevice(context.device);
  forgetTextures(context.device);
  forgetArrays(context.device);
  forgetPoolAllocations(context.device);
}

void checkContextFlags(unsigned flags) {
  requireFlags(flags, cudaDeviceMask);
  const unsigned schedule = flags & cudaDeviceScheduleMask;
  requireValue((schedule & (schedule - 1)) == 0, "more than one way to schedule");
}

} // namespace

void initialize() {
  core::deviceCount();
  if (!isInitialized.load(std::memory_order_relaxed)) isInitialized = true;
}

void requireInitialized() {
  require(isInitialized, cudaErrorInitializationError, "cuInit has not been called");
  core::deviceCount();
}

Context& primaryContext(int device) {
  core::deviceProperties(device);
  auto& contexts = immortal<Contexts>();
  const std::scoped_lock lock(contexts.mutex);
  for (Context& context : contexts.all)
    if (context.isPrimary && context.device == device) return context;
  return contexts.add(device, true);
}

Context& retainPrimaryContext(int device) {
  Context& context = primaryContext(device);
  if (!context.isActive() && !core::isDeviceOpen(device)) core::openDevice(device);
  ++context.retains;
  return context;
}

void releasePrimaryContext(int device) {
  Context& context = primaryContext(device);
  int retains = context.retains;
  do require(retains > 0, cudaErrorDeviceUninitialized, "the primary context is not retained");
  while (!context.retains.compare_exchange_weak(retains, retains - 1));
  if (!context.isActive()) retire(context);
}

void resetPrimaryContext(int device) {
  Context& context = primaryContext(device);
  retire(context);
  context.isHeldByRuntime = false;
  context.flags = 0;
}

Context& createContext(int device, unsigned flags) {
  checkContextFlags(flags);
  core::openDevice(device);
  hasCreatedContext = true;
  auto& contexts = immortal<Contexts>();
  std::unique_lock lock(contexts.mutex);
  Context& context = contexts.add(device, false);
  lock.unlock();
  context.flags = flags;
  pushContext(&context);
  return context;
}

void destroyContext(Context* context) {
  require(!checkContext(nonNull(context)).isPrimary, cudaErrorDeviceUninitialized,
          "a primary context is released, not destroyed");
  context->isDestroyed = true;
  retire(*context);
  if (stackTop.context == context) popContext();
}

Context& checkContext(Context* context) {
  if (!context || context != stackTop.context) {
    auto& contexts = immortal<Contexts>();
    const std::scoped_lock lock(contexts.mutex);
    require(std::ranges::any_of(contexts.all, [&](const Context& c) { return &c == context; }),
            cudaErrorDeviceUninitialized, "there is no such context");
  }
  require(!context->isDestroyed, cudaErrorContextIsDestroyed, "the context was destroyed");
  return *context;
}

Context* currentContext() { return stackTop.context; }

void pushContext(Context* context) {
  checkContext(nonNull(context));
  stackTop = {context, stackTop.context ? new StackEntry(stackTop) : nullptr};
  followStackTop();
}

Context* popContext() {
  const StackEntry popped = stackTop;
  require(popped.context != nullptr, cudaErrorDeviceUninitialized, "no context is current");
  stackTop = popped.below ? *popped.below : StackEntry{};
  delete popped.below;
  followStackTop();
  return popped.context;
}

void setCurrentContext(Context* context) {
  if (context) {
    stackTop.context = &checkContext(context);
    followStackTop();
  } else if (stackTop.context) {
    popContext();
  }
}

Context& bindRuntimeContext() {
  initialize();
  if (!stackTop.context) setCurrentContext(&primaryContext(core::currentDevice()));
  Context& context = checkContext(stackTop.context);
  if (context.isPrimary && !context.isHeldByRuntime) {
    core::openDevice(context.device);
    context.isHeldByRuntime = true;
  }
  return context;
}

DeviceScope::DeviceScope(int device) : outer_(core::currentDevice()) {
  core::setCurrentDevice(device);
}

DeviceScope::~DeviceScope() {
  core::guarded("DeviceScope", [&] { core::setCurrentDevice(outer_); });
}

void own(void* resource, void (*release)(void*)) {
  if (hasCreatedContext && resource)
    immortal<OwnedTable>().set(resource, {stackTop.context, resource, release});
}

void disown(void* resource) {
  if (hasCreatedContext) immortal<OwnedTable>().erase(resource);
}

Context& ownerOf(void* resource, int device) {
  const auto owned = immortal<OwnedTable>().find(resource);
  return owned && owned->context ? *owned->context : primaryContext(device);
}

void setContextFlags(Context& context, unsigned flags) {
  checkContextFlags(flags);
  context.flags = flags;
}

void setCacheConfig(Context& context, cudaFuncCache config) {
  requireValue(static_cast<unsigned>(config) <= cudaFuncCachePreferEqual,
               "unknown cache preference");
  context.cacheConfig = config;
}

void setSharedConfig(Context& context, cudaSharedMemConfig config) {
  requireValue(static_cast<unsigned>(config) <= cudaSharedMemBankSizeEightByte,
               "unknown bank size");
  if (config != cudaSharedMemBankSizeDefault) context.sharedConfig = config;
}

size_t contextLimit(const Context& context, cudaLimit limit) {
  switch (limit) {
  case cudaLimitStackSize:
  case cudaLimitPrintfFifoSize:
  case cudaLimitMallocHeapSize:
    return core::deviceLimit(context.device, static_cast<core::Limit>(limit));
  case cudaLimitDevRuntimePendingLaunchCount: return context.pendingLaunchLimit;
  case cudaLimitMaxL2FetchGranularity: return context.fetchGranularity;
  case cudaLimitPersistingL2CacheSize: return 0;
  case cudaLimitDevRuntimeSyncDepth:
    fail(cudaErrorUnsupportedLimit, "kernels cannot launch kernels");
  }
  fail(cudaErrorInvalidValue, "unknown limit");
}

void setContextLimit(Context& context, cudaLimit limit, size_t value) {
  contextLimit(context, limit);
  if (limit == cudaLimitDevRuntimePendingLaunchCount) {
    context.pendingLaunchLimit = value;
  } else if (limit == cudaLimitMaxL2FetchGranularity) {
    requireValue(value <= 128, "the granularity is at most 128 bytes");
    context.fetchGranularity = value;
  } else if (limit == cudaLimitPersistingL2CacheSize) {
    require(value == 0, cudaErrorUnsupportedLimit, "no cache can be set aside");
  } else {
    core::setDeviceLimit(context.device, static_cast<core::Limit>(limit), value);
  }
}

} // namespace culantro::api
