// Copies and fills. Each is described once, for its waiting and its asynchronous form.
#include "runtime/cudart/copies.h"

#include "runtime/api/arrays.h"
#include "runtime/api/batches.h"
#include "runtime/api/copies.h"
#include "runtime/api/per_thread_stream.h"
#include "runtime/core/device.h"
#include "runtime/cudart/entry.h"
#include "runtime/cudart/registry.h"

using api::CopyEnd;
using core::Side;
using cudart::linearCopy;

namespace {

struct Direction {
  Side to;
  Side from;
};

Direction directionOf(cudaMemcpyKind kind) {
  switch (kind) {
  case cudaMemcpyHostToHost: return {Side::Host, Side::Host};
  case cudaMemcpyHostToDevice: return {Side::Device, Side::Host};
  case cudaMemcpyDeviceToHost: return {Side::Host, Side::Device};
  case cudaMemcpyDeviceToDevice: return {Side::Device, Side::Device};
  case cudaMemcpyDefault: return {Side::Any, Side::Any};
  }
  api::fail(cudaErrorInvalidMemcpyDirection, "unknown kind of copy");
}

void requireDevice(Side side) {
  api::require(side != Side::Host, cudaErrorInvalidMemcpyDirection,
               "this end of the copy is on the device");
}

core::Copy directedCopy(CopyEnd to, CopyEnd from, cudaExtent extent, cudaMemcpyKind kind) {
  to.side = directionOf(kind).to;
  from.side = directionOf(kind).from;
  return api::describeCopy(to, from, extent);
}

core::Copy planeCopy(const CopyEnd& to, const CopyEnd& from, size_t width, size_t height,
                     cudaMemcpyKind kind) {
  for (const CopyEnd* end : {&to, &from})
    api::require(end->array || height == 0 || width <= end->pitch, cudaErrorInvalidPitchValue,
                 "a row is wider than the pitch");
  return directedCopy(to, from, {width, height, 1}, kind);
}

core::Copy peerCopy(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  core::deviceProperties(toDevice);
  core::deviceProperties(fromDevice);
  return linearCopy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

core::Copy peerVolumeCopy(const cudaMemcpy3DPeerParms* params) {
  const cudaMemcpy3DPeerParms& p = *nonNull(params);
  core::deviceProperties(p.dstDevice);
  core::deviceProperties(p.srcDevice);
  const cudaMemcpy3DParms plain{p.srcArray, p.srcPos, p.srcPtr, p.dstArray,
                                p.dstPos,   p.dstPtr, p.extent, cudaMemcpyDeviceToDevice};
  return cudart::volumeCopy(&plain);
}

core::Copy runToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                      cudaMemcpyKind kind) {
  requireDevice(directionOf(kind).to);
  return linearCopy(api::runInArray(to, x, y, bytes), from, bytes, kind);
}

core::Copy runFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                        cudaMemcpyKind kind) {
  requireDevice(directionOf(kind).from);
  return linearCopy(to, api::runInArray(from, x, y, bytes), bytes, kind);
}

char* runInSymbol(const void* symbol, size_t offset, size_t bytes) {
  const core::DeviceVariable variable = cudart::findSymbol(symbol);
  api::requireValue(api::fits(offset, bytes, variable.size), "the copy passes the variable's end");
  return static_cast<char*>(variable.address) + offset;
}

size_t elementBytes(cudaArray_const_t array) {
  return array ? api::findArray(array).format.bytes() : 1;
}

CopyEnd volumeEnd(cudaArray_const_t array, cudaPos position, const cudaPitchedPtr& memory) {
  api::requireValue((array == nullptr) != (memory.ptr == nullptr),
                    "an end of a copy is either an array or memory");
  position.x = api::checkedProduct(position.x, elementBytes(array));
  return {memory.ptr, memory.pitch, memory.ysize, array, position};
}

cudaArray_const_t arrayOf(const cudaMemcpy3DOperand& operand) {
  if (operand.type == cudaMemcpyOperandTypeArray) return nonNull(operand.op.array.array);
  api::requireValue(operand.type == cudaMemcpyOperandTypePointer, "unknown type of operand");
  return nullptr;
}

