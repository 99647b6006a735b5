// For a compiler that turns the work-items between two barriers into a loop, as PoCL's does. The
// passes refresh-indices and pack-accumulators say what each of these is for.

//: ITEMS_ARE_LOOPS
#if CULANTRO_CPU && !CULANTRO_FOLDED && defined(POCL_DEVICE_ADDRESS_BITS)
#define ITEMS_ARE_LOOPS 1
#else
#define ITEMS_ARE_LOOPS 0
#endif

//: OUT_OF_SIGHT
// Clang would merge all calls of a work-item function. PoCL inlines such a wrapper only later, and
// is then left with a load that no barrier lets pass.
#define OUT_OF_SIGHT static __attribute__((noinline, optnone))

//: afresh thread_index_afresh thread_afresh
#if ITEMS_ARE_LOOPS
OUT_OF_SIGHT size_t local_id_afresh_0u(void) { return get_local_id(0); }
OUT_OF_SIGHT size_t local_id_afresh_1u(void) { return get_local_id(1); }
OUT_OF_SIGHT size_t local_id_afresh_2u(void) { return get_local_id(2); }
#define thread_afresh() \
  ((local_id_afresh_2u() * block_size_y() + local_id_afresh_1u()) * block_size_x() + local_id_afresh_0u())
#define local_id_afresh_3u() (thread_afresh() & 31)
#define thread_index_afresh(axis, reading) ((uint)local_id_afresh_##axis())
#define afresh(copy, original) (copy)
#else
#define thread_index_afresh(axis, reading) 0u
#define afresh(copy, original) (original)
#endif

//: keep recall
#if ITEMS_ARE_LOOPS
// Without this zero, the array would go back into registers before the loops are made.
OUT_OF_SIGHT size_t zero_afresh(void) { return get_global_offset(0); }
#define recall(array, offset, value) (*(__typeof__((value) + 0)*)(array + zero_afresh() + offset))
#define keep(array, offset, value) recall(array, offset, value) = (value)
#else
#define recall(array, offset, value) (value)
#define keep(array, offset, value)
#endif
