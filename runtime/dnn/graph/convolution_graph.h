// The graphs that we run: one pass of a convolution, or a forward one that is followed by
// [scaled addend,] bias [, activation].
#pragma once

#include "runtime/dnn/convolution.h"
#include "runtime/dnn/graph/descriptor.h"

#include <optional>
#include <span>

namespace culantro::dnn {

/// The checked layout of a tensor's descriptor.
cudnnTensorStruct layoutOf(const Descriptor& tensor);

class ConvolutionGraph {
public:
  /// Throws NotSupported for any other graph.
  explicit ConvolutionGraph(std::span<const Descriptor> operations);

  /// An engine's index is a Method. The one that should be fastest comes first.
  [[nodiscard]] std::vector<Method> engines() const;
  [[nodiscard]] size_t workspace(Method method) const;
  void run(cudnnHandle_t handle, Method method, const Descriptor& variantPack) const;

private:
  struct Port {
    Port() = default;
    explicit Port(const Descriptor& tensor);
    /// Its memory in a variant pack.
    [[nodiscard]] void* in(const Descriptor& variantPack) const;

    cudnnTensorStruct layout;
    int64_t id = 0;
    bool isVirtual = false;
  };
  template <typename T>
  using Owned = std::unique_ptr<T, cudnnStatus_t (*)(T*)>;

  void readConvolution(const Descriptor& operation);
  void readEpilogue(std::span<const Descriptor> operations);
  [[nodiscard]] Problem problem() const;

  Pass pass_ = Pass::Forward;
  Port x_, w_, y_;
  cudnnFilterStruct filter_;
  Owned<cudnnConvolutionStruct> convolution_{nullptr, cudnnDestroyConvolutionDescriptor};
  /// The second scales the addend if there is one, and else the result's old values.
  double alpha_ = 1, beta_ = 0;
  std::optional<Port> addend_, bias_;
  Owned<cudnnActivationStruct> activation_{nullptr, cudnnDestroyActivationDescriptor};
};

} // namespace culantro::dnn
