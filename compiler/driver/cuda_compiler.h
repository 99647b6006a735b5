// The steps that run in our own process: from a CUDA source, or from relocatable code, to the bytes
// of an output.
#pragma once

#include "compiler/driver/device_link.h"

namespace culantro::driver {

struct Compiled {
  std::string bytes;
  std::vector<Dependency> files;
};

/// Takes `source` to the phase that the options ask for; to an object if that phase is later.
Compiled compileCuda(const Options& options, const std::string& source);

/// Takes a PTX module to an image, or to a listing.
Compiled compilePtx(const Options& options, const std::string& source);

/// An object that holds and registers the linked image, or that image for -cubin and its like.
std::string linkDevice(const Options& options, const std::vector<RelocatableCode>& parts);

} // namespace culantro::driver
