// The process's life as it concerns the core: loading drivers, forking and exiting.
#pragma once

#include <cstddef>

namespace culantro::core {

/// Within the affinity mask and a container's quota.
size_t usableProcessors();

/// False in a forked child, during exit, and in a call that an OpenCL driver makes while loading.
bool isProcessUsable() noexcept;
/// Throws the matching error unless it is. Comes before any lock, which a fork may have left held.
void checkProcess();

/// Marks this thread as being inside a driver's start-up code. Threads that start meanwhile get a
/// large stack: a CPU driver keeps the private memory of a whole block on its worker's.
class LoadingDrivers {
public:
  LoadingDrivers();
  LoadingDrivers(const LoadingDrivers&) = delete;
  LoadingDrivers& operator=(const LoadingDrivers&) = delete;
  ~LoadingDrivers();

private:
  size_t usualStackBytes_;
};

/// Arranges to finish the devices' work at exit. Call it after a driver has started, so that it
/// runs before that driver's destructors.
void drainAtExit();
/// For a thread that streams wait for: if it calls exit(), their work can never finish.
void forbidDrainOnThisThread();

} // namespace culantro::core
