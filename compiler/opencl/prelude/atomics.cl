// Relaxed atomics, each for global and for shared memory. They return the old value.
// Mesa 22 aborts if a global one adds or mixes the bits of a float, unless they are hidden.

//: atomic_xchg32_global atomic_xchg32_shared
#define atomic_xchg32_global(p, x) atomic_xchg(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_xchg32_shared(p, x) atomic_xchg(SHARED(volatile any_uint, p), x)

//: atomic_add32_global atomic_add32_shared
#define atomic_add32_global(p, x) atomic_add(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_add32_shared(p, x) atomic_add(SHARED(volatile any_uint, p), x)

//: atomic_sub32_global atomic_sub32_shared
#define atomic_sub32_global(p, x) atomic_sub(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_sub32_shared(p, x) atomic_sub(SHARED(volatile any_uint, p), x)

//: atomic_and32_global atomic_and32_shared
#define atomic_and32_global(p, x) atomic_and(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_and32_shared(p, x) atomic_and(SHARED(volatile any_uint, p), x)

//: atomic_or32_global atomic_or32_shared
#define atomic_or32_global(p, x) atomic_or(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_or32_shared(p, x) atomic_or(SHARED(volatile any_uint, p), x)

//: atomic_xor32_global atomic_xor32_shared
#define atomic_xor32_global(p, x) atomic_xor(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_xor32_shared(p, x) atomic_xor(SHARED(volatile any_uint, p), x)

//: atomic_max32_global atomic_max32_shared
#define atomic_max32_global(p, x) atomic_max(GLOBAL(volatile any_int, p), (int)(x))
#define atomic_max32_shared(p, x) atomic_max(SHARED(volatile any_int, p), (int)(x))

//: atomic_min32_global atomic_min32_shared
#define atomic_min32_global(p, x) atomic_min(GLOBAL(volatile any_int, p), (int)(x))
#define atomic_min32_shared(p, x) atomic_min(SHARED(volatile any_int, p), (int)(x))

//: atomic_umax32_global atomic_umax32_shared
#define atomic_umax32_global(p, x) atomic_max(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_umax32_shared(p, x) atomic_max(SHARED(volatile any_uint, p), x)

//: atomic_umin32_global atomic_umin32_shared
#define atomic_umin32_global(p, x) atomic_min(GLOBAL(volatile any_uint, p), hidden_integer(x))
#define atomic_umin32_shared(p, x) atomic_min(SHARED(volatile any_uint, p), x)

//: atomic_cas32_global atomic_cas32_shared
#define atomic_cas32_global(p, old, new) atomic_cmpxchg(GLOBAL(volatile any_uint, p), old, new)
#define atomic_cas32_shared(p, old, new) atomic_cmpxchg(SHARED(volatile any_uint, p), old, new)

//: IN_BOTH_SPACES
// `define` gets a name's suffix, the address space, and PTX's word for it.
#if CULANTRO_SHARED_IN_GLOBAL
#define IN_BOTH_SPACES(define) define(global, __global, "global") define(shared, __global, "global")
#else
#define IN_BOTH_SPACES(define) define(global, __global, "global") define(shared, __local, "shared")
#endif

//: SWAP_LOOP32
#define SWAP_LOOP32(space, p, desired) \
  volatile space uint* word = (volatile space uint*)p; \
  uint old, seen = *word; \
  do { \
    old = seen; \
    seen = atomic_cmpxchg(word, old, desired); \
  } while (seen != old)

//: atomic_fadd32_global atomic_fadd32_shared
#if CULANTRO_PTX
#define ATOMIC_FADD32(suffix, space, ptx) \
  static float atomic_fadd32_##suffix(space char* p, float x) { \
    float old; \
    asm volatile("atom." ptx ".add.f32 %0, [%1], %2;" : "=f"(old) : "l"((ulong)p), "f"(x) : "memory"); \
    return old; \
  }
#else
#define ATOMIC_FADD32(suffix, space, ptx) \
  static float atomic_fadd32_##suffix(space char* p, float x) { \
    SWAP_LOOP32(space, p, as_uint(as_float(old) + x)); \
    return as_float(old); \
  }
#endif
IN_BOTH_SPACES(ATOMIC_FADD32)

