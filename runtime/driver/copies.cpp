// Copies and fills. Each is described once, for its waiting and its asynchronous form.
#include "runtime/driver/copies.h"

#include "runtime/api/batches.h"
#include "runtime/api/copies.h"
#include "runtime/api/per_thread_stream.h"
#include "runtime/driver/entry.h"

using api::CopyEnd;
using core::Side;

namespace {

core::Copy anyToAny(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return {pointerAt(to), pointerAt(from), bytes};
}

core::Copy hostToDevice(void* to, const void* from, size_t bytes) {
  return {.destination = to,
          .source = from,
          .width = bytes,
          .destinationSide = Side::Device,
          .sourceSide = Side::Host};
}

core::Copy deviceToHost(void* to, const void* from, size_t bytes) {
  return {.destination = to,
          .source = from,
          .width = bytes,
          .destinationSide = Side::Host,
          .sourceSide = Side::Device};
}

core::Copy deviceToDevice(void* to, const void* from, size_t bytes) {
  return {.destination = to,
          .source = from,
          .width = bytes,
          .destinationSide = Side::Device,
          .sourceSide = Side::Device};
}

void* runIn(CUarray array, size_t offset, size_t bytes) {
  return api::runInArray(twin<cudaArray_t>(array), offset, 0, bytes);
}

CopyEnd endOf(CUmemorytype type, const void* host, CUdeviceptr device, CUarray array,
              cudaPos position, size_t pitch, size_t rows) {
  switch (type) {
  case CU_MEMORYTYPE_HOST: return {host, pitch, rows, nullptr, position, Side::Host};
  case CU_MEMORYTYPE_DEVICE:
    return {pointerAt(device), pitch, rows, nullptr, position, Side::Device};
  case CU_MEMORYTYPE_UNIFIED: return {pointerAt(device), pitch, rows, nullptr, position};
  case CU_MEMORYTYPE_ARRAY: return {.array = twin<cudaArray_t>(array), .position = position};
  }
  api::fail(cudaErrorInvalidValue, "unknown type of memory");
}

core::Copy planeCopy(const CUDA_MEMCPY2D* params) {
  const CUDA_MEMCPY2D& p = *nonNull(params);
  return api::describeCopy(endOf(p.dstMemoryType, p.dstHost, p.dstDevice, p.dstArray,
                                 {p.dstXInBytes, p.dstY, 0}, p.dstPitch, 0),
                           endOf(p.srcMemoryType, p.srcHost, p.srcDevice, p.srcArray,
                                 {p.srcXInBytes, p.srcY, 0}, p.srcPitch, 0),
                           {p.WidthInBytes, p.Height, 1});
}

core::Copy peerVolumeCopy(const CUDA_MEMCPY3D_PEER* params) {
  const auto plain = twin<CUDA_MEMCPY3D>(*nonNull(params));
  return volumeCopy(&plain);
}

int deviceOf(CUcontext context) { return api::checkContext(context).device; }

template <typename Element>
core::Fill planeFill(CUdeviceptr memory, size_t pitch, Element value, size_t width, size_t height) {
  api::requireValue(memory % sizeof value == 0, "the address is misaligned");
  api::requireValue(height <= 1 || (pitch % sizeof value == 0 && width <= pitch / sizeof value),
                    "the pitch does not suit the rows");
  return {.destination = pointerAt(memory),
          .value = value,
          .elementBytes = sizeof value,
          .width = width,
          .height = height,
          .pitch = pitch};
}

void copyNow(const core::Copy& copy) { core::copy(copy, api::implicitStream); }

void fillNow(const core::Fill& fill) { core::fill(fill, api::implicitStream); }

} // namespace

core::Copy driver::volumeCopy(const CUDA_MEMCPY3D* params) {
  const CUDA_MEMCPY3D& p = *nonNull(params);
  api::requireValue(p.srcLOD == 0 && p.dstLOD == 0, "a level is named by its own array");
  return api::describeCopy(endOf(p.dstMemoryType, p.dstHost, p.dstDevice, p.dstArray,
                                 {p.dstXInBytes, p.dstY, p.dstZ}, p.dstPitch, p.dstHeight),
                           endOf(p.srcMemoryType, p.srcHost, p.srcDevice, p.srcArray,
                                 {p.srcXInBytes, p.srcY, p.srcZ}, p.srcPitch, p.srcHeight),
                           {p.WidthInBytes, p.Height, p.Depth});
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return run([&] { copyNow(anyToAny(to, from, bytes)); });
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return onStream(stream, [&] { core::copyAsync(anyToAny(to, from, bytes), stream); });
}

CUresult cuMemcpyBatchAsync(CUdeviceptr* to, CUdeviceptr* from, size_t* bytes, size_t count,
                            CUmemcpyAttributes* attributes, size_t* attributeStarts,
                            size_t attributeCount, CUstream stream) {
  return onStream(stream, [&] {
    api::copyBatch({twinAt<void*>(to), twinAt<const void*>(from), bytes, count,
                    twinAt<cudaMemcpyAttributes>(attributes), attributeStarts, attributeCount},
                   stream);
  });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return run([&] { copyNow(hostToDevice(pointerAt(to), from, bytes)); });
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return onStream(stream,
                  [&] { core::copyAsync(hostToDevice(pointerAt(to), from, bytes), stream); });
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return run([&] { copyNow(deviceToHost(to, pointerAt(from), bytes)); });
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return onStream(stream,
                  [&] { core::copyAsync(deviceToHost(to, pointerAt(from), bytes), stream); });
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return run([&] { copyNow(deviceToDevice(pointerAt(to), pointerAt(from), bytes)); });
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return onStream(stream, [&] {
    core::copyAsync(deviceToDevice(pointerAt(to), pointerAt(from), bytes), stream);
  });
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext,
                      size_t bytes) {
  return query([&] {
    api::copyBetweenDevices(anyToAny(to, from, bytes), deviceOf(toContext), deviceOf(fromContext));
  });
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                           CUcontext fromContext, size_t bytes, CUstream stream) {
  return onStream(stream, [&] {
    api::checkContext(toContext);
    api::checkContext(fromContext);
    core::copyAsync(anyToAny(to, from, bytes), stream);
  });
}

CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void* from, size_t bytes) {
  return run([&] { copyNow(hostToDevice(runIn(to, offset, bytes), from, bytes)); });
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void* from, size_t bytes,
                           CUstream stream) {
  return onStream(stream, [&] {
    core::copyAsync(hostToDevice(runIn(to, offset, bytes), from, bytes), stream);
  });
}

CUresult cuMemcpyAtoH(void* to, CUarray from, size_t offset, size_t bytes) {
  return run([&] { copyNow(deviceToHost(to, runIn(from, offset, bytes), bytes)); });
}

CUresult cuMemcpyAtoHAsync(void* to, CUarray from, size_t offset, size_t bytes, CUstream stream) {
  return onStream(stream, [&] {
    core::copyAsync(deviceToHost(to, runIn(from, offset, bytes), bytes), stream);
  });
}

CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t bytes) {
  return run([&] { copyNow(deviceToDevice(runIn(to, offset, bytes), pointerAt(from), bytes)); });
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t bytes) {
  return run([&] { copyNow(deviceToDevice(pointerAt(to), runIn(from, offset, bytes), bytes)); });
}

CUresult cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t bytes) {
  return run([&] {
    copyNow(deviceToDevice(runIn(to, toOffset, bytes), runIn(from, fromOffset, bytes), bytes));
  });
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* params) {
  return run([&] { copyNow(planeCopy(params)); });
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* params) { return cuMemcpy2D(params); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* params, CUstream stream) {
  return onStream(stream, [&] { core::copyAsync(planeCopy(params), stream); });
}

CUresult cuMemcpy3D(const CUDA_MEMCPY3D* params) {
  return run([&] { copyNow(volumeCopy(params)); });
}

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* params, CUstream stream) {
  return onStream(stream, [&] { core::copyAsync(volumeCopy(params), stream); });
}

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER* params) {
  return query([&] {
    const core::Copy copy = peerVolumeCopy(params);
    api::copyBetweenDevices(copy, deviceOf(params->dstContext), deviceOf(params->srcContext));
  });
}

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER* params, CUstream stream) {
  return onStream(stream, [&] { core::copyAsync(peerVolumeCopy(params), stream); });
}

CUresult cuMemsetD8(CUdeviceptr memory, unsigned char value, size_t count) {
  return cuMemsetD2D8(memory, 0, value, count, 1);
}

CUresult cuMemsetD16(CUdeviceptr memory, unsigned short value, size_t count) {
  return cuMemsetD2D16(memory, 0, value, count, 1);
}

CUresult cuMemsetD32(CUdeviceptr memory, unsigned value, size_t count) {
  return cuMemsetD2D32(memory, 0, value, count, 1);
}

CUresult cuMemsetD8Async(CUdeviceptr memory, unsigned char value, size_t count, CUstream stream) {
  return cuMemsetD2D8Async(memory, 0, value, count, 1, stream);
}

CUresult cuMemsetD16Async(CUdeviceptr memory, unsigned short value, size_t count, CUstream stream) {
  return cuMemsetD2D16Async(memory, 0, value, count, 1, stream);
}

CUresult cuMemsetD32Async(CUdeviceptr memory, unsigned value, size_t count, CUstream stream) {
  return cuMemsetD2D32Async(memory, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D8(CUdeviceptr memory, size_t pitch, unsigned char value, size_t width,
                      size_t height) {
  return run([&] { fillNow(planeFill(memory, pitch, value, width, height)); });
}

CUresult cuMemsetD2D16(CUdeviceptr memory, size_t pitch, unsigned short value, size_t width,
                       size_t height) {
  return run([&] { fillNow(planeFill(memory, pitch, value, width, height)); });
}

CUresult cuMemsetD2D32(CUdeviceptr memory, size_t pitch, unsigned value, size_t width,
                       size_t height) {
  return run([&] { fillNow(planeFill(memory, pitch, value, width, height)); });
}

CUresult cuMemsetD2D8Async(CUdeviceptr memory, size_t pitch, unsigned char value, size_t width,
                           size_t height, CUstream stream) {
  return onStream(stream,
                  [&] { core::fillAsync(planeFill(memory, pitch, value, width, height), stream); });
}

CUresult cuMemsetD2D16Async(CUdeviceptr memory, size_t pitch, unsigned short value, size_t width,
                            size_t height, CUstream stream) {
  return onStream(stream,
                  [&] { core::fillAsync(planeFill(memory, pitch, value, width, height), stream); });
}

CUresult cuMemsetD2D32Async(CUdeviceptr memory, size_t pitch, unsigned value, size_t width,
                            size_t height, CUstream stream) {
  return onStream(stream,
                  [&] { core::fillAsync(planeFill(memory, pitch, value, width, height), stream); });
}
