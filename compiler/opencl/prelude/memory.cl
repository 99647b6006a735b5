// Pointers under each memory model, and typed access through them.

//: ALIGNED
#define ALIGNED(bytes) __attribute__((aligned(bytes)))

//: GLOBAL PRIVATE any_char any_short any_int any_uint any_long any_float
// CUDA code reinterprets memory freely, so no access may lean on its type.
#define GLOBAL(type, pointer) ((__global type*)(pointer))
#define PRIVATE(type, pointer) ((__private type*)(pointer))
typedef char any_char;
typedef short __attribute__((may_alias)) any_short;
typedef int __attribute__((may_alias)) any_int;
typedef uint __attribute__((may_alias)) any_uint;
typedef long __attribute__((may_alias)) any_long;
typedef float __attribute__((may_alias)) any_float;

//: any_char2 any_char4 any_char8 any_char16 any_short2 any_short4 any_short8 any_int2 any_int4 any_int8 any_uint4 any_long2 any_long4 any_float2 any_float4 any_float8 any_float16
#define ALIASING(type) typedef type __attribute__((may_alias)) any_##type;
ALIASING(char2) ALIASING(char4) ALIASING(char8) ALIASING(char16)
ALIASING(short2) ALIASING(short4) ALIASING(short8)
ALIASING(int2) ALIASING(int4) ALIASING(int8) ALIASING(uint4) ALIASING(long2) ALIASING(long4)
ALIASING(float2) ALIASING(float4) ALIASING(float8) ALIASING(float16)

//: any_f64
typedef f64 __attribute__((may_alias)) any_f64;

//: ASSUME_ALIGNMENT
// Other GPUs join neighbouring accesses whatever their alignment.
#if CULANTRO_PTX && defined(CULANTRO_KNOWN) && defined(__has_builtin)
#if __has_builtin(__builtin_assume)
#define ASSUME_ALIGNMENT(index, name) __builtin_assume(((size_t)name & (CULANTRO_KNOWN(index, 1) - 1)) == 0)
#endif
#endif
#ifndef ASSUME_ALIGNMENT
#define ASSUME_ALIGNMENT(index, name)
#endif

//: POINTER RESTRICT_POINTER BIND_POINTER
#if CULANTRO_POINTERS == 1
#define POINTER(name) __global char* name
#define RESTRICT_POINTER(name) __global char* restrict name
#define BIND_POINTER(name)
#elif CULANTRO_POINTERS == 2
#define POINTER(name) ulong name##_integer
#define RESTRICT_POINTER POINTER
#define BIND_POINTER(name) __global char* name = (__global char*)(size_t)name##_integer
#else
// Mode 3 is mode 0 with a null slab, so that images from before it take it too.
#define POINTER(name) __global char* name##_slab, long name##_offset
#define RESTRICT_POINTER(name) __global char* restrict name##_slab, long name##_offset
#define BIND_POINTER(name) __global char* name = name##_slab + name##_offset
#endif

//: MAYBE_RESTRICT_POINTER
#if CULANTRO_APART
#define MAYBE_RESTRICT_POINTER RESTRICT_POINTER
#else
#define MAYBE_RESTRICT_POINTER POINTER
#endif

//: SHARED SHARED_SPACE SHARED_PARAMETER BIND_SHARED SHARED_ARRAY
#if CULANTRO_SHARED_IN_GLOBAL
#define SHARED_SPACE __global
#define SHARED_PARAMETER __global char* shared_slices, uint shared_slice_bytes
#define BIND_SHARED __global char* shared = shared_slices + get_group_id(0) * shared_slice_bytes
#define SHARED_ARRAY(name, bytes, alignment, offset) __global char* name = shared + offset
#else
#define SHARED_SPACE __local
#define SHARED_PARAMETER __local uint4* shared_words
#define BIND_SHARED __local char* shared = (__local char*)shared_words
#define SHARED_ARRAY(name, bytes, alignment, offset) __local char name[bytes] ALIGNED(alignment)
#endif
#define SHARED(type, pointer) ((SHARED_SPACE type*)(pointer))

