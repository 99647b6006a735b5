// FLAGS: -lcuda
// NEEDS: nvcc
// Whole PTX modules: parameters, every state space, initialisers, calls of each kind and linking.
#include "returns.h"
#include <cstring>
#include <cuda.h>
#include <string>

static const std::string kHeader = ".version 8.0\n.target sm_90a\n.address_size 64\n";

static const std::string kMain = kHeader + R"(
.extern .func (.param .b32 r) triple(.param .b32 x);
.extern .func (.param .b64 p) malloc(.param .b64 n);
.extern .func free(.param .b64 p);
.extern .global .u32 from_library;
.extern .shared .align 16 .b8 dynamic[];

.func (.param .b32 r) helper(.param .b32 x) {
  .reg .b32 %r;
  ld.param.b32 %r, [x];
  add.s32 %r, %r, 100;
  st.param.b32 [r], %r;
  ret;
}
.global .u32 grid[2][3] = {{1, 2}, {4, 5, 6}};
.global .u64 into_grid = generic(grid) + 16;
.global .u8 packed[9] = {7, 0xFF(generic(grid)), 0xFF00(generic(grid)), 0xFF0000(generic(grid)),
  0xFF000000(generic(grid)), 0xFF00000000(generic(grid)), 0xFF0000000000(generic(grid)),
  0xFF000000000000(generic(grid)), 0xFF00000000000000(generic(grid))};
.global .u64 table[] = {helper, triple};
.const .f32 factors[2] = {1.5, 0f40200000};
.global .attribute(.managed) .u32 counter = 40;

.func (.reg .u32 result) factorial(.reg .u32 n) {
  .reg .pred p;
  .reg .u32 less, rest;
  mov.u32 result, 1;
  setp.lt.u32 p, n, 2;
  @p ret;
  sub.u32 less, n, 1;
  call (rest), factorial, (less);
  mul.lo.u32 result, rest, n;
}

.func (.param .align 4 .b8 swapped[8]) swap(.param .align 4 .b8 pair[8]) {
  .reg .b32 a, b;
  ld.param.b32 a, [pair];
  ld.param.b32 b, [pair+4];
  st.param.b32 [swapped], b;
  st.param.b32 [swapped+4], a;
}

.visible .entry uses_tensor_cores() {
  wgmma.fence.sync.aligned;
}

