// Copies and fills on a stream that is not being captured.
#pragma once

#include "runtime/core/memory.h"

namespace culantro::core {

struct Stream;

/// Throw what CUDA returns for bad pointers, sizes or pitches.
void checkCopy(const Copy& copy);
void checkFill(const Fill& fill);

/// These check first, and return whether a synchronous call must then wait for the stream.
bool enqueueCopy(const Copy& copy, Stream& stream, bool callerWaits = false);
bool enqueueFill(const Fill& fill, Stream& stream);

} // namespace culantro::core