//: SLAB_PARAMETERS global_pointer
#if CULANTRO_POINTERS
#define SLAB_PARAMETERS
#define global_pointer(table, address) ((__global char*)(size_t)(address))
#else
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define EACH_SLAB(f) JOIN(SLABS_, CULANTRO_SLABS)(f)
#define FOUR_SLABS(f, n) f(n##_0, 4 * n) f(n##_1, 4 * n + 1) f(n##_2, 4 * n + 2) f(n##_3, 4 * n + 3)
#define SLABS_4(f) FOUR_SLABS(f, 0)
#define SLABS_8(f) SLABS_4(f) FOUR_SLABS(f, 1)
#define SLABS_12(f) SLABS_8(f) FOUR_SLABS(f, 2)
#define SLABS_16(f) SLABS_12(f) FOUR_SLABS(f, 3)
#define SLABS_20(f) SLABS_16(f) FOUR_SLABS(f, 4)
#define SLABS_24(f) SLABS_20(f) FOUR_SLABS(f, 5)
#define SLABS_28(f) SLABS_24(f) FOUR_SLABS(f, 6)
#define SLABS_32(f) SLABS_28(f) FOUR_SLABS(f, 7)
#define SLABS_36(f) SLABS_32(f) FOUR_SLABS(f, 8)
#define SLABS_40(f) SLABS_36(f) FOUR_SLABS(f, 9)
#define SLABS_44(f) SLABS_40(f) FOUR_SLABS(f, 10)
#define SLABS_48(f) SLABS_44(f) FOUR_SLABS(f, 11)
#define SLABS_52(f) SLABS_48(f) FOUR_SLABS(f, 12)
#define SLABS_56(f) SLABS_52(f) FOUR_SLABS(f, 13)
#define SLABS_60(f) SLABS_56(f) FOUR_SLABS(f, 14)
#define SLABS_64(f) SLABS_60(f) FOUR_SLABS(f, 15)
#define SLABS_68(f) SLABS_64(f) FOUR_SLABS(f, 16)
#define SLABS_72(f) SLABS_68(f) FOUR_SLABS(f, 17)
#define SLABS_76(f) SLABS_72(f) FOUR_SLABS(f, 18)
#define SLABS_80(f) SLABS_76(f) FOUR_SLABS(f, 19)
#define SLABS_84(f) SLABS_80(f) FOUR_SLABS(f, 20)
#define SLABS_88(f) SLABS_84(f) FOUR_SLABS(f, 21)
#define SLABS_92(f) SLABS_88(f) FOUR_SLABS(f, 22)
#define SLABS_96(f) SLABS_92(f) FOUR_SLABS(f, 23)
#define SLAB_PARAMETER(id, index) , __global char* slab##id
#define SLAB_ARGUMENT(id, index) , slab##id
#define TRY_SLAB(id, index) \
  if (address >= slab_table[2 * (index)]) { slab = slab##id; start = slab_table[2 * (index) + 1]; }
#define SLAB_PARAMETERS , __global const ulong* restrict slab_table EACH_SLAB(SLAB_PARAMETER)
static __global char* find_in_slabs(ulong address SLAB_PARAMETERS) {
  __global char* slab = slab0_0;
  ulong start = slab_table[1];
  EACH_SLAB(TRY_SLAB)
  return slab + (long)(address - start);
}
#define global_pointer(table, address) find_in_slabs(address, slab_table EACH_SLAB(SLAB_ARGUMENT))
#endif

//: fence_block
#if CULANTRO_FENCE_WAITS
#define fence_block()
#else
#define fence_block() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

//: fence_device
// OpenCL 1.2's fence promises an order only within a work-group.
static void fence_device(void) {
#if CULANTRO_PTX
  asm volatile("membar.gl;" ::: "memory");
#elif defined(__AMDGCN__)
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
#elif __OPENCL_C_VERSION__ == 200 || (defined(__opencl_c_atomic_scope_device) && defined(__opencl_c_atomic_order_seq_cst))
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
#else
  fence_block();
#endif
}
