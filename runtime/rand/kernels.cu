// The kernels of cuRAND's host API.
#include "runtime/rand/fill.h"

namespace culantro::random {

#define KERNEL(name, function)                                                                     \
  extern "C" __global__ __launch_bounds__(kThreads) void name(const FillArguments arguments) {     \
    function(arguments, Count{blockIdx.x} * kThreads + threadIdx.x);                               \
  }
CULANTRO_RAND_SEEDERS(KERNEL)
CULANTRO_RAND_FILLERS(KERNEL)

} // namespace culantro::random
