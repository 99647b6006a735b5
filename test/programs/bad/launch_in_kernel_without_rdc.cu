// EXPECT: dynamic parallelism is not supported
__global__ void child(int* value) { *value = 1; }
__global__ void parent(int* value) { child<<<1, 1>>>(value); }

int main() { parent<<<1, 1>>>(nullptr); }
