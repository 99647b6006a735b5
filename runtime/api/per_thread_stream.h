// The _ptds and _ptsz twins of API functions, for which the null stream is the thread's own.
#pragma once

#include "runtime/core/handles.h"

#include <type_traits>
#include <utility>

namespace culantro::api {

/// The stream of a call that takes none, or that finds a null one inside a structure.
inline thread_local core::StreamHandle implicitStream = nullptr;

inline core::StreamHandle orImplicit(core::StreamHandle stream) {
  return stream ? stream : implicitStream;
}

template <auto kFunction>
struct PerThread;

template <typename Code, typename... Parameters, Code (*kFunction)(Parameters...)>
struct PerThread<kFunction> {
  static Code call(Parameters... arguments) {
    const core::StreamHandle outer =
        std::exchange(implicitStream, reinterpret_cast<core::StreamHandle>(core::kPerThreadStream));
    const Code code = kFunction(adapt(arguments)...);
    implicitStream = outer;
    return code;
  }

  template <typename T>
  static T adapt(T argument) {
    if constexpr (std::is_same_v<T, core::StreamHandle>) return orImplicit(argument);
    return argument;
  }
};

} // namespace culantro::api

/// An indirect function is the one way to define a C symbol without spelling out its parameters.
#define CULANTRO_PER_THREAD(name, suffix)                                                          \
  extern "C" {                                                                                     \
  decltype(&name) resolve_##name() { return culantro::api::PerThread<name>::call; }                \
  decltype(name) name##_##suffix __attribute__((ifunc("resolve_" #name)));                         \
  }
