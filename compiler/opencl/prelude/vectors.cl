// Vectors of reals, in kernels that keep them.

//: f32x2_mad f32x4_mad f32x8_mad f32x16_mad
#define f32x2_mad f32_mad
#define f32x4_mad f32_mad
#define f32x8_mad f32_mad
#define f32x16_mad f32_mad

//: F64_VECTOR as_f64x2
#if CULANTRO_FP64
#define F64_STORAGE(n) double##n
#define as_f64x2 as_double2
#else
#define F64_STORAGE(n) ulong##n
#define as_f64x2 as_ulong2
#endif
#define F64_VECTOR(n) \
  typedef F64_STORAGE(n) f64x##n; \
  typedef f64x##n __attribute__((may_alias, aligned(n * sizeof(f64)))) any_f64x##n;

//: F64_ARITHMETIC
// Software doubles take each half in turn. A loop would count against one driver's limit.
#if CULANTRO_FP64
#define F64_OPERATION(type, name, parameters, whole, low, high) static type name parameters { return whole; }
#else
#define F64_OPERATION(type, name, parameters, whole, low, high) static type name parameters { return (type)(low, high); }
#endif
#define F64_ARITHMETIC(type, part_neg, part_add, part_sub, part_mul, part_mad) \
  F64_OPERATION(type, type##_neg, (type x), -x, part_neg(x.lo), part_neg(x.hi)) \
  F64_OPERATION(type, type##_add, (type x, type y), x + y, part_add(x.lo, y.lo), part_add(x.hi, y.hi)) \
  F64_OPERATION(type, type##_sub, (type x, type y), x - y, part_sub(x.lo, y.lo), part_sub(x.hi, y.hi)) \
  F64_OPERATION(type, type##_mul, (type x, type y), x * y, part_mul(x.lo, y.lo), part_mul(x.hi, y.hi)) \
  F64_OPERATION(type, type##_mad, (type x, type y, type z), fma(x, y, z), part_mad(x.lo, y.lo, z.lo), \
                part_mad(x.hi, y.hi, z.hi))

//: f64x2 any_f64x2
F64_VECTOR(2)
//: f64x2_neg f64x2_add f64x2_sub f64x2_mul f64x2_mad
F64_ARITHMETIC(f64x2, f64_neg, f64_add, f64_sub, f64_mul, f64_mad)

//: f64x4 any_f64x4
F64_VECTOR(4)
//: f64x4_neg f64x4_add f64x4_sub f64x4_mul f64x4_mad
F64_ARITHMETIC(f64x4, f64x2_neg, f64x2_add, f64x2_sub, f64x2_mul, f64x2_mad)

//: f64x8 any_f64x8
F64_VECTOR(8)
//: f64x8_neg f64x8_add f64x8_sub f64x8_mul f64x8_mad
F64_ARITHMETIC(f64x8, f64x4_neg, f64x4_add, f64x4_sub, f64x4_mul, f64x4_mad)

//: f64x16 any_f64x16
F64_VECTOR(16)
//: f64x16_neg f64x16_add f64x16_sub f64x16_mul f64x16_mad
F64_ARITHMETIC(f64x16, f64x8_neg, f64x8_add, f64x8_sub, f64x8_mul, f64x8_mad)
