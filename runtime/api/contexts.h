// Contexts. All those of a device share its memory and its legacy stream; a context adds settings,
// a place on a thread's stack, and ownership of what was made while it was current.
#pragma once

#include <driver_types.h>

#include <array>
#include <atomic>
#include <cstdint>

/// Never freed, since any thread's stack may still name a destroyed context.
struct CUctx_st {
  int device = 0;
  bool isPrimary = false;
  uint64_t id = 0;
  std::atomic<bool> isDestroyed{false};
  /// A primary context is active while the runtime or a driver API caller holds it.
  std::atomic<bool> isHeldByRuntime{false};
  std::atomic<int> retains{0};

  // Settings that are remembered and change nothing.
  std::atomic<unsigned> flags{0};
  std::atomic<cudaFuncCache> cacheConfig{cudaFuncCachePreferNone};
  std::atomic<cudaSharedMemConfig> sharedConfig{cudaSharedMemBankSizeFourByte};
  std::atomic<size_t> pendingLaunchLimit{2048};
  std::atomic<size_t> fetchGranularity{64};

  [[nodiscard]] bool isActive() const {
    return isPrimary ? isHeldByRuntime || retains > 0 : !isDestroyed;
  }
};

namespace culantro::api {

using Context = CUctx_st;

inline constexpr int kCudaVersion = 13000;

/// cuInit, which the runtime API implies. Throws if there is no device, or after a fork.
void initialize();
void requireInitialized();

Context& primaryContext(int device);
Context& retainPrimaryContext(int device);
void releasePrimaryContext(int device);
void resetPrimaryContext(int device);

/// Also pushes it.
Context& createContext(int device, unsigned flags);
void destroyContext(Context* context);
/// Throws unless the handle names a context that can be used.
Context& checkContext(Context* context);

/// Null if the thread has none.
Context* currentContext();
void pushContext(Context* context);
Context* popContext();
/// Replaces the top of the stack; null pops it.
void setCurrentContext(Context* context);
/// The context of a runtime API call: the current one, or else the primary one, which it activates.
Context& bindRuntimeContext();

/// Makes a device current for one call.
class DeviceScope {
public:
  explicit DeviceScope(int device);
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope();

private:
  int outer_;
};

/// Has `release(resource)` called if the current context ends before `disown(resource)`.
void own(void* resource, void (*release)(void*));
void disown(void* resource);
/// The context in which a resource of `device` was made.
Context& ownerOf(void* resource, int device);

void setContextFlags(Context& context, unsigned flags);
void setCacheConfig(Context& context, cudaFuncCache config);
void setSharedConfig(Context& context, cudaSharedMemConfig config);
size_t contextLimit(const Context& context, cudaLimit limit);
void setContextLimit(Context& context, cudaLimit limit, size_t value);

} // namespace culantro::api
