// The relocatable part of libcufft_static.a, which the program's device link joins with its
// callbacks.
#include "runtime/fft/callback.h"

namespace culantro::fft {
namespace {

template <class T, bool Loads>
__global__ void callBack(const CallbackArguments arguments) {
  const Index index = Index{blockIdx.x} * kThreads + threadIdx.x;
  if (index >= arguments.box.elements()) return;
  const size_t offset = offsetIn(arguments.array, arguments.box.placeOf(index));
  T& element = static_cast<T*>(arguments.packed)[index];
  if constexpr (Loads)
    element = reinterpret_cast<T (*)(void*, size_t, void*, void*)>(arguments.function)(
        arguments.array.data, offset, arguments.userData, nullptr);
  else
    reinterpret_cast<void (*)(void*, size_t, T, void*, void*)>(arguments.function)(
        arguments.array.data, offset, element, arguments.userData, nullptr);
}

template <class T, bool Loads>
bool launch(const CallbackArguments& arguments, cudaStream_t stream) {
  void* pointers[] = {const_cast<CallbackArguments*>(&arguments)};
  const unsigned blocks = (arguments.box.elements() + kThreads - 1) / kThreads;
  return cudaLaunchKernel(callBack<T, Loads>, blocks, kThreads, pointers, 0, stream) == cudaSuccess;
}

} // namespace
} // namespace culantro::fft

cufftResult cufftXtSetCallback(cufftHandle plan, void** function, cufftXtCallbackType type,
                               void** userData) {
  using namespace culantro::fft;
  constexpr decltype(Callback::launch) kLaunchers[CUFFT_CB_UNDEFINED] = {
      launch<float2, true>,  launch<double2, true>,  launch<float, true>,  launch<double, true>,
      launch<float2, false>, launch<double2, false>, launch<float, false>, launch<double, false>};
  if (static_cast<unsigned>(type) >= CUFFT_CB_UNDEFINED) return CUFFT_INVALID_TYPE;
  if (!function) return CUFFT_INVALID_VALUE;
  const Callback callback{kLaunchers[type], *function, userData ? *userData : nullptr};
  return culantroFftSetCallback(plan, type, &callback);
}
