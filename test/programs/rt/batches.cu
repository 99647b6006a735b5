// Calls that take a list of copies or hints do each, and read a source as early as they are told.
// ONLY: pocl pocl+portable
#include "returns.h"
#include <chrono>
#include <thread>

static cudaStream_t stream;

static void CUDART_CB dawdle(void*) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

static void checkSourceOrder() {
  int *pinned, *device, seen[2];
  CUDA_OK(cudaMallocHost(&pinned, 2 * sizeof(int)));
  CUDA_OK(cudaMalloc(&device, 2 * sizeof(int)));
  pinned[0] = 1;
  pinned[1] = 2;
  int *to[] = {device + 1, device}, *from[] = {pinned, pinned + 1};
  size_t bytes[] = {sizeof(int), sizeof(int)}, starts[] = {0, 1};
  cudaMemcpyAttributes orders[] = {{cudaMemcpySrcAccessOrderStream},
                                   {cudaMemcpySrcAccessOrderDuringApiCall}};
  CUDA_OK(cudaLaunchHostFunc(stream, dawdle, nullptr));
  CUDA_OK(cudaMemcpyBatchAsync(to, from, bytes, 2, orders, starts, 2, stream));
  pinned[1] = 9;
  CUDA_OK(cudaMemcpy(seen, device, sizeof seen, cudaMemcpyDefault));
  EXPECT(seen[0] == 2 && seen[1] == 1);

  CUDA_OK(cudaMemcpyBatchAsync(to, from, bytes, 2, orders[0], stream));
  CUDA_OK(cudaMemcpy(seen, device, sizeof seen, cudaMemcpyDefault));
  EXPECT(seen[0] == 9);
  RETURNS(cudaErrorInvalidValue,
          cudaMemcpyBatchAsync(to, from, bytes, 2, orders, starts + 1, 1, stream));
}

static void checkVolumes() {
  short source[2][3][4], seen[2][2][3];
  for (int i = 0; i < 24; ++i) source[i / 12][i / 4 % 3][i % 4] = i;
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<short>();
  CUDA_OK(cudaMalloc3DArray(&array, &format, {5, 4, 3}));
  cudaMemcpy3DOperand padded = {cudaMemcpyOperandTypePointer}, packed = padded;
  cudaMemcpy3DOperand inArray = {cudaMemcpyOperandTypeArray};
  padded.op.ptr = {source, 4, 3};
  packed.op.ptr = {seen};
  inArray.op.array = {array, {2, 1, 1}};
  cudaMemcpy3DBatchOp copies[] = {{padded, inArray, {3, 2, 2}, cudaMemcpySrcAccessOrderStream},
                                  {inArray, packed, {3, 2, 2}, cudaMemcpySrcAccessOrderStream}};
  for (cudaMemcpy3DBatchOp& copy : copies) CUDA_OK(cudaMemcpy3DBatchAsync(1, &copy, 0, stream));
  CUDA_OK(cudaStreamSynchronize(stream));
  for (int i = 0; i < 12; ++i)
    EXPECT(seen[i / 6][i / 3 % 2][i % 3] == source[i / 6][i / 3 % 2][i % 3]);
  copies[0].dst.op.array.offset.x = 3;
  RETURNS(cudaErrorInvalidValue, cudaMemcpy3DBatchAsync(2, copies, 0, stream));
}

static void checkHints() {
  int* memory[2];
  size_t bytes[] = {sizeof(int), sizeof(int)};
  const cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
  CUDA_OK(cudaMallocManaged(&memory[0], sizeof(int)));
  CUDA_OK(cudaMalloc(&memory[1], sizeof(int)));
  CUDA_OK(cudaMemPrefetchBatchAsync(memory, bytes, 1, device, 0, stream));
  CUDA_OK(cudaMemDiscardAndPrefetchBatchAsync(memory, bytes, 1, device, 0, stream));
  CUDA_OK(cudaMemDiscardBatchAsync(reinterpret_cast<void**>(memory), bytes, 1, 0, stream));
  RETURNS(cudaErrorInvalidValue, cudaMemPrefetchBatchAsync(memory, bytes, 2, device, 0, stream));
}

int main() {
  CUDA_OK(cudaStreamCreate(&stream));
  checkSourceOrder();
  checkVolumes();
  checkHints();
  return verdict();
}
