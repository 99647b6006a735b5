// What the runtime's own calls cost, by the host's clock: launches, allocation and copies.
#include <chrono>
#include <cstring>

#include "bare_opencl.h"
#include "bench.h"

using namespace bench;

namespace {

__global__ void store(int* out, int value) { *out = value; }
__global__ void negate(int* word) { *word = -*word; }
__global__ void storeThrough(int** table, int value) { **table = value; }

/// The median time of one call, in batches that end with `finish`.
double hostMicroseconds(
    int repeats, const std::function<void(int)>& call,
    const std::function<void()>& finish = [] { CUDA_OK(cudaDeviceSynchronize()); }) {
  std::vector<double> samples(9);
  for (double& sample : samples) {
    const auto start = std::chrono::steady_clock::now();
    for (int index = 1; index <= repeats; ++index) call(index);
    finish();
    sample = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                 .count() /
             repeats;
  }
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

int launchCount() { return sized(5000, 200); }

void timeLaunches(int liveAllocations, bool loadsPointer) {
  std::vector<void*> live(liveAllocations);
  for (void*& pointer : live) CUDA_OK(cudaMalloc(&pointer, sized(65536, 256)));
  Array<int> out(1);
  Array<int*> table(std::vector<int*>{out.get()});
  report(hostMicroseconds(launchCount(), [&](int value) {
    if (loadsPointer)
      storeThrough<<<1, 1>>>(table.get(), value);
    else
      store<<<1, 1>>>(out.get(), value);
  }));
  EXPECT(out.download()[0] == launchCount());
  for (void* pointer : live) CUDA_OK(cudaFree(pointer));
}

void timeCopies(size_t bytes, bool pinned, cudaMemcpyKind direction) {
  std::vector<char> pageable(bytes, 1);
  char* host = pageable.data();
  if (pinned) CUDA_OK(cudaMallocHost(&host, bytes));
  std::memset(host, 1, bytes);
  Array<char> device(std::vector<char>(bytes, 2));
  const bool up = direction == cudaMemcpyHostToDevice;
  report(hostMicroseconds(bytes < 4096 ? 200 : 2, [&](int) {
    CUDA_OK(cudaMemcpy(up ? device.get() : host, up ? host : device.get(), bytes, direction));
  }));
  EXPECT(std::memcmp(device.download().data(), host, bytes) == 0);
  if (pinned) CUDA_OK(cudaFreeHost(host));
}

size_t largeCopy() { return size_t(sized(128, 4)) << 20; }

} // namespace

BENCHMARK(launch) { timeLaunches(0, false); }
BENCHMARK(launchAmong10000) { timeLaunches(10000, false); }
BENCHMARK(launchLoadingAmong10000) { timeLaunches(10000, true); }

BENCHMARK(launchInBareOpenCl) {
  BareOpenCl bare;
  report(hostMicroseconds(
      launchCount(), [&](int value) { bare.store(value); }, [&] { bare.finish(); }));
  EXPECT(bare.stored() == launchCount());
}

BENCHMARK(launchAndWait) {
  Array<int> out(1);
  report(hostMicroseconds(200, [&](int value) {
    store<<<1, 1>>>(out.get(), value);
    CUDA_OK(cudaDeviceSynchronize());
  }));
  EXPECT(out.download()[0] == 200);
}

/// For each of 100 kernel nodes.
BENCHMARK(graphNode) {
  constexpr int kNodes = 100;
  Array<int> out(kNodes);
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CUDA_OK(cudaStreamCreate(&stream));
  CUDA_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  for (int node = 0; node < kNodes; ++node) store<<<1, 1, 0, stream>>>(out.get() + node, node + 1);
  CUDA_OK(cudaStreamEndCapture(stream, &graph));
  CUDA_OK(cudaGraphInstantiate(&executable, graph, 0));
  const auto replay = [&](int) { CUDA_OK(cudaGraphLaunch(executable, stream)); };
  report(hostMicroseconds(launchCount() / kNodes, replay) / kNodes);
  verify(out, [](size_t node) { return node + 1; }, 0);
  CUDA_OK(cudaGraphExecDestroy(executable));
  CUDA_OK(cudaGraphDestroy(graph));
  CUDA_OK(cudaStreamDestroy(stream));
}

/// A step of a gradient check: a word goes up, a kernel runs, and a word comes back.
BENCHMARK(roundTrip) {
  Array<int> word(1);
  report(hostMicroseconds(200, [&](int value) {
    int back = 0;
    CUDA_OK(cudaMemcpy(word.get(), &value, sizeof value, cudaMemcpyHostToDevice));
    negate<<<1, 1>>>(word.get());
    CUDA_OK(cudaMemcpy(&back, word.get(), sizeof back, cudaMemcpyDeviceToHost));
    EXPECT(back == -value);
  }));
}

BENCHMARK(mallocAndFree) {
  // With a neighbour alive, CUDA too keeps the memory that the pair uses.
  Array<char> neighbour(256);
  report(hostMicroseconds(1000, [](int) {
    void* pointer = nullptr;
    CUDA_OK(cudaMalloc(&pointer, 65536));
    EXPECT(pointer != nullptr);
    CUDA_OK(cudaFree(pointer));
  }));
}

BENCHMARK(pinnedToDevice) { timeCopies(largeCopy(), true, cudaMemcpyHostToDevice); }
BENCHMARK(pinnedToHost) { timeCopies(largeCopy(), true, cudaMemcpyDeviceToHost); }
BENCHMARK(pageableToDevice) { timeCopies(largeCopy(), false, cudaMemcpyHostToDevice); }
BENCHMARK(pageableToHost) { timeCopies(largeCopy(), false, cudaMemcpyDeviceToHost); }
BENCHMARK(mebibyteToDevice) { timeCopies(1 << 20, false, cudaMemcpyHostToDevice); }
BENCHMARK(mebibyteToHost) { timeCopies(1 << 20, false, cudaMemcpyDeviceToHost); }
BENCHMARK(wordToDevice) { timeCopies(4, false, cudaMemcpyHostToDevice); }
BENCHMARK(wordToHost) { timeCopies(4, false, cudaMemcpyDeviceToHost); }

BENCHMARK(copyOnDevice) {
  Array<int> from(randomInts(largeCopy() / sizeof(int), 1000));
  Array<int> to(largeCopy() / sizeof(int));
  measure(
      [&] { CUDA_OK(cudaMemcpyAsync(to.get(), from.get(), to.bytes(), cudaMemcpyDeviceToDevice)); },
      to);
  verify(to, [&](size_t index) { return from[index]; }, 0);
}

BENCHMARK(fillOnDevice) {
  Array<char> bytes(largeCopy());
  measure([&] { CUDA_OK(cudaMemsetAsync(bytes.get(), 5, bytes.bytes())); }, bytes);
  verify(bytes, [](size_t) { return 5; }, 0);
}
