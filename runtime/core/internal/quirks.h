// What drivers do that OpenCL's queries do not reveal. quirks.cpp has the table and the reasons.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace culantro::core {

enum class Quirk : uint8_t {
  InlinePtx,
  AmdBuiltins,
  KernelLimitIsAdvice,
  ReservesLocalMemory,
  OneGroupPerUnitIsResident,
  AddressesMappedBuffers,
  ReachesUndeclaredSlabs,
  StartsWithoutFlush,
  WaitsReportFailures,
  BuildsBarriersSlowly,
  MishandlesEndlessLoops,
  BuildsStallLaunches,
  FixedGroupIsSlower,
  RunsOnlyWhenAwaited,
  WaitsOnlyByEvent,
  OneQueue,
  BuiltinsFlushDenormals,
  MishandlesConstants,
  LimitsLoops,
  FenceWaits,
  OptimizerOutrunsDevice,
};

struct QuirkRule {
  std::string_view platform; ///< Part of the platform's name.
  std::string_view device;   ///< Part of the device's name; empty for any.
  Quirk quirk;
  std::string_view reason;
};

class Quirks {
public:
  Quirks() = default;
  Quirks(std::string_view platform, std::string_view device);

  [[nodiscard]] bool has(Quirk quirk) const { return (bits_ & bit(quirk)) != 0; }
  /// For the portable profile.
  void dropVendorFeatures();
  [[nodiscard]] std::vector<std::string_view> reasons() const;

private:
  static uint32_t bit(Quirk quirk) { return 1U << static_cast<unsigned>(quirk); }

  uint32_t bits_ = 0;
  std::vector<const QuirkRule*> rules_;
};

} // namespace culantro::core
