// Long runs of launches, which another thread may hand to the driver, keep their arguments and
// their order with each other and with every other kind of work.
// FORMS: relayed
#include "check.h"
#include <chrono>
#include <thread>

/// Any step that is lost, repeated, moved or given another's arguments changes the word.
__global__ void step(unsigned* word, unsigned value, unsigned lastWord) {
  extern __shared__ unsigned words[];
  if (threadIdx.x != blockDim.x - 1) return;
  volatile unsigned* kept = words + lastWord;
  *kept = value + blockDim.x;
  *word = *word * 3 + *kept;
}

struct Chain {
  unsigned* word = nullptr;
  unsigned expected = 0;
  unsigned steps = 0;

  Chain() {
    CUDA_OK(cudaMalloc(&word, 2 * sizeof *word));
    CUDA_OK(cudaMemset(word, 0, 2 * sizeof *word));
    CUDA_OK(cudaDeviceSynchronize());
  }
  void run(int launches, cudaStream_t stream = nullptr) {
    for (int i = 0; i < launches; ++i, ++steps) {
      const unsigned threads = 1 + steps / 7 % 2, words = 1 + steps % 50;
      step<<<1, threads, words * sizeof(unsigned), stream>>>(word, steps / 2, words - 1);
      expected = expected * 3 + steps / 2 + threads;
    }
    CUDA_OK(cudaGetLastError());
  }
  unsigned read(int index = 0) const {
    unsigned value = 0;
    CUDA_OK(cudaMemcpy(&value, word + index, sizeof value, cudaMemcpyDeviceToHost));
    return value;
  }
};

static void withCopies() {
  Chain chain;
  chain.run(1500);
  EXPECT(chain.read() == chain.expected);

  chain.run(50);
  const unsigned copied = chain.expected;
  CUDA_OK(cudaMemcpyAsync(chain.word + 1, chain.word, sizeof copied, cudaMemcpyDeviceToDevice));
  chain.run(50);
  CUDA_OK(cudaMemsetAsync(chain.word, 0, sizeof copied));
  chain.expected = 0;
  chain.run(50);
  EXPECT(chain.read() == chain.expected && chain.read(1) == copied);

  chain.run(50);
  chain.expected = 77;
  CUDA_OK(cudaMemcpy(chain.word, &chain.expected, sizeof copied, cudaMemcpyHostToDevice));
  chain.run(50);
  EXPECT(chain.read() == chain.expected);
}

static void acrossStreams() {
  Chain chain;
  cudaStream_t blocking, apart;
  cudaEvent_t event;
  CUDA_OK(cudaStreamCreate(&blocking));
  CUDA_OK(cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking));
  CUDA_OK(cudaEventCreate(&event));
  for (int round = 0; round < 3; ++round) {
    chain.run(40);
    chain.run(40, blocking);
    CUDA_OK(cudaEventRecord(event, blocking));
    CUDA_OK(cudaStreamWaitEvent(apart, event));
    chain.run(40, apart);
    cudaError_t status;
    do status = cudaStreamQuery(apart);
    while (status == cudaErrorNotReady);
    CUDA_OK(status);
  }
  chain.run(40, blocking);
  CUDA_OK(cudaStreamDestroy(blocking));
  EXPECT(chain.read() == chain.expected);
}

/// Long enough for that thread to fall asleep, and at times to be just doing so.
static void withPauses() {
  Chain chain;
  for (int round = 0; round < 20; ++round) {
    chain.run(30);
    std::this_thread::sleep_for(std::chrono::microseconds(800 + 20 * round));
  }
  EXPECT(chain.read() == chain.expected);
}

static void fromThreads() {
  const auto work = [] {
    Chain chain;
    for (int round = 0; round < 4; ++round) {
      chain.run(150, cudaStreamPerThread);
      EXPECT(chain.read() == chain.expected);
    }
  };
  std::thread other(work);
  work();
  other.join();
}

int main() {
  withCopies();
  acrossStreams();
  withPauses();
  fromThreads();
  // Neither a reset nor the exit may trip over launches that are still on their way.
  Chain().run(300);
  CUDA_OK(cudaDeviceReset());
  Chain().run(300);
  std::puts("PASS");
}
