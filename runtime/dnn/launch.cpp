#include "runtime/dnn/launch.h"

#include "runtime/blas/gemm_plan.h"

#include <algorithm>
#include <bit>
#include <numeric>

extern "C" const char culantroLayersImage[];
extern "C" const char culantroConvolutionImage[];

namespace culantro::dnn {

core::ModuleHandle layerModule() {
  static const core::ModuleHandle module = core::registerModule(culantroLayersImage);
  return module;
}

core::ModuleHandle convolutionModule() {
  static const core::ModuleHandle module = core::registerModule(culantroConvolutionImage);
  return module;
}

int blockThreads(Stream stream) {
  return blas::gemmDeviceOf(stream).vectorBytes > 0 ? 1 : kThreads;
}

Space spaceOf(const Extents& extents, Operands operands) {
  const Extents& leading = (*operands.begin())->strides;
  Extents order;
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int d) { return std::pair(leading[d], d); });

  Space space;
  for (const int d : order) {
    if (extents[d] == 1) continue;
    unsigned strides[Space::kOperands] = {};
    std::ranges::transform(operands, strides, [&](const Layout* operand) {
      return operand && operand->extents[d] > 1 ? operand->strides[d] : 0;
    });
    space.count *= extents[d];
    // A dimension that continues the last one in every operand joins it.
    if (const int last = space.rank - 1; last >= 0) {
      const Index extent = space.extents[last].value;
      if (std::ranges::equal(strides, space.strides[last],
                             [&](Index outer, Index inner) { return outer == inner * extent; })) {
        space.extents[last] = Divisor::of(extent * extents[d]);
        continue;
      }
    }
    requireSupported(space.rank < Space::kMaxRank,
                     "more than six of the tensors' dimensions have unrelated strides");
    space.extents[space.rank] = Divisor::of(extents[d]);
    std::ranges::copy(strides, space.strides[space.rank++]);
  }
  return space;
}

Teams planTeams(Stream stream, Index lines, Index length, bool linesFirst, Splitting splitting) {
  // A thread's share is long enough to pay for the merging, and short enough to sum accurately.
  constexpr Index kShortestShare = 4, kShortestSplitShare = 16, kLongestShare = 4096;
  constexpr Index kBlocksPerMultiprocessor = 8, kWarp = 32;
  const Index threads = blockThreads(stream);
  const Index blocksToFill = kBlocksPerMultiprocessor * blas::gemmDeviceOf(stream).multiprocessors;

  Index most = std::min(length / kShortestShare, threads);
  if (linesFirst)
    most = std::min({most, threads / std::min(lines, kWarp), blocksToFill * threads / lines});
  const auto lanes = std::bit_floor<unsigned>(std::max<Index>(most, 1));

  Index splits = 1;
  if (splitting == Splitting::Allowed)
    splits = std::max(piecesOf(length, lanes * kLongestShare),
                      std::min(blocksToFill / piecesOf(lines, threads / lanes),
                               length / (lanes * kShortestSplitShare)));
  const Index splitLength = piecesOf(piecesOf(length, splits), lanes) * lanes;
  return {static_cast<unsigned>(lines),
          static_cast<unsigned>(length),
          static_cast<unsigned>(piecesOf(length, splitLength)),
          static_cast<unsigned>(splitLength),
          static_cast<unsigned>(std::countr_zero(lanes)),
          linesFirst};
}

Lines linesOf(Stream stream, const Extents& kept, Operands operands, Splitting splitting) {
  Extents along = (*operands.begin())->extents;
  for (int d = 0; d < CUDNN_DIM_MAX; d++) along[d] /= kept[d];
  Lines lines;
  lines.across = spaceOf(kept, operands);
  lines.along = spaceOf(along, operands);
  const bool linesFirst =
      lines.across.rank > 0 && lines.across.strides[0][0] < lines.along.strides[0][0];
  lines.teams = planTeams(stream, lines.across.count, lines.along.count, linesFirst, splitting);
  return lines;
}

} // namespace culantro::dnn
