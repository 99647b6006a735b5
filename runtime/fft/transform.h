// Runs a batch of transforms in a stream. Nothing is kept on the device between calls.
#pragma once

#include "runtime/core/handles.h"
#include "runtime/fft/kernels/arguments.h"

namespace culantro::fft {

size_t elementBytes(const Array& array);
/// An array of `like`'s type that fills `box` with no gaps.
Array packed(const Box& box, Array like, void* data);
/// The part of a spectrum that is stored, for a real signal of this size.
Box halfSpectrum(Box box);

/// `box` has the logical sizes. At most one of the arrays is real, and they may overlap.
void transform(core::StreamHandle stream, const Box& box, const Array& input, const Array& output,
               bool inverse);

} // namespace culantro::fft
