// Thrust includes this and uses nothing of it. CUDA's offline calculator models NVIDIA's hardware,
// so it is not here; cudaOccupancyMaxActiveBlocksPerMultiprocessor asks the runtime instead.
#pragma once
