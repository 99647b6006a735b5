// Dropout. Its state stays on the device, so a replayed graph draws a new mask each time.
#include "runtime/dnn/launch.h"

#include <cmath>

using namespace culantro::dnn;

struct cudnnDropoutStruct {
  float rate = 0;
  DropoutState* state = nullptr;
  unsigned long long seed = 0;
};

namespace {

constinit KernelFamily dropoutKernels(layerModule, "dropout");
constinit KernelFamily reseedKernels(layerModule, "reseed");

void reseed(Stream stream, const ReseedArguments& arguments) {
  reseedKernels.launch(stream, CUDA_R_32I, 1, arguments, 1);
}

DropoutState* checkedState(Stream stream, void* state, size_t bytes) {
  requireValid(bytes >= sizeof(DropoutState), "the room for the states is too small");
  return static_cast<DropoutState*>(
      checkedMemory(stream, state, sizeof(DropoutState), alignof(DropoutState)));
}

void requireRate(float rate) { requireValid(rate >= 0 && rate <= 1, "the rate is not in [0, 1]"); }

/// A byte per element, rounded up for callers that allocate it as floats or doubles.
size_t maskBytes(const Layout& x) { return piecesOf(x.count(), 8) * 8; }

/// With a state it draws the mask, and otherwise applies it.
void drop(Stream stream, float rate, const DropoutState* state, const Tensor& x, const Tensor& y,
          void* reserve, size_t reserveBytes) {
  requireAlike(x, y);
  requireValid(reserveBytes >= maskBytes(x), "the reserve space is too small");
  const Layout mask = x.packed();
  launchElements(
      dropoutKernels, stream, {&y, &x, &mask},
      DropoutArguments{
          .y = y.operand,
          .x = x.operand,
          .mask = static_cast<unsigned char*>(checkedMemory(stream, reserve, maskBytes(x))),
          .state = state,
          .threshold = static_cast<unsigned long long>(std::ldexp(double{rate}, 32)),
          .scale = rate < 1 ? 1 / (1.0 - rate) : 0});
}

} // namespace

CULANTRO_DESCRIPTOR(Dropout)

cudnnStatus_t cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t* bytes) {
  return enter(__func__, handle, [&](Stream) { pointee(bytes) = sizeof(DropoutState); });
}

cudnnStatus_t cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t xDesc, size_t* bytes) {
  return answer(__func__, bytes, [&] { return maskBytes(described(xDesc)); });
}

cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t dropout, cudnnHandle_t handle,
                                        float rate, void* states, size_t stateBytes,
                                        unsigned long long seed) {
  return enter(__func__, handle, [&](Stream stream) {
    cudnnDropoutStruct& settings = pointee(dropout);
    requireRate(rate);
    // Without states, only the rate changes.
    if (states) {
      settings = {rate, checkedState(stream, states, stateBytes), seed};
      reseed(stream, {settings.state, seed, true});
    }
    settings.rate = rate;
  });
}

cudnnStatus_t cudnnRestoreDropoutDescriptor(cudnnDropoutDescriptor_t dropout, cudnnHandle_t handle,
                                            float rate, void* states, size_t stateBytes,
                                            unsigned long long seed) {
  return enter(__func__, handle, [&](Stream stream) {
    requireRate(rate);
    pointee(dropout) = {rate, states ? checkedState(stream, states, stateBytes) : nullptr, seed};
  });
}

cudnnStatus_t cudnnGetDropoutDescriptor(cudnnDropoutDescriptor_t dropout, cudnnHandle_t handle,
                                        float* rate, void** states, unsigned long long* seed) {
  return enter(__func__, handle, [&](Stream) {
    report(rate, pointee(dropout).rate);
    report(states, dropout->state);
    report(seed, dropout->seed);
  });
}

cudnnStatus_t cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t dropout,
                                  cudnnTensorDescriptor_t xDesc, const void* x,
                                  cudnnTensorDescriptor_t yDesc, void* y, void* reserve,
                                  size_t reserveBytes) {
  return enter(__func__, handle, [&](Stream stream) {
    DropoutState* state = checkedState(stream, pointee(dropout).state, sizeof(DropoutState));
    drop(stream, dropout->rate, state, {stream, xDesc, x}, {stream, yDesc, y}, reserve,
         reserveBytes);
    reseed(stream, {state});
  });
}

cudnnStatus_t cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t dropout,
                                   cudnnTensorDescriptor_t dyDesc, const void* dy,
                                   cudnnTensorDescriptor_t dxDesc, void* dx, void* reserve,
                                   size_t reserveBytes) {
  return enter(__func__, handle, [&](Stream stream) {
    drop(stream, pointee(dropout).rate, nullptr, {stream, dyDesc, dy}, {stream, dxDesc, dx},
         reserve, reserveBytes);
  });
}
