// runtime/api is what the runtime API and the driver API have in common. It is part of libculantro,
// since the two share its state. Its functions take the runtime API's types, check their arguments
// and throw core::Error.
#pragma once

#include "runtime/core/error.h"
#include "runtime/core/immortal.h"

#include <driver_types.h>

#include <algorithm>
#include <span>

namespace culantro::api {

[[noreturn]] inline void fail(cudaError_t code, const char* why) {
  throw core::Error(static_cast<core::Status>(code), why);
}

inline void require(bool condition, cudaError_t code, const char* why) {
  if (!condition) fail(code, why);
}

inline void requireValue(bool condition, const char* why) {
  require(condition, cudaErrorInvalidValue, why);
}

inline void requireFlags(unsigned long long flags, unsigned long long known) {
  requireValue((flags & ~known) == 0, "unknown flags");
}

/// An argument that may not be null.
template <typename T>
T* nonNull(T* pointer) {
  requireValue(pointer != nullptr, "a required pointer is null");
  return pointer;
}

template <typename T>
std::span<T> listOf(T* items, size_t count) {
  return {count == 0 ? items : nonNull(items), count};
}

/// `Result(pointer).set(value)` checks the pointer before it computes the value, so nothing leaks.
template <typename T>
class Result {
public:
  explicit Result(T* place) : place_(nonNull(place)) {}
  template <typename Value>
  void set(Value value) const {
    *place_ = static_cast<T>(value);
  }

private:
  T* place_;
};

template <typename T, typename Value>
void setIfWanted(T* place, Value value) {
  if (place) *place = static_cast<T>(value);
}

inline size_t checkedProduct(size_t a, size_t b, cudaError_t code = cudaErrorInvalidValue) {
  size_t product = 0;
  require(!__builtin_mul_overflow(a, b, &product), code, "a size overflows");
  return product;
}

/// Whether `length` units from `offset` lie within `size`, whatever their magnitudes.
inline bool fits(size_t offset, size_t length, size_t size) {
  return offset <= size && length <= size - offset;
}

/// Cuts `text` short if it must, and always ends it.
inline void copyText(char* buffer, size_t capacity, std::string_view text) {
  if (capacity > 0) buffer[text.copy(buffer, capacity - 1)] = '\0';
}

using core::immortal;

} // namespace culantro::api
