// The reductions that the pass fuse-ladders finds. Each has three to five steps.

//: JOIN_FLOATS
#define JOIN_FLOATS(join, x, y) (join == 8 ? x + y : join == 9 ? x * y : join == 10 ? f32_fmin(x, y) : f32_fmax(x, y))

//: join_lanes
static uint join_lanes(uint join, uint own, uint other) {
  const float x = as_float(own), y = as_float(other);
  if (join < 8) return combine_lanes(join, own, other);
  if (join < 16) return as_uint(JOIN_FLOATS(join, x, y));
  // The low bits say whether to keep `own` if it is equal, greater, less, or unordered.
  const bool inverted = (join & 8) != 0;
  const uint when = inverted ? ~join : join;
  const bool holds = ((when & 1) != 0 & x == y) | ((when & 2) != 0 & x > y) | ((when & 4) != 0 & x < y);
  return holds != inverted ? own : other;
}

//: LADDER_SHAPE ladder_distance
// `distances` has five bits for each step, the first lowest.
#define LADDER_SHAPE uint join, uint down, uint width, uint distances
#define ladder_distance(step) (distances >> 5 * (step) & 31)

//: resumed_ladder
// Each lane also computes what its partners would have, from the values with which all began.
// `lanes` are those that take part; any other gives 0, as to a single shuffle. Up to 31 words after
// the warp's `row` are read and not used.
#define PARTNER(lane, step) (down ? (lane) + ladder_distance(step) : (lane) ^ ladder_distance(step))
static uint climb_rung(uint own, uint other, uint lanes, uint lane, uint step, LADDER_SHAPE) {
  const uint partner = PARTNER(lane, step);
  return join_lanes(join, own, down && (lane ^ partner) >= width ? own : lanes >> (partner & 31) & 1 ? other : 0);
}
#define RUNG(own, other, lane, step) climb_rung(own, other, lanes, lane, step, join, down, width, distances)
#define AFTER_1(own, lane) RUNG(own, row[PARTNER(lane, 0)], lane, 0)
#define AFTER_2(own, lane) RUNG(AFTER_1(own, lane), AFTER_1(row[PARTNER(lane, 1)], PARTNER(lane, 1)), lane, 1)
#define AFTER_3(own, lane) RUNG(AFTER_2(own, lane), AFTER_2(row[PARTNER(lane, 2)], PARTNER(lane, 2)), lane, 2)
static __attribute__((always_inline)) uint climb_ladder(__local const any_uint* row, uint lanes, uint self, LADDER_SHAPE) {
  uint value = AFTER_3(row[self], self);
  if (!ladder_distance(3)) return value;
  const uint fourth = PARTNER(self, 3), fifth = PARTNER(self, 4), both = PARTNER(fifth, 3);
  value = RUNG(value, AFTER_3(row[fourth], fourth), self, 3);
  if (!ladder_distance(4)) return value;
  return RUNG(value, RUNG(AFTER_3(row[fifth], fifth), AFTER_3(row[both], both), fifth, 3), self, 4);
}
#define resumed_ladder(join, down, width, distances, whole) \
  climb_ladder(gathered_values(exchange, block_threads()) + (thread & ~31u), resumed_result(), mine[slot].operand, \
               join, down, width, distances)

//: lockstep_ladder
#if ITEMS_ARE_LOOPS
// One work-item does all the steps for every warp, in vectors.
static __attribute__((always_inline)) uint16 join_vectors(uint join, uint16 own, uint16 other) {
  const float16 x = as_float16(own), y = as_float16(other);
  if (join < 8) return COMBINE_LANES(join, own, other, as_int16, as_uint16);
  if (join < 16) return as_uint16(JOIN_FLOATS(join, x, y));
  const int16 keeps = ((x == y) & -(int)(join & 1)) | ((x > y) & -(int)(join >> 1 & 1)) |
                      ((x < y) & -(int)(join >> 2 & 1)) | (((x != x) | (y != y)) & -(int)(join >> 3 & 1));
  return keeps ? own : other;
}
#define SIXTEEN(f, at, by) \
  f(at, by), f(at + 1, by), f(at + 2, by), f(at + 3, by), f(at + 4, by), f(at + 5, by), f(at + 6, by), f(at + 7, by), \
  f(at + 8, by), f(at + 9, by), f(at + 10, by), f(at + 11, by), f(at + 12, by), f(at + 13, by), f(at + 14, by), f(at + 15, by)
