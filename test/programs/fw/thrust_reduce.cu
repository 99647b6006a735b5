// FLAGS: --culantro-system-cccl
// ONLY: pocl
// CUB's reduction has barriers in the arms of uniform branches, which PoCL 3 is apt to miscompile.
#include "check.h"
#include <numeric>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <vector>

int main() {
  for (int count : {1, 33, 256, 3001, 4096}) {
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), 1);
    const thrust::device_vector<int> copy(values);
    EXPECT(thrust::reduce(copy.begin(), copy.end(), 0) == count * (count + 1) / 2);
  }
  std::puts("PASS");
}
