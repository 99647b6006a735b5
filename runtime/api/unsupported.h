// The stubs that cmake/ApiLibrary.cmake makes for functions that are listed but not implemented.
#pragma once

#include "runtime/core/log.h"

/// A stub reads none of its arguments, so one signature serves for all.
#define CULANTRO_UNSUPPORTED(name, code)                                                           \
  extern "C" int name() {                                                                          \
    culantro::core::warnOnce(#name " is not supported");                                           \
    return code;                                                                                   \
  }
