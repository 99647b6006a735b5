// Objects made with device new outlive their kernel; virtual calls, virtual destructors and
// function pointers dispatch per thread and may recurse to a bounded depth.
#include "check.h"

using Operation = int (*)(int, int);
__device__ int add(int a, int b) { return a + b; }
__device__ int subtract(int a, int b) { return a - b; }
__device__ int destroyed;

struct Expression {
  __device__ virtual int evaluate(int x) const = 0;
  __device__ virtual ~Expression() { atomicAdd(&destroyed, 1); }
};

struct Multiple : Expression {
  int factor;
  __device__ explicit Multiple(int f) : factor(f) {}
  __device__ int evaluate(int x) const override { return factor * x; }
};

struct Binary : Expression {
  Operation operation;
  Expression *left, *right;
  __device__ Binary(Operation o, Expression* l, Expression* r) : operation(o), left(l), right(r) {}
  __device__ int evaluate(int x) const override {
    return operation(left->evaluate(x), right->evaluate(x + 1));
  }
  __device__ ~Binary() override {
    delete left;
    delete right;
  }
};

__global__ void build(Expression** roots) {
  int t = threadIdx.x;
  Expression* root = new Multiple(t);
  for (int level = 0; level < t % 5; ++level)
    root = new Binary((t + level) % 2 ? subtract : add, root, new Multiple(level + 2));
  roots[t] = root;
}

__global__ void evaluate_and_delete(Expression** roots, int x, int* out) {
  int t = blockDim.x - 1 - threadIdx.x;
  out[t] = roots[t]->evaluate(x);
  delete roots[t];
}

int main() {
  constexpr int n = 40;
  Expression** roots;
  int *out, got[n], got_destroyed, objects = 0;
  CUDA_OK(cudaMalloc(&roots, n * sizeof(Expression*)));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  build<<<1, n>>>(roots);
  evaluate_and_delete<<<1, n>>>(roots, 10, out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaMemcpyFromSymbol(&got_destroyed, destroyed, sizeof(int)));

  for (int t = 0; t < n; ++t) {
    int want = 10 * t;
    for (int level = 0; level < t % 5; ++level) want += ((t + level) % 2 ? -11 : 11) * (level + 2);
    EXPECT(got[t] == want);
    objects += 1 + 2 * (t % 5);
  }
  EXPECT(got_destroyed == objects);
  std::puts("PASS");
}