CopyEnd operandEnd(const cudaMemcpy3DOperand& operand, cudaExtent extent, size_t unit) {
  if (cudaArray_const_t array = arrayOf(operand)) {
    api::requireValue(elementBytes(array) == unit, "the arrays' elements differ in size");
    const auto [x, y, z] = operand.op.array.offset;
    return volumeEnd(array, {x, y, z}, {});
  }
  const auto& memory = operand.op.ptr;
  return {memory.ptr, api::checkedProduct(memory.rowLength ? memory.rowLength : extent.width, unit),
          memory.layerHeight ? memory.layerHeight : extent.height};
}

core::Copy batchedVolumeCopy(const cudaMemcpy3DBatchOp& operation) {
  const auto& [from, to, extent, order, flags] = operation;
  const size_t unit = elementBytes(arrayOf(to) ? arrayOf(to) : arrayOf(from));
  return api::describeCopy(operandEnd(to, extent, unit), operandEnd(from, extent, unit),
                           {api::checkedProduct(extent.width, unit), extent.height, extent.depth});
}

core::Fill byteFill(const cudaPitchedPtr& memory, int value, cudaExtent extent) {
  api::requireValue(extent.height * extent.depth <= 1 || extent.width <= memory.pitch,
                    "a row is wider than the pitch");
  api::requireValue(extent.depth <= 1 || extent.height <= memory.ysize,
                    "the fill is taller than a slice");
  return {.destination = memory.ptr,
          .value = static_cast<unsigned char>(value),
          .width = extent.width,
          .height = extent.height,
          .depth = extent.depth,
          .pitch = memory.pitch,
          .slicePitch = api::checkedProduct(memory.pitch, memory.ysize)};
}

void copyNow(const core::Copy& copy) { core::copy(copy, api::implicitStream); }

} // namespace

core::Copy cudart::linearCopy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  const Direction direction = directionOf(kind);
  return {.destination = to,
          .source = from,
          .width = bytes,
          .destinationSide = direction.to,
          .sourceSide = direction.from};
}

core::Copy cudart::copyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                                cudaMemcpyKind kind) {
  char* to = runInSymbol(symbol, offset, bytes);
  requireDevice(directionOf(kind).to);
  return linearCopy(to, from, bytes, kind);
}

core::Copy cudart::copyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                  cudaMemcpyKind kind) {
  const char* from = runInSymbol(symbol, offset, bytes);
  requireDevice(directionOf(kind).from);
  return linearCopy(to, from, bytes, kind);
}

