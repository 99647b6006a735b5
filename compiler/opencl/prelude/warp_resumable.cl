// The scheduler of the resumable form. In each round every thread that is ready runs to its next
// operation and posts it; then each works out, from what its warp and block posted, whether it may
// go on. Posts are written between the round's two barriers and read outside them.

//: THREADS_PER_ITEM
#if CULANTRO_THREADS_PER_ITEM
#define THREADS_PER_ITEM CULANTRO_THREADS_PER_ITEM
#else
#define THREADS_PER_ITEM 1
#endif

//: SLOTS
// The length of an array that has an element for each thread and fills whole 8-byte words.
#define SLOTS(type) ((THREADS_PER_ITEM * sizeof(type) + 7) / 8 * 8 / sizeof(type))

//: BEGIN_RESUMABLE END_RESUMABLE suspend resume_point resumed_result gathered_values
// These continue the shuffles' numbers, as in the compiler's enum Sync.
enum { BALLOT = 4, MATCH, REDUCE, LADDER, SYNC_WARP, ACTIVE_MASK, CONVERGE, SYNC_BLOCK, SYNC_COUNT, YIELD, EXIT };

typedef struct {
  uint ready, kind, point, mask, value, operand, control, padding;
} Thread;

// The counts only rise, so nobody has to clear them.
typedef struct {
  uint exited, arrived, votes, last_busy_round;
} Tally;

// A warp's posts. A state is the point, then the kind in the low byte. `whole_kinds` has a byte for
// each lane: its kind if its mask names the whole warp, and otherwise EXIT.
typedef struct {
  uint states[32], masks[32], values[32], whole_kinds[8];
} Posts;

// Only a kernel with ladders has these, a word for each thread. Unlike the posts, they stay as they
// are while threads run.
static __local any_uint* gathered_values(__local uint4* exchange, uint threads) {
  return (__local any_uint*)((__local Posts*)(exchange + 1) + (threads + 31) / 32);
}

static void post(__local uint4* exchange, uint thread, uint round, Thread* me) {
  __local Tally* tally = (__local Tally*)exchange;
  __local Posts* posts = (__local Posts*)(exchange + 1) + thread / 32;
  // A thread that waits for more than its warp sorts after all that do not.
  posts->states[thread & 31] = (me->kind < SYNC_BLOCK ? me->point : 0xffffffu) << 8 | me->kind;
  posts->masks[thread & 31] = me->mask;
  posts->values[thread & 31] = me->value;
  ((__local uchar*)posts->whole_kinds)[thread & 31] = me->mask == ~0u ? me->kind : EXIT;
  tally->last_busy_round = round;
  if (me->kind == EXIT) atomic_inc(&tally->exited);
  if (me->kind == SYNC_BLOCK || me->kind == SYNC_COUNT) atomic_inc(&tally->arrived);
  if (me->kind == SYNC_COUNT && me->value != 0) atomic_inc(&tally->votes);
}

static uint lanes_before(__local const any_uint* states, uint state) {
  LANES_WHERE(states, word < (state & ~0xffu));
}

// The usual case, which reads a twelfth as much as the others.
static bool whole_warp_came(__local const Posts* posts, uint kind) {
  __local const any_uint4* kinds = (__local const any_uint4*)posts->whole_kinds;
  const uint4 others = (kinds[0] ^ kind * 0x01010101u) | (kinds[1] ^ kind * 0x01010101u);
  return (others.x | others.y | others.z | others.w) == 0;
}

