#pragma once

#include "runtime/core/error.h"
#include "runtime/core/internal/process.h"
#include "runtime/core/internal/support.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace culantro::core {

/// A number that no other handle, allocation or capture of this process has had.
inline uint64_t uniqueId() {
  static std::atomic<uint64_t> next{256};
  return next++;
}

/// Maps the handles that programs hold to objects. A handle is a number and is never reused, so a
/// stale one cannot name a newer object.
template <typename Handle, typename Object, Status Unknown = Status::InvalidHandle>
class HandleTable {
public:
  Handle add(std::shared_ptr<Object> object) {
    const auto handle = reinterpret_cast<Handle>(pointerTo(uniqueId() * alignof(void*)));
    const std::scoped_lock lock(mutex_);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  /// Null if there is no such handle.
  std::shared_ptr<Object> find(Handle handle) {
    checkProcess();
    const std::scoped_lock lock(mutex_);
    const auto found = objects_.find(handle);
    return found == objects_.end() ? nullptr : found->second;
  }

  std::shared_ptr<Object> at(Handle handle) {
    std::shared_ptr<Object> object = find(handle);
    require(object != nullptr, Unknown, "the handle is null, stale or foreign");
    return object;
  }

  std::shared_ptr<Object> remove(Handle handle) {
    std::shared_ptr<Object> object = at(handle);
    const std::scoped_lock lock(mutex_);
    require(objects_.erase(handle) != 0, Unknown, "the handle is stale");
    return object;
  }

  std::vector<std::shared_ptr<Object>> all() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::shared_ptr<Object>> objects;
    for (const auto& entry : objects_) objects.push_back(entry.second);
    return objects;
  }

  template <typename Predicate>
  void removeIf(Predicate predicate) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(objects_, [&](const auto& entry) { return predicate(*entry.second); });
  }

private:
  std::mutex mutex_;
  std::unordered_map<Handle, std::shared_ptr<Object>> objects_;
};

} // namespace culantro::core
