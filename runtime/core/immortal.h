// State that is made on first use and shared between threads without a lock.
#pragma once

// NOLINTBEGIN: ThreadSanitizer's interface, which is null unless the program uses it.
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak]] void __tsan_release(void* address);
// NOLINTEND

namespace culantro::core {

/// In a program under ThreadSanitizer our atomics are invisible, since we are not instrumented.
/// These tell it that making an object comes before each use of it.
template <typename T>
T* published(T* object) {
  if (__tsan_release) __tsan_release(object);
  return object;
}

template <typename T>
T& received(T* object) {
  if (__tsan_acquire) __tsan_acquire(object);
  return *object;
}

/// The one T of the process. It is never destroyed, so programs may call us from their destructors.
template <typename T>
T& immortal() {
  static T* const instance = published(new T());
  return received(instance);
}

} // namespace culantro::core
