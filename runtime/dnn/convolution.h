// A convolution whose descriptors have been checked, and the ways to compute its three passes.
#pragma once

#include "runtime/dnn/kernels/convolution_arguments.h"
#include "runtime/dnn/tensor.h"

namespace culantro::dnn {

enum class Pass : uint8_t { Forward, InputGradient, FilterGradient };

/// y = x cross-correlated with w. The grids' channels, and w's batch, are those of one group.
struct Correlation {
  Grid x;
  Grid w;
  Grid y;
  Slides slides;
  int groups = 1;
  /// From one group's first element to the next one's.
  Index xGroupStride = 0;
  Index wGroupStride = 0;
  Index yGroupStride = 0;
};

/// The descriptors of a call, whichever of the tensors it writes.
struct Problem {
  Pass pass;
  const cudnnTensorStruct* x;
  const cudnnFilterStruct* w;
  const cudnnTensorStruct* y;
  const cudnnConvolutionStruct* convolution;
};

/// Checks the descriptors against each other. The result has no data yet.
Correlation correlationOf(const Problem& problem);

enum class Method : uint8_t { Implicit, Winograd };

/// The method behind the number of one of cuDNN's algorithms. Throws NotSupported if it has none.
Method methodOf(Pass pass, const Correlation& correlation, int algorithm);
/// The number of an algorithm that has this method.
int algorithmFor(Pass pass, Method method);
size_t workspaceFor(Method method, const Correlation& correlation);

struct Buffers {
  const void* x;
  const void* w;
  const void* y;
  void* workspace;
  size_t workspaceBytes;
};

/// Checks the memory, and runs the pass. The epilogue's result is filled in, and so is its prior if
/// that has no data.
void convolve(Stream stream, const Problem& problem, int algorithm, const Buffers& buffers,
              Epilogue epilogue);

// These two methods compute y, or else the gradient of w. The input's gradient is made of the
// first.

void correlateImplicitly(Stream stream, const Correlation& correlation, bool filterGradient,
                         const Epilogue& epilogue);

bool winogradApplies(const Correlation& correlation);
/// By an estimate, which only needs the ratio of a device's arithmetic to its memory bandwidth.
bool winogradIsFaster(const Correlation& correlation);
size_t winogradWorkspace(const Correlation& correlation);
void correlateByWinograd(Stream stream, const Correlation& correlation, bool filterGradient,
                         const Epilogue& epilogue, void* workspace);

} // namespace culantro::dnn