// Three threads write twelve words each.
.visible .entry features(.param .u8 small, .param .align 8 .b8 record[24]) .maxntid 32, 2, 1 {
  .local .align 8 .b8 depot[16];
  .shared .u32 cells[3];
  .reg .pred %p<2>;
  .reg .b32 %t, %r<4>;
  .reg .f32 %f<3>;
  .reg .b64 %out, %a, %b, %c, %t8;
  mov.u32 %t, %tid.x;
  mul.wide.u32 %t8, %t, 8;
  ld.param.u64 %out, [record];
  mad.wide.u32 %out, %t, 48, %out;

  // 0: a pointer that is chosen from the struct at run time.
  mov.b64 %a, record;
  and.b64 %b, %t8, 8;
  add.s64 %a, %a, %b;
  ld.param.u64 %a, [%a+8];
  ld.u32 %r0, [%a];
  ld.param.u8 %r1, [small];
  add.u32 %r0, %r0, %r1;
  st.u32 [%out], %r0;

  // 1: one pointer plus its distance from another allocation.
  ld.param.u64 %a, [record+8];
  ld.param.u64 %b, [record+16];
  sub.s64 %b, %b, %a;
  cvta.to.global.u64 %a, %a;
  add.s64 %a, %a, %b;
  ld.global.u32 %r0, [%a];
  st.u32 [%out+4], %r0;

  // 2: a generic pointer to local, shared or global memory.
  st.local.u32 [depot+4], 11;
  st.shared.u32 [cells+4], 22;
  bar.sync 0;
  mov.u64 %a, depot;
  cvta.local.u64 %a, %a;
  or.b64 %a, %a, 4;
  cvta.shared.u64 %b, cells+4;
  ld.global.u64 %c, [into_grid];
  setp.eq.u32 %p0, %t, 0;
  setp.eq.u32 %p1, %t, 1;
  selp.b64 %b, %b, %c, %p1;
  selp.b64 %a, %a, %b, %p0;
  ld.u32 %r0, [%a];
  st.u32 [%out+8], %r0;

  // 3: a call through a table, into either file.
  and.b64 %b, %t8, 8;
  mov.u64 %a, table;
  add.s64 %a, %a, %b;
  ld.global.u64 %a, [%a];
  {
    .param .b32 in;
    .param .b32 result;
    st.param.b32 [in], %t;
    shape: .callprototype (.param .b32 _) _ (.param .b32 _);
    call (result), %a, (in), shape;
    ld.param.b32 %r0, [result];
  }
  st.u32 [%out+12], %r0;

  // 4: recursion.
  add.u32 %r1, %t, 3;
  call (%r0), factorial, (%r1);
  st.u32 [%out+16], %r0;

  // 5: a struct passed and returned.
  {
    .param .align 4 .b8 in[8];
    .param .align 4 .b8 result[8];
    st.param.b32 [in], %t;
    st.param.b32 [in+4], 9;
    call.uni (result), swap, (in);
    ld.param.b32 %r0, [result];
    ld.param.b32 %r1, [result+4];
  }
  mad.lo.u32 %r0, %r0, 10, %r1;
  st.u32 [%out+20], %r0;

  // 6: a jump table.
  cases: .branchtargets ZERO, ONE, TWO;
  mov.u32 %r0, 0;
  brx.idx %t, cases;
ZERO:
  add.u32 %r0, %r0, 1;
ONE:
  add.u32 %r0, %r0, 20;
TWO:
  add.u32 %r0, %r0, 300;
  st.u32 [%out+24], %r0;

  // 7: dynamic shared memory, through an address that is kept in shared memory.
  mov.u32 %r0, dynamic;
  mad.lo.u32 %r0, %t, 4, %r0;
  st.shared.u32 [%r0], %t;
  @%p1 st.shared.u32 [cells], %r0;
  bar.sync 0;
  ld.shared.u32 %r0, [cells];
  ld.shared.u32 %r0, [%r0+4];
  st.u32 [%out+28], %r0;

  // 8: the heap.
  call (%a), malloc, (16);
  ld.global.u32 %r0, [from_library];
  st.volatile.u32 [%a+12], %r0;
  ld.volatile.u32 %r0, [%a+12];
  call free, (%a);
  st.u32 [%out+32], %r0;

  // 9: constants. 10: a rounded product is not fused. 11: fma is.
  ld.const.v2.f32 {%f0, %f1}, [factors];
  mul.f32 %f2, %f0, %f1;
  st.f32 [%out+36], %f2;
  add.f32 %f0, %f0, 0f34000000;
  mul.rn.f32 %f2, %f0, %f0;
  neg.f32 %f1, %f2;
  mul.rn.f32 %f2, %f0, %f0;
  add.f32 %f2, %f2, %f1;
  st.f32 [%out+40], %f2;
  fma.rn.f32 %f2, %f0, %f0, %f1;
  st.f32 [%out+44], %f2;
  red.global.add.u32 [counter], 1;
}
)";

static const std::string kLibrary = kHeader + R"(
.visible .global .u32 from_library = 77;
// Not the other file's function of this name.
.func (.reg .b32 r) helper(.reg .b32 x) { mul.lo.s32 r, x, 3; }
.visible .func (.param .b32 r) triple(.param .b32 x) {
  .reg .b32 %r;
  ld.param.b32 %r, [x];
  call (%r), helper, (%r);
  st.param.b32 [r], %r;
}
)";

static char errors[200];
static CUjit_option logOptions[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};

static CUresult link(std::initializer_list<std::string> files, std::string& linked) {
  static void* values[2];
  values[0] = errors;
  values[1] = (void*)sizeof errors;
  CUlinkState state;
  DRV_OK(cuLinkCreate(2, logOptions, values, &state));
  for (std::string file : files)
    DRV_OK(cuLinkAddData(state, CU_JIT_INPUT_PTX, file.data(), file.size() + 1, "", 0, 0, 0));
  void* code;
  size_t bytes;
  const CUresult result = cuLinkComplete(state, &code, &bytes);
  if (result == CUDA_SUCCESS) linked.assign((char*)code, bytes);
  DRV_OK(cuLinkDestroy(state));
  return result;
}

static bool isRefused(const std::string& text, const char* message) {
  void* values[] = {errors, (void*)sizeof errors};
  CUmodule module;
  const CUresult result =
      cuModuleLoadDataEx(&module, (kHeader + text).c_str(), 2, logOptions, values);
  if (!std::strstr(errors, message)) std::printf("the log says: %s\n", errors);
  return result == CUDA_ERROR_INVALID_PTX && std::strstr(errors, message);
}

