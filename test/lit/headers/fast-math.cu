// --use_fast_math puts the fast intrinsics behind the float functions' C and C++ names.
// RUN: %culantro translate --use_fast_math %s | FileCheck %s --check-prefixes=CHECK,FAST
// RUN: %culantro translate %s | FileCheck %s --check-prefixes=CHECK,EXACT

// CHECK: KERNEL entry(
// FAST-DAG: f32_exp2_fast(
// FAST-DAG: f32_sin_fast(
// EXACT-DAG: f32_exp(
// EXACT-DAG: f32_sin(
// CHECK-DAG: f64_log(
__global__ void compute(float* x, double* y) {
  *x = expf(x[1]) + std::sin(x[2]);
  *y = log(*y);
}
