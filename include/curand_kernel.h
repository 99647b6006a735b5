// cuRAND's device API. Every function also runs on the host.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "curand.h"

#ifdef __cplusplus
#include "culantro/curand/distributions.h"
#endif

#endif
