// float3 is 12 bytes and float4 is 16-byte aligned; unions, memcpy and memset in device
// code work on the same little-endian bytes as on the host, at any offset and length.
#include "check.h"
#include <cstring>

struct Particle {
  char kind;
  float3 position;
  uchar3 colour;
  float4 velocity;
  short2 cell;
};
static_assert(sizeof(float3) == 12 && alignof(float4) == 16 && sizeof(Particle) == 64,
              "CUDA layout");

union Word {
  float real;
  unsigned bits;
  unsigned char bytes[4];
};

__global__ void update(Particle* particles, unsigned char* records) {
  int t = threadIdx.x;
  Particle p = particles[t];
  p.position = make_float3(p.position.x + p.velocity.x, p.position.y + p.velocity.y,
                           p.position.z + p.velocity.w);
  p.colour = make_uchar3(p.colour.z, p.colour.x, p.colour.y);
  Word word;
  word.real = p.position.z;
  word.bits ^= 0x80000000u;
  p.cell = make_short2(word.bytes[3], word.bytes[t % 4]);
  particles[t] = p;

  unsigned char* record = records + 19 * t;
  memset(record, t + 1, 18);
  memcpy(record + t % 3, &p.position, t % 13);
}

int main() {
  constexpr int n = 40;
  Particle host[n] = {};
  unsigned char got[n][19];
  for (int t = 0; t < n; ++t)
    host[t] = {char('A' + t),
               {1.f * t, 2.f, 0.1f * t},
               {1, 200, (unsigned char)t},
               {.5f, -8.f, 99.f, 3.f},
               {0, 0}};
  Particle *particles, result[n];
  unsigned char* records;
  CUDA_OK(cudaMalloc(&particles, sizeof host));
  CUDA_OK(cudaMalloc(&records, sizeof got));
  CUDA_OK(cudaMemcpy(particles, host, sizeof host, cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemset(records, 0xee, sizeof got));
  update<<<1, n>>>(particles, records);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(result, particles, sizeof result, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaMemcpy(got, records, sizeof got, cudaMemcpyDeviceToHost));

  for (int t = 0; t < n; ++t) {
    const Particle& p = result[t];
    const float position[3] = {t + .5f, -6.f, host[t].position.z + 3.f}, negated = -position[2];
    unsigned char bytes[4], record[19];
    std::memcpy(bytes, &negated, 4);
    std::memset(record, t + 1, 18);
    std::memcpy(record + t % 3, position, t % 13);
    record[18] = 0xee;
    EXPECT(p.kind == 'A' + t && p.velocity.z == 99.f);
    EXPECT(std::memcmp(&p.position, position, 12) == 0);
    EXPECT(p.colour.x == t && p.colour.y == 1 && p.colour.z == 200);
    EXPECT(p.cell.x == bytes[3] && p.cell.y == bytes[t % 4]);
    EXPECT(std::memcmp(got[t], record, 19) == 0);
  }
  std::puts("PASS");
}
