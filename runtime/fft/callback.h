// How libcufft_static.a tells libcufft.so of a callback. A function pointer means something only
// within one device link, so the kernel that calls it must be linked into the program.
#pragma once

#include "runtime/fft/kernels/arguments.h"

#include <cufftXt.h>

namespace culantro::fft {

struct CallbackArguments {
  void* function;
  void* userData;
  Array array;  ///< The caller's, which only the callback touches.
  void* packed; ///< What the loads give, or the stores take.
  Box box;
};

struct Callback {
  /// Calls the function for each element of the box, and returns whether the launch worked.
  bool (*launch)(const CallbackArguments&, cudaStream_t) = nullptr;
  void* function = nullptr;
  void* userData = nullptr;
};

extern "C" cufftResult culantroFftSetCallback(cufftHandle plan, cufftXtCallbackType type,
                                              const Callback* callback);

} // namespace culantro::fft
