// A host compiler's warning flags apply to the code that it would see, and never fail the build.
// RUN: %nvcc -ptx %s -o %t -Werror all-warnings -Xcompiler -Wall,-Wextra,-Wmissing-noreturn 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

__device__ void stop() { __builtin_trap(); }

__global__ void kernel(int* out, int count, int unusedParameter) {
  int unusedVariable;
  if (threadIdx.x < count) *out = [&] { return threadIdx.y < count; }();
}

// CHECK: host-warnings.cu:[[@LINE+1]]:{{.*}} warning: comparison of integers of different signs
bool onHost(int left, unsigned right) { return left < right; }
