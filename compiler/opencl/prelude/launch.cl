// A kernel's signature, and where a thread stands in its launch.

//: PRAGMAS
#pragma OPENCL FP_CONTRACT OFF

//: KERNEL
#if CULANTRO_WORK_GROUP_X
#define KERNEL \
  __kernel __attribute__((reqd_work_group_size(CULANTRO_WORK_GROUP_X, CULANTRO_WORK_GROUP_Y, \
                                               CULANTRO_WORK_GROUP_Z))) void
#else
#define KERNEL __kernel void
#endif

//: MAY_BE_KNOWN known_size
#ifdef CULANTRO_KNOWN
#define MAY_BE_KNOWN(index, name) name = CULANTRO_KNOWN(index, name)
#define known_size(axis, size) ((uint)CULANTRO_KNOWN(-1 - axis, size))
#else
#define MAY_BE_KNOWN(index, name)
#define known_size(axis, size) ((uint)size)
#endif

//: UNROLL_ON_GPU
#if CULANTRO_CPU
#define UNROLL_ON_GPU
#else
#define UNROLL_ON_GPU _Pragma("unroll")
#endif

//: unknown_zero
#define unknown_zero() ((uint)get_global_offset(0))

//: zero_hidden_on_gpu
#if defined(CULANTRO_KNOWN) && !CULANTRO_CPU
#define zero_hidden_on_gpu() unknown_zero()
#else
#define zero_hidden_on_gpu() 0u
#endif

//: hidden_integer hidden_float
#if CULANTRO_HIDE_CONSTANTS
#define hidden_integer(x) ((x) ^ (uchar)unknown_zero())
#define hidden_float(x) as_float(as_uint(x) ^ unknown_zero())
#else
#define hidden_integer(x) (x)
#define hidden_float(x) (x)
#endif

//: GEOMETRY_PARAMETER FIND_BLOCK group_index block_threads linear_thread thread_index_x thread_index_y thread_index_z block_size_x block_size_y block_size_z block_index_x block_index_y block_index_z grid_size_x grid_size_y grid_size_z
#define group_index(axis) ((uint)get_group_id(axis))
#if CULANTRO_FOLDED
static uint3 unfold_block(uint8 geometry, uint group) {
  const ulong index = upsample(geometry.s7, geometry.s6) + group;
  if (geometry.s1 == 1 && geometry.s2 == 1) return (uint3)((uint)index, 0, 0);
  const uint row = (uint)(index / geometry.s0);
  return (uint3)((uint)index - row * geometry.s0, row % geometry.s1, row / geometry.s1);
}
#define GEOMETRY_PARAMETER , const uint8 geometry
#define FIND_BLOCK const uint3 block = unfold_block(geometry, group_index(0));
#define grid_size_x() known_size(0, geometry.s0)
#define grid_size_y() known_size(1, geometry.s1)
#define grid_size_z() known_size(2, geometry.s2)
#define block_size_x() known_size(3, geometry.s3)
#define block_size_y() known_size(4, geometry.s4)
#define block_size_z() known_size(5, geometry.s5)
#define block_index_x() block.x
#define block_index_y() block.y
#define block_index_z() block.z
#define thread_index_x() (thread < block_size_x() ? thread : thread % block_size_x())
#define thread_index_y() (thread / block_size_x() % block_size_y())
#define thread_index_z() (thread / (block_size_x() * block_size_y()))
#define linear_thread() thread
#else
#define GEOMETRY_PARAMETER
#define FIND_BLOCK
#define grid_size_x() known_size(0, get_num_groups(0))
#define grid_size_y() known_size(1, get_num_groups(1))
#define grid_size_z() known_size(2, get_num_groups(2))
#if CULANTRO_WORK_GROUP_X
#define block_size_x() ((uint)CULANTRO_WORK_GROUP_X)
#define block_size_y() ((uint)CULANTRO_WORK_GROUP_Y)
#define block_size_z() ((uint)CULANTRO_WORK_GROUP_Z)
#else
#define block_size_x() known_size(3, get_local_size(0))
#define block_size_y() known_size(4, get_local_size(1))
#define block_size_z() known_size(5, get_local_size(2))
#endif
#define block_index_x() group_index(0)
#define block_index_y() group_index(1)
#define block_index_z() group_index(2)
#define thread_index_x() ((uint)get_local_id(0))
#define thread_index_y() ((uint)get_local_id(1))
#define thread_index_z() ((uint)get_local_id(2))
#define linear_thread() \
  ((thread_index_z() * block_size_y() + thread_index_y()) * block_size_x() + thread_index_x())
#endif
#define block_threads() (block_size_x() * block_size_y() * block_size_z())

//: NUMBER_GROUPS_AS_THEY_START
#if CULANTRO_PTX
// CUDA's own hardware starts them in order.
#define NUMBER_GROUPS_AS_THEY_START(counter)
#else
static void take_number(volatile __global uint* counter, __local uint* number) {
  if ((get_local_id(0) | get_local_id(1) | get_local_id(2)) != 0) return;
  *number = atomic_inc(counter);
  if (*number == get_num_groups(0) * get_num_groups(1) * get_num_groups(2) - 1) atomic_xchg(counter, 0);
}

static uint group_coordinate(uint number, uint axis) {
  for (uint lower = 0; lower < axis; ++lower) number /= (uint)get_num_groups(lower);
  return number % (uint)get_num_groups(axis);
}
#define NUMBER_GROUPS_AS_THEY_START(counter) \
  __local uint taken_number; \
  take_number((volatile __global uint*)counter, &taken_number); \
  barrier(CLK_LOCAL_MEM_FENCE); \
  const uint group_number = taken_number
#undef group_index
#define group_index(axis) group_coordinate(group_number, axis)
#endif

//: BEGIN_PLAIN END_PLAIN
#if CULANTRO_FOLDED
#define BEGIN_PLAIN \
  FIND_BLOCK for (uint thread = get_local_id(0); thread < block_threads(); thread += get_local_size(0)) {
#define END_PLAIN }
#else
#define BEGIN_PLAIN
#define END_PLAIN
#endif

//: BEGIN_LOCKSTEP END_LOCKSTEP BEGIN_NATIVE END_NATIVE
#if CULANTRO_FOLDED
#define BEGIN_LOCKSTEP FIND_BLOCK const uint thread = get_local_id(0);
#else
#define BEGIN_LOCKSTEP
#endif
#define END_LOCKSTEP
#define BEGIN_NATIVE BEGIN_LOCKSTEP
#define END_NATIVE

//: lane
#define lane() (linear_thread() & 31)

//: sync_block
#define sync_block() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

//: stack_bytes
#if CULANTRO_STACK_BYTES
#define stack_bytes() ((CULANTRO_STACK_BYTES + 15) / 16 * 16)
#else
#define stack_bytes() 1024
#endif

//: read_clock
#if CULANTRO_PTX
static ulong read_clock(ulong readings) {
  ulong cycles;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles));
  return cycles;
}
#else
#define read_clock(readings) (readings)
#endif
