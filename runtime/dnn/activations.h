// Activations, for the layers that fuse one.
#pragma once

#include "runtime/dnn/kernels/layer_arguments.h"
#include "runtime/dnn/tensor.h"

struct cudnnActivationStruct {
  cudnnActivationMode_t mode = CUDNN_ACTIVATION_SIGMOID;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
  double coefficient = 0;
  double swishBeta = 1;
};

namespace culantro::dnn {

Activation activationOf(const cudnnActivationStruct* descriptor);

void activate(Stream stream, const Activation& activation, const Tensor& x, const Tensor& y,
              const Blend& blend = {});
void activateBackward(Stream stream, const Activation& activation, const Tensor& x, const Tensor& y,
                      const Tensor& dy, const Tensor& dx, const Blend& blend = {});

} // namespace culantro::dnn
