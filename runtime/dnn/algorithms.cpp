// cuDNN's many convolution algorithms, as names for our two methods; and the ways to choose one.
#include "runtime/core/library.h"
#include "runtime/core/stream.h"
#include "runtime/dnn/convolution.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

namespace culantro::dnn {
namespace {

struct Algorithms {
  int count;
  int winograd;
};

Algorithms algorithmsOf(Pass pass) {
  if (pass == Pass::Forward)
    return {CUDNN_CONVOLUTION_FWD_ALGO_COUNT, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED};
  if (pass == Pass::InputGradient)
    return {CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT,
            CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED};
  return {CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT,
          CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED};
}

/// In every pass, the number of the implicit GEMM that callers know to be deterministic.
constexpr int kUsualAlgorithm = 1;

struct Candidate {
  int algorithm = 0;
  cudnnStatus_t status = CUDNN_STATUS_SUCCESS;
  float milliseconds = -1;
  size_t workspace = 0;
};

/// Every algorithm, with the one that should be fastest first.
std::vector<Candidate> ranked(const Problem& problem) {
  const Correlation correlation = correlationOf(problem);
  const Algorithms algorithms = algorithmsOf(problem.pass);
  std::vector<Candidate> candidates{{kUsualAlgorithm}};
  for (int algorithm = 0; algorithm < algorithms.count; algorithm++)
    if (algorithm != kUsualAlgorithm && algorithm != algorithms.winograd)
      candidates.push_back({algorithm});
  if (winogradApplies(correlation))
    candidates.insert(
        winogradIsFaster(correlation) ? candidates.begin() : candidates.end(),
        {.algorithm = algorithms.winograd, .workspace = winogradWorkspace(correlation)});
  else
    candidates.push_back({algorithms.winograd, CUDNN_STATUS_NOT_SUPPORTED});
  return candidates;
}

/// Of a second run, since the first may build kernels.
float millisecondsOf(Stream stream, const Problem& problem, int algorithm, const Buffers& buffers) {
  using Event = std::unique_ptr<CUevent_st, decltype(&core::destroyEvent)>;
  const Event start(core::createEvent(true), core::destroyEvent);
  const Event stop(core::createEvent(true), core::destroyEvent);
  convolve(stream, problem, algorithm, buffers, {});
  core::recordEvent(start.get(), stream);
  convolve(stream, problem, algorithm, buffers, {});
  core::recordEvent(stop.get(), stream);
  core::synchronizeEvent(stop.get());
  return core::elapsedMilliseconds(start.get(), stop.get());
}

/// Every algorithm, in the order of its measured time. Each method runs only under one name.
std::vector<Candidate> measured(Stream stream, const Problem& problem, const Buffers& buffers) {
  std::vector<Candidate> candidates = ranked(problem);
  const float implicit = millisecondsOf(stream, problem, kUsualAlgorithm, buffers);
  for (Candidate& candidate : candidates) {
    if (candidate.workspace > buffers.workspaceBytes) candidate.status = CUDNN_STATUS_ALLOC_FAILED;
    if (candidate.status != CUDNN_STATUS_SUCCESS) continue;
    candidate.milliseconds = candidate.algorithm == algorithmsOf(problem.pass).winograd
                                 ? millisecondsOf(stream, problem, candidate.algorithm, buffers)
                                 : implicit;
  }
  std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
    return std::tuple(candidate.status != CUDNN_STATUS_SUCCESS, candidate.milliseconds,
                      candidate.algorithm != kUsualAlgorithm, candidate.algorithm);
  });
  return candidates;
}

std::vector<Candidate> measuredOnZeros(Stream stream, const Problem& problem) {
  const Correlation correlation = correlationOf(problem);
  const core::Scratch x(problem.x->bytes(), stream), w(problem.w->bytes(), stream);
  const core::Scratch y(problem.y->bytes(), stream);
  core::fillAsync({.destination = x.get(), .width = problem.x->bytes()}, stream);
  core::fillAsync({.destination = w.get(), .width = problem.w->bytes()}, stream);
  core::fillAsync({.destination = y.get(), .width = problem.y->bytes()}, stream);
  Buffers buffers{x.get(), w.get(), y.get(), nullptr, 0};
  std::optional<core::Scratch> workspace;
  // Without room for its workspace, Winograd only drops out of the race.
  if (winogradApplies(correlation))
    core::guarded("the search for an algorithm", [&] {
      buffers.workspace = workspace.emplace(winogradWorkspace(correlation), stream).get();
      buffers.workspaceBytes = winogradWorkspace(correlation);
    });
  return measured(stream, problem, buffers);
}

/// Calls search(stream), and hands on the first `capacity` of the candidates that it returns.
template <typename Result, typename Search>
cudnnStatus_t list(const char* function, cudnnHandle_t handle, int capacity, int* count,
                   Result* results, Search search) {
  return enter(function, handle, [&](Stream stream) {
    requireValid(capacity > 0 && results, "there is no room for the results");
    const std::vector<Candidate> candidates = search(stream);
    const int listed = std::min(capacity, static_cast<int>(candidates.size()));
    report(count, listed);
    for (int i = 0; i < listed; i++) {
      const auto [algorithm, status, milliseconds, workspace] = candidates[i];
      results[i] = {static_cast<decltype(Result::algo)>(algorithm),
                    status,
                    milliseconds,
                    workspace,
                    CUDNN_DETERMINISTIC,
                    CUDNN_DEFAULT_MATH,
                    {}};
    }
  });
}

