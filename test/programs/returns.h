// A check of an API call's code that carries on after a failure, so one run shows every difference.
#pragma once

#include "check.h"

inline int wrongCodes = 0;

#define RETURNS(expected, ...)                                                                     \
  do {                                                                                             \
    const int code_ = (__VA_ARGS__);                                                               \
    if (code_ != (expected)) {                                                                     \
      std::printf("%s:%d: %s returned %d, not %s\n", __FILE__, __LINE__, #__VA_ARGS__, code_,      \
                  #expected);                                                                      \
      std::fflush(stdout);                                                                         \
      ++wrongCodes;                                                                                \
    }                                                                                              \
  } while (0)

#define DRV_OK(...) RETURNS(0, __VA_ARGS__)

/// Ends main.
inline int verdict() {
  std::puts(wrongCodes == 0 ? "PASS" : "FAIL");
  return wrongCodes != 0;
}
