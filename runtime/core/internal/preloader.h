// Loads the kernels that this program used last time while it is still setting up, since a driver
// takes milliseconds to load even a cached build.
#pragma once

#include "runtime/core/internal/background_builder.h"
#include "runtime/core/internal/opencl.h"

#include <map>
#include <set>

namespace culantro::core {

struct Context;

class Preloader {
public:
  void start(Context& context);
  /// Waits for the load in progress, and drops the rest.
  void stop() { loader_.stop(); }

  /// The kernel cached under this key, if it has been loaded or is being; else null.
  ClKernel take(const std::string& entry, const std::string& key);
  /// Notes the kernel for the next run.
  void remember(const std::string& entry);

private:
  void load(Context& context, const std::string& entry);

  std::string notesKey_; ///< Empty if nothing is to be preloaded.
  std::set<std::string> expected_;

  std::mutex mutex_;
  std::condition_variable loadEnded_;
  std::set<std::string> waiting_;
  std::string loading_;
  uint64_t nanosecondsSpent_ = 0;
  std::map<std::string, ClKernel> loaded_; ///< By key.
  std::vector<std::string> used_;
  bool notesAreStale_ = false;

  BackgroundBuilder loader_;
};

} // namespace culantro::core
