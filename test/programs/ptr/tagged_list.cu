// A device pointer has one numeric value on host and device: it survives tagging as an
// integer, storage in a __device__ variable, and links from one allocation to another.
#include "check.h"
#include <cstdint>

constexpr int kNodes = 12;
struct Node {
  int value;
  uintptr_t tagged_next;
}; // The low bit marks a node to skip.

__device__ Node* head;

__global__ void reverse(int* digest) {
  Node* previous = nullptr;
  int hash = 0;
  for (Node* node = head; node;) {
    uintptr_t link = node->tagged_next;
    if (!(link & 1)) hash = hash * 3 + node->value;
    node->tagged_next = reinterpret_cast<uintptr_t>(previous) | (link & 1);
    previous = node;
    node = reinterpret_cast<Node*>(link & ~uintptr_t(1));
  }
  head = previous;
  *digest = hash;
}

__global__ void align_and_mark(uintptr_t address) {
  *reinterpret_cast<int*>((address + 63) / 64 * 64) = 555;
}

int main() {
  Node *nodes[kNodes], *first;
  int *scratch, got[32], hash = 0;
  for (Node*& node : nodes) CUDA_OK(cudaMalloc(&node, sizeof(Node)));
  for (int i = 0; i < kNodes; ++i) {
    Node node = {i + 1,
                 (i + 1 < kNodes ? reinterpret_cast<uintptr_t>(nodes[i + 1]) : 0) | (i % 4 == 1)};
    if (i % 4 != 1) hash = hash * 3 + i + 1;
    CUDA_OK(cudaMemcpy(nodes[i], &node, sizeof node, cudaMemcpyHostToDevice));
  }
  CUDA_OK(cudaMemcpyToSymbol(head, &nodes[0], sizeof(Node*)));
  CUDA_OK(cudaMalloc(&scratch, sizeof got));
  CUDA_OK(cudaMemset(scratch, 0, sizeof got));
  EXPECT(reinterpret_cast<uintptr_t>(scratch) % 256 == 0);
  reverse<<<1, 1>>>(scratch);
  align_and_mark<<<1, 1>>>(reinterpret_cast<uintptr_t>(scratch) + 5);
  CUDA_OK(cudaGetLastError());

  CUDA_OK(cudaMemcpy(got, scratch, sizeof got, cudaMemcpyDeviceToHost));
  EXPECT(got[0] == hash && got[16] == 555);
  CUDA_OK(cudaMemcpyFromSymbol(&first, head, sizeof first));
  for (int i = kNodes - 1; i >= 0; --i) {
    Node node;
    EXPECT(first == nodes[i]);
    CUDA_OK(cudaMemcpy(&node, first, sizeof node, cudaMemcpyDeviceToHost));
    EXPECT(node.value == i + 1 && (node.tagged_next & 1) == (i % 4 == 1));
    first = reinterpret_cast<Node*>(node.tagged_next & ~uintptr_t(1));
  }
  EXPECT(first == nullptr);
  std::puts("PASS");
}
