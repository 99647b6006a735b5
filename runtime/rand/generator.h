// A cuRAND generator, on the device or on the host.
#pragma once

#include "runtime/core/handles.h"
#include "runtime/core/refusal.h"
#include "runtime/rand/fill.h"

#include <stdexcept>
#include <vector>

namespace culantro::random {

/// A failure for which cuRAND has a status of its own.
using Refusal = core::Refusal<curandStatus_t>;

inline void require(bool condition, curandStatus_t status, const char* message) {
  if (!condition) throw Refusal(status, message);
}

std::vector<unsigned> checkedPoissonTable(double mean);

class Generator {
public:
  Generator(curandRngType_t type, bool onHost);
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;
  ~Generator();

  void setStream(core::StreamHandle stream) { stream_ = stream; }
  void setSeed(Count seed);
  void setOffset(Count offset);
  void setOrdering(curandOrdering_t ordering);
  void setDimensions(unsigned dimensions);
  /// Makes the states or the direction vectors, unless they are up to date.
  void prepare();

  void generateBits(void* output, size_t count, bool wide);
  /// `arguments` has the output, the count of numbers, and the distribution's parameters.
  void generate(Kind kind, FillArguments arguments);
  void generatePoisson(unsigned* output, size_t count, double mean);

private:
  [[nodiscard]] bool hasStates() const { return engine_ != Engine::Sobol; }
  [[nodiscard]] FillArguments completed(FillArguments arguments) const;
  void allocateTables(size_t bytes);
  void freeTables();
  void upload(void* to, const void* from, size_t bytes) const;

  Engine engine_;
  bool onHost_;
  bool wide_;
  bool scrambled_;
  bool mtgp_;
  unsigned lanes_ = 1;
  core::StreamHandle stream_ = nullptr;
  Count seed_ = 0;
  Count offset_ = 0;
  Count position_ = 0;
  bool prepared_ = false;
  void* tables_ = nullptr;
  size_t tableBytes_ = 0;
  /// Tells the tables from whatever has their address after a device reset.
  uint64_t allocationId_ = 0;
};

} // namespace culantro::random