core::Copy cudart::volumeCopy(const cudaMemcpy3DParms* params) {
  const cudaMemcpy3DParms& p = *nonNull(params);
  const size_t unit = elementBytes(p.dstArray ? p.dstArray : p.srcArray);
  api::requireValue(!p.srcArray || elementBytes(p.srcArray) == unit,
                    "the arrays' elements differ in size");
  return directedCopy(
      volumeEnd(p.dstArray, p.dstPos, p.dstPtr), volumeEnd(p.srcArray, p.srcPos, p.srcPtr),
      {api::checkedProduct(p.extent.width, unit), p.extent.height, p.extent.depth}, p.kind);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return run([&] { copyNow(linearCopy(to, from, bytes, kind)); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return run([&] { core::copyAsync(linearCopy(to, from, bytes, kind), stream); });
}

cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  return run([&] {
    api::copyBetweenDevices(peerCopy(to, toDevice, from, fromDevice, bytes), toDevice, fromDevice);
  });
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice,
                                size_t bytes, cudaStream_t stream) {
  return run([&] { core::copyAsync(peerCopy(to, toDevice, from, fromDevice, bytes), stream); });
}

cudaError_t cudaMemcpyBatchAsync(void* const* to, const void* const* from, const size_t* bytes,
                                 size_t count, cudaMemcpyAttributes* attributes,
                                 size_t* attributeStarts, size_t attributeCount,
                                 cudaStream_t stream) {
  return run([&] {
    api::copyBatch({to, from, bytes, count, attributes, attributeStarts, attributeCount}, stream);
  });
}

cudaError_t cudaMemcpy3DBatchAsync(size_t count, cudaMemcpy3DBatchOp* operations,
                                   unsigned long long flags, cudaStream_t stream) {
  return run([&] {
    api::requireValue(flags == 0, "unknown flags");
    std::vector<api::BatchedCopy> copies;
    for (const cudaMemcpy3DBatchOp& operation : api::listOf(operations, count))
      copies.push_back({batchedVolumeCopy(operation), operation.srcAccessOrder});
    api::copyBatch(copies, stream);
  });
}

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return run([&] { copyNow(planeCopy({to, toPitch}, {from, fromPitch}, width, height, kind)); });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return run([&] {
    core::copyAsync(planeCopy({to, toPitch}, {from, fromPitch}, width, height, kind), stream);
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* params) {
  return run([&] { copyNow(cudart::volumeCopy(params)); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* params, cudaStream_t stream) {
  return run([&] { core::copyAsync(cudart::volumeCopy(params), stream); });
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* params) {
  return run([&] {
    const core::Copy copy = peerVolumeCopy(params);
    api::copyBetweenDevices(copy, params->dstDevice, params->srcDevice);
  });
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* params, cudaStream_t stream) {
  return run([&] { core::copyAsync(peerVolumeCopy(params), stream); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return run([&] { copyNow(cudart::copyToSymbol(symbol, from, bytes, offset, kind)); });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return run(
      [&] { core::copyAsync(cudart::copyToSymbol(symbol, from, bytes, offset, kind), stream); });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return run([&] { copyNow(cudart::copyFromSymbol(to, symbol, bytes, offset, kind)); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return run(
      [&] { core::copyAsync(cudart::copyFromSymbol(to, symbol, bytes, offset, kind), stream); });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from,
                                size_t fromPitch, size_t width, size_t height,
                                cudaMemcpyKind kind) {
  return run([&] {
    copyNow(planeCopy(CopyEnd::inArray(to, x, y), {from, fromPitch}, width, height, kind));
  });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t fromPitch, size_t width, size_t height,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return run([&] {
    core::copyAsync(planeCopy(CopyEnd::inArray(to, x, y), {from, fromPitch}, width, height, kind),
                    stream);
  });
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t toPitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return run([&] {
    copyNow(planeCopy({to, toPitch}, CopyEnd::inArray(from, x, y), width, height, kind));
  });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t toPitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return run([&] {
    core::copyAsync(planeCopy({to, toPitch}, CopyEnd::inArray(from, x, y), width, height, kind),
                    stream);
  });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
  return run([&] {
    copyNow(planeCopy(CopyEnd::inArray(to, toX, toY), CopyEnd::inArray(from, fromX, fromY), width,
                      height, kind));
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return run([&] { copyNow(runToArray(to, x, y, from, bytes, kind)); });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return run([&] { core::copyAsync(runToArray(to, x, y, from, bytes, kind), stream); });
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return run([&] { copyNow(runFromArray(to, from, x, y, bytes, kind)); });
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return run([&] { core::copyAsync(runFromArray(to, from, x, y, bytes, kind), stream); });
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t bytes, cudaMemcpyKind kind) {
  return run([&] {
    requireDevice(directionOf(kind).from);
    copyNow(runToArray(to, toX, toY, api::runInArray(from, fromX, fromY, bytes), bytes, kind));
  });
}

cudaError_t cudaMemset(void* memory, int value, size_t bytes) {
  return run([&] { core::fill(byteFill({memory}, value, {bytes, 1, 1}), api::implicitStream); });
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t stream) {
  return run([&] { core::fillAsync(byteFill({memory}, value, {bytes, 1, 1}), stream); });
}

cudaError_t cudaMemset2D(void* memory, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset3D({memory, pitch}, value, {width, height, 1});
}

cudaError_t cudaMemset2DAsync(void* memory, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return cudaMemset3DAsync({memory, pitch}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent) {
  return run([&] { core::fill(byteFill(memory, value, extent), api::implicitStream); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return run([&] { core::fillAsync(byteFill(memory, value, extent), stream); });
}
