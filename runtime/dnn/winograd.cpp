// 3 x 3 convolutions by Winograd's F(4x4, 3x3), with a quarter of the multiplications. Two tensors
// are expanded into the workspace, 36 matrix products combine them, and the third is contracted.
#include "runtime/blas/product.h"
#include "runtime/dnn/convolution.h"
#include "runtime/dnn/launch.h"

namespace culantro::dnn {
namespace {

constinit KernelFamily inputKernels(convolutionModule, "expandInput");
constinit KernelFamily outputKernels(convolutionModule, "expandOutput");
constinit KernelFamily filterKernels(convolutionModule, "expandFilter");
constinit KernelFamily outputResultKernels(convolutionModule, "contractOutput");
constinit KernelFamily filterResultKernels(convolutionModule, "contractFilter");

constexpr int kProducts = kWinogradPoints * kWinogradPoints;
constexpr size_t kAlignment = 16;

/// One tensor's points: for each of the products, a matrix with a column per channel.
class Points {
public:
  /// Takes its memory from `next`.
  Points(const Grid& grid, int tilesDown, int tilesAcross, float*& next) {
    // Threads take patches in the order of the points in memory, which makes those a matrix.
    const bool onePatch = tilesDown * tilesAcross == 1;
    const bool channelsLast =
        onePatch ? grid.strides.at[Channel] < grid.strides.at[Batch] : grid.isChannelsLast();
    std::array extents{grid.extents[Batch], grid.extents[Channel], 1, tilesDown, tilesAcross};
    arguments_ = {.points = next,
                  .epilogue = {.result = grid.operand},
                  .origin = static_cast<unsigned>(grid.origin),
                  .strides = grid.strides,
                  .height = grid.extents[Height],
                  .width = grid.extents[Width],
                  .swapped = !channelsLast};
    if (arguments_.swapped) {
      std::swap(extents[Batch], extents[Channel]);
      std::swap(arguments_.strides.at[Batch], arguments_.strides.at[Channel]);
    }
    arguments_.patches = boxOf(extents, channelsLast);

    const Index count = arguments_.patches.count, channels = grid.extents[Channel];
    matrix_.rows = count / channels;
    matrix_.columns = channels;
    matrix_.matrix = {next, channelsLast ? channels : 1, channelsLast ? 1 : matrix_.rows, count};
    next += kProducts * count;
  }

  [[nodiscard]] const blas::View& matrix() const { return matrix_; }

  void pad(const Slides& slides) {
    arguments_.padTop = slides[Height - Depth].pad;
    arguments_.padLeft = slides[Width - Depth].pad;
  }

  void expand(Stream stream, KernelFamily& kernels) const {
    launchEach(kernels, stream, arguments_.epilogue.result.type, arguments_.patches.count,
               arguments_);
  }

  void contract(Stream stream, KernelFamily& kernels, const Epilogue& epilogue) {
    const int* strides = arguments_.strides.at;
    arguments_.epilogue = epilogue;
    arguments_.quads = strides[Width] == 1 &&
                       reinterpret_cast<uintptr_t>(epilogue.result.data) % kAlignment == 0 &&
                       (arguments_.origin | arguments_.width | strides[Batch] | strides[Channel] |
                        strides[Height]) %
                               4 ==
                           0;
    launchEach(kernels, stream, CUDA_R_32F, arguments_.patches.count, arguments_);
  }

private:
  WinogradArguments arguments_;
  blas::View matrix_;
};

int tilesAlong(const Grid& grid, Dimension d) {
  return static_cast<int>(piecesOf(grid.extents[d], kWinogradTile));
}

/// Of the pass that has the most.
Index tilesOf(const Correlation& correlation) {
  const auto most = [&](Dimension d) {
    return std::max(tilesAlong(correlation.x, d), tilesAlong(correlation.y, d));
  };
  return Index{correlation.x.extents[Batch]} * most(Height) * most(Width);
}

} // namespace

bool winogradApplies(const Correlation& correlation) {
  const Grid &x = correlation.x, &w = correlation.w, &y = correlation.y;
  for (const Slide& slide : correlation.slides)
    if (slide.stride != 1 || slide.dilation != 1) return false;
  return correlation.groups == 1 && x.operand.type != CUDA_R_64F && x.extents[Depth] == 1 &&
         y.extents[Depth] == 1 && w.extents[Depth] == 1 && w.extents[Height] == kWinogradTaps &&
         w.extents[Width] == kWinogradTaps &&
         double(tilesOf(correlation)) * std::max(x.extents[Channel], y.extents[Channel]) < 2e9;
}

bool winogradIsFaster(const Correlation& correlation) {
  // All in the time of one multiply-add.
  constexpr double kPerByte = 6, kExtraLaunches = 2e8;
  const double pairs = double(correlation.x.extents[Channel]) * correlation.y.extents[Channel];
  const double implicit = double(correlation.y.box().count) * correlation.x.extents[Channel] *
                          kWinogradTaps * kWinogradTaps;
  // Each point is written once and read once.
  const double winograd = kProducts * double(tilesOf(correlation)) * pairs +
                          2 * kPerByte * double(winogradWorkspace(correlation)) + kExtraLaunches;
  return winograd < implicit;
}

size_t winogradWorkspace(const Correlation& correlation) {
  const Index inputs = correlation.x.extents[Channel], outputs = correlation.y.extents[Channel];
  const Index patches = tilesOf(correlation) * (inputs + outputs) + inputs * outputs;
  return kProducts * patches * sizeof(float) + kAlignment;
}

void correlateByWinograd(Stream stream, const Correlation& correlation, bool filterGradient,
                         const Epilogue& epilogue, void* workspace) {
  const size_t skipped = -reinterpret_cast<uintptr_t>(workspace) % kAlignment;
  auto* next = reinterpret_cast<float*>(static_cast<char*>(workspace) + skipped);
  const int down = tilesAlong(correlation.y, Height), across = tilesAlong(correlation.y, Width);
  Points x(correlation.x, down, across, next), y(correlation.y, down, across, next);
  Points w(correlation.w, 1, 1, next);
  const auto multiply = [&](const blas::View& a, const blas::View& b, const Points& result) {
    blas::multiply(stream, blas::productInto(blas::constant(1), a, b, blas::constant(0),
                                             result.matrix(), kProducts));
  };

  x.pad(correlation.slides);
  x.expand(stream, inputKernels);
  if (filterGradient) {
    y.expand(stream, outputKernels);
    multiply(y.matrix().transposed(), x.matrix(), w);
    w.contract(stream, filterResultKernels, epilogue);
  } else {
    w.expand(stream, filterKernels);
    multiply(x.matrix(), w.matrix().transposed(), y);
    y.contract(stream, outputResultKernels, epilogue);
  }
}

} // namespace culantro::dnn
