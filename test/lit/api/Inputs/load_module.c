// Loads the file that argv[1] names in each way that the driver API has, and runs its kernel.
#include <cuda.h>
#include <stdio.h>

#define OK(call)                                                                                   \
  do {                                                                                             \
    const CUresult result = (call);                                                                \
    if (result != CUDA_SUCCESS) printf("%s returned %d\n", #call, result), exit(1);                \
  } while (0)

static char code[1 << 20];

/// With `packed`, passes the arguments as one block and launches through a graph.
static void runKernel(const char* way, CUfunction fill, CUdeviceptr calls, int packed) {
  struct {
    char first;
    CUdeviceptr out;
  } block = {5};
  size_t bytes = sizeof block;
  void* each[] = {&block.first, &block.out};
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &block, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   CU_LAUNCH_PARAM_END};
  int out[4];
  OK(cuMemAlloc(&block.out, sizeof out));
  if (packed) {
    const CUDA_KERNEL_NODE_PARAMS launch = {fill, 1, 1, 1, 4, 1, 1, 0, NULL, extra};
    CUgraph graph;
    CUgraphNode node;
    CUgraphExec exec;
    OK(cuGraphCreate(&graph, 0));
    OK(cuGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    OK(cuGraphInstantiate(&exec, graph, 0));
    OK(cuGraphLaunch(exec, NULL));
  } else {
    OK(cuLaunchKernel(fill, 1, 1, 1, 4, 1, 1, 0, NULL, each, NULL));
  }
  OK(cuMemcpyDtoH(out, block.out, sizeof out));
  OK(cuCtxSynchronize());
  printf("%s: %d %d, calls %d\n", way, out[0], out[3], *(int*)calls);
}

static void runModule(const char* way, CUmodule module, int scale, int packed) {
  CUfunction fill;
  CUdeviceptr address;
  OK(cuModuleGetFunction(&fill, module, "fill"));
  OK(cuModuleGetGlobal(&address, NULL, module, "scale"));
  if (scale) OK(cuMemcpyHtoD(address, &scale, sizeof scale));
  OK(cuModuleGetGlobal(&address, NULL, module, "calls"));
  runKernel(way, fill, address, packed);
  OK(cuModuleUnload(module));
}

int main(int argc, char** argv) {
  CUcontext context;
  CUmodule module;
  FILE* file = fopen(argv[argc - 1], "rb");
  const size_t bytes = fread(code, 1, sizeof code - 1, file);
  OK(cuInit(0));
  OK(cuCtxCreate(&context, NULL, 0, 0));
  OK(cuModuleLoad(&module, argv[argc - 1]));
  runModule("file", module, 0, 0);
  OK(cuModuleLoadData(&module, code));
  runModule("data", module, 10, 1);

  CUlibrary library;
  CUkernel kernel;
  CUdeviceptr calls;
  OK(cuLibraryLoadData(&library, code, NULL, NULL, 0, NULL, NULL, 0));
  OK(cuLibraryGetKernel(&kernel, library, "fill"));
  OK(cuLibraryGetManaged(&calls, NULL, library, "calls"));
  runKernel("library", (CUfunction)kernel, calls, 0);

  CUlinkState link;
  void* linked;
  OK(cuLinkCreate(0, NULL, NULL, &link));
  OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, code, bytes, "module", 0, NULL, NULL));
  OK(cuLinkComplete(link, &linked, NULL));
  OK(cuModuleLoadData(&module, linked));
  OK(cuLinkDestroy(link));
  runModule("linked", module, 0, 0);
  OK(cuCtxDestroy(context));
  return 0;
}