static void checkRefusals() {
  EXPECT(isRefused(".entry k() {\n zap.b32 a;\n}", "line 5: error: unknown instruction 'zap'"));
  EXPECT(isRefused(".entry k() {\n.reg .b32 %r<2>;\nnot.b32 %r1, %r2; }", "line 6: error: '%r2'"));
  EXPECT(isRefused(".entry k() {\n{ far: }\nbra far; }", "line 6: error: 'far' is not declared"));
  EXPECT(isRefused(".entry k() {\nret\n}", "line 6: error: expected"));
  EXPECT(isRefused("\n.entry k() {\nret;", "line 5: error: this '{' is never closed"));
  EXPECT(isRefused(".entry k() {\n.loc 1 2 {\n}\nend: }", "line 6: error: unmatched '}'"));
  EXPECT(isRefused(".entry k() {\n{\n.loc 1 2 }\n}", "unmatched '{'"));
  EXPECT(isRefused(".entry k()" + std::string(100000, '{'), "nested too deeply"));
  EXPECT(isRefused(".global .u8 a[2] = {1, 2, 3};", "too many initialisers"));
  EXPECT(isRefused(".global .u64 a[4294967296][4294967296];", "too large"));
  EXPECT(isRefused(".global .u64 a = missing;", "'missing'"));
  EXPECT(isRefused(".entry k() {}\n.entry k() {}", "line 5: error: 'k' is defined twice"));
  std::string linked;
  EXPECT(link({kMain}, linked) != CUDA_SUCCESS && std::strstr(errors, "'triple'"));
}

template <class T>
static T readVariable(CUmodule module, const char* name, size_t offset = 0) {
  CUdeviceptr address;
  T value{};
  DRV_OK(cuModuleGetGlobal(&address, nullptr, module, name));
  DRV_OK(cuMemcpyDtoH(&value, address + offset, sizeof value));
  return value;
}

int main() {
  struct {
    unsigned *out, *first, *second;
  } record;
  const unsigned first = 1000, second = 2000;
  CUDA_OK(cudaMalloc(&record.out, 36 * sizeof(unsigned)));
  CUDA_OK(cudaMalloc(&record.first, sizeof first));
  // Large enough to lie in another slab.
  CUDA_OK(cudaMalloc(&record.second, 40 << 20));
  CUDA_OK(cudaMemcpy(record.first, &first, sizeof first, cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemcpy(record.second, &second, sizeof second, cudaMemcpyHostToDevice));
  checkRefusals();

  std::string linked;
  DRV_OK(link({kMain, kLibrary}, linked));
  CUmodule module;
  DRV_OK(cuModuleLoadData(&module, linked.data()));
  CUdeviceptr grid;
  size_t gridBytes;
  DRV_OK(cuModuleGetGlobal(&grid, &gridBytes, module, "grid"));
  EXPECT(gridBytes == 24 && readVariable<CUdeviceptr>(module, "packed", 1) == grid);
  EXPECT(readVariable<unsigned>(module, "grid", 8) == 0);

  // One kernel that cannot be translated leaves the others usable.
  CUfunction kernel;
  DRV_OK(cuModuleGetFunction(&kernel, module, "uses_tensor_cores"));
  RETURNS(CUDA_ERROR_INVALID_PTX, cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0));

  DRV_OK(cuModuleGetFunction(&kernel, module, "features"));
  int mostThreads = 0;
  DRV_OK(cuFuncGetAttribute(&mostThreads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel));
  EXPECT(mostThreads == 64);
  unsigned char small = 200;
  void* arguments[] = {&small, &record};
  DRV_OK(cuLaunchKernel(kernel, 1, 1, 1, 3, 1, 1, 12, 0, arguments, 0));

  // 3.75, and the error in rounding (1.5 + 2^-23)^2, which is 2^-46 - 2^-23.
  const unsigned product = 0x40700000, lost = 0xb3fffffe;
  const unsigned want[3][12] = {{1200, 2000, 11, 100, 6, 90, 321, 2, 77, product, 0, lost},
                                {2200, 2000, 22, 3, 24, 91, 320, 2, 77, product, 0, lost},
                                {1200, 2000, 5, 102, 120, 92, 300, 2, 77, product, 0, lost}};
  unsigned got[3][12];
  CUDA_OK(cudaMemcpy(got, record.out, sizeof got, cudaMemcpyDeviceToHost));
  for (int thread = 0; thread < 3; ++thread)
    for (int word = 0; word < 12; ++word)
      if (got[thread][word] != want[thread][word] && ++wrongCodes)
        std::printf("thread %d, word %d: %#x\n", thread, word, got[thread][word]);
  EXPECT(readVariable<unsigned>(module, "counter") == 43);
  DRV_OK(cuModuleUnload(module));
  return verdict();
}
