// Graphs built node by node can be read back, changed, cloned and updated; capture follows forks,
// owns its allocations, and fails as CUDA's does.
// ONLY: pocl pocl+portable
#include "returns.h"
#include <initializer_list>

// Appends a decimal digit, so the final number spells the order of execution.
__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

__device__ int pair[2];

static int *number, *seen;
static cudaStream_t stream;

static void CUDART_CB negate(void* value) { *static_cast<int*>(value) *= -1; }

static int replay(cudaGraphExec_t exec) {
  CUDA_OK(cudaGraphLaunch(exec, stream));
  CUDA_OK(cudaStreamSynchronize(stream));
  return *seen;
}

static void checkBuilding() {
  cudaGraph_t graph, clone;
  cudaGraphNode_t clear, first, second, copy, host, found, from[8], to[8];
  int digit = 1;
  void* arguments[] = {&number, &digit};
  const cudaKernelNodeParams launch = {
      reinterpret_cast<void*>(append), 1, 1, 0, arguments, nullptr};
  const cudaMemsetParams zero = {number, 0, 0, sizeof(int), 1, 1};
  const cudaHostNodeParams call = {negate, seen};
  CUDA_OK(cudaGraphCreate(&graph, 0));
  CUDA_OK(cudaGraphAddMemsetNode(&clear, graph, nullptr, 0, &zero));
  CUDA_OK(cudaGraphAddKernelNode(&second, graph, nullptr, 0, &launch));
  digit = 2;
  CUDA_OK(cudaGraphAddKernelNode(&first, graph, &clear, 1, &launch));
  CUDA_OK(cudaGraphAddDependencies(graph, &first, &second, nullptr, 1));
  CUDA_OK(cudaGraphAddMemcpyNode1D(&copy, graph, &second, 1, seen, number, sizeof(int),
                                   cudaMemcpyDeviceToHost));
  CUDA_OK(cudaGraphAddHostNode(&host, graph, &copy, 1, &call));
  RETURNS(cudaErrorInvalidValue, cudaGraphAddDependencies(graph, &first, &second, nullptr, 1));

  size_t count = 8;
  CUDA_OK(cudaGraphGetEdges(graph, from, to, nullptr, &count));
  EXPECT(count == 4 && from[4] == nullptr);
  CUDA_OK(cudaGraphGetRootNodes(graph, from, &count));
  EXPECT(count == 1 && from[0] == clear);
  cudaGraphNodeType type;
  cudaKernelNodeParams read;
  cudaMemcpy3DParms readCopy;
  cudaHostNodeParams readCall;
  CUDA_OK(cudaGraphNodeGetType(copy, &type));
  CUDA_OK(cudaGraphKernelNodeGetParams(first, &read));
  CUDA_OK(cudaGraphMemcpyNodeGetParams(copy, &readCopy));
  CUDA_OK(cudaGraphHostNodeGetParams(host, &readCall));
  EXPECT(type == cudaGraphNodeTypeMemcpy && readCall.fn == negate && readCopy.dstPtr.ptr == seen);
  EXPECT(read.func == launch.func && *static_cast<int*>(read.kernelParams[1]) == 2);
  RETURNS(cudaErrorInvalidValue, cudaGraphKernelNodeGetParams(copy, &read));

  cudaGraphExec_t exec;
  CUDA_OK(cudaGraphInstantiate(&exec, graph));
  EXPECT(replay(exec) == -21);
  digit = 7;
  CUDA_OK(cudaGraphExecKernelNodeSetParams(exec, second, &launch));
  EXPECT(replay(exec) == -27);
  CUDA_OK(cudaGraphNodeSetEnabled(exec, first, 0));
  EXPECT(replay(exec) == -7);
  CUDA_OK(cudaGraphNodeSetEnabled(exec, first, 1));

  cudaGraphExecUpdateResultInfo info;
  CUDA_OK(cudaGraphClone(&clone, graph));
  CUDA_OK(cudaGraphNodeFindInClone(&found, first, clone));
  CUDA_OK(cudaGraphKernelNodeSetParams(found, &launch));
  CUDA_OK(cudaGraphExecUpdate(exec, clone, &info));
  EXPECT(replay(exec) == -71);
  CUDA_OK(cudaGraphDestroyNode(found));
  RETURNS(cudaErrorGraphExecUpdateFailure, cudaGraphExecUpdate(exec, clone, &info));
  RETURNS(cudaGraphExecUpdateErrorTopologyChanged, info.result);
  CUDA_OK(cudaGraphExecDestroy(exec));
  CUDA_OK(cudaGraphDestroy(clone));

  cudaGraph_t outer;
  cudaGraphNodeParams nested = {cudaGraphNodeTypeGraph};
  nested.graph.graph = graph;
  CUDA_OK(cudaGraphCreate(&outer, 0));
  CUDA_OK(cudaGraphAddNode(&found, outer, nullptr, nullptr, 0, &nested));
  CUDA_OK(cudaGraphAddHostNode(&host, outer, &found, 1, &call));
  CUDA_OK(cudaGraphInstantiate(&exec, outer));
  EXPECT(replay(exec) == 21);

  CUDA_OK(cudaGraphAddDependencies(graph, &second, &clear, nullptr, 1));
  RETURNS(cudaErrorInvalidValue, cudaGraphInstantiate(&exec, graph));
  RETURNS(cudaErrorInvalidValue, cudaGraphLaunch(nullptr, stream));
  RETURNS(cudaErrorInvalidValue, cudaGraphDestroy(nullptr));
}

