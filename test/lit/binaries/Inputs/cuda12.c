// Calls the runtime as CUDA 12 declares it, so it includes none of our headers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                                          \
  if (!(condition)) printf("line %d: expected %s\n", __LINE__, #condition), exit(1)
#define OK(call) EXPECT((call) == 0)

typedef void* Handle;
struct Location {
  int type, id;
};
struct LinearResource {
  int type;
  void* memory;
  int bits[4], kind;
  size_t bytes, unused[2];
};

int cudaGetLastError(void);
int cudaGetDeviceProperties(void*, int);
int cudaGetDeviceProperties_v2(void*, int);
int cudaDeviceGetAttribute(int*, int, int);
int cudaMallocManaged(void**, size_t, unsigned);
int cudaPointerGetAttributes(void*, const void*);
int cudaMemAdvise(const void*, size_t, int, int);
int cudaMemAdvise_v2(const void*, size_t, int, struct Location);
int cudaMemPrefetchAsync(const void*, size_t, int, Handle);
int cudaMemPrefetchAsync_ptsz(const void*, size_t, int, Handle);
int cudaCreateTextureObject(Handle*, const void*, const void*, const void*);
int cudaGetTextureObjectResourceDesc(void*, Handle);
int cudaStreamCreate(Handle*);
int cudaStreamBeginCapture(Handle, int);
int cudaStreamEndCapture(Handle, Handle*);
int cudaStreamGetCaptureInfo_v2(Handle, int*, unsigned long long*, Handle*, Handle**, size_t*);
int cudaMemsetAsync(void*, int, size_t, Handle);
int cudaGraphAddEmptyNode(Handle*, Handle, const Handle*, size_t);
int cudaGraphAddDependencies(Handle, const Handle*, const Handle*, size_t);
int cudaGraphGetEdges(Handle, Handle*, Handle*, size_t*);
int cudaGraphNodeGetDependencies(Handle, Handle*, size_t*);
int cublasCreate_v2(Handle*);
int cublasDestroy_v2(Handle);

static _Alignas(8) unsigned char buffer[2048];
static void* filled(void) { return memset(buffer, 0xAB, sizeof buffer); }
static int intAt(size_t offset) { return *(int*)(buffer + offset); }
static int endsAt(size_t size) { return buffer[size - 1] != 0xAB && buffer[size] == 0xAB; }

static void checkProperties(void) {
  // An offset in the structure and the attribute that holds the same, around each dropped field.
  static const int kFields[][2] = {{308, 10},  {344, 7},  {348, 13}, {360, 75}, {364, 76},
                                   {388, 16},  {400, 19}, {408, 21}, {420, 22}, {604, 41},
                                   {624, 39},  {640, 81}, {652, 83}, {688, 95}, {696, 97},
                                   {712, 106}, {744, 115}};
  OK(cudaGetDeviceProperties_v2(filled(), 0));
  EXPECT(endsAt(1032));
  for (size_t index = 0; index < sizeof kFields / sizeof *kFields; ++index) {
    int value = -1;
    OK(cudaDeviceGetAttribute(&value, kFields[index][1], 0));
    EXPECT(intAt(kFields[index][0]) == value);
  }
  OK(cudaGetDeviceProperties(filled(), 0));
  EXPECT(endsAt(728) && intAt(360) == 7 && intAt(364) == 5);
  EXPECT(cudaGetDeviceProperties_v2(NULL, 0) == 1 && cudaGetLastError() == 1);
}

static void checkMemory(void* memory) {
  enum { kManaged = 3, kPreferredLocation = 3, kCpu = -1, kDeviceLocation = 1 };
  OK(cudaPointerGetAttributes(filled(), memory));
  EXPECT(endsAt(24) && intAt(0) == kManaged && *(void**)(buffer + 8) == memory);
  OK(cudaMemAdvise(memory, 64, kPreferredLocation, kCpu));
  OK(cudaMemAdvise_v2(memory, 64, kPreferredLocation, (struct Location){kDeviceLocation, 0}));
  OK(cudaMemPrefetchAsync(memory, 64, 0, NULL));
  OK(cudaMemPrefetchAsync_ptsz(memory, 64, kCpu, NULL));
  EXPECT(cudaMemPrefetchAsync(memory, 64, 99, NULL) != 0);

  const struct LinearResource resource = {2, memory, {32}, 2, 64};
  const size_t sampling[16] = {0};
  Handle texture = NULL;
  OK(cudaCreateTextureObject(&texture, memcpy(filled(), &resource, 64), sampling, NULL));
  OK(cudaGetTextureObjectResourceDesc(filled(), texture));
  EXPECT(endsAt(64) && ((struct LinearResource*)buffer)->bytes == 64);
}

static void checkGraphs(void* memory) {
  Handle stream, graph, last, from, to, *nodes;
  int status = 0;
  size_t count = 0;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCapture(stream, 0));
  OK(cudaMemsetAsync(memory, 0, 64, stream));
  OK(cudaStreamGetCaptureInfo_v2(stream, &status, NULL, NULL, &nodes, &count));
  EXPECT(status == 1 && count == 1);
  const Handle first = nodes[0];
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphAddEmptyNode(&last, graph, NULL, 0));
  OK(cudaGraphAddDependencies(graph, &first, &last, 1));
  OK(cudaGraphGetEdges(graph, &from, &to, &count));
  EXPECT(count == 1 && from == first && to == last);
  OK(cudaGraphNodeGetDependencies(last, &to, &count));
  EXPECT(count == 1 && to == first);
}

int main(void) {
  void* memory = NULL;
  Handle blas = NULL;
  checkProperties();
  OK(cudaMallocManaged(&memory, 64, 1));
  checkMemory(memory);
  checkGraphs(memory);
  OK(cublasCreate_v2(&blas));
  OK(cublasDestroy_v2(blas));
  puts("PASS");
}
