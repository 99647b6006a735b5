// FLAGS: --culantro-system-cccl
// ONLY: pocl
// CUB's reduction has barriers in the arms of uniform branches, which PoCL once miscompiled.
#include "check.h"
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

int main() {
  for (int count : {1, 33, 256, 3001, 4096}) {
    const thrust::device_vector<int> ones(count, 1);
    EXPECT(thrust::reduce(ones.begin(), ones.end(), 0) == count);
  }
  std::puts("PASS");
}
