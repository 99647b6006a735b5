#include "runtime/api/attributes.h"

#include "runtime/api/checks.h"
#include "runtime/core/device.h"
#include "runtime/core/memory.h"

#include <bit>
#include <cstdio>
#include <cstring>

namespace culantro::api {
namespace {

template <size_t kCount>
void assign(int (&field)[kCount], const int (&values)[kCount]) {
  std::ranges::copy(values, field);
}

void assign(int (&field)[3], core::Dim3 size) {
  assign(field, {static_cast<int>(size.x), static_cast<int>(size.y), static_cast<int>(size.z)});
}

/// Sampling is done in software, so these are simply the limits of compute capability 6.1.
void describeTextures(cudaDeviceProp& p) {
  p.textureAlignment = p.surfaceAlignment = core::kAllocationAlignment;
  p.texturePitchAlignment = 32;
  p.maxTexture1D = 131072;
  p.maxTexture1DMipmap = 16384;
  p.maxTexture1DLinear = kLargestLinearTexture;
  p.maxTextureCubemap = p.maxSurface1D = p.maxSurfaceCubemap = 32768;
  assign(p.maxTexture2D, {131072, 65536});
  assign(p.maxTexture2DMipmap, {32768, 32768});
  assign(p.maxTexture2DLinear, {131072, 65000, 2097120});
  assign(p.maxTexture2DGather, {32768, 32768});
  assign(p.maxTexture3D, {16384, 16384, 16384});
  assign(p.maxTexture3DAlt, {8192, 8192, 32768});
  assign(p.maxTexture1DLayered, {32768, 2048});
  assign(p.maxTexture2DLayered, {32768, 32768, 2048});
  assign(p.maxTextureCubemapLayered, {32768, 2046});
  assign(p.maxSurface2D, p.maxTexture2D);
  assign(p.maxSurface3D, p.maxTexture3D);
  assign(p.maxSurface1DLayered, p.maxTexture1DLayered);
  assign(p.maxSurface2DLayered, p.maxTexture2DLayered);
  assign(p.maxSurfaceCubemapLayered, p.maxTextureCubemapLayered);
}

void describeLaunches(cudaDeviceProp& p, const core::DeviceProperties& device) {
  p.warpSize = device.warpSize;
  p.multiProcessorCount = device.multiprocessors;
  p.maxThreadsPerBlock = device.maxThreadsPerBlock;
  p.maxThreadsPerMultiProcessor = device.maxThreadsPerMultiprocessor;
  p.maxBlocksPerMultiProcessor = device.maxBlocksPerMultiprocessor;
  assign(p.maxThreadsDim, device.maxBlock);
  assign(p.maxGridSize, device.maxGrid);
  p.regsPerBlock = p.regsPerMultiprocessor = device.registersPerBlock;
  p.sharedMemPerBlock = device.sharedPerBlock;
  p.sharedMemPerBlockOptin = device.sharedPerBlockOptIn;
  p.sharedMemPerMultiprocessor = device.sharedPerMultiprocessor;
  p.concurrentKernels = device.concurrentKernels;
  p.cooperativeLaunch = device.cooperativeLaunch;
  p.deviceOverlap = p.asyncEngineCount = 1;
}

void describeMemory(cudaDeviceProp& p, const core::DeviceProperties& device) {
  p.totalGlobalMem = device.totalMemory;
  p.totalConstMem = device.constantMemory;
  p.l2CacheSize = static_cast<int>(std::min<size_t>(device.cacheBytes, INT_MAX));
  p.memPitch = INT_MAX;
  p.integrated = device.integrated;
  p.ECCEnabled = device.errorCorrection;
  p.concurrentManagedAccess = device.concurrentManagedAccess;
  p.unifiedAddressing = p.managedMemory = p.memoryPoolsSupported = p.canMapHostMemory = 1;
  p.hostRegisterSupported = p.canUseHostPointerForRegisteredMem = 1;
  p.deviceNumaId = p.hostNumaId = -1;
}

struct Field {
  cudaDeviceAttr attribute;
  uint16_t offset;
  bool isSize;
};

#define FIELD(attribute, field)                                                                    \
  Field{cudaDevAttr##attribute, offsetof(cudaDeviceProp, field), sizeof(cudaDeviceProp::field) > 4}

/// An attribute that is not here names a feature that we lack, and is 0.
constexpr Field kFields[] = {
    FIELD(MaxThreadsPerBlock, maxThreadsPerBlock),
    FIELD(MaxBlockDimX, maxThreadsDim[0]),
    FIELD(MaxBlockDimY, maxThreadsDim[1]),
    FIELD(MaxBlockDimZ, maxThreadsDim[2]),
    FIELD(MaxGridDimX, maxGridSize[0]),
    FIELD(MaxGridDimY, maxGridSize[1]),
    FIELD(MaxGridDimZ, maxGridSize[2]),
    FIELD(MaxSharedMemoryPerBlock, sharedMemPerBlock),
    FIELD(TotalConstantMemory, totalConstMem),
    FIELD(WarpSize, warpSize),
    FIELD(MaxPitch, memPitch),
    FIELD(MaxRegistersPerBlock, regsPerBlock),
    FIELD(ClockRate, clockRate),
    FIELD(TextureAlignment, textureAlignment),
    FIELD(GpuOverlap, deviceOverlap),
    FIELD(MultiProcessorCount, multiProcessorCount),
    FIELD(Integrated, integrated),
    FIELD(CanMapHostMemory, canMapHostMemory),
    FIELD(MaxTexture1DWidth, maxTexture1D),
    FIELD(MaxTexture2DWidth, maxTexture2D[0]),
    FIELD(MaxTexture2DHeight, maxTexture2D[1]),
    FIELD(MaxTexture3DWidth, maxTexture3D[0]),
    FIELD(MaxTexture3DHeight, maxTexture3D[1]),
    FIELD(MaxTexture3DDepth, maxTexture3D[2]),
    FIELD(MaxTexture2DLayeredWidth, maxTexture2DLayered[0]),
    FIELD(MaxTexture2DLayeredHeight, maxTexture2DLayered[1]),
    FIELD(MaxTexture2DLayeredLayers, maxTexture2DLayered[2]),
    FIELD(SurfaceAlignment, surfaceAlignment),
    FIELD(ConcurrentKernels, concurrentKernels),
    FIELD(EccEnabled, ECCEnabled),
    FIELD(PciBusId, pciBusID),
    FIELD(PciDeviceId, pciDeviceID),
    FIELD(L2CacheSize, l2CacheSize),
    FIELD(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
    FIELD(AsyncEngineCount, asyncEngineCount),
    FIELD(UnifiedAddressing, unifiedAddressing),
    FIELD(MaxTexture1DLayeredWidth, maxTexture1DLayered[0]),
    FIELD(MaxTexture1DLayeredLayers, maxTexture1DLayered[1]),
    FIELD(MaxTexture2DGatherWidth, maxTexture2DGather[0]),
    FIELD(MaxTexture2DGatherHeight, maxTexture2DGather[1]),
    FIELD(MaxTexture3DWidthAlt, maxTexture3DAlt[0]),
    FIELD(MaxTexture3DHeightAlt, maxTexture3DAlt[1]),
    FIELD(MaxTexture3DDepthAlt, maxTexture3DAlt[2]),
    FIELD(PciDomainId, pciDomainID),
    FIELD(TexturePitchAlignment, texturePitchAlignment),
    FIELD(MaxTextureCubemapWidth, maxTextureCubemap),
    FIELD(MaxTextureCubemapLayeredWidth, maxTextureCubemapLayered[0]),
    FIELD(MaxTextureCubemapLayeredLayers, maxTextureCubemapLayered[1]),
    FIELD(MaxSurface1DWidth, maxSurface1D),
    FIELD(MaxSurface2DWidth, maxSurface2D[0]),
    FIELD(MaxSurface2DHeight, maxSurface2D[1]),
    FIELD(MaxSurface3DWidth, maxSurface3D[0]),
    FIELD(MaxSurface3DHeight, maxSurface3D[1]),
    FIELD(MaxSurface3DDepth, maxSurface3D[2]),
    FIELD(MaxSurface1DLayeredWidth, maxSurface1DLayered[0]),
    FIELD(MaxSurface1DLayeredLayers, maxSurface1DLayered[1]),
    FIELD(MaxSurface2DLayeredWidth, maxSurface2DLayered[0]),
    FIELD(MaxSurface2DLayeredHeight, maxSurface2DLayered[1]),
    FIELD(MaxSurface2DLayeredLayers, maxSurface2DLayered[2]),
    FIELD(MaxSurfaceCubemapWidth, maxSurfaceCubemap),
    FIELD(MaxSurfaceCubemapLayeredWidth, maxSurfaceCubemapLayered[0]),
    FIELD(MaxSurfaceCubemapLayeredLayers, maxSurfaceCubemapLayered[1]),
    FIELD(MaxTexture1DLinearWidth, maxTexture1DLinear),
    FIELD(MaxTexture2DLinearWidth, maxTexture2DLinear[0]),
    FIELD(MaxTexture2DLinearHeight, maxTexture2DLinear[1]),
    FIELD(MaxTexture2DLinearPitch, maxTexture2DLinear[2]),
    FIELD(MaxTexture2DMipmappedWidth, maxTexture2DMipmap[0]),
    FIELD(MaxTexture2DMipmappedHeight, maxTexture2DMipmap[1]),
    FIELD(ComputeCapabilityMajor, major),
    FIELD(ComputeCapabilityMinor, minor),
    FIELD(MaxTexture1DMipmappedWidth, maxTexture1DMipmap),
    FIELD(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
    FIELD(MaxRegistersPerMultiprocessor, regsPerMultiprocessor),
    FIELD(ManagedMemory, managedMemory),
    FIELD(ConcurrentManagedAccess, concurrentManagedAccess),
    FIELD(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem),
    FIELD(CooperativeLaunch, cooperativeLaunch),
    FIELD(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin),
    FIELD(HostRegisterSupported, hostRegisterSupported),
    FIELD(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor),
    FIELD(MemoryPoolsSupported, memoryPoolsSupported),
    FIELD(NumaId, deviceNumaId),
    FIELD(HostNumaId, hostNumaId),
};

#undef FIELD

template <typename T>
int readField(const cudaDeviceProp& properties, size_t offset) {
  T value;
  std::memcpy(&value, reinterpret_cast<const char*>(&properties) + offset, sizeof value);
  return static_cast<int>(value);
}

} // namespace

cudaDeviceProp deviceProperties(int device) {
  const core::DeviceProperties& source = core::deviceProperties(device);
  cudaDeviceProp p{};
  copyText(p.name, sizeof p.name, source.name);
  std::memcpy(p.uuid.bytes, source.uuid.data(), sizeof p.uuid.bytes);
  p.major = source.computeMajor;
  p.minor = source.computeMinor;
  p.clockRate = source.clockKilohertz;
  // Programs tell devices apart by this address, so one that has none gets its ordinal as a bus.
  p.pciDomainID = source.pciDomain;
  p.pciBusID = source.hasPciAddress ? source.pciBus : device;
  p.pciDeviceID = source.pciDevice;
  describeLaunches(p, source);
  describeMemory(p, source);
  describeTextures(p);
  return p;
}

int deviceAttribute(int attribute, int device) {
  const cudaDeviceProp properties = deviceProperties(device);
  requireValue(attribute > 0 && attribute < cudaDevAttrMax, "unknown device attribute");
  for (const Field& field : kFields)
    if (field.attribute == attribute)
      return field.isSize ? readField<size_t>(properties, field.offset)
                          : readField<int>(properties, field.offset);
  return 0;
}

void writePciAddress(char* text, int capacity, int device) {
  const cudaDeviceProp p = deviceProperties(device);
  requireValue(capacity > 0, "the buffer is empty");
  const int length = std::snprintf(nonNull(text), capacity, "%04X:%02X:%02X.0", p.pciDomainID,
                                   p.pciBusID, p.pciDeviceID);
  requireValue(length < capacity, "the buffer is too small");
}

PciAddress parsePciAddress(const char* text) {
  std::array<unsigned, 3> parts{};
  const int count = std::sscanf(nonNull(text), "%x:%x:%x", &parts[0], &parts[1], &parts[2]);
  requireValue(count >= 2, "not a PCI address");
  if (count == 2) parts = {0, parts[0], parts[1]};
  return std::bit_cast<PciAddress>(parts);
}

int deviceAtPciAddress(const char* text) {
  const PciAddress wanted = parsePciAddress(text);
  for (int device = 0; device < core::deviceCount(); ++device) {
    const cudaDeviceProp p = deviceProperties(device);
    if (wanted == PciAddress{p.pciDomainID, p.pciBusID, p.pciDeviceID}) return device;
  }
  fail(cudaErrorInvalidDevice, "no device has this PCI address");
}

int canAccessPeer(int device, int peer) {
  core::deviceProperties(device);
  core::deviceProperties(peer);
  return 0;
}

void enablePeerAccess(int device, int peer, unsigned flags) {
  canAccessPeer(device, peer);
  requireFlags(flags, 0);
  fail(cudaErrorPeerAccessUnsupported, "kernels cannot reach another device's memory");
}

void disablePeerAccess(int peer) {
  core::deviceProperties(peer);
  fail(cudaErrorPeerAccessNotEnabled, "peer access is not enabled");
}

int peerAttribute(int attribute, int device, int peer) {
  require(device != peer, cudaErrorInvalidDevice, "a device is not its own peer");
  requireValue(attribute >= cudaDevP2PAttrPerformanceRank &&
                   attribute <= cudaDevP2PAttrOnlyPartialNativeAtomicSupported,
               "unknown peer attribute");
  return canAccessPeer(device, peer);
}

} // namespace culantro::api
