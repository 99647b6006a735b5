// Warp operations on the device's own lanes, for the native form. A sub-group or wave wider than 32
// holds several warps side by side.

//: NATIVE_KERNEL
#if CULANTRO_WARP == 3
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
#define NATIVE_KERNEL __attribute__((intel_reqd_sub_group_size(32))) KERNEL
#else
#define NATIVE_KERNEL KERNEL
#endif

//: wave_lane wave_read wave_ballot
#if CULANTRO_WARP == 2
#define wave_lane() __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#define wave_read(value, source) ((uint)__builtin_amdgcn_ds_bpermute((source) << 2, value))
#define wave_ballot(vote) ((uint)(__builtin_amdgcn_uicmp(vote, 0, 33) >> (wave_lane() & 32)))
#elif CULANTRO_WARP > 2
#define wave_lane() get_sub_group_local_id()
#if CULANTRO_WARP == 3
#define wave_read intel_sub_group_shuffle
#else
#define wave_read sub_group_shuffle
#endif
static uint wave_ballot(uint vote) {
#if CULANTRO_WARP == 3 && !defined(cl_khr_subgroup_ballot)
  return sub_group_reduce_add((uint)(vote != 0) << wave_lane());
#else
  const uint4 words = sub_group_ballot(vote != 0);
  const uint warp = wave_lane() / 32;
  return warp == 0 ? words.x : warp == 1 ? words.y : warp == 2 ? words.z : words.w;
#endif
}
#endif

//: hardware_shuffle_index hardware_shuffle_up hardware_shuffle_down hardware_shuffle_xor
#if CULANTRO_WARP == 1
#define HARDWARE_SHUFFLE(name, mode, ptx) \
  static uint name(uint mask, uint value, uint operand, uint control) { \
    uint result; \
    asm volatile("shfl.sync." ptx ".b32 %0, %1, %2, %3, %4;" \
                 : "=r"(result) : "r"(value), "r"(operand), "r"(control), "r"(mask)); \
    return result; \
  }
#else
#define HARDWARE_SHUFFLE(name, mode, ptx) \
  static uint name(uint mask, uint value, uint operand, uint control) { \
    const uint self = wave_lane(); \
    return wave_read(value, (self & ~31u) + shuffle_source(mode, self & 31, operand, control)); \
  }
#endif
HARDWARE_SHUFFLE(hardware_shuffle_index, SHUFFLE_INDEX, "idx")
HARDWARE_SHUFFLE(hardware_shuffle_up, SHUFFLE_UP, "up")
HARDWARE_SHUFFLE(hardware_shuffle_down, SHUFFLE_DOWN, "down")
HARDWARE_SHUFFLE(hardware_shuffle_xor, SHUFFLE_XOR, "bfly")

//: native_shuffle_index native_shuffle_up native_shuffle_down native_shuffle_xor
// A lane outside the mask gives 0, as in the other forms. CUDA leaves that undefined, but programs
// count on it. With a constant full mask the test folds away.
#define MASKED_SHUFFLE(name, mode, shuffle) \
  static uint name(uint self, uint mask, uint value, uint operand, uint control) { \
    const uint received = shuffle(mask, value, operand, control); \
    return (~mask >> shuffle_source(mode, self, operand, control) & 1) ? 0 : received; \
  }
MASKED_SHUFFLE(masked_shuffle_index, SHUFFLE_INDEX, hardware_shuffle_index)
MASKED_SHUFFLE(masked_shuffle_up, SHUFFLE_UP, hardware_shuffle_up)
MASKED_SHUFFLE(masked_shuffle_down, SHUFFLE_DOWN, hardware_shuffle_down)
MASKED_SHUFFLE(masked_shuffle_xor, SHUFFLE_XOR, hardware_shuffle_xor)
#define native_shuffle_index(mask, value, b, c) masked_shuffle_index(lane(), mask, value, b, c)
#define native_shuffle_up(mask, value, b, c) masked_shuffle_up(lane(), mask, value, b, c)
#define native_shuffle_down(mask, value, b, c) masked_shuffle_down(lane(), mask, value, b, c)
#define native_shuffle_xor(mask, value, b, c) masked_shuffle_xor(lane(), mask, value, b, c)

//: native_ballot
static uint native_ballot(uint mask, uint vote) {
#if CULANTRO_WARP == 1
  uint lanes;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
               : "=r"(lanes) : "r"(vote), "r"(mask));
  return lanes & mask;
#else
  return wave_ballot(vote) & mask;
#endif
}

//: native_active_mask
static uint native_active_mask(void) {
#if CULANTRO_WARP == 1
  uint lanes;
  asm volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
#else
  return wave_ballot(1);
#endif
}

//: native_sync_warp
static void native_sync_warp(uint mask) {
#if CULANTRO_WARP == 1
  asm volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
#elif CULANTRO_WARP == 2
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
  // The lanes run in step already, and sub_group_barrier would need all of them here.
  fence_block();
#endif
}

//: native_match
static uint native_match(uint mask, uint value) {
  uint peers = 0;
#if CULANTRO_WARP == 1 && CULANTRO_PTX >= 70
  asm volatile("match.any.sync.b32 %0, %1, %2;" : "=r"(peers) : "r"(value), "r"(mask));
#else
  for (uint lanes = native_ballot(mask, 1); lanes != 0; lanes &= lanes - 1) {
    const uint other = 31 - clz(lanes & -lanes);
    if (hardware_shuffle_index(mask, value, other, 31) == value) peers |= 1u << other;
  }
#endif
  return peers;
}

//: native_reduce
static uint native_reduce(uint mask, uint value, uint operation) {
#if CULANTRO_WARP == 1 && CULANTRO_PTX >= 80
#define REDUX(number, ptx) \
  if (operation == number) asm volatile("redux.sync." ptx " %0, %0, %1;" : "+r"(value) : "r"(mask));
  REDUX(0, "add.u32") REDUX(1, "min.s32") REDUX(2, "max.s32") REDUX(3, "min.u32")
  REDUX(4, "max.u32") REDUX(5, "and.b32") REDUX(6, "or.b32") REDUX(7, "xor.b32")
  return value;
#else
  uint lanes = native_ballot(mask, 1);
  if (lanes == ~0u) {
    for (uint step = 16; step != 0; step /= 2)
      value = combine_lanes(operation, value, hardware_shuffle_xor(mask, value, step, 31));
    return value;
  }
  uint total = hardware_shuffle_index(mask, value, 31 - clz(lanes & -lanes), 31);
  for (lanes &= lanes - 1; lanes != 0; lanes &= lanes - 1)
    total = combine_lanes(operation, total, hardware_shuffle_index(mask, value, 31 - clz(lanes & -lanes), 31));
  return total;
#endif
}

//: native_sync_count
#if CULANTRO_WARP == 1
static uint native_sync_count(uint vote) {
  uint count;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; barrier.red.popc.u32 %0, 0, p; }"
               : "=r"(count) : "r"(vote) : "memory");
  return count;
}
#else
#define native_sync_count(vote) count_votes(vote, true)
#endif
