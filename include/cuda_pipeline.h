// The C-style pipeline primitives. cuda::pipeline belongs to libcu++.
#pragma once

#include "cuda_pipeline_primitives.h"
