// Bytes pass through each of the rarer kinds of copy, fill, allocation and graph node.
// FLAGS: -lcuda
// ONLY: pocl pocl+portable
#include "returns.h"
#include <algorithm>
#include <cuda.h>
#include <numeric>
#include <vector>

using Bytes = std::vector<unsigned char>;
constexpr size_t kBytes = 64;

__device__ unsigned char symbol[kBytes];

static void* pointerAt(CUdeviceptr address) { return reinterpret_cast<void*>(address); }

static Bytes download(CUdeviceptr memory) {
  Bytes bytes(kBytes);
  DRV_OK(cuCtxSynchronize());
  DRV_OK(cuMemcpyDtoH(bytes.data(), memory, kBytes));
  return bytes;
}

/// Each leg has a place of its own, so one that does nothing breaks the chain.
static void checkCopies(const Bytes& input, CUstream stream) {
  CUdeviceptr memory;
  CUcontext context;
  CUarray array, other;
  void* pinned;
  const CUDA_ARRAY_DESCRIPTOR shape{4 * kBytes, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  DRV_OK(cuCtxGetCurrent(&context));
  for (CUarray* each : {&array, &other}) DRV_OK(cuArrayCreate(each, &shape));
  DRV_OK(cuMemAllocHost(&pinned, kBytes));
  DRV_OK(cuMemAllocAsync(&memory, 12 * kBytes, stream));
  const auto at = [&](size_t leg) { return memory + leg * kBytes; };
  DRV_OK(cuMemsetD8Async(memory, 0, 12 * kBytes, stream));
  DRV_OK(cuMemcpyHtoDAsync(at(0), input.data(), kBytes, stream));
  DRV_OK(cuMemcpyAsync(at(1), at(0), kBytes, stream));
  DRV_OK(cuMemcpyPeerAsync(at(2), context, at(1), context, kBytes, stream));
  DRV_OK(cuMemcpyPeer(at(3), context, at(2), context, kBytes));
  DRV_OK(cuMemcpy(at(4), at(3), kBytes));
  DRV_OK(cuMemcpyDtoD(at(5), at(4), kBytes));
  DRV_OK(cuMemcpyDtoA(array, kBytes, at(5), kBytes));
  DRV_OK(cuMemcpyAtoA(other, 2 * kBytes, array, kBytes, kBytes));
  DRV_OK(cuMemcpyAtoHAsync(pinned, other, 2 * kBytes, kBytes, stream));
  DRV_OK(cuMemcpyHtoAAsync(array, 3 * kBytes, pinned, kBytes, stream));
  DRV_OK(cuMemcpyAtoD(at(6), array, 3 * kBytes, kBytes));
  constexpr auto kOnDevice = cudaMemcpyDeviceToDevice;
  CUDA_OK(cudaMemcpyToSymbolAsync(symbol, pointerAt(at(6)), kBytes, 0, kOnDevice, stream));
  CUDA_OK(cudaMemcpyFromSymbolAsync(pointerAt(at(7)), symbol, kBytes, 0, kOnDevice, stream));
  CUDA_OK(cudaMemcpy2DAsync(pointerAt(at(8)), 16, pointerAt(at(7)), 8, 8, 8, kOnDevice, stream));
  CUDA_MEMCPY2D rows{};
  rows.srcMemoryType = rows.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  rows.srcDevice = at(8), rows.srcPitch = 16, rows.dstDevice = at(10), rows.dstPitch = 8;
  rows.WidthInBytes = rows.Height = 8;
  DRV_OK(cuMemcpy2DAsync(&rows, stream));
  EXPECT(download(at(10)) == input);
  DRV_OK(cuMemFreeAsync(memory, stream));
  DRV_OK(cuMemFreeHost(pinned));
}

static void checkFills(CUdeviceptr memory, CUstream stream) {
  DRV_OK(cuMemsetD8(memory, 1, kBytes));
  DRV_OK(cuMemsetD16(memory + 2, 0x0302, 2));
  DRV_OK(cuMemsetD32Async(memory + 8, 0x07060504, 1, stream));
  DRV_OK(cuMemsetD2D16Async(memory + 16, 8, 0x0908, 1, 2, stream));
  CUDA_OK(cudaMemset2DAsync(pointerAt(memory + 33), 16, 10, 2, 2, stream));
  Bytes expected(kBytes, 1);
  std::copy_n("\2\3\2\3\1\1\4\5\6\7", 10, &expected[2]);
  for (const size_t at : {16, 24}) expected[at] = 8, expected[at + 1] = 9;
  for (const size_t at : {33, 34, 49, 50}) expected[at] = 10;
  EXPECT(download(memory) == expected);
}

/// A fill in a child graph, then a trip through the symbol, then a host function.
static void checkGraph(CUdeviceptr memory, CUstream stream) {
  static int sum;
  int amounts[] = {1, 10};
  const auto add = [](void* amount) { sum += *static_cast<int*>(amount); };
  CUcontext context;
  CUgraph child, graph;
  CUgraphNode fill, nested, up, down, host, record;
  CUevent done;
  DRV_OK(cuCtxGetCurrent(&context));
  DRV_OK(cuEventCreate(&done, 0));
  DRV_OK(cuMemsetD8(memory, 0, kBytes));
  for (CUgraph* each : {&child, &graph}) DRV_OK(cuGraphCreate(each, 0));
  const CUDA_MEMSET_NODE_PARAMS fives{memory, 0, 5, 1, 8, 1};
  DRV_OK(cuGraphAddMemsetNode(&fill, child, nullptr, 0, &fives, context));
  DRV_OK(cuGraphAddChildGraphNode(&nested, graph, nullptr, 0, child));
  constexpr auto kOnDevice = cudaMemcpyDeviceToDevice;
  CUDA_OK(cudaGraphAddMemcpyNodeFromSymbol(&down, graph, nullptr, 0, pointerAt(memory + 16), symbol,
                                           8, 4, kOnDevice));
  CUDA_OK(cudaGraphAddMemcpyNodeToSymbol(&up, graph, &nested, 1, symbol, pointerAt(memory), 8, 4,
                                         kOnDevice));
  DRV_OK(cuGraphAddDependencies(graph, &up, &down, nullptr, 1));
  const CUDA_HOST_NODE_PARAMS addOne{add, &amounts[0]};
  DRV_OK(cuGraphAddHostNode(&host, graph, &down, 1, &addOne));
  DRV_OK(cuGraphAddEventRecordNode(&record, graph, &host, 1, done));

  CUgraphNode found;
  CUgraphNodeType type;
  cudaEvent_t event;
  size_t edges = 0, one = 1;
  DRV_OK(cuGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges));
  DRV_OK(cuGraphGetRootNodes(graph, &found, &one));
  DRV_OK(cuGraphNodeGetType(found, &type));
  EXPECT(edges == 4 && found == nested && type == CU_GRAPH_NODE_TYPE_GRAPH);
  DRV_OK(cuGraphNodeGetDependentNodes(up, &found, nullptr, &one));
  CUDA_OK(cudaGraphEventRecordNodeGetEvent(record, &event));
  EXPECT(found == down && event == done);

  CUgraphExec executable;
  DRV_OK(cuGraphInstantiateWithFlags(&executable, graph, 0));
  DRV_OK(cuGraphUpload(executable, stream));
  DRV_OK(cuGraphLaunch(executable, stream));
  DRV_OK(cuEventSynchronize(done));
  EXPECT(sum == 1);

  cudaMemsetParams sixes;
  CUDA_OK(cudaGraphMemsetNodeGetParams(fill, &sixes));
  ++sixes.value;
  CUDA_OK(cudaGraphMemsetNodeSetParams(fill, &sixes));
  CUDA_OK(cudaGraphExecChildGraphNodeSetParams(executable, nested, child));
  CUDA_OK(cudaGraphExecMemcpyNodeSetParams1D(executable, down, pointerAt(memory + 32),
                                             pointerAt(memory), 8, kOnDevice));
  const cudaHostNodeParams addTen{add, &amounts[1]};
  CUDA_OK(cudaGraphExecHostNodeSetParams(executable, host, &addTen));
  DRV_OK(cuGraphLaunch(executable, stream));
  Bytes expected(kBytes);
  for (const size_t at : {0, 16, 32}) std::fill_n(&expected[at], 8, at == 16 ? 5 : 6);
  EXPECT(download(memory) == expected && sum == 11);
  DRV_OK(cuGraphExecDestroy(executable));
  for (CUgraph each : {child, graph}) DRV_OK(cuGraphDestroy(each));
}

int main() {
  CUstream stream;
  CUdeviceptr memory;
  CUDA_OK(cudaStreamCreate(&stream));
  DRV_OK(cuMemAlloc(&memory, kBytes));
  Bytes input(kBytes);
  std::iota(input.begin(), input.end(), 1);
  checkCopies(input, stream);
  checkFills(memory, stream);
  checkGraph(memory, stream);
  return verdict();
}
