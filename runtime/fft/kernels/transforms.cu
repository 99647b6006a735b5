// cuFFT's kernels. None has a barrier, so they are cheap to build and suit a CPU too.
#include "moves.cuh"

namespace culantro::fft {

#define PASSES(radix)                                                                              \
  KERNEL(pass##radix##C, kThreads, PassArguments, pass<radix, float>)                              \
  KERNEL(pass##radix##Z, kThreads, PassArguments, pass<radix, double>)
CULANTRO_FFT_RADICES(PASSES)
KERNEL(chirpC, kThreads, ChirpArguments, chirp<float>)
KERNEL(chirpZ, kThreads, ChirpArguments, chirp<double>)
KERNEL(moveC, kThreads, MoveArguments, move<float>)
KERNEL(moveZ, kThreads, MoveArguments, move<double>)

} // namespace culantro::fft
