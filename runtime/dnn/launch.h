// Spreads a layer's work over a device, and launches its kernels.
#pragma once

#include "runtime/blas/launch.h"
#include "runtime/dnn/kernels/layer_arguments.h"
#include "runtime/dnn/tensor.h"

#include <optional>

namespace culantro::dnn {

using blas::KernelFamily;
using blas::piecesOf;

/// The kernels of kernels/layers.cu and of kernels/convolution.cu.
core::ModuleHandle layerModule();
core::ModuleHandle convolutionModule();

/// The size of a block that walks elements or lines: 1 on a CPU, where barriers are slow.
int blockThreads(Stream stream);

/// A space's operands, in the order of its kernel's. One may be null. They repeat along the
/// dimensions where their extent is 1. The space follows the first through memory.
using Operands = std::initializer_list<const Layout*>;
Space spaceOf(const Extents& extents, Operands operands);

inline Volume volumeOf(const Grid& grid) { return {grid.operand, grid.strides}; }

/// Launches a thread for each of `count` things.
template <typename Arguments>
void launchEach(KernelFamily& kernels, Stream stream, Type type, Index count,
                const Arguments& arguments) {
  kernels.launch(stream, type, piecesOf(count, kThreads), arguments);
}

/// Launches over the elements of the first operand.
template <typename Arguments>
void launchElements(KernelFamily& kernels, Stream stream, Operands operands, Arguments arguments) {
  const Layout& first = **operands.begin();
  const int threads = blockThreads(stream);
  arguments.elements = {spaceOf(first.extents, operands), threads == 1 ? 4096u : 4u * threads};
  kernels.launch(stream, first.computeType(), piecesOf(first.count(), arguments.elements.chunk),
                 arguments, threads);
}

enum class Splitting : uint8_t { Never, Allowed };

/// The same arguments always get the same teams, so sums repeat bit for bit.
Teams planTeams(Stream stream, Index lines, Index length, bool linesFirst, Splitting splitting);

template <typename Arguments>
void launchTeams(KernelFamily& kernels, Stream stream, Type type, const Teams& teams,
                 const Arguments& arguments) {
  const int threads = blockThreads(stream);
  kernels.launch(stream, type, piecesOf(teams.lines, threads >> teams.laneShift) * teams.splits,
                 arguments, threads);
}

/// The first operand's lines, which run along the dimensions where `kept` has the extent 1.
Lines linesOf(Stream stream, const Extents& kept, Operands operands, Splitting splitting);

/// Launches a kernel that is built on reduceLines, twice if the lines are split.
template <typename Arguments>
void launchReduction(KernelFamily& kernels, Stream stream, const Extents& kept, Operands operands,
                     Arguments arguments) {
  const Type type = (*operands.begin())->computeType();
  Lines& lines = arguments.lines = linesOf(stream, kept, operands, Splitting::Allowed);
  std::optional<core::Scratch> pieces;
  if (lines.teams.splits > 1) {
    pieces.emplace(size_t{lines.teams.lines} * lines.teams.splits * kMaxStateBytes, stream);
    lines.pieces = pieces->get();
    launchTeams(kernels, stream, type, lines.teams, arguments);
    lines.teams = planTeams(stream, lines.teams.lines, lines.teams.splits, true, Splitting::Never);
    lines.merging = true;
  }
  launchTeams(kernels, stream, type, lines.teams, arguments);
}

} // namespace culantro::dnn
