// Kept for code that names it; cuda_runtime.h declares everything that it once did.
#pragma once

#include "cuda_runtime.h"
