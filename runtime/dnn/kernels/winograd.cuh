// The transforms of Winograd's F(4x4, 3x3) at the points 0, 1, -1, 2, -2 and infinity, as in Lavin
// and Gray. Each kind of patch X has a matrix M of six rows; X expands to M X M', and P contracts
// to M' P M. If two of the input, the filter and the output are expanded and multiplied point by
// point, the product contracts to the third, or to its gradient.
#pragma once

#include "contraction.cuh"

namespace culantro::dnn {

template <int Size>
DEVICE float winogradCoefficient(int point, int element) {
  if constexpr (Size == kWinogradPoints) {
    constexpr float kInput[6][6] = {{4, 0, -5, 0, 1, 0},  {0, -4, -4, 1, 1, 0},
                                    {0, 4, -4, -1, 1, 0}, {0, -2, -1, 2, 1, 0},
                                    {0, 2, -1, -2, 1, 0}, {0, 4, 0, -5, 0, 1}};
    return kInput[point][element];
  } else {
    constexpr float kPowers[5][4] = {
        {1, 0, 0, 0}, {1, 1, 1, 1}, {1, -1, 1, -1}, {1, 2, 4, 8}, {1, -2, 4, -8}};
    constexpr float kFilterScales[5] = {1.f / 4, -1.f / 6, -1.f / 6, 1.f / 24, 1.f / 24};
    if (point == kWinogradPoints - 1) return element == Size - 1;
    return kPowers[point][element] * (Size == kWinogradTaps ? kFilterScales[point] : 1);
  }
}

/// to = the transpose of M * from, with M(i, j) from `coefficient`. Twice gives M * from * M'.
template <int From, int To, int Count, class Coefficient>
DEVICE void transformColumns(const float (&from)[From][Count], float (&to)[Count][To],
                             Coefficient coefficient) {
#pragma unroll
  for (int column = 0; column < Count; column++)
#pragma unroll
    for (int i = 0; i < To; i++) {
      float sum = -0.f;
#pragma unroll
      for (int j = 0; j < From; j++)
        if (coefficient(i, j) != 0) sum += coefficient(i, j) * from[j][column];
      to[column][i] = sum;
    }
}

template <int From, int To, class Coefficient>
DEVICE void transform(const float (&from)[From][From], float (&to)[To][To],
                      Coefficient coefficient) {
  float half[From][To];
  transformColumns(from, half, coefficient);
  transformColumns(half, to, coefficient);
}

/// This thread's patch of the tensor.
class Patch {
public:
  DEVICE explicit Patch(const WinogradArguments& arguments)
      : arguments_(arguments), corner_(locate(arguments.patches, threadIndex())) {
    corner_.at[Height] = corner_.at[Height] * kWinogradTile - arguments.padTop;
    corner_.at[Width] = corner_.at[Width] * kWinogradTile - arguments.padLeft;
  }

  DEVICE bool has(int i, int j) const {
    return (unsigned(corner_.at[Height] + i) < unsigned(arguments_.height)) &
           (unsigned(corner_.at[Width] + j) < unsigned(arguments_.width));
  }
  DEVICE unsigned offset(int i, int j) const {
    return arguments_.origin + corner_.offset(arguments_.strides) +
           Point{0, 0, 0, i, j}.offset(arguments_.strides);
  }
  DEVICE unsigned channel() const {
    return arguments_.swapped ? corner_.at[Batch] : corner_.at[Channel];
  }
  DEVICE float& point(int i, int j) const {
    return arguments_
        .points[Index{i * kWinogradPoints + j} * arguments_.patches.count + threadIndex()];
  }

private:
  const WinogradArguments& arguments_;
  Point corner_;
};

template <int Size, class Visit>
DEVICE void forEachInSquare(Visit visit) {
#pragma unroll
  for (int i = 0; i < Size; i++)
#pragma unroll
    for (int j = 0; j < Size; j++) visit(i, j);
}

template <int Size, class Stored>
DEVICE void expandPatches(const WinogradArguments& arguments) {
  if (threadIndex() >= arguments.patches.count) return;
  const Patch patch(arguments);
  const Operand& tensor = arguments.epilogue.result;
  float values[Size][Size], points[kWinogradPoints][kWinogradPoints];
  forEachInSquare<Size>([&](int i, int j) {
    const Stored* data = static_cast<const Stored*>(tensor.data);
    values[i][j] =
        blas::widen<float>(patch.has(i, j) ? data[patch.offset(i, j)] : Stored(0), tensor.type);
  });
  transform(values, points, [](int i, int j) { return winogradCoefficient<Size>(i, j); });
  forEachInSquare<kWinogradPoints>([&](int i, int j) { patch.point(i, j) = points[i][j]; });
}

template <int Size>
DEVICE void contractPatches(const WinogradArguments& arguments) {
  if (threadIndex() >= arguments.patches.count) return;
  const Patch patch(arguments);
  float points[kWinogradPoints][kWinogradPoints], values[Size][Size];
  forEachInSquare<kWinogradPoints>([&](int i, int j) { points[i][j] = patch.point(i, j); });
  transform(points, values, [](int i, int j) { return winogradCoefficient<Size>(j, i); });

  const Epilogue& epilogue = arguments.epilogue;
  if (!onlyScales<float>(epilogue)) {
    forEachInSquare<Size>([&](int i, int j) {
      if (patch.has(i, j)) emit(epilogue, patch.offset(i, j), patch.channel(), values[i][j]);
    });
    return;
  }
  float* const result = static_cast<float*>(epilogue.result.data);
  forEachInSquare<Size>([&](int i, int j) { values[i][j] *= epilogue.blend.alpha.narrow; });
  if constexpr (Size == 4) {
    if (arguments.quads) {
#pragma unroll
      for (int i = 0; i < Size; i++)
        if (patch.has(i, 0))
          *reinterpret_cast<float4*>(result + patch.offset(i, 0)) =
              make_float4(values[i][0], values[i][1], values[i][2], values[i][3]);
      return;
    }
  }
  forEachInSquare<Size>([&](int i, int j) {
    if (patch.has(i, j)) result[patch.offset(i, j)] = values[i][j];
  });
}

} // namespace culantro::dnn
