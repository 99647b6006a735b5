// The kernels that read a window around each point: pooling and response normalisation. A thread
// writes one element, and a gradient gathers from the windows that hold it, so nothing is atomic.
#pragma once

#include "elements.cuh"

namespace culantro::dnn {

DEVICE Region windowOf(const Point& output, const Windows& windows, const Box& inputs) {
  Region region{output, output};
#pragma unroll
  for (int d = Channel; d < kDimensions; d++) {
    const int start = output.at[d] * int(windows.strides[d].value) - windows.pads[d];
    region.low.at[d] = max(start, 0);
    region.high.at[d] = min(start + windows.sizes[d], int(inputs.extents[d].value));
  }
  return region;
}

DEVICE Region outputsThatRead(const Point& input, const Windows& windows, const Box& outputs) {
  Region region{input, input};
#pragma unroll
  for (int d = Channel; d < kDimensions; d++) {
    const Divisor& stride = windows.strides[d];
    const int padded = input.at[d] + windows.pads[d];
    region.low.at[d] = stride.quotient(max(padded - windows.sizes[d] + int(stride.value), 0));
    region.high.at[d] = min(stride.quotient(padded) + 1, outputs.extents[d].value);
  }
  return region;
}

template <class T>
DEVICE T get(const Volume& volume, const Point& point) {
  return get<T>(volume.operand, point.offset(volume.strides));
}

template <class T>
DEVICE void put(const Volume& volume, const Point& point, T value, const Blend& blend) {
  put(volume.operand, point.offset(volume.strides), value, blend);
}

template <class T>
struct Largest {
  static constexpr unsigned kNowhere = ~0u;
  T value;
  unsigned offset;
};

/// The first of the window's largest elements.
template <class T>
DEVICE Largest<T> largestIn(const Region& window, const PoolArguments& arguments) {
  Largest<T> best{-INFINITY, Largest<T>::kNowhere};
  window.forEach([&](const Point& point) {
    const T value = get<T>(arguments.x, point);
    if (best.offset == best.kNowhere || exceeds(value, best.value, arguments.propagateNans))
      best = {value, point.offset(arguments.x.strides)};
  });
  return best;
}

template <class T>
DEVICE T averagedCount(const Region& window, const PoolArguments& arguments) {
  const int* sizes = arguments.windows.sizes;
  return arguments.mode == CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING
             ? T(max(window.volume(), 1))
             : T(sizes[Depth]) * T(sizes[Height]) * T(sizes[Width]);
}

template <class T>
DEVICE void pool(const PoolArguments& arguments) {
  if (threadIndex() >= arguments.outputs.count) return;
  const Point output = locate(arguments.outputs, threadIndex());
  const Region window = windowOf(output, arguments.windows, arguments.inputs);
  T value = 0;
  if (arguments.mode == CUDNN_POOLING_MAX) {
    value = largestIn<T>(window, arguments).value;
  } else {
    window.forEach([&](const Point& point) { value += get<T>(arguments.x, point); });
    value /= averagedCount<T>(window, arguments);
  }
  put(arguments.y, output, value, arguments.blend);
}

template <class T>
DEVICE void poolBackward(const PoolArguments& arguments) {
  if (threadIndex() >= arguments.inputs.count) return;
  const Point input = locate(arguments.inputs, threadIndex());
  T sum = 0;
  outputsThatRead(input, arguments.windows, arguments.outputs).forEach([&](const Point& output) {
    const Region window = windowOf(output, arguments.windows, arguments.inputs);
    if (arguments.mode != CUDNN_POOLING_MAX)
      sum += get<T>(arguments.y, output) / averagedCount<T>(window, arguments);
    else if (largestIn<T>(window, arguments).offset == input.offset(arguments.x.strides))
      sum += get<T>(arguments.y, output);
  });
  put(arguments.dx, input, sum, arguments.blend);
}

template <class T>
DEVICE T meanAt(const ResponseArguments& arguments, const Point& point) {
  return arguments.means.data ? get<T>(arguments.means, point.offset(arguments.x.strides)) : 0;
}

/// Without dy, the forward pass. With it, the weights; and once they are there, the gradient.
template <class T, bool HasWeights>
DEVICE void response(const ResponseArguments& arguments) {
  if (threadIndex() >= arguments.box.count) return;
  const Point point = locate(arguments.box, threadIndex());
  const T scale = arguments.scale.as<T>(), power = arguments.power.as<T>();
  const T x = get<T>(arguments.x, point), mean = meanAt<T>(arguments, point);
  T sum = 0, squares = 0;
  windowOf(point, arguments.windows, arguments.box).forEach<Channel>([&](const Point& other) {
    const T distance = get<T>(arguments.x, other) - mean;
    sum += distance, squares += distance * distance;
  });
  const T base = arguments.bias.as<T>() + scale * squares, factor = exp2(-power * log2(base));

  if constexpr (HasWeights) {
    T dx = get<T>(arguments.dy, point) * factor;
    outputsThatRead(point, arguments.windows, arguments.box)
        .forEach<Channel>([&](const Point& other) {
          dx -= get<T>(arguments.weights, other) * (x - meanAt<T>(arguments, other));
        });
    put(arguments.result, point, dx, arguments.blend);
    if (arguments.dMeans.data)
      put(arguments.dMeans, point.offset(arguments.result.strides),
          get<T>(arguments.weights, point) * sum, arguments.blend);
  } else if (arguments.dy.operand.data) {
    put(arguments.weights.operand, point.offset(arguments.weights.strides),
        2 * scale * power * get<T>(arguments.dy, point) * x * factor / base);
  } else {
    put(arguments.result, point, x * factor, arguments.blend);
  }
}

template <class T>
DEVICE void respond(const ResponseArguments& arguments) {
  response<T, false>(arguments);
}

template <class T>
DEVICE void respondBackward(const ResponseArguments& arguments) {
  response<T, true>(arguments);
}

} // namespace culantro::dnn
