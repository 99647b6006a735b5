#include "runtime/api/attributes.h"
#include "runtime/api/streams.h"
#include "runtime/core/device.h"
#include "runtime/cudart/entry.h"

#include <cstring>

namespace {

/// The current context, without activating it.
api::Context& chosenContext() {
  return api::currentContext() ? *api::currentContext()
                               : api::primaryContext(core::currentDevice());
}

/// How many of the wishes in `wanted` a device meets. A field of 0 is no wish.
int wishesMet(const cudaDeviceProp& wanted, const cudaDeviceProp& device) {
  return (std::strncmp(wanted.name, device.name, sizeof device.name) == 0) +
         (std::pair(device.major, device.minor) >= std::pair(wanted.major, wanted.minor)) +
         (device.totalGlobalMem >= wanted.totalGlobalMem) +
         (device.multiProcessorCount >= wanted.multiProcessorCount);
}

} // namespace

cudaError_t cudaGetDeviceCount(int* count) {
  api::setIfWanted(count, 0);
  return query([&] { Result(count).set(core::deviceCount()); });
}

cudaError_t cudaGetDevice(int* device) {
  return query([&] { Result(device).set(core::currentDevice()); });
}

cudaError_t cudaSetDevice(int device) {
  return query([&] {
    api::setCurrentContext(&api::primaryContext(device));
    api::bindRuntimeContext();
  });
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  return query([&] {
    api::requireFlags(flags, cudaInitDeviceFlagsAreValid);
    api::Context& context = api::primaryContext(device);
    if (flags == cudaInitDeviceFlagsAreValid) api::setContextFlags(context, deviceFlags);
    core::openDevice(device);
    context.isHeldByRuntime = true;
  });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return query([&] {
    int best = 0;
    for (int other = 1; other < core::deviceCount(); ++other)
      if (wishesMet(*nonNull(wanted), api::deviceProperties(other)) >
          wishesMet(*wanted, api::deviceProperties(best)))
        best = other;
    nonNull(wanted);
    Result(device).set(best);
  });
}

cudaError_t cudaSetValidDevices(int* devices, int count) {
  return query([&] {
    api::requireValue(count >= 0, "the count is negative");
    for (const int device : api::listOf(devices, count)) core::deviceProperties(device);
    if (count > 0 && !api::currentContext()) core::setCurrentDevice(devices[0]);
  });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return query([&] { Result(flags).set(chosenContext().flags | cudaDeviceMapHost); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return query([&] { api::setContextFlags(chosenContext(), flags); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return query([&] { Result(properties).set(api::deviceProperties(device)); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return query([&] { Result(value).set(api::deviceAttribute(attribute, device)); });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int capacity, int device) {
  return query([&] { api::writePciAddress(text, capacity, device); });
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text) {
  return query([&] { Result(device).set(api::deviceAtPciAddress(text)); });
}

cudaError_t cudaDeviceSynchronize() {
  return run([] { core::synchronizeDevice(core::currentDevice()); });
}

cudaError_t cudaDeviceReset() {
  return query([] { api::resetPrimaryContext(core::currentDevice()); });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return run([&] { Result(value).set(api::contextLimit(chosenContext(), limit)); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return run([&] { api::setContextLimit(chosenContext(), limit, value); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return run([&] { Result(config).set(chosenContext().cacheConfig.load()); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return run([&] { api::setCacheConfig(chosenContext(), config); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return run([&] { Result(config).set(chosenContext().sharedConfig.load()); });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return run([&] { api::setSharedConfig(chosenContext(), config); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return run([&] { api::describePriorities(least, greatest); });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return run([] {});
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return query([&] { Result(can).set(api::canAccessPeer(device, peer)); });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return run([&] { api::enablePeerAccess(core::currentDevice(), peer, flags); });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return run([&] { api::disablePeerAccess(peer); });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
  return query([&] { Result(value).set(api::peerAttribute(attribute, device, peer)); });
}
