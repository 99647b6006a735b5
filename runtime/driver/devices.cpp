// Initialisation, errors and devices.
#include "runtime/api/attributes.h"
#include "runtime/api/driver_lookup.h"
#include "runtime/api/error_texts.h"
#include "runtime/core/device.h"
#include "runtime/core/log.h"
#include "runtime/driver/entry.h"

#include <cudaProfiler.h>

#include <dlfcn.h>

namespace {

const api::ErrorText& textOf(CUresult error) {
  const api::ErrorText* text = api::findErrorText(error);
  api::requireValue(text && text->driverName, "unknown error code");
  return *text;
}

CUdevprop oldProperties(const cudaDeviceProp& p) {
  return {p.maxThreadsPerBlock,
          {p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2]},
          {p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]},
          static_cast<int>(p.sharedMemPerBlock),
          static_cast<int>(p.totalConstMem),
          p.warpSize,
          static_cast<int>(p.memPitch),
          p.regsPerBlock,
          p.clockRate,
          static_cast<int>(p.textureAlignment)};
}

} // namespace

CUresult driver::resultOf(core::Status status) {
  const api::ErrorText* text = api::findErrorText(static_cast<int>(status));
  return text && text->driverName ? static_cast<CUresult>(status) : CUDA_ERROR_INVALID_VALUE;
}

/// NVIDIA's own libraries start by asking for these undocumented tables, and stop without them.
CUresult cuGetExportTable(const void** table, const CUuuid* /*id*/) {
  api::setIfWanted(table, nullptr);
  if (core::isLoadingDrivers()) return CUDA_ERROR_NOT_SUPPORTED;
  Dl_info caller{};
  const bool isKnown = dladdr(__builtin_return_address(0), &caller) != 0;
  core::warnOnce(std::string(isKnown ? caller.dli_fname : "this program") +
                 " has NVIDIA's CUDA runtime linked statically, which needs NVIDIA's driver; "
                 "rebuild it with Culantro's nvcc, or with NVIDIA's and -cudart shared");
  return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuInit(unsigned flags) {
  // An OpenCL driver that the core is loading may be the caller.
  if (core::isLoadingDrivers()) return CUDA_ERROR_NO_DEVICE;
  return standalone([&] {
    api::requireFlags(flags, 0);
    api::initialize();
  });
}

CUresult cuDriverGetVersion(int* version) {
  return standalone([&] { Result(version).set(api::kCudaVersion); });
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  api::setIfWanted(name, nullptr);
  return standalone([&] { Result(name).set(textOf(error).driverName); });
}

CUresult cuGetErrorString(CUresult error, const char** description) {
  api::setIfWanted(description, nullptr);
  return standalone([&] { Result(description).set(textOf(error).description); });
}

CUresult cuGetProcAddress_v2(const char* name, void** function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult* result) {
  return standalone([&] {
    Result(function).set(api::findDriverFunction(name, version, flags, false,
                                                 twinAt<cudaDriverEntryPointQueryResult>(result)));
  });
}

#undef cuGetProcAddress
/// The first revision has no other way to say that it found nothing.
extern "C" CUresult cuGetProcAddress(const char* name, void** function, int version,
                                     cuuint64_t flags) {
  const CUresult result = cuGetProcAddress_v2(name, function, version, flags, nullptr);
  return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
}

CUresult cuProfilerStart() {
  return run([] {});
}

CUresult cuProfilerStop() {
  return run([] {});
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return query([&] {
    core::deviceProperties(ordinal);
    Result(device).set(ordinal);
  });
}

CUresult cuDeviceGetCount(int* count) {
  return query([&] { Result(count).set(core::deviceCount()); });
}

CUresult cuDeviceGetName(char* name, int capacity, CUdevice device) {
  return query([&] {
    api::requireValue(capacity > 0, "the buffer is empty");
    api::copyText(nonNull(name), capacity, core::deviceProperties(device).name);
  });
}

CUresult cuDeviceGetUuid(CUuuid* uuid, CUdevice device) {
  return query([&] { Result(uuid).set(api::deviceProperties(device).uuid); });
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) {
  return query([&] { Result(bytes).set(core::deviceProperties(device).totalMemory); });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return query([&] { Result(value).set(api::deviceAttribute(attribute, device)); });
}

CUresult cuDeviceGetProperties(CUdevprop* properties, CUdevice device) {
  return query([&] { Result(properties).set(oldProperties(api::deviceProperties(device))); });
}

CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice device) {
  return query([&] {
    Result(major).set(core::deviceProperties(device).computeMajor);
    Result(minor).set(core::deviceProperties(device).computeMinor);
  });
}

CUresult cuDeviceGetPCIBusId(char* text, int capacity, CUdevice device) {
  return query([&] { api::writePciAddress(text, capacity, device); });
}

CUresult cuDeviceGetByPCIBusId(CUdevice* device, const char* text) {
  return query([&] { Result(device).set(api::deviceAtPciAddress(text)); });
}

CUresult cuDeviceCanAccessPeer(int* can, CUdevice device, CUdevice peer) {
  return query([&] { Result(can).set(api::canAccessPeer(device, peer)); });
}

CUresult cuDeviceGetP2PAttribute(int* value, CUdevice_P2PAttribute attribute, CUdevice device,
                                 CUdevice peer) {
  return query([&] { Result(value).set(api::peerAttribute(attribute, device, peer)); });
}
