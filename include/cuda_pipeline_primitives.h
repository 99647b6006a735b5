// Asynchronous copies into shared memory. They complete at once, so there is nothing to wait for.
#pragma once

#if defined(__CUDACC__)
#include "culantro/device/base.h"

/// `bytes` is 4, 8 or 16, and the alignment of both sides. The last `zeros` of them are zeroed.
__CULANTRO_DEVICE void __pipeline_memcpy_async(void* to, const void* from, __SIZE_TYPE__ bytes,
                                               __SIZE_TYPE__ zeros = 0) {
  if (zeros != 0) {
    __builtin_memcpy(to, from, bytes - zeros);
    __builtin_memset((char*)to + (bytes - zeros), 0, zeros);
  } else if (bytes == 16) {
    __builtin_memcpy((uint4*)to, (const uint4*)from, 16);
  } else if (bytes == 8) {
    __builtin_memcpy((uint2*)to, (const uint2*)from, 8);
  } else {
    __builtin_memcpy((unsigned*)to, (const unsigned*)from, 4);
  }
}
__CULANTRO_DEVICE void __pipeline_commit() {}
__CULANTRO_DEVICE void __pipeline_wait_prior(__SIZE_TYPE__) {}
#endif
