// NCCL for communicators of one rank, on which every collective is a copy.
#include "runtime/core/device.h"
#include "runtime/core/log.h"
#include "runtime/core/memory.h"

#include <array>
#include <nccl.h>
#include <utility>

using namespace culantro;

struct ncclComm {
  int device;
  bool isFinalised = false;
};

namespace {

void requireValid(bool condition, const char* message) {
  core::require(condition, core::Status::InvalidValue, message);
}

template <typename Body>
ncclResult_t guarded(const char* function, Body body) {
  switch (core::guarded(function, body)) {
  case core::Status::Success: return ncclSuccess;
  case core::Status::InvalidValue:
  case core::Status::InvalidDevice: return ncclInvalidArgument;
  case core::Status::NotSupported: return ncclInvalidUsage;
  default: return ncclUnhandledCudaError;
  }
}

void create(ncclComm_t* communicator, int ranks, int rank, int device) {
  requireValid(communicator && rank >= 0 && rank < ranks, "there is no such rank");
  if (ranks > 1) {
    core::warnOnce("NCCL communicators of more than one rank are not supported");
    throw core::Error(core::Status::NotSupported, "more than one rank");
  }
  core::openDevice(device);
  *communicator = new ncclComm{device};
}

template <typename T>
ncclResult_t answer(const void* needed, T* result, T value) {
  if (!needed || !result) return ncclInvalidArgument;
  *result = value;
  return ncclSuccess;
}

ncclResult_t collective(const char* function, const void* input, void* output, size_t count,
                        ncclDataType_t type, ncclRedOp_t operation, int root,
                        ncclComm_t communicator, cudaStream_t stream) {
  return guarded(function, [&] {
    constexpr std::array<size_t, ncclNumTypes> kSizes{1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1};
    requireValid(communicator && root == 0, "the communicator is null, or has no such root");
    requireValid(static_cast<size_t>(type) < kSizes.size() && operation < ncclNumOps,
                 "unknown type or operation");
    requireValid(count <= SIZE_MAX / kSizes[type], "the count is too large");
    if (input != output)
      core::copyAsync({.destination = output, .source = input, .width = count * kSizes[type]},
                      stream);
  });
}

thread_local int openGroups = 0;

} // namespace

ncclResult_t ncclGetVersion(int* version) { return answer(version, version, NCCL_VERSION_CODE); }

const char* ncclGetErrorString(ncclResult_t result) {
  switch (result) {
  case ncclSuccess: return "no error";
  case ncclUnhandledCudaError: return "a CUDA call failed";
  case ncclSystemError: return "a system call failed";
  case ncclInternalError: return "internal error";
  case ncclInvalidArgument: return "an argument is not valid";
  case ncclInvalidUsage: return "the call is not allowed here, or not supported";
  case ncclRemoteError: return "another rank failed";
  case ncclInProgress: return "the operation has not finished";
  default: return "unknown result";
  }
}

const char* ncclGetLastError(ncclComm_t) { return "run with CULANTRO_LOG=errors to see why"; }

// A lone rank meets nobody, so any identifier serves.
ncclResult_t ncclGetUniqueId(ncclUniqueId* id) { return answer(id, id, {}); }

ncclResult_t ncclCommInitRank(ncclComm_t* communicator, int ranks, ncclUniqueId, int rank) {
  return guarded(__func__, [&] { create(communicator, ranks, rank, core::currentDevice()); });
}

ncclResult_t ncclCommInitAll(ncclComm_t* communicators, int count, const int* devices) {
  return guarded(__func__,
                 [&] { create(communicators, count, 0, devices && count > 0 ? *devices : 0); });
}

// As in NVIDIA's library, this and the next two let a null communicator pass.
ncclResult_t ncclCommFinalize(ncclComm_t communicator) {
  return guarded(__func__, [&] {
    if (!communicator) return;
    requireValid(!std::exchange(communicator->isFinalised, true), "it is already finalised");
  });
}

ncclResult_t ncclCommDestroy(ncclComm_t communicator) {
  delete communicator;
  return ncclSuccess;
}

ncclResult_t ncclCommAbort(ncclComm_t communicator) { return ncclCommDestroy(communicator); }

ncclResult_t ncclCommGetAsyncError(ncclComm_t communicator, ncclResult_t* error) {
  return answer(communicator, error, ncclSuccess);
}

ncclResult_t ncclCommCount(ncclComm_t communicator, int* ranks) {
  return answer(communicator, ranks, 1);
}

ncclResult_t ncclCommCuDevice(ncclComm_t communicator, int* device) {
  return communicator ? answer(communicator, device, communicator->device) : ncclInvalidArgument;
}

ncclResult_t ncclCommUserRank(ncclComm_t communicator, int* rank) {
  return answer(communicator, rank, 0);
}

ncclResult_t ncclGroupStart() {
  openGroups++;
  return ncclSuccess;
}

ncclResult_t ncclGroupEnd() {
  if (openGroups == 0) return ncclInvalidUsage;
  openGroups--;
  return ncclSuccess;
}

ncclResult_t ncclAllReduce(const void* input, void* output, size_t count, ncclDataType_t type,
                           ncclRedOp_t operation, ncclComm_t communicator, cudaStream_t stream) {
  return collective(__func__, input, output, count, type, operation, 0, communicator, stream);
}

ncclResult_t ncclReduce(const void* input, void* output, size_t count, ncclDataType_t type,
                        ncclRedOp_t operation, int root, ncclComm_t communicator,
                        cudaStream_t stream) {
  return collective(__func__, input, output, count, type, operation, root, communicator, stream);
}

ncclResult_t ncclBroadcast(const void* input, void* output, size_t count, ncclDataType_t type,
                           int root, ncclComm_t communicator, cudaStream_t stream) {
  return collective(__func__, input, output, count, type, ncclSum, root, communicator, stream);
}

ncclResult_t ncclBcast(void* data, size_t count, ncclDataType_t type, int root,
                       ncclComm_t communicator, cudaStream_t stream) {
  return collective(__func__, data, data, count, type, ncclSum, root, communicator, stream);
}

ncclResult_t ncclAllGather(const void* input, void* output, size_t count, ncclDataType_t type,
                           ncclComm_t communicator, cudaStream_t stream) {
  return collective(__func__, input, output, count, type, ncclSum, 0, communicator, stream);
}
