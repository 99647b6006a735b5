// Convolution as implicit GEMM: describes the product, chooses its kernel and launches it.
#include "runtime/blas/gemm_plan.h"
#include "runtime/dnn/convolution.h"
#include "runtime/dnn/launch.h"

#include <bit>
#include <limits>

namespace culantro::dnn {
namespace {

struct TiledKernel {
  KernelFamily kernels;
  char letter;
  int speed;
  blas::Tile tile;
};

#define TILE(name, letter, speed, ...)                                                             \
  {{convolutionModule, #name}, #letter[0], speed, {__VA_ARGS__}},
constinit TiledKernel tiledKernels[] = {
#include "runtime/dnn/kernels/tiles.def"
};
#undef TILE

constinit KernelFamily narrowKernels(convolutionModule, "simdNarrow");
constinit KernelFamily wideKernels(convolutionModule, "simdWide");
constinit KernelFamily tapKernels(convolutionModule, "overTaps");
constinit KernelFamily pixelKernels(convolutionModule, "overPixels");
constinit KernelFamily pieceKernels(convolutionModule, "addPieces");

/// With at most this many columns, a tile would be mostly empty.
constexpr unsigned kDirectColumns = 2;

/// Offsets wrap around, so a stride only needs its low bits.
int wrapped(Index value) { return static_cast<int>(value); }

/// The distance in memory between an axis's first two elements.
Index firstStep(const Box& box, const Strides& strides) {
  if (box.channelsLast && box.extents[Channel].value > 1) return strides.at[Channel];
  for (int d = Width; d >= Batch; d--)
    if (box.extents[d].value > 1) return std::abs(Index{strides.at[d]});
  return INT32_MAX;
}

Placement placeOf(const Grid& grid, Dimension columns, Index groupStride) {
  return {static_cast<unsigned>(grid.origin), static_cast<unsigned>(grid.strides.at[columns]),
          static_cast<unsigned>(groupStride)};
}

/// Describes the padding along the spatial dimension `d`. Returns the bits that its margins need.
int addMargins(Contraction& contraction, const Correlation& correlation, int d, int usedBits) {
  const auto [pad, stride, dilation] = correlation.slides[d];
  const int size = correlation.w.extents[Depth + d], extent = correlation.x.extents[Depth + d];
  const Index reach = Index{correlation.y.extents[Depth + d] - 1} * stride + (size - 1) * dilation;
  if (pad <= 0 && reach - pad < extent) return 0;

  const unsigned guard = contraction.guards[d] = std::bit_ceil<unsigned>(size);
  contraction.rows.margins[d] = {pad + dilation - 1, size * dilation - pad - extent, stride,
                                 static_cast<unsigned>(size), Divisor::of(dilation)};
  contraction.depth.margins[d] = {wrapped(guard - 1), wrapped(guard - size), 1, guard, {}};
  const int bits = std::bit_width(guard);
  for (int side = 0; side < 2 && usedBits + 2 * bits <= 32; side++) {
    contraction.marginShifts[d][side] = usedBits + side * bits;
    contraction.guardBits |= guard << (usedBits + side * bits);
  }
  return 2 * bits;
}

struct Description {
  Contraction contraction;
  int marginBits = 0;
};

Description describe(const Correlation& correlation, bool filterGradient) {
  const Grid &x = correlation.x, &w = correlation.w, &y = correlation.y;
  Description description;
  Contraction& contraction = description.contraction;
  Axis &pixels = contraction.rows, &taps = contraction.depth;
  auto pixelExtents = y.extents, tapExtents = w.extents;
  pixelExtents[Channel] = tapExtents[Batch] = 1;
  pixels = {boxOf(pixelExtents, false), x.strides, y.strides, {}};
  taps = {boxOf(tapExtents, x.isChannelsLast()), x.strides, w.strides, {}};
  contraction.imagePlace = placeOf(x, Channel, correlation.xGroupStride);
  for (int d = 0; d < kSpatial; d++) {
    const Slide& slide = correlation.slides[d];
    const Index stride = x.strides.at[Depth + d];
    pixels.image.at[Depth + d] = wrapped(stride * slide.stride);
    taps.image.at[Depth + d] = wrapped(stride * slide.dilation);
    contraction.imagePlace.origin -= wrapped(stride * slide.pad);
    description.marginBits += addMargins(contraction, correlation, d, description.marginBits);
  }
  contraction.columns = Divisor::of(y.extents[Channel]);
  contraction.groups = correlation.groups;
  contraction.image = x.operand;
  contraction.imageSpan = x.span;
  contraction.factor = filterGradient ? y.operand : w.operand;
  contraction.factorPlace = placeOf(w, Batch, correlation.wGroupStride);
  contraction.resultPlace = placeOf(y, Channel, correlation.yGroupStride);

  // A row of taps is short, so pixels are the better way through the image even with a small
  // stride.
  const bool alongTaps = firstStep(pixels.box, pixels.image) > 4 * firstStep(taps.box, taps.image);
  contraction.imageAlongDepth = alongTaps != filterGradient;
  if (filterGradient) {
    std::swap(pixels, taps);
    std::swap(contraction.factorPlace, contraction.resultPlace);
  }
  const Axis &rows = contraction.rows, &depth = contraction.depth;
  contraction.factorAlongDepth =
      firstStep(depth.box, depth.other) < contraction.factorPlace.columnStride;
  contraction.resultAlongColumns =
      contraction.resultPlace.columnStride < firstStep(rows.box, rows.other);
  contraction.teams.lines = rows.box.count * contraction.columns.value * contraction.groups;
  return description;
}

struct Plan {
  KernelFamily* kernels = nullptr;
  int threads = 1;
  Index rowTiles = 0;
  Index columnTiles = 0;
  Index tiles = 0; ///< Of all groups.
  Index splits = 1;
  Index splitLength = 0;

  Plan() = default;
  Plan(const Contraction& contraction, KernelFamily& family, int blockSize, int rows, int columns)
      : kernels(&family), threads(blockSize), rowTiles(piecesOf(contraction.rows.box.count, rows)),
        columnTiles(piecesOf(contraction.columns.value, columns)),
        tiles(rowTiles * columnTiles * contraction.groups) {}

  void split(Index depth, Index pieces, Index multiple) {
    splitLength = piecesOf(piecesOf(depth, std::max<Index>(pieces, 1)), multiple) * multiple;
    splits = piecesOf(depth, splitLength);
  }
};

Plan planSimd(const blas::GemmDevice& device, const Contraction& contraction) {
  constexpr Index kShortest = 2048;
  const int rows = 2 * device.vectorBytes / static_cast<int>(blas::sizeOf(contraction.image.type));
  Plan plan(contraction, device.vectorBytes == 64 ? wideKernels : narrowKernels, 1, rows,
            blas::kSimdTileColumns);
  const Index depth = contraction.depth.box.count;
  plan.split(depth, std::min(Index{4} * device.multiprocessors / plan.tiles, depth / kShortest), 1);
  return plan;
}

/// An estimate in microseconds on an H200. Only the order of the estimates matters elsewhere.
double estimate(const blas::GemmDevice& device, const Contraction& contraction, const Plan& plan,
                const TiledKernel& kernel) {
  constexpr double kPeakPerMicrosecond = 250e3; // Multiply-adds, on one multiprocessor.
  constexpr double kDepthOverhead = 25, kThreadsToHideLatency = 96;
  constexpr double kSumLaunch = 10, kSumsPerMicrosecond = 450e3;
  const auto blocks = double(piecesOf(plan.tiles * plan.splits, device.multiprocessors));
  const double threads = std::min(blocks * plan.threads, 512.0);
  const double time = blocks * kernel.tile.rows * kernel.tile.columns *
                      (double(plan.splitLength) + kDepthOverhead) *
                      (1 + kThreadsToHideLatency / threads) /
                      (kPeakPerMicrosecond * kernel.speed / 100);
  if (plan.splits == 1) return time;
  return time + kSumLaunch + double(contraction.teams.lines * plan.splits) / kSumsPerMicrosecond;
}

bool fits(const blas::GemmDevice& device, const blas::Tile& tile) {
  // Two pairs of panels, and the tables of entries.
  const size_t words = 2 * (tile.rows + tile.columns + 8) * tile.depth + 3 * (tile.rows + 256);
  return tile.threadRows * tile.threadColumns <= 16 ||
         (device.manyRegisters && words * sizeof(float) <= device.localBytes);
}

Plan planTiled(const blas::GemmDevice& device, const Contraction& contraction) {
  constexpr Index kBlocksToFill = 12, kShortest = 64;
  const Index depth = contraction.depth.box.count;
  Plan best;
  double bestTime = std::numeric_limits<double>::infinity();
  for (TiledKernel& kernel : tiledKernels) {
    const blas::Tile& tile = kernel.tile;
    if (kernel.letter != blas::letterOf(contraction.image.type) || !fits(device, tile)) continue;
    Plan plan(contraction, kernel.kernels, tile.threads(), tile.rows, tile.columns);
    // The numbers of pieces worth trying are those that just fill a whole number of rounds.
    for (Index rounds = 0; rounds <= kBlocksToFill; rounds++) {
      plan.split(depth, std::min(rounds * device.multiprocessors / plan.tiles, depth / kShortest),
                 tile.depth);
      const double time = estimate(device, contraction, plan, kernel);
      if (time < bestTime) best = plan, bestTime = time;
    }
  }
  return best;
}

/// Calls launch(contraction). If k is split, that writes the pieces, which are then added up.
template <typename Launch>
void launchInPieces(Stream stream, Contraction contraction, Launch launch) {
  const Teams teams = contraction.teams;
  if (teams.splits == 1) return launch(contraction);
  const Type type = blas::computedIn(contraction.image.type);
  const Index sums = Index{teams.lines} * teams.splits;
  requireSupported(sums <= INT32_MAX, "the convolution has too many partial sums");
  const core::Scratch memory(sums * blas::sizeOf(type), stream);

  Contraction pieces = contraction;
  const Box& rows = contraction.rows.box;
  int stride = 1;
  const auto pack = [&](int d) {
    pieces.rows.other.at[d] = stride;
    stride *= static_cast<int>(rows.extents[d].value);
  };
  if (rows.channelsLast) pack(Channel);
  for (int d = Width; d >= Batch; d--)
    if (d != Channel || !rows.channelsLast) pack(d);
  pieces.resultPlace = {0, rows.count, rows.count * contraction.columns.value};
  pieces.resultAlongColumns = false;
  pieces.epilogue = {.result = {memory.get(), type}};
  launch(pieces);

  contraction.image = pieces.epilogue.result;
  contraction.imagePlace = pieces.resultPlace;
  contraction.teams = planTeams(stream, teams.lines, teams.splits, true, Splitting::Never);
  launchTeams(pieceKernels, stream, type, contraction.teams, contraction);
}

void launchDirect(Stream stream, Contraction contraction, bool filterGradient, bool channelsLast) {
  const Type type = blas::computedIn(contraction.image.type);
  const unsigned elements = contraction.teams.lines;
  if (!filterGradient) return launchEach(tapKernels, stream, type, elements, contraction);
  contraction.teams =
      planTeams(stream, elements, contraction.depth.box.count, channelsLast, Splitting::Allowed);
  launchInPieces(stream, contraction, [&](const Contraction& arguments) {
    launchTeams(pixelKernels, stream, type, arguments.teams, arguments);
  });
}

} // namespace

void correlateImplicitly(Stream stream, const Correlation& correlation, bool filterGradient,
                         const Epilogue& epilogue) {
  auto [contraction, marginBits] = describe(correlation, filterGradient);
  contraction.epilogue = epilogue;
  if (contraction.columns.value <= kDirectColumns || marginBits > 32)
    return launchDirect(stream, contraction, filterGradient, correlation.x.isChannelsLast());

  const blas::GemmDevice& device = blas::gemmDeviceOf(stream);
  const Plan plan = device.vectorBytes > 0 && !blas::isShort(contraction.image.type)
                        ? planSimd(device, contraction)
                        : planTiled(device, contraction);
  contraction.rowTiles = plan.rowTiles;
  contraction.columnTiles = plan.columnTiles;
  contraction.teams.splits = plan.splits;
  contraction.teams.splitLength = plan.splitLength;
  launchInPieces(stream, contraction, [&](const Contraction& arguments) {
    plan.kernels->launch(stream, arguments.image.type, plan.tiles * plan.splits, arguments,
                         plan.threads);
  });
}

} // namespace culantro::dnn
