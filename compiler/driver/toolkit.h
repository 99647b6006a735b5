// Where our own files are, and how NVIDIA's are kept out of a build.
#pragma once

#include "compiler/driver/options.h"

namespace culantro::driver {

/// The CUDA release whose interface we offer.
inline constexpr int kCudaMajor = 13;
inline constexpr int kCudaMinor = 0;
inline constexpr int kCudaBuild = 88;

/// The folder above the running nvcc.
const std::string& toolkitDirectory();
inline std::string includeDirectory() { return toolkitDirectory() + "/include"; }
/// Where a user may put a release of Thrust, CUB and libcu++ that wins over any other.
inline std::string ccclDirectory() { return includeDirectory() + "/cccl"; }
inline std::string libraryDirectory() { return toolkitDirectory() + "/lib64"; }

/// The flags that find our headers, then Thrust, CUB and libcu++.
Words includeFlags(const Options& options);

/// Makefiles name /usr/local/cuda, and so do environments. This drops the folders of an NVIDIA
/// toolkit from the options and from our environment's search paths, so that what we lack is
/// reported missing and is not taken from there.
void hideNvidiaToolkit(Options& options);

/// Whether `header` is reached through a link from another folder, such as /usr/local/include, into
/// an NVIDIA toolkit's headers.
bool isLinkToNvidiaHeader(const std::string& header);

} // namespace culantro::driver