static void checkKernelAttributes() {
  int digit = 1;
  void* arguments[] = {&number, &digit};
  const cudaKernelNodeParams launch = {reinterpret_cast<void*>(append), 1, 1, 0, arguments};
  cudaGraph_t graph;
  cudaGraphNode_t first, second, empty;
  CUDA_OK(cudaGraphCreate(&graph, 0));
  CUDA_OK(cudaGraphAddKernelNode(&first, graph, nullptr, 0, &launch));
  CUDA_OK(cudaGraphAddKernelNode(&second, graph, nullptr, 0, &launch));
  CUDA_OK(cudaGraphAddEmptyNode(&empty, graph, nullptr, 0));
  const auto attributeOf = [](cudaGraphNode_t node, cudaKernelNodeAttrID attribute) {
    cudaKernelNodeAttrValue value;
    CUDA_OK(cudaGraphKernelNodeGetAttribute(node, attribute, &value));
    return value;
  };
  cudaKernelNodeAttrValue value = {};
  value.priority = -1;
  CUDA_OK(cudaGraphKernelNodeSetAttribute(first, cudaKernelNodeAttributePriority, &value));
  value.cooperative = 1;
  CUDA_OK(cudaGraphKernelNodeSetAttribute(first, cudaKernelNodeAttributeCooperative, &value));
  CUDA_OK(cudaGraphKernelNodeSetParams(first, &launch));
  EXPECT(attributeOf(second, cudaKernelNodeAttributePriority).priority == 0);
  CUDA_OK(cudaGraphKernelNodeCopyAttributes(second, first));
  value.cooperative = 0;
  CUDA_OK(cudaGraphKernelNodeSetAttribute(first, cudaKernelNodeAttributeCooperative, &value));
  EXPECT(attributeOf(first, cudaKernelNodeAttributeCooperative).cooperative == 0);
  EXPECT(attributeOf(second, cudaKernelNodeAttributeCooperative).cooperative == 1);
  EXPECT(attributeOf(second, cudaKernelNodeAttributePriority).priority == -1);
  RETURNS(cudaErrorInvalidValue, cudaGraphKernelNodeCopyAttributes(empty, first));
}

static void checkSymbolCopies() {
  static const int values[] = {3, 4};
  const size_t size = sizeof(int);
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaGraphNode_t in, out;
  CUDA_OK(cudaGraphCreate(&graph, 0));
  CUDA_OK(cudaGraphAddMemcpyNodeToSymbol(&in, graph, nullptr, 0, pair, values, size, 0,
                                         cudaMemcpyDefault));
  CUDA_OK(cudaGraphAddMemcpyNodeFromSymbol(&out, graph, &in, 1, seen, pair, size, 0,
                                           cudaMemcpyDefault));
  CUDA_OK(cudaGraphMemcpyNodeSetParamsToSymbol(in, pair, values, size, size, cudaMemcpyDefault));
  CUDA_OK(cudaGraphMemcpyNodeSetParamsFromSymbol(out, seen, pair, size, size, cudaMemcpyDefault));
  CUDA_OK(cudaGraphInstantiate(&exec, graph));
  EXPECT(replay(exec) == 3);
  CUDA_OK(cudaGraphExecMemcpyNodeSetParamsFromSymbol(exec, out, seen, pair, size, 0,
                                                     cudaMemcpyDefault));
  EXPECT(replay(exec) == 0);
  CUDA_OK(cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, in, pair, values + 1, size, 0,
                                                   cudaMemcpyDefault));
  EXPECT(replay(exec) == 4);
}

