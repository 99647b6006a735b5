#include "runtime/api/attributes.h"
#include "runtime/api/streams.h"
#include "runtime/core/device.h"
#include "runtime/driver/entry.h"

namespace {

/// What the driver API of CUDA 3.2 and later calls itself.
constexpr unsigned kContextApiVersion = 3020;

api::Context& orCurrent(CUcontext context) {
  return context ? api::checkContext(context) : current();
}

} // namespace

api::Context& driver::current() {
  api::Context& context = api::checkContext(api::currentContext());
  api::require(context.isActive(), cudaErrorContextIsDestroyed, "the primary context was released");
  return context;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return query([&] { Result(context).set(&api::retainPrimaryContext(device)); });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return query([&] { api::releasePrimaryContext(device); });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return query([&] { api::resetPrimaryContext(device); });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  return query([&] { api::setContextFlags(api::primaryContext(device), flags); });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* isActive) {
  return query([&] {
    const api::Context& context = api::primaryContext(device);
    Result(flags).set(context.flags.load());
    Result(isActive).set(context.isActive());
  });
}

CUresult cuCtxCreate_v2(CUcontext* context, unsigned flags, CUdevice device) {
  return query([&] { Result(context).set(&api::createContext(device, flags)); });
}

CUresult cuCtxCreate_v3(CUcontext* context, CUexecAffinityParam* affinities, int count,
                        unsigned flags, CUdevice device) {
  return affinities && count > 0 ? CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY
                                 : cuCtxCreate_v2(context, flags, device);
}

CUresult cuCtxCreate_v4(CUcontext* context, CUctxCreateParams* params, unsigned flags,
                        CUdevice device) {
  const CUctxCreateParams p = params ? *params : CUctxCreateParams{};
  if (p.cigParams) return CUDA_ERROR_NOT_SUPPORTED;
  return cuCtxCreate_v3(context, p.execAffinityParams, p.numExecAffinityParams, flags, device);
}

CUresult cuCtxDestroy(CUcontext context) {
  return query([&] { api::destroyContext(context); });
}

CUresult cuCtxAttach(CUcontext* context, unsigned flags) {
  return run([&] {
    api::requireFlags(flags, 0);
    Result(context).set(&current());
    ++current().retains;
  });
}

CUresult cuCtxDetach(CUcontext context) {
  return query([&] {
    if (api::checkContext(context).isPrimary)
      api::releasePrimaryContext(context->device);
    else if (context->retains-- == 0)
      api::destroyContext(context);
  });
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return query([&] { api::pushContext(context); });
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return query([&] { api::setIfWanted(context, api::popContext()); });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return query([&] { api::setCurrentContext(context); });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return query([&] { Result(context).set(api::currentContext()); });
}

CUresult cuCtxGetDevice(CUdevice* device) { return cuCtxGetDevice_v2(device, nullptr); }

CUresult cuCtxGetDevice_v2(CUdevice* device, CUcontext context) {
  return query([&] { Result(device).set(orCurrent(context).device); });
}

CUresult cuCtxGetId(CUcontext context, unsigned long long* id) {
  return query([&] { Result(id).set(orCurrent(context).id); });
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned* version) {
  return query([&] {
    orCurrent(context);
    Result(version).set(kContextApiVersion);
  });
}

CUresult cuCtxGetFlags(unsigned* flags) {
  return run([&] { Result(flags).set(current().flags.load()); });
}

CUresult cuCtxSetFlags(unsigned flags) {
  return run([&] { api::setContextFlags(current(), flags); });
}

CUresult cuCtxSynchronize() { return cuCtxSynchronize_v2(nullptr); }

CUresult cuCtxSynchronize_v2(CUcontext context) {
  return query([&] { core::synchronizeDevice(orCurrent(context).device); });
}

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  return run([&] { Result(value).set(api::contextLimit(current(), twin<cudaLimit>(limit))); });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return run([&] { api::setContextLimit(current(), twin<cudaLimit>(limit), value); });
}

CUresult cuCtxGetCacheConfig(CUfunc_cache* config) {
  return run([&] { Result(config).set(current().cacheConfig.load()); });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache config) {
  return run([&] { api::setCacheConfig(current(), twin<cudaFuncCache>(config)); });
}

CUresult cuCtxGetSharedMemConfig(CUsharedconfig* config) {
  return run([&] { Result(config).set(current().sharedConfig.load()); });
}

CUresult cuCtxSetSharedMemConfig(CUsharedconfig config) {
  return run([&] { api::setSharedConfig(current(), twin<cudaSharedMemConfig>(config)); });
}

CUresult cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return run([&] { api::describePriorities(least, greatest); });
}

CUresult cuCtxResetPersistingL2Cache() {
  return run([] {});
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return run(
      [&] { api::enablePeerAccess(current().device, api::checkContext(peer).device, flags); });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return run([&] { api::disablePeerAccess(api::checkContext(peer).device); });
}
