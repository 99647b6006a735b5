// What the three forms of the warp operations have in common.

//: shuffle_source SHUFFLE_INDEX SHUFFLE_UP SHUFFLE_DOWN SHUFFLE_XOR
#define SHUFFLE_INDEX 0
#define SHUFFLE_UP 1
#define SHUFFLE_DOWN 2
#define SHUFFLE_XOR 3
// The lane that `self` reads from, by the rules of PTX's shfl.
static uint shuffle_source(uint mode, uint self, uint operand, uint control) {
  const uint segment = control >> 8 & 31;
  const int bound = (self & segment) | (control & 31 & ~segment);
  operand &= 31;
  if (mode == SHUFFLE_UP) return (int)(self - operand) >= bound ? self - operand : self;
  const int source = mode == SHUFFLE_DOWN  ? self + operand
                     : mode == SHUFFLE_XOR ? self ^ operand
                                           : (self & segment) | (operand & ~segment);
  return source <= bound ? source : self;
}

//: combine_lanes COMBINE_LANES
#define COMBINE_LANES(operation, x, y, as_signed, as_unsigned) \
  (operation == 0   ? x + y \
   : operation == 1 ? as_unsigned(min(as_signed(x), as_signed(y))) \
   : operation == 2 ? as_unsigned(max(as_signed(x), as_signed(y))) \
   : operation == 3 ? min(x, y) \
   : operation == 4 ? max(x, y) \
   : operation == 5 ? x & y \
   : operation == 6 ? x | y \
                    : x ^ y)
static uint combine_lanes(uint operation, uint x, uint y) { return COMBINE_LANES(operation, x, y, as_int, as_uint); }

//: present_lanes
// The last warp of a block may be partial.
static uint present_lanes(uint thread, uint threads) {
  return ~0u >> (32 - min(threads - (thread & ~31u), 32u));
}

//: LANES_WHERE
// The lanes whose `word` in `row` passes `test`, which sees four at a time. It has no loop, since
// one driver counts a work-item's iterations.
#define FOUR_LANES(row, n, test) \
  (word = ((__local const any_uint4*)(row))[n], as_uint4(test) & (uint4)(1, 2, 4, 8) << 4 * n)
#define LANES_WHERE(row, test) \
  uint4 word, bits = FOUR_LANES(row, 0, test); \
  bits |= FOUR_LANES(row, 1, test); \
  bits |= FOUR_LANES(row, 2, test); \
  bits |= FOUR_LANES(row, 3, test); \
  bits |= FOUR_LANES(row, 4, test); \
  bits |= FOUR_LANES(row, 5, test); \
  bits |= FOUR_LANES(row, 6, test); \
  bits |= FOUR_LANES(row, 7, test); \
  return bits.x | bits.y | bits.z | bits.w

//: lanes_equal
static uint lanes_equal(__local const any_uint* row, uint mask, uint value) {
  LANES_WHERE(row, (word & mask) == value);
}

//: reduce_row
static uint reduce_row(__local const any_uint* row, uint lanes, uint self, uint operation) {
  uint total = row[self];
  for (lanes &= ~(1u << self); lanes != 0; lanes &= lanes - 1)
    total = combine_lanes(operation, total, row[31 - clz(lanes & -lanes)]);
  return total;
}

//: OPEN_COUNTERS count_votes
// Three counters take turns. While one is in use the next is cleared, and by then every thread has
// read it, so a vote of the whole block costs one barrier. A fourth word takes idle stores.
#define OPEN_COUNTERS \
  uint turn = 0; \
  if (linear_thread() == 0) *(__local any_uint4*)exchange = 0; \
  barrier(CLK_LOCAL_MEM_FENCE)
static uint count_in_turn(__local any_uint* counters, uint turn, uint thread, uint vote, bool exactly) {
  // No branch on the vote: PoCL takes one that it has seen before a barrier to be uniform.
  if (exactly) atomic_add(counters + turn, vote != 0);
  if (!exactly) counters[vote ? turn : 3] = 1;
  counters[thread != 0 ? 3 : turn == 2 ? 0 : turn + 1] = thread != 0;
  sync_block();
  return counters[turn];
}
#define count_votes(vote, exactly) \
  count_in_turn((__local any_uint*)exchange, turn = turn == 2 ? 0 : turn + 1, linear_thread(), vote, exactly)