//: add_to_total
// Of many threads that swap at once only one succeeds, and the rest start over. Here a thread that
// meets contention takes the total away, adds to it and puts it back, then takes on whatever was
// left there meanwhile. Every step makes progress, but a reader could see a part of the total.
static void add_to_total(__global char* p, float x) {
#if CULANTRO_PTX
  atomic_fadd32_global(p, x);
#else
  volatile __global uint* word = (volatile __global uint*)p;
  const uint nothing = as_uint(-0.0f), old = *word;
  if (atomic_cmpxchg(word, old, as_uint(as_float(old) + x)) == old) return;
  for (uint rest = as_uint(x); rest != nothing;)
    rest = atomic_xchg(word, as_uint(as_float(rest) + as_float(atomic_xchg(word, nothing))));
#endif
}

//: atomic_uinc_wrap32_global atomic_uinc_wrap32_shared atomic_udec_wrap32_global atomic_udec_wrap32_shared
#if CULANTRO_PTX
#define ATOMIC_WRAP32(name, step, space, ptx, desired) \
  static uint name(space char* p, uint limit) { \
    uint old; \
    asm volatile("atom." ptx step " %0, [%1], %2;" : "=r"(old) : "l"((ulong)p), "r"(limit) : "memory"); \
    return old; \
  }
#else
#define ATOMIC_WRAP32(name, step, space, ptx, desired) \
  static uint name(space char* p, uint limit) { \
    SWAP_LOOP32(space, p, desired); \
    return old; \
  }
#endif
#define ATOMIC_WRAPS32(suffix, space, ptx) \
  ATOMIC_WRAP32(atomic_uinc_wrap32_##suffix, ".inc.u32", space, ptx, old >= limit ? 0 : old + 1) \
  ATOMIC_WRAP32(atomic_udec_wrap32_##suffix, ".dec.u32", space, ptx, old - 1 >= limit ? limit : old - 1)
IN_BOTH_SPACES(ATOMIC_WRAPS32)

//: atomic_cas64_global atomic_cas64_shared atomic_add64_global atomic_add64_shared UPDATE64
// UPDATE64 replaces the value at `p`, `old`, by `desired`.
#if CULANTRO_INT64_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define UPDATE64(space, p, desired) \
  volatile space ulong* word = (volatile space ulong*)p; \
  ulong old, seen = *word; \
  do { \
    old = seen; \
    seen = atom_cmpxchg(word, old, desired); \
  } while (seen != old)
#define ATOMICS64(suffix, space, ptx) \
  static ulong atomic_cas64_##suffix(space char* p, ulong expected, ulong x, __global char* locks) { \
    return atom_cmpxchg((volatile space ulong*)p, expected, x); \
  } \
  static ulong atomic_add64_##suffix(space char* p, ulong x, __global char* locks) { \
    return atom_add((volatile space ulong*)p, x); \
  }
#else
// Lanes that run in step would spin for ever behind one that holds the lock, unless it unlocks in
// the same round. The exit test hides from the compiler which way a lane went, or it would split
// off the spinning as a loop of its own.
#define UPDATE64(space, p, desired) \
  volatile space ulong* word = (volatile space ulong*)p; \
  volatile __global uint* lock = (volatile __global uint*)locks + ((size_t)p >> 3) % 1024; \
  ulong old = 0; \
  uint busy; \
  do { \
    busy = atomic_cmpxchg(lock, 0, 1); \
    if (!busy) { \
      fence_device(); \
      old = *word; \
      *word = desired; \
      fence_device(); \
    } \
  } while (busy + (atomic_and(lock, busy) & 2) != 0)
#define ATOMICS64(suffix, space, ptx) \
  static ulong atomic_cas64_##suffix(space char* p, ulong expected, ulong x, __global char* locks) { \
    UPDATE64(space, p, old == expected ? x : old); \
    return old; \
  } \
  static ulong atomic_add64_##suffix(space char* p, ulong x, __global char* locks) { \
    UPDATE64(space, p, old + x); \
    return old; \
  }
#endif
IN_BOTH_SPACES(ATOMICS64)

//: atomic_fadd64_global atomic_fadd64_shared
#if CULANTRO_PTX >= 60 && CULANTRO_FP64
#define ATOMIC_FADD64(suffix, space, ptx) \
  static f64 atomic_fadd64_##suffix(space char* p, f64 x, __global char* locks) { \
    f64 old; \
    asm volatile("atom." ptx ".add.f64 %0, [%1], %2;" : "=d"(old) : "l"((ulong)p), "d"(x) : "memory"); \
    return old; \
  }
#else
#define ATOMIC_FADD64(suffix, space, ptx) \
  static f64 atomic_fadd64_##suffix(space char* p, f64 x, __global char* locks) { \
    UPDATE64(space, p, f64_bits(f64_add(f64_from_bits(old), x))); \
    return f64_from_bits(old); \
  }
#endif
IN_BOTH_SPACES(ATOMIC_FADD64)
