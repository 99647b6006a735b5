// The kernels that compute each element from the same element of their inputs.
#pragma once

#include "indexing.cuh"
#include "layer_arguments.h"

#include <curand_kernel.h>

namespace culantro::dnn {

template <class Visit>
DEVICE void forEach(const Elements& elements, Visit visit) {
  const unsigned begin = blockIdx.x * elements.chunk;
  walk(elements.space,
       {begin + threadIdx.x, lesser(begin + elements.chunk, elements.space.count), blockDim.x}, {},
       visit);
}

/// Whether `value` replaces `best` in a search for the largest, which a NaN either wins or loses.
template <class T>
DEVICE bool exceeds(T value, T best, bool nansWin) {
  if (value != value || best != best) return nansWin ? best == best : value == value;
  return value > best;
}

template <class T>
DEVICE void combine(const CombineArguments& arguments) {
  forEach(arguments.elements, [&](const Offsets& at) {
    T a = arguments.aScale.as<T>(), b = arguments.bScale.as<T>();
    if (arguments.a.data) a *= get<T>(arguments.a, at.of[1]);
    if (arguments.b.data) b *= get<T>(arguments.b, at.of[2]);
    switch (arguments.op) {
    case CUDNN_OP_TENSOR_ADD: a += b; break;
    case CUDNN_OP_TENSOR_MUL: a *= b; break;
    case CUDNN_OP_TENSOR_MIN: a = exceeds(-b, -a, arguments.propagateNans) ? b : a; break;
    case CUDNN_OP_TENSOR_MAX: a = exceeds(b, a, arguments.propagateNans) ? b : a; break;
    case CUDNN_OP_TENSOR_SQRT: a = sqrt(a); break;
    default: a = 1 - a;
    }
    put(arguments.c, at.of[0], a, arguments.blend);
  });
}

template <class T>
DEVICE T activated(const Activation& activation, T x) {
  const T coefficient = activation.coefficient.as<T>();
  const bool swish = activation.mode == CUDNN_ACTIVATION_SWISH;
  switch (activation.mode) {
  case CUDNN_ACTIVATION_SIGMOID:
  case CUDNN_ACTIVATION_SWISH: return (swish ? x : 1) / (1 + exp(swish ? -coefficient * x : -x));
  case CUDNN_ACTIVATION_RELU: return rectified(x, activation.propagateNans);
  case CUDNN_ACTIVATION_TANH: return tanh(x);
  case CUDNN_ACTIVATION_CLIPPED_RELU:
    return lesser(rectified(x, activation.propagateNans), coefficient);
  case CUDNN_ACTIVATION_ELU: return x > 0 ? x : coefficient * expm1(x);
  default: return x;
  }
}

/// Each reads the same one of x and y as in NVIDIA's library, which matters to callers that keep
/// only one, and has the same value at a kink.
template <class T>
DEVICE T activationGradient(const Activation& activation, T x, T y, T dy) {
  const T coefficient = activation.coefficient.as<T>();
  switch (activation.mode) {
  case CUDNN_ACTIVATION_SIGMOID: return dy * y * (1 - y);
  case CUDNN_ACTIVATION_RELU: return x > 0 ? dy : 0;
  case CUDNN_ACTIVATION_TANH: return dy * (1 - y * y);
  case CUDNN_ACTIVATION_CLIPPED_RELU: return x > 0 && x <= coefficient ? dy : 0;
  case CUDNN_ACTIVATION_ELU: return y > 0 ? dy : dy * (y + coefficient);
  case CUDNN_ACTIVATION_SWISH: {
    const T gate = 1 / (1 + exp(-coefficient * x));
    return dy * gate * (1 + coefficient * x * (1 - gate));
  }
  default: return dy;
  }
}

template <class T>
DEVICE void activate(const ActivationArguments& arguments) {
  forEach(arguments.elements, [&](const Offsets& at) {
    put(arguments.result, at.of[0], activated(arguments.activation, get<T>(arguments.x, at.of[1])),
        arguments.blend);
  });
}

template <class T>
DEVICE void activateBackward(const ActivationArguments& arguments) {
  forEach(arguments.elements, [&](const Offsets& at) {
    const T dx = activationGradient(arguments.activation, get<T>(arguments.x, at.of[1]),
                                    get<T>(arguments.y, at.of[2]), get<T>(arguments.dy, at.of[3]));
    put(arguments.result, at.of[0], dx, arguments.blend);
  });
}

template <class T>
DEVICE void dropout(const DropoutArguments& arguments) {
  forEach(arguments.elements, [&](const Offsets& at) {
    unsigned char& kept = arguments.mask[at.of[2]];
    if (arguments.state) {
      const auto [seed, calls] = *arguments.state;
      kept = curand_Philox4x32_10(make_uint4(at.of[2], 0, calls, calls >> 32),
                                  make_uint2(seed, seed >> 32))
                 .x >= arguments.threshold;
    }
    put(arguments.y, at.of[0], kept ? get<T>(arguments.x, at.of[1]) * arguments.scale.as<T>() : 0);
  });
}

DEVICE void reseed(const ReseedArguments& arguments) {
  if (arguments.restart)
    *arguments.state = {arguments.seed, 0};
  else
    arguments.state->calls++;
}

} // namespace culantro::dnn