#define LANE_ABOVE(lane, by) (lane + by) & 31
#define LANE_ACROSS(lane, by) (lane) ^ by
#define LANES_BY(at, by) \
  (down ? __builtin_shufflevector(low, high, SIXTEEN(LANE_ABOVE, at, by)) \
        : __builtin_shufflevector(low, high, SIXTEEN(LANE_ACROSS, at, by)))
#define LANES_FROM(at) \
  (by == 1 ? LANES_BY(at, 1) : by == 2 ? LANES_BY(at, 2) : by == 4 ? LANES_BY(at, 4) : by == 8 ? LANES_BY(at, 8) : LANES_BY(at, 16))
static __attribute__((always_inline)) void climb_vectors(__local any_uint* row, uint lanes, LADDER_SHAPE) {
  const uint16 below = (uint16)(SIXTEEN(LANE_ACROSS, 0, 0)), above = below + 16;
  uint16 low = vload16(0, row), high = vload16(1, row);
#pragma unroll
  for (uint step = 0; step < 5; ++step) {
    const uint by = ladder_distance(step);
    if (by == 0) continue;
    low &= -((uint16)lanes >> below & 1);
    high &= -((uint16)lanes >> above & 1);
    uint16 for_low = LANES_FROM(0), for_high = LANES_FROM(16);
    if (down) for_low = (below ^ (below + by)) >= width ? low : for_low;
    if (down) for_high = (above ^ (above + by)) >= width ? high : for_high;
    low = join_vectors(join, low, for_low);
    high = join_vectors(join, high, for_high);
  }
  vstore16(low, 0, row);
  vstore16(high, 1, row);
}
// `whole` says that all of a warp takes part or none, if the block's rows are whole warps. If not,
// each lane tells, in a byte after the rows.
static __attribute__((always_inline)) uint
ladder_in_row(__local any_uint* row, __local any_uint* votes, bool whole, bool active, uint value, LADDER_SHAPE) {
  row[thread_afresh()] = value;
  if (!whole) ((__local uchar*)votes)[thread_afresh()] = active;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (thread_afresh() == 0)
    for (uint first = 0; first < block_threads(); first += 32)
      climb_vectors(row + first, whole ? ~0u : lanes_voting(votes + first / 4) & present_lanes(first, block_threads()),
                    join, down, width, distances);
  barrier(CLK_LOCAL_MEM_FENCE);
  return row[thread_afresh()];
}
#define lockstep_ladder(active, mask, value, join, down, width, distances, whole) \
  ladder_in_row(next_row(), first_row() + 2 * row_words(), (whole) && block_size_x() % 32 == 0, active, value, join, \
                down, width, distances)
#else
// Step by step. On a GPU, the reads that two exchanges need cost more than three barriers.
static __attribute__((always_inline)) uint
ladder_in_rows(__local any_uint* rows, uint* start, uint words, uint thread, uint threads, bool active, uint value,
               LADDER_SHAPE) {
  const uint mode = down ? SHUFFLE_DOWN : SHUFFLE_XOR, control = (32 - width) << 8 | 31;
#define TAKE_STEP(step) \
  if (ladder_distance(step)) \
  value = join_lanes(join, value, shuffle_in_row(rows + (*start ^= words), thread, threads, active ? value : 0, \
                                                 shuffle_source(mode, thread & 31, ladder_distance(step), control)))
  TAKE_STEP(0);
  TAKE_STEP(1);
  TAKE_STEP(2);
  TAKE_STEP(3);
  TAKE_STEP(4);
  return value;
}
#define lockstep_ladder(active, mask, value, join, down, width, distances, whole) \
  ladder_in_rows(first_row(), &row_start, row_words(), linear_thread(), block_threads(), active, value, join, down, \
                 width, distances)
#endif