static void checkGraphMemory() {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaGraphNode_t allocate, last;
  cudaMemAllocNodeParams memory = {};
  memory.poolProps.allocType = cudaMemAllocationTypePinned;
  memory.poolProps.location = {cudaMemLocationTypeDevice, 0};
  memory.bytesize = sizeof(int);
  CUDA_OK(cudaGraphCreate(&graph, 0));
  CUDA_OK(cudaGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &memory));
  int* scratch = static_cast<int*>(memory.dptr);

  CUDA_OK(cudaStreamBeginCaptureToGraph(stream, graph, &allocate, nullptr, 1,
                                        cudaStreamCaptureModeGlobal));
  CUDA_OK(cudaMemsetAsync(scratch, 0, sizeof(int), stream));
  append<<<1, 1, 0, stream>>>(scratch, 5);
  CUDA_OK(cudaMemcpyAsync(seen, scratch, sizeof(int), cudaMemcpyDeviceToHost, stream));
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t* tips;
  size_t count;
  CUDA_OK(cudaStreamGetCaptureInfo(stream, &status, nullptr, nullptr, &tips, nullptr, &count));
  EXPECT(count == 1);
  last = tips[0];
  CUDA_OK(cudaStreamEndCapture(stream, &graph));
  CUDA_OK(cudaGraphAddMemFreeNode(&allocate, graph, &last, 1, scratch));
  CUDA_OK(cudaGraphInstantiate(&exec, graph));
  EXPECT(replay(exec) == 5 && replay(exec) == 5);
}

static void checkCapture() {
  cudaStream_t side;
  cudaEvent_t event;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CUDA_OK(cudaStreamCreate(&side));
  CUDA_OK(cudaEventCreate(&event));
  for (const bool joins : {true, false}) {
    int* scratch;
    CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CUDA_OK(cudaMallocAsync(&scratch, sizeof(int), stream));
    CUDA_OK(cudaMemsetAsync(scratch, 0, sizeof(int), stream));
    CUDA_OK(cudaEventRecord(event, stream));
    CUDA_OK(cudaStreamWaitEvent(side, event));
    append<<<1, 1, 0, side>>>(scratch, 3);
    if (!joins) break;
    CUDA_OK(cudaEventRecord(event, side));
    CUDA_OK(cudaStreamWaitEvent(stream, event));
    append<<<1, 1, 0, stream>>>(scratch, 4);
    CUDA_OK(cudaMemcpyAsync(seen, scratch, sizeof(int), cudaMemcpyDeviceToHost, stream));
    CUDA_OK(cudaFreeAsync(scratch, stream));
    CUDA_OK(cudaStreamEndCapture(stream, &graph));
    CUDA_OK(cudaGraphInstantiate(&exec, graph));
    EXPECT(replay(exec) == 34 && replay(exec) == 34);
  }
  RETURNS(cudaErrorStreamCaptureUnjoined, cudaStreamEndCapture(stream, &graph));

  RETURNS(cudaErrorIllegalState, cudaStreamEndCapture(stream, &graph));
  RETURNS(cudaErrorStreamCaptureUnsupported,
          cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
  CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  RETURNS(cudaErrorIllegalState, cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  RETURNS(cudaErrorStreamCaptureUnsupported, cudaStreamSynchronize(stream));
  RETURNS(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
  CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  RETURNS(cudaErrorStreamCaptureImplicit, cudaMemcpy(seen, number, sizeof(int), cudaMemcpyDefault));
  RETURNS(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
  RETURNS(cudaSuccess, cudaStreamSynchronize(stream));
}

int main() {
  CUDA_OK(cudaMalloc(&number, sizeof(int)));
  CUDA_OK(cudaMallocHost(&seen, sizeof(int)));
  CUDA_OK(cudaStreamCreate(&stream));
  checkBuilding();
  checkKernelAttributes();
  checkSymbolCopies();
  checkGraphMemory();
  checkCapture();
  return verdict();
}
