// What the declarations of every host API share.
#pragma once

#if defined(__cplusplus)
#define __CULANTRO_DEFAULT(value) = value
#else
#define __CULANTRO_DEFAULT(value)
#endif

// A function so marked has a second symbol, for which the null stream is the calling thread's own.
// The build reads these marks and makes the second symbols from them.
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#define __CULANTRO_PTDS(name) __asm__(#name "_ptds")
#define __CULANTRO_PTSZ(name) __asm__(#name "_ptsz")
#else
#define __CULANTRO_PTDS(name)
#define __CULANTRO_PTSZ(name)
#endif
