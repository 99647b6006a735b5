// Device code is compiled once, whatever the number of architectures on the command line. This
// picks the one whose __CUDA_ARCH__ it sees.
#pragma once

#include "compiler/driver/words.h"

#include <array>

namespace culantro::driver {

/// The compute capability that our devices report, as a __CUDA_ARCH__.
inline constexpr unsigned kDefaultArchitecture = 610;

/// Every NN for which sm_NN exists.
inline constexpr std::array kKnownArchitectures = {20, 21, 30, 32,  35,  37,  50,  52,  53,
                                                   60, 61, 62, 70,  72,  75,  80,  86,  87,
                                                   88, 89, 90, 100, 101, 103, 110, 120, 121};

/// The values of -arch, -code and -gencode.
struct ArchitectureFlags {
  std::string architecture;
  Words codes;
  Words generateCodes;
};

/// The named architecture that a device of capability `device` would run, else the lowest one.
/// Throws Fatal for a name that does not exist.
unsigned chooseArchitecture(const ArchitectureFlags& flags, unsigned device);

/// What devices report here: the default, unless the runtime's setting changes it.
unsigned reportedArchitecture();

} // namespace culantro::driver
