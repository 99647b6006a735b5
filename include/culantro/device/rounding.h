// CUDA's four rounding directions. Plain C++, since host compilers see it through cuda_fp16.h.
#pragma once

namespace __culantro {
enum Rounding { kNearest, kToZero, kUp, kDown };
} // namespace __culantro

/// Expands `define(suffix, Rounding)` for each of them.
#define __CULANTRO_EACH_ROUNDING(define)                                                           \
  define(rn, __culantro::kNearest) define(rz, __culantro::kToZero) define(ru, __culantro::kUp)     \
      define(rd, __culantro::kDown)