// `idle_rounds` counts the rounds in which no thread ran. After one, lanes without a mask stop
// waiting for lanes that are stuck at a masked operation. After two, a masked operation goes ahead
// with the lanes that came: its mask names some that never will, which older GPUs forgave.
static void resolve_in_warp(__local const Posts* posts, __local any_uint* gathered, uint self, uint present,
                            uint idle_rounds, Thread* me) {
  const uint state = posts->states[self];
  if (me->kind >= ACTIVE_MASK) {
    uint earlier = lanes_before(posts->states, state) & present;
    if (idle_rounds > 0) earlier &= lanes_equal(posts->states, 0xfe, ACTIVE_MASK);
    me->ready = earlier == 0;
    me->value = lanes_equal(posts->states, ~0u, state) & present;
    return;
  }
  uint came = ~0u, missing = 0;
  if (present != ~0u || !whole_warp_came(posts, me->kind)) {
    came = lanes_equal(posts->states, 0xff, me->kind) & lanes_equal(posts->masks, ~0u, me->mask) & present;
    missing = me->mask & present & ~came & ~lanes_equal(posts->states, 0xff, EXIT);
  }
  me->ready = missing == 0 || idle_rounds > 1;
  if (!me->ready) return;
  if (me->kind <= SHUFFLE_XOR) {
    const uint source = shuffle_source(me->kind, self, me->operand, me->control);
    me->value = came >> source & 1 ? posts->values[source] : 0;
  } else if (me->kind == LADDER) {
    *gathered = me->value;
    me->value = came;
    // Taken from the thread's index, the ladder's 32 addresses would be hoisted out of the rounds.
    me->operand = self;
  } else if (me->kind == REDUCE) {
    me->value = reduce_row(posts->values, came & me->mask, self, me->operand);
  } else {
    const uint equal = lanes_equal(posts->values, ~0u, me->kind == MATCH ? me->value : 0);
    me->value = (me->kind == MATCH ? equal : ~equal) & came & me->mask;
  }
}

// `released` is the tally as it stood when the last barrier opened.
static void resolve(__local uint4* exchange, Thread* mine, uint threads, uint idle_rounds, Tally* released) {
  __local const Tally* tally = (__local const Tally*)exchange;
  const bool opens = tally->arrived - released->arrived + tally->exited == threads;
  for (uint slot = 0; slot < THREADS_PER_ITEM; ++slot) {
    const uint thread = get_local_id(0) + slot * get_local_size(0);
    Thread* me = mine + slot;
    if (me->kind < SYNC_BLOCK) {
      resolve_in_warp((__local const Posts*)(exchange + 1) + thread / 32,
                      gathered_values(exchange, threads) + thread, thread & 31, present_lanes(thread, threads), idle_rounds, me);
    } else {
      me->ready = me->kind == YIELD || (me->kind != EXIT && opens);
      me->value = tally->votes - released->votes;
    }
  }
  if (opens) {
    released->arrived = tally->arrived;
    released->votes = tally->votes;
  }
}

#define BEGIN_RESUMABLE \
  FIND_BLOCK \
  Thread mine[THREADS_PER_ITEM]; \
  for (uint slot = 0; slot < THREADS_PER_ITEM; ++slot) \
    mine[slot] = (Thread){get_local_id(0) + slot * get_local_size(0) < block_threads(), EXIT}; \
  Tally released = {0, 0, 0, 0}; \
  __local Tally* tally = (__local Tally*)exchange; \
  if (get_local_id(0) == 0) *tally = released; \
  for (uint round = 1;; ++round) { \
    sync_block(); \
    for (uint slot = 0; slot < THREADS_PER_ITEM; ++slot) { \
      if (!mine[slot].ready) continue; \
      const uint thread = get_local_id(0) + slot * get_local_size(0); \
      mine[slot].kind = EXIT;
#define END_RESUMABLE \
      post(exchange, thread, round, mine + slot); \
    } \
    sync_block(); \
    if (tally->exited == block_threads()) break; \
    resolve(exchange, mine, block_threads(), round - tally->last_busy_round, &released); \
  }
#define resume_point() mine[slot].point
#define resumed_result() mine[slot].value
#define suspend(kind, point, mask, value, operand, control) \
  mine[slot] = (Thread){0, kind, point, mask, value, operand, control}
