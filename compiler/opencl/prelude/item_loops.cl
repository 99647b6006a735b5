// For a compiler that turns the work-items between two barriers into a loop, as PoCL's does. The
// passes that call these say what each is for.

//: ON_POCL_CPU
#if CULANTRO_CPU && defined(POCL_DEVICE_ADDRESS_BITS)
#define ON_POCL_CPU 1
#else
#define ON_POCL_CPU 0
#endif

//: ITEMS_ARE_LOOPS
#define ITEMS_ARE_LOOPS (ON_POCL_CPU && !CULANTRO_FOLDED)

//: guard_latch
#if ON_POCL_CPU
#define guard_latch() sync_block()
#else
#define guard_latch()
#endif

//: OUT_OF_SIGHT
// Clang would merge all calls of a work-item function. PoCL inlines such a wrapper only later, and
// is then left with a load that no barrier lets pass.
#define OUT_OF_SIGHT static __attribute__((noinline, optnone))

//: zero_afresh
#if ON_POCL_CPU
OUT_OF_SIGHT size_t zero_afresh(void) { return get_global_offset(0); }
#endif

//: zero_for_selector zero_for_loop_exit
// A branch on a hidden zero can tell the compiler its value. So these are not unknown_zero(), and
// on PoCL each is a new unknown.
#if ON_POCL_CPU
#define zero_for_selector() ((uint)zero_afresh())
#define zero_for_loop_exit() ((uint)zero_afresh())
#else
#define zero_for_selector() 0u
#define zero_for_loop_exit() ((uint)get_global_offset(1))
#endif

//: zero_for_trip_count
#if ON_POCL_CPU
#define zero_for_trip_count() ((uint)zero_afresh())
#else
#define zero_for_trip_count() 0u
#endif

//: stay_scalar stay_scalar_if_narrow
#if ON_POCL_CPU
// No vectoriser takes a loop with assembly in it.
#define stay_scalar() __asm__ volatile("")
OUT_OF_SIGHT void stay_scalar_if_narrow(void) {
  if (get_local_size(0) <= 8) stay_scalar();
}
#else
#define stay_scalar()
#define stay_scalar_if_narrow()
#endif

//: afresh thread_index_afresh thread_afresh local_id_afresh_0u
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
#define recall(array, offset, value) (*(__typeof__((value) + 0)*)(array + zero_afresh() + offset))
#define keep(array, offset, value) recall(array, offset, value) = (value)
#else
#define recall(array, offset, value) (value)
#define keep(array, offset, value)
#endif

//: runs_rounds open_rounds begin_round thread_in_round end_round
// Only in a hot kernel, since the barriers make its build several times longer.
#if ITEMS_ARE_LOOPS && defined(CULANTRO_KNOWN)
#define runs_rounds() 1
// PoCL keeps a loop's counter for each work-item. Out of local memory it is one value for all.
#define open_rounds() __local ulong round_start
#define begin_round(first) (round_start = (first), sync_block(), round_start)
#define thread_in_round() ((uint)local_id_afresh_0u())
#define end_round() sync_block()
#else
#define runs_rounds() 0
#define open_rounds()
#define begin_round(first) (first)
#define thread_in_round() 0u
#define end_round()
#endif
