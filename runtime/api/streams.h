// Streams and events, which belong to the current context.
#pragma once

#include "runtime/core/error.h"

#include <driver_types.h>

#include <functional>

namespace culantro::api {

/// OpenCL 1.2 has no priorities, so both ends of the range are 0. Either result may be null.
void describePriorities(int* least, int* greatest);

cudaStream_t createStream(unsigned flags);
void destroyStream(cudaStream_t stream);
unsigned streamFlags(cudaStream_t stream);
/// Unlike a host function, a callback cannot be captured.
void addCallback(cudaStream_t stream, std::function<void(core::Status)> callback, unsigned flags);
void launchHostFunction(cudaStream_t stream, cudaHostFn_t function, void* data);

// Attributes are hints, which are remembered and change nothing.
cudaLaunchAttributeValue streamAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute);
void setStreamAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                        const cudaLaunchAttributeValue& value);
void copyStreamAttributes(cudaStream_t to, cudaStream_t from);

cudaEvent_t createEvent(unsigned flags);
void destroyEvent(cudaEvent_t event);
void recordEvent(cudaEvent_t event, cudaStream_t stream, unsigned flags);
void waitForEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags);

} // namespace culantro::api
