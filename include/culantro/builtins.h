// The operations that the translator lowers itself; our device headers are written on top of them.
//
// The translator also takes LLVM's generic instructions and intrinsics (atomics and
// __builtin_trap among them), NVVM's thread and block registers, __syncthreads, printf,
// __assert_fail, malloc and free. Any other `extern "C"` device function called __culantro_NAME is
// the function or macro NAME of the OpenCL prelude; it takes and returns scalars only.
#pragma once

#if defined(__CUDACC__)

#define __CULANTRO_BUILTIN extern "C" __attribute__((device, nothrow))
/// For a function without side effects, which may be moved, merged or dropped.
#define __CULANTRO_PURE_BUILTIN extern "C" __attribute__((device, nothrow, const))

/// The thread's linear index in its block, modulo 32.
__CULANTRO_PURE_BUILTIN unsigned __culantro_lane();
__CULANTRO_PURE_BUILTIN unsigned __culantro_dynamic_shared_bytes();

// Warp operations wait for the lanes in `mask` that exist and have not exited.
// `operand` and `control` are PTX shfl's b and c: control = (32 - width) << 8 | clamp.
__CULANTRO_BUILTIN unsigned __culantro_shuffle_index(unsigned mask, unsigned value,
                                                     unsigned operand, unsigned control);
__CULANTRO_BUILTIN unsigned __culantro_shuffle_up(unsigned mask, unsigned value, unsigned operand,
                                                  unsigned control);
__CULANTRO_BUILTIN unsigned __culantro_shuffle_down(unsigned mask, unsigned value, unsigned operand,
                                                    unsigned control);
__CULANTRO_BUILTIN unsigned __culantro_shuffle_xor(unsigned mask, unsigned value, unsigned operand,
                                                   unsigned control);
/// The lanes of `mask` whose predicate is not zero.
__CULANTRO_BUILTIN unsigned __culantro_ballot(unsigned mask, unsigned predicate);
/// The lanes of `mask` that hold the same value as this one.
__CULANTRO_BUILTIN unsigned __culantro_match(unsigned mask, unsigned value);
/// `operation` is 0 add, 1 signed min, 2 signed max, 3 unsigned min, 4 unsigned max, 5 and, 6 or,
/// 7 xor.
__CULANTRO_BUILTIN unsigned __culantro_reduce(unsigned mask, unsigned value, unsigned operation);
__CULANTRO_BUILTIN void __culantro_sync_warp(unsigned mask);
__CULANTRO_BUILTIN unsigned __culantro_active_mask();

__CULANTRO_BUILTIN void __culantro_sync_block();
/// A block barrier that returns how many threads passed a non-zero predicate.
__CULANTRO_BUILTIN unsigned __culantro_sync_count(unsigned predicate);
/// The address of four words of device memory, zero at launch, for a grid-wide barrier.
__CULANTRO_PURE_BUILTIN unsigned long long __culantro_grid_barrier();

__CULANTRO_BUILTIN void __culantro_fence_block();
__CULANTRO_BUILTIN void __culantro_fence_device();
/// Rises with every call; it counts cycles only where the device can.
__CULANTRO_BUILTIN unsigned long long __culantro_clock();
/// Ends the calling thread.
__CULANTRO_BUILTIN __attribute__((noreturn)) void __culantro_exit();

__CULANTRO_PURE_BUILTIN unsigned __culantro_is_shared(const void* pointer);
__CULANTRO_PURE_BUILTIN unsigned __culantro_is_private(const void* pointer);
/// A shared pointer's offset is the low 32 bits of its value; this is the way back.
__CULANTRO_PURE_BUILTIN void* __culantro_shared_pointer(unsigned offset);

#endif
