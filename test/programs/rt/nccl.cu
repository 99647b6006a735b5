// A communicator of one rank works, and one of more is refused.
// FLAGS: -lnccl
// ONLY: pocl
#include "../device_array.h"
#include "../returns.h"

#include <nccl.h>

int main() {
  ncclUniqueId id;
  ncclComm_t communicator;
  DRV_OK(ncclGetUniqueId(&id));
  RETURNS(ncclInvalidUsage, ncclCommInitRank(&communicator, 2, id, 0));
  DRV_OK(ncclCommInitRank(&communicator, 1, id, 0));
  const DeviceArray<double> input(std::vector<double>{1, 2, 3}), output(3);
  DRV_OK(ncclAllReduce(input, output, 2, ncclDouble, ncclAvg, communicator, nullptr));
  EXPECT(output.read() == std::vector<double>{1, 2, 0});
  RETURNS(ncclInvalidArgument, ncclBcast(output, 3, ncclDouble, 1, communicator, nullptr));
  DRV_OK(ncclCommFinalize(communicator));
  RETURNS(ncclInvalidArgument, ncclCommFinalize(communicator));
  DRV_OK(ncclCommDestroy(communicator));
  return verdict();
}
