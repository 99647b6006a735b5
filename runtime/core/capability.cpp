#include "runtime/core/capability.h"

#include "image/format.h"
#include "image/peek.h"

#include <atomic>

namespace culantro::core {
namespace {

constinit std::atomic<uint32_t> highest = 0;

} // namespace

void noteEmbeddedImage(const void* image) noexcept {
  uint32_t architecture = 0;
  try {
    architecture = image::encodedArchitecture(image);
  } catch (const image::FormatError&) {
    return; // Its first use reports this.
  }
  uint32_t seen = highest;
  while (seen < architecture && !highest.compare_exchange_weak(seen, architecture)) {
  }
}

uint32_t embeddedArchitecture() { return highest; }

} // namespace culantro::core
