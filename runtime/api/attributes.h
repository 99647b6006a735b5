// What the APIs say about a device. A figure that OpenCL cannot know is 0.
#pragma once

#include <driver_types.h>

#include <array>

namespace culantro::api {

inline constexpr int kLargestLinearTexture = 1 << 28;

cudaDeviceProp deviceProperties(int device);
/// The runtime API and the driver API number their attributes alike.
int deviceAttribute(int attribute, int device);

/// Domain, bus and device.
using PciAddress = std::array<int, 3>;
/// The text may leave out the domain.
PciAddress parsePciAddress(const char* text);
/// Writes the address as 0000:00:00.0.
void writePciAddress(char* text, int capacity, int device);
int deviceAtPciAddress(const char* text);

/// Each device has an OpenCL context of its own, so its kernels reach no other's memory.
int canAccessPeer(int device, int peer);
[[noreturn]] void enablePeerAccess(int device, int peer, unsigned flags);
[[noreturn]] void disablePeerAccess(int peer);
int peerAttribute(int attribute, int device, int peer);

} // namespace culantro::api
