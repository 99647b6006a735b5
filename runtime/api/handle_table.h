#pragma once

#include "runtime/api/checks.h"

#include <atomic>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace culantro::api {

/// A value that no handle of any kind has had, so that a stale or foreign one is always noticed.
inline void* newHandle() {
  static std::atomic<uintptr_t> next{uintptr_t{0xA91} << 48};
  return reinterpret_cast<void*>(next += 16);
}

/// Small records by handle, for any thread. An unknown handle throws `kUnknown`.
template <typename Handle, typename Record, cudaError_t kUnknown = cudaErrorInvalidResourceHandle>
class HandleTable {
public:
  Handle add(Record record) {
    const auto handle = static_cast<Handle>(newHandle());
    set(handle, std::move(record));
    return handle;
  }

  void set(Handle handle, Record record) {
    const std::scoped_lock lock(mutex_);
    records_.insert_or_assign(handle, std::move(record));
  }

  std::optional<Record> find(Handle handle) {
    const std::scoped_lock lock(mutex_);
    const auto found = records_.find(handle);
    return found == records_.end() ? std::nullopt : std::optional(found->second);
  }

  /// Calls `action` on the record, under the table's lock.
  template <typename Action>
  auto with(Handle handle, Action action) {
    const std::scoped_lock lock(mutex_);
    const auto found = records_.find(handle);
    require(found != records_.end(), kUnknown, "the handle is stale or foreign");
    return action(found->second);
  }

  Record get(Handle handle) {
    return with(handle, [](const Record& record) { return record; });
  }

  std::optional<Record> erase(Handle handle) {
    const std::scoped_lock lock(mutex_);
    auto node = records_.extract(handle);
    return node ? std::optional(std::move(node.mapped())) : std::nullopt;
  }

  Record take(Handle handle) {
    std::optional<Record> record = erase(handle);
    require(record.has_value(), kUnknown, "the handle is stale or foreign");
    return *std::move(record);
  }

  template <typename Predicate>
  void eraseIf(Predicate predicate) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(records_, [&](const auto& entry) { return predicate(entry.second); });
  }

  void eraseDevice(int device) {
    eraseIf([&](const Record& record) { return record.device == device; });
  }

private:
  std::mutex mutex_;
  std::unordered_map<Handle, Record> records_;
};

} // namespace culantro::api
