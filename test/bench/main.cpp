// Runs one group's benchmarks: PROGRAM full|small [NAME...]. Prints the device's name, then a line
// "time NAME MICROSECONDS" for each benchmark whose results are right.
#include <chrono>
#include <cmath>
#include <map>
#include <random>
#include <string>

#include "bench.h"

namespace bench {
namespace {

constexpr int kSamples = 9;
constexpr double kWarmUpSeconds = 0.05;
// Long enough to hide the cost of the two events.
constexpr double kSampleMicroseconds = 5000;

bool useSmallSizes = false;
double reportedMicroseconds = 0;
std::minstd_rand generator;

std::map<std::string, void (*)()>& benchmarks() {
  static std::map<std::string, void (*)()> all;
  return all;
}

double timeBatch(const std::function<void()>& launch, int repeats) {
  cudaEvent_t start, stop;
  CUDA_OK(cudaEventCreate(&start));
  CUDA_OK(cudaEventCreate(&stop));
  CUDA_OK(cudaEventRecord(start));
  for (int i = 0; i < repeats; ++i) launch();
  CUDA_OK(cudaEventRecord(stop));
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaEventSynchronize(stop));
  float milliseconds = 0;
  CUDA_OK(cudaEventElapsedTime(&milliseconds, start, stop));
  CUDA_OK(cudaEventDestroy(start));
  CUDA_OK(cudaEventDestroy(stop));
  return milliseconds * 1000.0 / repeats;
}

} // namespace

bool add(const char* name, void (*body)()) { return benchmarks().emplace(name, body).second; }

int sized(int full, int small) { return useSmallSizes ? small : full; }

std::vector<float> randomFloats(size_t count, float low, float high) {
  std::vector<float> values(count);
  const float scale = (high - low) / float(std::minstd_rand::max());
  for (float& value : values) value = low + scale * float(generator());
  return values;
}

std::vector<int> randomInts(size_t count, int limit) {
  std::vector<int> values(count);
  for (int& value : values) value = int(generator() % limit);
  return values;
}

double medianMicroseconds(const std::function<void()>& launch) {
  using Clock = std::chrono::steady_clock;
  timeBatch(launch, 1); // The first launch builds the kernel.
  const auto warm = Clock::now() + std::chrono::duration<double>(kWarmUpSeconds);
  double estimate = 0;
  do estimate = timeBatch(launch, 2);
  while (Clock::now() < warm);

  const int repeats = int(std::ceil(kSampleMicroseconds / std::max(estimate, 1.0)));
  std::vector<double> samples(kSamples);
  for (double& sample : samples) sample = timeBatch(launch, repeats);
  std::sort(samples.begin(), samples.end());
  return samples[kSamples / 2];
}

void report(double microseconds) { reportedMicroseconds = microseconds; }

void expectClose(double got, double expected, double tolerance, size_t index) {
  if (std::abs(got - expected) <= tolerance * std::max(1.0, std::abs(expected))) return;
  std::printf("element %zu is %.9g, but should be %.9g\n", index, got, expected);
  std::exit(1);
}

} // namespace bench

int main(int argc, char** argv) {
  EXPECT(argc >= 2);
  bench::useSmallSizes = std::string(argv[1]) == "small";
  cudaDeviceProp device;
  CUDA_OK(cudaGetDeviceProperties(&device, 0));
  std::printf("device %s\n", device.name);
  for (const auto& [name, body] : bench::benchmarks()) {
    if (argc > 2 && std::find(argv + 2, argv + argc, name) == argv + argc) continue;
    std::printf("running %s\n", name.c_str());
    std::fflush(stdout);
    bench::generator.seed();
    body();
    std::printf("time %s %.3f\n", name.c_str(), bench::reportedMicroseconds);
  }
}
