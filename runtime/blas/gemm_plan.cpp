#include "runtime/blas/gemm_plan.h"

#include "runtime/core/device.h"
#include "runtime/core/stream.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <mutex>
#include <utility>

namespace culantro::blas {
namespace {

struct TiledKernel {
  KernelFamily kernels;
  char letter;
  bool listed;
  int speed;
  Tile tile;
};

#define TILE(name, letter, listed, speed, ...)                                                     \
  {{gemmModule, #name}, #letter[0], listed, speed, {__VA_ARGS__}},
constinit TiledKernel tiledKernels[] = {
#include "runtime/blas/kernels/gemm_tiles.def"
};
#undef TILE

constinit KernelFamily narrowKernels(gemmModule, "simdNarrow");
constinit KernelFamily wideKernels(gemmModule, "simdWide");
constinit KernelFamily listedSimdKernels(gemmModule, "simdListed");
constinit KernelFamily skinnyKernels(gemmModule, "skinny");

GemmDevice describe(int ordinal) {
  const core::DeviceProperties& properties = core::deviceProperties(ordinal);
  const core::DeviceAbilities abilities = core::deviceAbilities(ordinal);
  const auto madeBy = [&](const char* name) {
    return properties.vendor.find(name) != std::string::npos;
  };
  return {.ordinal = ordinal,
          .multiprocessors = std::max(properties.multiprocessors, 1),
          .localBytes = abilities.localBytes,
          .isCpu = properties.isCpu,
          .isNvidia = madeBy("NVIDIA"),
          .vectorBytes = !properties.isCpu || abilities.floatLanes < 4 ? 0
                         : abilities.floatLanes < 16                   ? 32
                                                                       : 64,
          .manyRegisters =
              !properties.isCpu && (madeBy("NVIDIA") || madeBy("Advanced Micro") || madeBy("AMD")),
          .tuning = loadTuning(properties)};
}

/// GFLOP/s, or 0 for a kernel that the tuning does not list.
double measuredSpeed(const TypeTuning& tuning, const KernelFamily& kernels) {
  const auto found = tuning.speeds.find(kernels.name());
  return found == tuning.speeds.end() ? 0 : found->second;
}

/// The width in bytes of the SIMD kernel to use, or 0 for the tiled kernels.
int vectorBytesFor(const GemmDevice& device, Type type) {
  const TypeTuning* tuning = device.tuningFor(type);
  if (!tuning || tuning->speeds.empty()) return device.vectorBytes;
  const std::string& fastest = std::ranges::max_element(tuning->speeds, {}, [](const auto& entry) {
                                 return entry.second;
                               })->first;
  return fastest == wideKernels.name() ? 64 : fastest == narrowKernels.name() ? 32 : 0;
}

void split(GemmPlan& plan, Index k, Index splits, Index multiple) {
  plan.splitDepth = std::max(piecesOf(piecesOf(k, splits), multiple), Index{1}) * multiple;
  plan.splits = std::max(piecesOf(k, plan.splitDepth), Index{1});
}

Index tilesOf(const GemmPlan& plan, const Product& product) {
  return piecesOf(product.a.rows, plan.tileRows) * piecesOf(product.b.columns, plan.tileColumns) *
         product.batch;
}

/// Splits k until there are `blocks` blocks, but into no piece shorter than `shortest`.
void splitToFill(GemmPlan& plan, const Product& product, Index blocks, Index shortest) {
  const Index k = product.a.columns;
  split(plan, k, std::max(std::min(blocks / tilesOf(plan, product), k / shortest), Index{1}), 32);
}

GemmPlan planSkinny(const GemmDevice& device, const Product& product) {
  const Index k = product.a.columns;
  // Along k, a CPU's thread takes a row to itself, and a GPU's shares it with enough others to keep
  // loads in flight. Along the rows, a warp reads adjacent ones.
  const auto lanes = std::bit_floor<size_t>(std::clamp<Index>(k / 8, 1, device.isCpu ? 1 : 64));
  const auto rows =
      product.a.matrix.rowStride == 1 ? std::max<size_t>(kThreads / lanes, 32) : kThreads / lanes;
  const auto used = std::bit_ceil<size_t>(std::max<Index>(product.a.rows, 4));
  GemmPlan plan{GemmKind::Skinny, &skinnyKernels, kThreads, static_cast<int>(std::min(rows, used)),
                1};
  splitToFill(plan, product, device.multiprocessors * Index{8}, 64 * kThreads / plan.tileRows);
  return plan;
}

GemmPlan planSimd(const GemmDevice& device, const Product& product) {
  const bool listed = product.a.matrix.listed;
  const bool wide = vectorBytesFor(device, product.computeType()) == 64 && !listed;
  KernelFamily& kernels = listed ? listedSimdKernels : wide ? wideKernels : narrowKernels;
  const int rows = (wide ? 128 : 64) / static_cast<int>(sizeOf(product.computeType()));
  GemmPlan plan{GemmKind::Simd, &kernels, 1, rows, kSimdTileColumns};
  splitToFill(plan, product, listed ? 1 : device.multiprocessors * Index{2}, 2048);
  return plan;
}

/// Multiply-adds per microsecond on one multiprocessor; an H200's unless there is a tuning.
double peakRate(const GemmDevice& device, const TiledKernel& kernel, const TypeTuning* tuning) {
  constexpr double kH200Rate = 250e3, kRatePerGflops = 500;
  if (!tuning) return kH200Rate * kernel.speed / 100;
  return measuredSpeed(*tuning, kernel.kernels) * kRatePerGflops / device.multiprocessors;
}

/// Microseconds to add up the sums of a product that is split.
double finishTime(const Product& product, Index splits) {
  constexpr double kLaunch = 2.5, kPerSplit = 0.02, kSumsPerMicrosecond = 700e3;
  const auto sums = double(product.a.rows * product.b.columns * product.batch * splits);
  return kLaunch + (kPerSplit * double(splits)) + (sums / kSumsPerMicrosecond);
}

/// In microseconds, with constants fitted to an H200. Only the order of the estimates matters.
double estimate(const GemmDevice& device, const Product& product, const GemmPlan& plan,
                const Tile& tile, double peak) {
  constexpr double kDepthOverhead = 23, kThreadsToHideLatency = 68;
  // What a place that the last wave leaves empty still costs; and a sum that is stored on its own.
  constexpr double kEmptyPlace = 0.2, kLoneSum = 0.4;
  const Index blocks = piecesOf(tilesOf(plan, product) * plan.splits, device.multiprocessors);
  const Index together =
      std::min<Index>(blocks, tile.blocksToFit(static_cast<int>(sizeOf(product.computeType()))));
  const Index waves = piecesOf(blocks, together);
  const double work = (double(blocks) + (kEmptyPlace * double((waves * together) - blocks))) *
                      tile.rows * tile.columns * (double(plan.splitDepth) + kDepthOverhead);
  const double time = work / peak * (1 + (kThreadsToHideLatency / double(together * plan.threads)));
  if (plan.splits > 1) return time + finishTime(product, plan.splits);
  if (product.storesQuads() || product.rare) return time;
  return time + (kLoneSum * double(waves) * tile.threadRows * tile.threadColumns);
}

bool isModest(const Tile& tile) { return tile.threadRows * tile.threadColumns <= 16; }

bool fitsLocalMemory(const GemmDevice& device, const Tile& tile, Type computed) {
  return tile.sharedElements() * sizeOf(computed) < device.localBytes;
}

bool fits(const GemmDevice& device, const TiledKernel& kernel, const Product& product,
          const TypeTuning* tuning) {
  if (kernel.letter != letterOf(product.a.type()) || kernel.listed != product.a.matrix.listed)
    return false;
  if (tuning) return measuredSpeed(*tuning, kernel.kernels) > 0;
  return isModest(kernel.tile) ||
         (device.manyRegisters && fitsLocalMemory(device, kernel.tile, product.computeType()));
}

GemmPlan planTiled(const GemmDevice& device, const Product& product) {
  const TypeTuning* tuning = device.tuningFor(product.computeType());
  if (std::ranges::none_of(tiledKernels, [&](const TiledKernel& kernel) {
        return fits(device, kernel, product, tuning);
      }))
    tuning = nullptr;
  // Sums that are split take scratch memory, so only a product that cannot fill the device splits.
  constexpr Index kBlocksToFill = 8, kShortest = 64;
  GemmPlan best;
  double bestTime = std::numeric_limits<double>::infinity();
  for (TiledKernel& kernel : tiledKernels) {
    if (!fits(device, kernel, product, tuning)) continue;
    const double peak = peakRate(device, kernel, tuning);
    const Tile& tile = kernel.tile;
    GemmPlan plan{GemmKind::Tiled, &kernel.kernels, tile.threads(), tile.rows, tile.columns};
    const Index k = product.a.columns, tiles = tilesOf(plan, product);
    // The numbers of splits worth trying are those that just fill a whole number of rounds.
    for (Index rounds = 0, tried = 0; rounds <= (kernel.listed ? 0 : kBlocksToFill); rounds++) {
      const Index splits =
          std::max<Index>(std::min(rounds * device.multiprocessors / tiles, k / kShortest), 1);
      if (std::exchange(tried, splits) == splits) continue;
      split(plan, k, splits, tile.depth);
      const double time = estimate(device, product, plan, tile, peak);
      if (time < bestTime) best = plan, bestTime = time;
    }
  }
  return best;
}

} // namespace

const TypeTuning* GemmDevice::tuningFor(Type type) const {
  const auto found = tuning.find(letterOf(type));
  return found == tuning.end() ? nullptr : &found->second;
}

std::vector<std::string> tunableKernels(const GemmDevice& device, Type type) {
  std::vector<std::string> names;
  if (device.isCpu) names = {narrowKernels.name(), wideKernels.name()};
  for (const TiledKernel& kernel : tiledKernels)
    if (kernel.letter == letterOf(type) && !kernel.listed &&
        (isModest(kernel.tile) || (!device.isCpu && fitsLocalMemory(device, kernel.tile, type))))
      names.emplace_back(kernel.kernels.name());
  return names;
}

const GemmDevice& gemmDeviceOf(Stream stream) {
  static std::mutex mutex;
  static auto& devices = *new std::map<int, GemmDevice>;
  const int ordinal = core::streamInfo(stream).device;
  const std::lock_guard lock(mutex);
  const auto known = devices.find(ordinal);
  return known != devices.end() ? known->second
                                : devices.emplace(ordinal, describe(ordinal)).first->second;
}

GemmPlan planGemm(const GemmDevice& device, const Product& product) {
  const bool simd = vectorBytesFor(device, product.computeType()) > 0;
  if (product.computeType() == CUDA_R_32I) return planTiled(device, product);
  if (product.a.matrix.listed)
    return simd && !isShort(product.a.type()) ? planSimd(device, product)
                                              : planTiled(device, product);
  const bool simdReadsBetter =
      simd && product.a.matrix.rowStride == 1 && product.a.rows >= 16 && !isShort(product.a.type());
  if (product.b.columns <= kSkinnyColumns && !simdReadsBetter) return planSkinny(device, product);
  return simd ? planSimd(device, product) : planTiled(device, product);
}

} // namespace culantro::blas
