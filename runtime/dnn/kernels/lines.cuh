// The kernels that gather a value from each line of a tensor: reductions and softmax.
#pragma once

#include "elements.cuh"

namespace culantro::dnn {

/// A Reduction has a State, empty() for no elements, gather(range, line) for a thread's elements,
/// merge(state, state), and finish(state, line).
template <class Reduction>
DEVICE void reduceLines(const Lines& lines, const Reduction& reduction) {
  using State = typename Reduction::State;
  static_assert(sizeof(State) <= kMaxStateBytes);
  const Team team(lines.teams);
  const Offsets line = locate(lines.across, team.line);
  State* const pieces = static_cast<State*>(lines.pieces);
  State state = reduction.empty();
  if (lines.merging) {
    for (unsigned piece = team.range.begin; piece < team.range.end; piece += team.range.step)
      state = reduction.merge(state, pieces[Index{piece} * lines.teams.lines + team.line]);
  } else {
    state = reduction.gather(team.range, line);
  }
  state = team.merged(state, [&](State a, State b) { return reduction.merge(a, b); });
  if (!team.leads()) return;
  if (lines.teams.splits > 1)
    pieces[Index{team.split} * lines.teams.lines + team.line] = state;
  else
    reduction.finish(state, line);
}

template <class T>
struct TensorReduction {
  static constexpr unsigned kNoIndex = ~0u;
  struct State {
    T value; ///< Negated in a search for the smallest.
    unsigned index;
  };
  const ReduceArguments& arguments;

  DEVICE bool is(cudnnReduceTensorOp_t op) const { return arguments.op == op; }
  DEVICE bool multiplies() const {
    return is(CUDNN_REDUCE_TENSOR_MUL) || is(CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS);
  }

  DEVICE State empty() const { return {T(multiplies() ? 1 : 0), kNoIndex}; }

  DEVICE State merge(State a, State b) const {
    if (!isSearch(arguments.op)) return {multiplies() ? a.value * b.value : a.value + b.value, 0};
    const State first = a.index < b.index ? a : b, second = a.index < b.index ? b : a;
    return second.index != kNoIndex && exceeds(second.value, first.value, arguments.propagateNans)
               ? second
               : first;
  }

  DEVICE State gather(Range range, const Offsets& line) const {
    State state = empty();
    walk(arguments.lines.along, range, line, [&](const Offsets& at) {
      T value = get<T>(arguments.a, at.of[0]);
      if (is(CUDNN_REDUCE_TENSOR_MIN)) value = -value;
      if (is(CUDNN_REDUCE_TENSOR_AMAX) || is(CUDNN_REDUCE_TENSOR_NORM1)) value = fabs(value);
      if (is(CUDNN_REDUCE_TENSOR_NORM2)) value *= value;
      if (is(CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS) && value == 0) value = 1;
      state = merge(state, {value, at.of[2]});
    });
    return state;
  }

  DEVICE void finish(State state, const Offsets& line) const {
    if (is(CUDNN_REDUCE_TENSOR_MIN)) state.value = -state.value;
    if (is(CUDNN_REDUCE_TENSOR_AVG)) state.value /= T(arguments.lines.along.count);
    if (is(CUDNN_REDUCE_TENSOR_NORM2)) state.value = sqrt(state.value);
    put(arguments.c, line.of[1], state.value, arguments.blend);
    if (arguments.indices) arguments.indices[line.of[3]] = state.index;
  }
};

template <class T>
DEVICE void reduce(const ReduceArguments& arguments) {
  reduceLines(arguments.lines, TensorReduction<T>{arguments});
}

template <class T>
DEVICE void softmax(const SoftmaxArguments& arguments) {
  const Team team(arguments.lines.teams);
  const Offsets line = locate(arguments.lines.across, team.line);
  const auto forEachValue = [&](auto visit) {
    walk(arguments.lines.along, team.range, line,
         [&](const Offsets& at) { visit(get<T>(arguments.x, at.of[0]), at.of[1]); });
  };
  T largest = -INFINITY, sum = 0;
  forEachValue([&](T x, unsigned) { largest = fmax(largest, x); });
  largest = team.merged(largest, [](T a, T b) { return fmax(a, b); });
  forEachValue([&](T x, unsigned) { sum += exp(x - largest); });
  sum = team.sum(sum);
  const T norm = arguments.logarithm ? log(sum) : 1 / sum;
  forEachValue([&](T x, unsigned offset) {
    put(arguments.result, offset,
        arguments.logarithm ? x - largest - norm : exp(x - largest) * norm, arguments.blend);
  });
}

template <class T>
DEVICE void softmaxBackward(const SoftmaxArguments& arguments) {
  const Team team(arguments.lines.teams);
  const Offsets line = locate(arguments.lines.across, team.line);
  const auto forEachPair = [&](auto visit) {
    walk(arguments.lines.along, team.range, line, [&](const Offsets& at) {
      visit(get<T>(arguments.x, at.of[0]), get<T>(arguments.dy, at.of[2]), at.of[1]);
    });
  };
  T sum = 0;
  forEachPair([&](T y, T dy, unsigned) { sum += arguments.logarithm ? dy : dy * y; });
  sum = team.sum(sum);
  forEachPair([&](T y, T dy, unsigned offset) {
    put(arguments.result, offset, arguments.logarithm ? dy - exp(y) * sum : y * (dy - sum),
        arguments.blend);
  });
}

} // namespace culantro::dnn
