// The kernels of every layer but convolution.
#include "batch_norm.cuh"
#include "windows.cuh"

namespace culantro::dnn {

REAL_KERNELS(combine, CombineArguments)
REAL_KERNELS(activate, ActivationArguments)
REAL_KERNELS(activateBackward, ActivationArguments)
REAL_KERNELS(dropout, DropoutArguments)
KERNEL(reseedI, 1, ReseedArguments, reseed)

REAL_KERNELS(reduce, ReduceArguments)
REAL_KERNELS(softmax, SoftmaxArguments)
REAL_KERNELS(softmaxBackward, SoftmaxArguments)

REAL_KERNELS(moments, MomentArguments)
REAL_KERNELS(normalize, NormalizeArguments)
REAL_KERNELS(channelGradients, ChannelGradientArguments)
REAL_KERNELS(normalizeBackward, NormalizeArguments)

REAL_KERNELS(pool, PoolArguments)
REAL_KERNELS(poolBackward, PoolArguments)
REAL_KERNELS(respond, ResponseArguments)
REAL_KERNELS(respondBackward, ResponseArguments)

} // namespace culantro::dnn
