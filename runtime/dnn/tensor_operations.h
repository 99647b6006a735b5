// The tensor operations that other layers use.
#pragma once

#include "runtime/dnn/tensor.h"

namespace culantro::dnn {

/// tensor = value + factor * tensor, which is not read if the factor is 0.
void rescale(Stream stream, const Tensor& tensor, Number factor, Number value = 0);

} // namespace culantro::dnn
