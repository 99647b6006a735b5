// CUDA declares here the runtime functions that kernels may call. Ours may call none.
#pragma once

#include "cuda_runtime_api.h"
