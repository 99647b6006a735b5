// Captured work does not run until its graph is launched. Replays use the kernel arguments of
// capture time and the memory contents of launch time, and outlive the graph they came from.
#include "check.h"

constexpr int N = 200;

__global__ void accumulate(int* total, int* scratch, const int* in, int weight) {
  int i = threadIdx.x;
  scratch[i] += weight * in[i];
  total[i] += scratch[i];
}

int main() {
  const size_t bytes = N * sizeof(int);
  int *in, *scratch, *total, *hostIn, *hostOut;
  for (int** p : {&in, &scratch, &total}) CUDA_OK(cudaMalloc(p, bytes));
  for (int** p : {&hostIn, &hostOut}) CUDA_OK(cudaMallocHost(p, bytes));
  CUDA_OK(cudaMemset(total, 0, bytes));
  for (int i = 0; i < N; i++) hostIn[i] = 999, hostOut[i] = -1;
  cudaStream_t stream;
  CUDA_OK(cudaStreamCreate(&stream));

  cudaGraph_t graph;
  cudaStreamCaptureStatus status;
  CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CUDA_OK(cudaMemcpyAsync(in, hostIn, bytes, cudaMemcpyHostToDevice, stream));
  CUDA_OK(cudaMemsetAsync(scratch, 0, bytes, stream));
  for (int weight = 2; weight <= 3; weight++)
    accumulate<<<1, N, 0, stream>>>(total, scratch, in, weight);
  CUDA_OK(cudaMemcpyAsync(hostOut, total, bytes, cudaMemcpyDeviceToHost, stream));
  CUDA_OK(cudaStreamIsCapturing(stream, &status));
  EXPECT(status == cudaStreamCaptureStatusActive);
  CUDA_OK(cudaStreamEndCapture(stream, &graph));
  CUDA_OK(cudaStreamIsCapturing(stream, &status));
  EXPECT(status == cudaStreamCaptureStatusNone);
  CUDA_OK(cudaDeviceSynchronize());
  EXPECT(hostOut[0] == -1);

  size_t nodes = 0;
  CUDA_OK(cudaGraphGetNodes(graph, nullptr, &nodes));
  EXPECT(nodes == 5);
  cudaGraphExec_t exec;
  CUDA_OK(cudaGraphInstantiate(&exec, graph, 0));
  CUDA_OK(cudaGraphDestroy(graph));

  int want[N] = {};
  for (int replay = 0; replay < 4; replay++) {
    for (int i = 0; i < N; i++) {
      hostIn[i] = i * (replay + 1) - 50;
      want[i] += (2 + 5) * hostIn[i];
    }
    CUDA_OK(cudaGraphLaunch(exec, stream));
    CUDA_OK(cudaStreamSynchronize(stream));
    for (int i = 0; i < N; i++) EXPECT(hostOut[i] == want[i]);
  }
  CUDA_OK(cudaGraphExecDestroy(exec));
  CUDA_OK(cudaStreamDestroy(stream));
  std::puts("PASS");
}
