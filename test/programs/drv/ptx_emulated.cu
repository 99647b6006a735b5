// FLAGS: -lcuda
// NEEDS: nvcc
// The instructions of PTX modules that are emulated at length: wmma, mbarrier, textures, surfaces
// and vprintf.
#include "returns.h"
#include <cuda.h>

static const char* kPtx = R"(
.version 8.0
.target sm_80
.address_size 64
.extern .func (.param .b32 count) vprintf(.param .b64 format, .param .b64 arguments);
// "%d %s %g\n" and "ptx"
.global .b8 $str[10] = {37, 100, 32, 37, 115, 32, 37, 103, 10};
.global .b8 $str$1[4] = {112, 116, 120};

// c += a * b, with a (8 x 16) stored by columns and b (16 x 32) by rows.
.entry product(.param .u64 a, .param .u64 b, .param .u64 c) {
  .reg .b64 %p;
  .reg .b32 %a, %b<4>, %c<8>;
  ld.param.u64 %p, [a];
  wmma.load.a.sync.aligned.col.m8n32k16.global.s8 {%a}, [%p], 16;
  ld.param.u64 %p, [b];
  wmma.load.b.sync.aligned.row.m8n32k16.s8 {%b0, %b1, %b2, %b3}, [%p];
  ld.param.u64 %p, [c];
  wmma.load.c.sync.aligned.row.m8n32k16.s32 {%c0, %c1, %c2, %c3, %c4, %c5, %c6, %c7}, [%p], 32;
  wmma.mma.sync.aligned.col.row.m8n32k16.s32.s8.s8.s32 {%c0, %c1, %c2, %c3, %c4, %c5, %c6, %c7},
    {%a}, {%b0, %b1, %b2, %b3}, {%c0, %c1, %c2, %c3, %c4, %c5, %c6, %c7};
  wmma.store.d.sync.aligned.row.m8n32k16.s32 [%p], {%c0, %c1, %c2, %c3, %c4, %c5, %c6, %c7}, 32;
}

// Four threads pass their numbers on three times, with only an mbarrier between them.
.entry rotate(.param .u64 out) {
  .shared .align 8 .b64 gate;
  .shared .u32 cells[4];
  .reg .pred %p;
  .reg .b32 %t, %value, %round, %mine, %next;
  .reg .b64 %state, %out;
  mov.u32 %t, %tid.x;
  setp.eq.u32 %p, %t, 0;
  @%p mbarrier.init.shared.b64 [gate], 4;
  bar.sync 0;
  mov.u32 %value, %t;
  mad.lo.u32 %mine, %t, 4, cells;
  add.u32 %next, %t, 1;
  and.b32 %next, %next, 3;
  mad.lo.u32 %next, %next, 4, cells;
  mov.u32 %round, 0;
ROUND:
  st.shared.u32 [%mine], %value;
  mbarrier.arrive.shared.b64 %state, [gate];
WRITTEN:
  mbarrier.test_wait.shared.b64 %p, [gate], %state;
  @!%p bra WRITTEN;
  ld.shared.u32 %value, [%next];
  cp.async.mbarrier.arrive.noinc.shared.b64 [gate];
READ:
  mbarrier.try_wait.parity.shared.b64 %p, [gate], 1;
  @!%p bra READ;
  add.u32 %round, %round, 1;
  setp.lt.u32 %p, %round, 3;
  @%p bra ROUND;
  ld.param.u64 %out, [out];
  mad.wide.u32 %out, %t, 4, %out;
  st.u32 [%out], %value;
}

.entry sample(.param .u64 texture, .param .u64 surface, .param .u64 out) {
  .local .align 8 .b8 arguments[24];
  .reg .b64 %object, %out, %text;
  .reg .b32 %r;
  .reg .f32 %f<4>;
  ld.param.u64 %out, [out];
  ld.param.u64 %object, [texture];
  tex.2d.v4.f32.f32 {%f0, %f1, %f2, %f3}, [%object, {1.0, 1.5}];
  st.f32 [%out], %f0;
  ld.param.u64 %object, [surface];
  suld.b.2d.b32.clamp {%r}, [%object, {400, 0}];
  st.b32 [%out+4], %r;
  sust.b.2d.b32.trap [%object, {0, 0}], {%f0};

  st.local.u32 [arguments], 7;
  cvta.global.u64 %text, $str$1;
  st.local.u64 [arguments+8], %text;
  st.local.f64 [arguments+16], 0.5;
  cvta.global.u64 %text, $str;
  cvta.local.u64 %object, arguments;
  call (%r), vprintf, (%text, %object);
  st.b32 [%out+8], %r;
}
)";

static CUmodule module;

template <class... Arguments>
static void launch(const char* name, unsigned threads, Arguments... arguments) {
  CUfunction kernel;
  void* pointers[] = {&arguments...};
  DRV_OK(cuModuleGetFunction(&kernel, module, name));
  DRV_OK(cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, 0, pointers, 0));
  CUDA_OK(cudaDeviceSynchronize());
}

struct Data {
  alignas(32) signed char a[16][16], b[16][32];
  int c[8][32];
  int rotated[4];
  float sampled[2];
  int printed;
};

int main() {
  Data* data;
  CUDA_OK(cudaMallocManaged(&data, sizeof *data));
  DRV_OK(cuModuleLoadData(&module, kPtx));

  for (int i = 0; i < 256; ++i) data->a[i / 16][i % 16] = (signed char)(i * 37);
  for (int i = 0; i < 512; ++i) data->b[i / 32][i % 32] = (signed char)(i * i / 3);
  for (int i = 0; i < 256; ++i) data->c[i / 32][i % 32] = i;
  launch("product", 32, +data->a, +data->b, +data->c);
  for (int i = 0; i < 256; ++i) {
    int want = i;
    for (int k = 0; k < 16; ++k) want += data->a[k][i / 32] * data->b[k][i % 32];
    EXPECT(data->c[i / 32][i % 32] == want);
  }

  launch("rotate", 4, +data->rotated);
  for (int i = 0; i < 4; ++i) EXPECT(data->rotated[i] == (i + 3) % 4);

  float texels[2][2] = {{1, 2}, {10, 20}};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaArray_t& array = resource.res.array.array;
  CUDA_OK(cudaMallocArray(&array, &format, 2, 2, cudaArraySurfaceLoadStore));
  CUDA_OK(cudaMemcpy2DToArray(array, 0, 0, texels, 8, 8, 2, cudaMemcpyHostToDevice));
  cudaTextureDesc filtered = {};
  filtered.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  cudaSurfaceObject_t surface;
  CUDA_OK(cudaCreateTextureObject(&texture, &resource, &filtered, nullptr));
  CUDA_OK(cudaCreateSurfaceObject(&surface, &resource));
  launch("sample", 1, texture, surface, +data->sampled);
  CUDA_OK(cudaMemcpy2DFromArray(texels, 8, array, 0, 0, 8, 2, cudaMemcpyDeviceToHost));
  EXPECT(data->sampled[0] == 15 && data->sampled[1] == 2 && texels[0][0] == 15);
  EXPECT(data->printed == 3);
  return verdict();
}
