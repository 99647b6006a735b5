// Device printf formats like the host's, including 64-bit values and strings chosen at run
// time, and its output has reached stdout once the device has been synchronised.
#include "check.h"
#include <string>
#include <unistd.h>

__global__ void report(long long big, float ratio, const char* label) {
  if (threadIdx.x != 37) return;
  const char* parity = big % 2 ? "odd" : "even";
  printf("thread %u|%5d|%-5d|%04x|%c\n", threadIdx.x, -42, 7, 0xbeu, 'q');
  printf("%lld %llx %s\n", big, (unsigned long long)big, parity);
  printf("%.3f %e %g 100%%\n", ratio, ratio, ratio);
  for (int i = 0; i < 3; ++i) printf("[%s]", label + i);
  printf("\n");
}

int main() {
  const long long big = -5000000001LL;
  char* label;
  CUDA_OK(cudaMalloc(&label, 5));
  CUDA_OK(cudaMemcpy(label, "leaf", 5, cudaMemcpyHostToDevice));

  std::FILE* capture = std::tmpfile();
  int saved = dup(STDOUT_FILENO);
  EXPECT(capture && saved >= 0 && dup2(fileno(capture), STDOUT_FILENO) >= 0);
  report<<<1, 64>>>(big, 1234.5f, label);
  cudaError_t launched = cudaGetLastError(), finished = cudaDeviceSynchronize();
  std::fflush(stdout);
  EXPECT(dup2(saved, STDOUT_FILENO) >= 0);
  CUDA_OK(launched);
  CUDA_OK(finished);

  std::string got;
  std::rewind(capture);
  for (int c; (c = std::fgetc(capture)) != EOF;) got += char(c);
  std::fputs(got.c_str(), stdout);
  EXPECT(got == "thread 37|  -42|7    |00be|q\n"
                "-5000000001 fffffffed5fa0dff odd\n"
                "1234.500 1.234500e+03 1234.5 100%\n"
                "[leaf][eaf][af]\n");
  std::puts("PASS");
}
