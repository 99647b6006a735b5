// RUN: not %nvcc -c %s -o %t.o 2>&1 | FileCheck %s
// Every refused statement is reported, at its own line, by the name of what is wrong.

__global__ void refused(unsigned* out, unsigned x) {
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} instruction 'wgmma.fence.sync.aligned'
  asm volatile("wgmma.fence.sync.aligned;");
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} modifier '.sideways' in 'add.sideways.u32'
  asm volatile("add.sideways.u32 %0, %0, 1;" : "+r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} register '%envreg3'
  asm volatile("mov.u32 %0, %%envreg3;" : "=r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} type '.f32' in 'popc.f32'
  asm volatile("popc.f32 %0, %0;" : "+r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} has 32 bits but needs 64
  asm volatile("not.b64 %0, %0;" : "+r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} too few operands
  asm volatile("add.u32 %0, %0;" : "+r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} too many operands
  asm volatile("not.b32 %0, %0, %0;" : "+r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} expected ';' at the end
  asm volatile("not.b32 %0, %0" : "+r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} malformed number '0f3f80'
  asm volatile("mov.b32 %0, 0f3f80;" : "=r"(x));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} label 'nowhere'
  asm volatile("bra nowhere;");
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} directive '.shared'
  asm volatile(".shared .b32 cell;");
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} kind of barrier in 'bar.arrive'
  asm volatile("bar.arrive 1, 64;");
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} constraint 'n' is not a constant
  asm volatile("mov.u32 %0, %1;" : "=r"(x) : "n"(*out));
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} register 'gone'
  asm volatile("{ .reg .b32 gone; } mov.b32 %0, gone;" : "=r"(x));
  *out = x;
}

__global__ void carryFromNowhere(unsigned* out) {
  // CHECK: refusals.cu:[[@LINE+1]]:3: error: {{.*}} carry flag is never set
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(*out));
}
