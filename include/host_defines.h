// CUDA's qualifiers. To a compiler other than nvcc, those that place code or data mean nothing.
#pragma once
#define __HOST_DEFINES_H__

#if defined(__CUDACC__)
#define __location__(where) __attribute__((where))
#define __managed__ __attribute__((device, annotate("culantro.managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __location__(where)
#define __managed__
#define __launch_bounds__(...)
#endif

// Code that also builds without CUDA may have defined these as nothing already.
#if defined(__CUDACC__) || !defined(__host__)
#define __host__ __location__(host)
#endif
#if defined(__CUDACC__) || !defined(__device__)
#define __device__ __location__(device)
#endif
#if defined(__CUDACC__) || !defined(__global__)
#define __global__ __location__(global)
#endif
#if defined(__CUDACC__) || !defined(__shared__)
#define __shared__ __location__(shared)
#endif
#if defined(__CUDACC__) || !defined(__constant__)
#define __constant__ __location__(constant)
#endif
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
#define __builtin_align__(bytes) __align__(bytes)

// Hints to NVIDIA's compiler that change no result.
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(registers)
#define __device_builtin__
#define __cudart_builtin__

#define CUDARTAPI
#define CUDART_CB
#define CUDART_DEVICE __device__

#include "culantro/linkage.h"
