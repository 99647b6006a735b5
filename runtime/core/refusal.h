// For libraries whose status codes say more than the core's.
#pragma once

#include "runtime/core/error.h"

namespace culantro::core {

/// A call that cannot go ahead, with the library's own code to return.
template <typename Code>
struct Refusal : std::runtime_error {
  Refusal(Code code, const char* message) : std::runtime_error(message), status(code) {}
  Code status;
};

/// As `guarded`, but a Refusal ends as Status::Unknown and leaves its code in `refusal`.
template <typename Code, typename Body>
Status guardedWithRefusal(const char* function, Code& refusal, Body&& body) noexcept {
  return guarded(function, [&] {
    try {
      body();
    } catch (const Refusal<Code>& error) {
      refusal = error.status;
      throw Error(Status::Unknown, error.what());
    }
  });
}

} // namespace culantro::core
