// What a launch knows and a build could use as constants: sizes, integer arguments, alignments,
// and whether its pointers lie apart.
#pragma once

#include "runtime/core/internal/launch_plan.h"

#include <array>
#include <optional>

namespace culantro::core {

/// Values of some of a form's facts, by their places in its FactList.
struct Facts {
  static constexpr size_t kMost = 32;
  uint64_t known = 0; ///< As bits.
  std::array<uint64_t, kMost> values{};

  [[nodiscard]] bool knows(size_t place) const { return (known >> place & 1) != 0; }
  /// Whether `launch`, which knows every fact, has these values.
  [[nodiscard]] bool holdFor(const Facts& launch) const;
  void forget(size_t place);
  bool operator==(const Facts&) const = default;
};

/// The facts that one form can use.
class FactList {
public:
  FactList(const image::Form& form, bool withAlignments);

  [[nodiscard]] size_t size() const { return facts_.size(); }
  /// Fills in every fact. `variables` is the address of the module's variables.
  void read(const LaunchShape& shape, std::string_view parameters, uintptr_t variables,
            Facts& into) const;
  /// The definitions of CULANTRO_KNOWN and CULANTRO_APART.
  [[nodiscard]] std::string macro(const Facts& facts) const;
  [[nodiscard]] static bool knowsBlock(const Facts& facts);
  [[nodiscard]] bool knowsApart(const Facts& facts) const;

private:
  struct Fact {
    /// As CULANTRO_KNOWN numbers it. None for the fact that the pointers lie apart.
    std::optional<int> index;
    image::Argument argument;
  };
  [[nodiscard]] bool lieApart(std::string_view parameters, uintptr_t variables) const;

  std::vector<Fact> facts_;
  std::vector<image::Argument> pointers_; ///< Those whose use is stated.
};

} // namespace culantro::core
