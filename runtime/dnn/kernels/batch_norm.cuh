// Batch normalisation: in each direction, a reduction per channel and then a pass over the
// elements.
#pragma once

#include "lines.cuh"

namespace culantro::dnn {

template <class T>
DEVICE T& entry(const void* array, const Offsets& at) {
  return static_cast<T*>(const_cast<void*>(array))[at.of[1]];
}

/// A thread sums differences from its first element, and Chan's formula merges the threads. So the
/// variance stays accurate when the mean is much larger than the deviation.
template <class T>
struct Moments {
  struct State {
    T count, mean, squares;
  };
  const MomentArguments& arguments;

  DEVICE State empty() const { return {0, 0, 0}; }

  DEVICE State merge(State a, State b) const {
    if (b.count == 0) return a;
    const T count = a.count + b.count, distance = b.mean - a.mean, share = b.count / count;
    return {count, a.mean + distance * share,
            a.squares + b.squares + distance * (distance * a.count) * share};
  }

  DEVICE State gather(Range range, const Offsets& line) const {
    T count = 0, first = 0, sum = 0, squares = 0;
    walk(arguments.lines.along, range, line, [&](const Offsets& at) {
      const T x = get<T>(arguments.x, at.of[0]);
      if (count == 0) first = x;
      count += 1, sum += x - first, squares += (x - first) * (x - first);
    });
    if (count == 0) return empty();
    const T shift = sum / count;
    squares -= sum * shift;
    return {count, first + shift, squares < 0 ? 0 : squares};
  }

  DEVICE void finish(State state, const Offsets& line) const {
    const ChannelArrays& channels = arguments.channels;
    entry<T>(channels.mean, line) = state.mean;
    entry<T>(channels.inverseDeviation, line) =
        1 / sqrt(state.squares / state.count + channels.epsilon.as<T>());
    if (arguments.runningMean.data)
      put(arguments.runningMean, line.of[1], state.mean, arguments.runningBlend);
    if (arguments.runningVariance.data)
      put(arguments.runningVariance, line.of[1], state.squares / fmax(state.count - 1, T(1)),
          arguments.runningBlend);
  }
};

template <class T>
DEVICE void moments(const MomentArguments& arguments) {
  reduceLines(arguments.lines, Moments<T>{arguments});
}

template <class T>
DEVICE void normalize(const NormalizeArguments& arguments) {
  const ChannelArrays& channels = arguments.channels;
  forEach(arguments.elements, [&](const Offsets& at) {
    const T inverse = channels.variance
                          ? rsqrt(entry<T>(channels.variance, at) + channels.epsilon.as<T>())
                          : entry<T>(channels.inverseDeviation, at);
    const T normal = (get<T>(arguments.x, at.of[2]) - entry<T>(channels.mean, at)) * inverse;
    T y = normal * entry<T>(channels.scale, at) + entry<T>(channels.bias, at);
    if (arguments.other.data) y += get<T>(arguments.other, at.of[3]);
    if (arguments.activation.mode == CUDNN_ACTIVATION_RELU)
      y = rectified(y, arguments.activation.propagateNans);
    put(arguments.result, at.of[0], y, arguments.blend);
  });
}

template <class T>
struct ChannelGradients {
  struct State {
    T dy, product;
  };
  const ChannelGradientArguments& arguments;

  DEVICE State empty() const { return {0, 0}; }
  DEVICE State merge(State a, State b) const { return {a.dy + b.dy, a.product + b.product}; }

  DEVICE State gather(Range range, const Offsets& line) const {
    State state = empty();
    if (range.begin >= range.end) return state;
    const T mean = entry<T>(arguments.channels.mean, line);
    walk(arguments.lines.along, range, line, [&](const Offsets& at) {
      const T dy = get<T>(arguments.dy, at.of[2]);
      state = merge(state, {dy, dy * (get<T>(arguments.x, at.of[0]) - mean)});
    });
    return state;
  }

  DEVICE void finish(State state, const Offsets& line) const {
    const ChannelArrays& channels = arguments.channels;
    state.product *= entry<T>(channels.inverseDeviation, line);
    entry<T>(channels.dySum, line) = state.dy;
    entry<T>(channels.productSum, line) = state.product;
    put(arguments.dBias, line.of[1], state.dy, arguments.blend);
    put(arguments.dScale, line.of[1], state.product, arguments.blend);
  }
};

template <class T>
DEVICE void channelGradients(const ChannelGradientArguments& arguments) {
  reduceLines(arguments.lines, ChannelGradients<T>{arguments});
}

template <class T>
DEVICE void normalizeBackward(const NormalizeArguments& arguments) {
  const ChannelArrays& channels = arguments.channels;
  forEach(arguments.elements, [&](const Offsets& at) {
    const T inverse = entry<T>(channels.inverseDeviation, at);
    const T normal = (get<T>(arguments.x, at.of[2]) - entry<T>(channels.mean, at)) * inverse;
    const T common = entry<T>(channels.dySum, at) + normal * entry<T>(channels.productSum, at);
    const T dy = get<T>(arguments.other, at.of[3]) - common * arguments.inverseCount.as<T>();
    put(arguments.result, at.of[0], entry<T>(channels.scale, at) * inverse * dy, arguments.blend);
  });
}

} // namespace culantro::dnn