/// Version 7's getters. Their three kinds of preference are numbered alike.
template <typename Algorithm>
cudnnStatus_t choose(const char* function, cudnnHandle_t handle, const Problem& problem,
                     unsigned preference, size_t limit, Algorithm* algorithm) {
  return enter(function, handle, [&](Stream) {
    requireValid(preference <= CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT, "unknown preference");
    if (preference == CUDNN_CONVOLUTION_FWD_NO_WORKSPACE) limit = 0;
    if (preference == CUDNN_CONVOLUTION_FWD_PREFER_FASTEST) limit = SIZE_MAX;
    const Candidate fastest = ranked(problem).front();
    pointee(algorithm) =
        static_cast<Algorithm>(fastest.workspace <= limit ? fastest.algorithm : kUsualAlgorithm);
  });
}

cudnnStatus_t sizeWorkspace(const char* function, cudnnHandle_t handle, const Problem& problem,
                            int algorithm, size_t* bytes) {
  return enter(function, handle, [&](Stream) {
    const Correlation correlation = correlationOf(problem);
    pointee(bytes) = workspaceFor(methodOf(problem.pass, correlation, algorithm), correlation);
  });
}

} // namespace

Method methodOf(Pass pass, const Correlation& correlation, int algorithm) {
  const Algorithms algorithms = algorithmsOf(pass);
  requireSupported(algorithm >= 0 && algorithm < algorithms.count, "unknown algorithm");
  if (algorithm != algorithms.winograd) return Method::Implicit;
  requireSupported(winogradApplies(correlation),
                   "Winograd needs a 3 x 3 filter, no stride, dilation or groups, and no doubles");
  return Method::Winograd;
}

int algorithmFor(Pass pass, Method method) {
  return method == Method::Winograd ? algorithmsOf(pass).winograd : kUsualAlgorithm;
}

size_t workspaceFor(Method method, const Correlation& correlation) {
  return method == Method::Winograd ? winogradWorkspace(correlation) : 0;
}

} // namespace culantro::dnn

using namespace culantro::dnn;

// The queries of one pass. `a`, `b` and `c` are x, w and y in the order that the pass takes them.
#define QUERIES(Name, Short, pass, A, a, B, b, C, c)                                               \
  cudnnStatus_t cudnnGetConvolution##Name##AlgorithmMaxCount(cudnnHandle_t handle, int* count) {   \
    return enter(__func__, handle, [&](Stream) { pointee(count) = algorithmsOf(pass).count; });    \
  }                                                                                                \
  cudnnStatus_t cudnnGetConvolution##Name##Algorithm(                                              \
      DESCRIPTORS(A, a, B, b, C, c), cudnnConvolution##Short##Preference_t preference,             \
      size_t workspaceLimit, cudnnConvolution##Short##Algo_t* algorithm) {                         \
    return choose(__func__, handle, PROBLEM(pass), preference, workspaceLimit, algorithm);         \
  }                                                                                                \
  cudnnStatus_t cudnnGetConvolution##Name##WorkspaceSize(                                          \
      DESCRIPTORS(A, a, B, b, C, c), cudnnConvolution##Short##Algo_t algorithm, size_t* bytes) {   \
    return sizeWorkspace(__func__, handle, PROBLEM(pass), algorithm, bytes);                       \
  }                                                                                                \
  cudnnStatus_t cudnnGetConvolution##Name##Algorithm_v7(DESCRIPTORS(A, a, B, b, C, c),             \
                                                        RESULTS(Short)) {                          \
    return list(__func__, handle, capacity, count, results,                                        \
                [&](Stream) { return ranked(PROBLEM(pass)); });                                    \
  }                                                                                                \
  cudnnStatus_t cudnnFindConvolution##Name##Algorithm(DESCRIPTORS(A, a, B, b, C, c),               \
                                                      RESULTS(Short)) {                            \
    return list(__func__, handle, capacity, count, results,                                        \
                [&](Stream stream) { return measuredOnZeros(stream, PROBLEM(pass)); });            \
  }                                                                                                \
  cudnnStatus_t cudnnFindConvolution##Name##AlgorithmEx(                                           \
      cudnnHandle_t handle, cudnn##A##Descriptor_t a##Desc, const void* a,                         \
      cudnn##B##Descriptor_t b##Desc, const void* b, cudnnConvolutionDescriptor_t convolution,     \
      cudnn##C##Descriptor_t c##Desc, void* c, RESULTS(Short), void* workspace,                    \
      size_t workspaceBytes) {                                                                     \
    return list(__func__, handle, capacity, count, results, [&](Stream stream) {                   \
      return measured(stream, PROBLEM(pass),                                                       \
                      {x, w, y, workspace, workspace ? workspaceBytes : 0});                       \
    });                                                                                            \
  }
#define DESCRIPTORS(A, a, B, b, C, c)                                                              \
  cudnnHandle_t handle, cudnn##A##Descriptor_t a##Desc, cudnn##B##Descriptor_t b##Desc,            \
      cudnnConvolutionDescriptor_t convolution, cudnn##C##Descriptor_t c##Desc
#define RESULTS(Short) int capacity, int *count, cudnnConvolution##Short##AlgoPerf_t *results
#define PROBLEM(pass) (Problem{pass, xDesc, wDesc, yDesc, convolution})

QUERIES(Forward, Fwd, Pass::Forward, Tensor, x, Filter, w, Tensor, y)
QUERIES(BackwardData, BwdData, Pass::InputGradient, Filter, w, Tensor, y, Tensor, x)
QUERIES(BackwardFilter, BwdFilter, Pass::FilterGradient, Tensor, x, Tensor, y, Filter, w)
