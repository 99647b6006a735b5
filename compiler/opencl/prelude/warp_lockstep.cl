// Warp operations through local memory, for the lockstep form. Every work-item makes each call;
// `active` says whether its thread really got there.

//: OPEN_ROWS row_words first_row next_row
// There are two rows with a word for each thread. They are used in turn, so an operation needs one
// barrier: a row is written again only after a later barrier, by which all have read it. The 32
// words on each side of them may be read.
#define OPEN_ROWS uint row_start = 0
#define row_words() ((block_threads() + 31) & ~31u)
#define first_row() ((__local any_uint*)(exchange + 1) + 32)
#define next_row() (first_row() + (row_start ^= row_words()))

//: lockstep_shuffle_index lockstep_shuffle_up lockstep_shuffle_down lockstep_shuffle_xor shuffle_in_row
#if ITEMS_ARE_LOOPS
static uint shuffle_in_row(__local any_uint* row, uint value, uint mode, uint operand, uint control,
                           bool is_constant) {
  row[thread_afresh()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  const int thread = thread_afresh(), self = thread & 31, step = operand & 31;
  const int distance = (int)shuffle_source(mode, self, operand, control) - self;
  row += thread;
  uint received;
  if (is_constant && mode != SHUFFLE_INDEX && (mode != SHUFFLE_XOR || (step & (step - 1)) == 0)) {
    // Over the loop of work-items these are vector loads, where row[distance] is a gather.
    const uint above = row[step], below = row[-step];
    received = distance > 0 ? above : distance < 0 ? below : value;
  } else {
    received = row[distance];
  }
  return block_threads() % 32 == 0 || thread + distance < block_threads() ? received : 0;
}
#define lockstep_shuffle(mode, active, value, operand, control) \
  shuffle_in_row(next_row(), (active) ? (value) : 0, mode, operand, control, __builtin_constant_p(operand))
#else
static uint shuffle_in_row(__local any_uint* row, uint thread, uint threads, uint value, uint source) {
  row[thread] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  source += thread & ~31u;
  const uint received = row[source];
  return source < threads ? received : 0;
}
#define lockstep_shuffle(mode, active, value, operand, control) \
  shuffle_in_row(next_row(), linear_thread(), block_threads(), (active) ? (value) : 0, \
                 shuffle_source(mode, lane(), operand, control))
#endif
#define lockstep_shuffle_index(active, mask, value, b, c) lockstep_shuffle(SHUFFLE_INDEX, active, value, b, c)
#define lockstep_shuffle_up(active, mask, value, b, c) lockstep_shuffle(SHUFFLE_UP, active, value, b, c)
#define lockstep_shuffle_down(active, mask, value, b, c) lockstep_shuffle(SHUFFLE_DOWN, active, value, b, c)
#define lockstep_shuffle_xor(active, mask, value, b, c) lockstep_shuffle(SHUFFLE_XOR, active, value, b, c)

//: lanes_voting
// A byte per lane; one multiplication gathers the low bits of four.
static uint lanes_voting(__local const any_uint* votes) {
  const uint4 low = (((__local const any_uint4*)votes)[0] & 0x01010101u) * 0x01020408u >> 24;
  const uint4 high = (((__local const any_uint4*)votes)[1] & 0x01010101u) * 0x01020408u >> 24;
  const uint4 bits = (low | high << 16) << (uint4)(0, 4, 8, 12);
  return bits.x | bits.y | bits.z | bits.w;
}

//: lockstep_ballot lockstep_active_mask ballot_in_row
static uint ballot_in_row(__local any_uint* row, uint thread, uint threads, bool vote) {
  row += thread & ~31u;
  ((__local uchar*)row)[thread & 31] = vote;
  barrier(CLK_LOCAL_MEM_FENCE);
  return lanes_voting(row) & present_lanes(thread, threads);
}
#define lockstep_ballot(active, mask, vote) \
  (ballot_in_row(next_row(), linear_thread(), block_threads(), (active) && (vote)) & (mask))
#define lockstep_active_mask(active) lockstep_ballot(active, ~0u, 1)

//: lockstep_match lockstep_reduce
// These take both rows, the current one last, so the turn stays where it is.
static uint share_with_lanes(__local any_uint* row, __local any_uint* other_row, uint thread,
                             uint threads, bool active, uint value) {
  const uint lanes = ballot_in_row(other_row, thread, threads, active);
  row[thread] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  return lanes;
}
static uint match_in_rows(__local any_uint* row, __local any_uint* other_row, uint thread, uint threads, bool active,
                          uint mask, uint value) {
  mask &= share_with_lanes(row, other_row, thread, threads, active, value);
  return lanes_equal(row + (thread & ~31u), ~0u, value) & mask;
}
static uint reduce_in_rows(__local any_uint* row, __local any_uint* other_row, uint thread, uint threads, bool active,
                           uint mask, uint value, uint operation) {
  mask &= share_with_lanes(row, other_row, thread, threads, active, value);
  return reduce_row(row + (thread & ~31u), active ? mask : 0, thread & 31, operation);
}
#define BOTH_ROWS first_row() + row_start, first_row() + (row_start ^ row_words()), linear_thread(), block_threads()
#define lockstep_match(active, mask, value) match_in_rows(BOTH_ROWS, active, mask, value)
#define lockstep_reduce(active, mask, value, operation) reduce_in_rows(BOTH_ROWS, active, mask, value, operation)

//: lockstep_any
#define lockstep_any(vote) count_votes(vote, false)

//: lockstep_sync_count
#define lockstep_sync_count(active, vote) count_votes((active) && (vote), true)
