#include "runtime/blas/clblast_gemm.h"

#include "runtime/blas/clblast_call.h"
#include "runtime/core/log.h"
#include "runtime/core/settings.h"

#include <algorithm>
#include <utility>

namespace culantro::blas {
namespace {

enum class Choice : uint8_t { Automatic, Own, Clblast };

Choice readChoice() {
  const std::string value = core::readSetting(core::Setting::Gemm).value_or("auto");
  if (value == "own") return Choice::Own;
  if (value == "clblast") return Choice::Clblast;
  if (value != "auto") core::warn("CULANTRO_GEMM is none of auto, own and clblast; using auto");
  return Choice::Automatic;
}

/// Our kernels are faster on the CPUs and NVIDIA GPUs that we have timed. GPUs that only get our
/// small tiles have tuned ones in CLBlast, and a large product repays the seconds of its first
/// call.
bool isWorthIt(const GemmDevice& device, const Product& product) {
  constexpr Index kShortestSide = 2048;
  const Index side = std::min({product.a.rows, product.a.columns, product.b.columns});
  if (const TypeTuning* tuning = device.tuningFor(product.a.type()))
    return tuning->clblastFrom != 0 && std::cmp_greater_equal(side, tuning->clblastFrom);
  return !device.isCpu && !device.manyRegisters && side >= kShortestSide;
}

} // namespace

bool isClblastTrusted(const GemmDevice& device) {
  return CULANTRO_CLBLAST_IS_FIXED || device.isCpu || device.isNvidia;
}

bool multiplyWithClblast(Stream stream, const GemmDevice& device, const Product& product) {
  static const Choice choice = readChoice();
  if (choice == Choice::Own || (choice == Choice::Automatic && !isWorthIt(device, product)) ||
      !clblastCanTake(product) ||
      (realPart(product.a.type()) == CUDA_R_64F && !core::deviceAbilities(device.ordinal).doubles))
    return false;
  if (!isClblastTrusted(device)) {
    if (choice == Choice::Automatic) return false;
    core::warnOnce("CLBlast before 1.6.3 gives wrong results on some GPUs; unset CULANTRO_GEMM");
  }
  // Our own kernels need no room for copies.
  std::optional<core::Scratch> workspace;
  core::guarded("CLBlast's workspace",
                [&] { workspace.emplace(clblastWorkspaceBytes(product), stream); });
  const TypeTuning* tuning = device.tuningFor(product.a.type());
  try {
    if (!workspace) throw ClblastRefusal("there is no room for CLBlast's workspace");
    enqueueClblast(stream, product, tuning ? tuning->clblastParameters : ClblastParameters{},
                   workspace->get());
  } catch (const ClblastRefusal& refusal) {
    if (device.isBeingTuned) throw;
    core::warnOnce(std::string(refusal.what()) + "; using our own kernels");
    return false;
  }
  return true;
}

} // namespace culantro::blas
