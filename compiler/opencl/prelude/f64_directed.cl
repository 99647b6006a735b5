// Doubles rounded toward zero, up and down, which OpenCL lacks.

//: F64_DIRECTED1 F64_DIRECTED2 F64_DIRECTED3
#if CULANTRO_PTX && CULANTRO_FP64
#define F64_DIRECTED1(name, ptx, soft, mode) \
  static f64 name(f64 x) { \
    __asm__(ptx ".f64 %0, %0;" : "+d"(x)); \
    return x; \
  }
#define F64_DIRECTED2(name, ptx, soft, mode) \
  static f64 name(f64 x, f64 y) { \
    __asm__(ptx ".f64 %0, %0, %1;" : "+d"(x) : "d"(y)); \
    return x; \
  }
#define F64_DIRECTED3(name, ptx, soft, mode) \
  static f64 name(f64 x, f64 y, f64 z) { \
    __asm__(ptx ".f64 %0, %0, %1, %2;" : "+d"(x) : "d"(y), "d"(z)); \
    return x; \
  }
#else
#define F64_DIRECTED1(name, ptx, soft, mode) \
  static f64 name(f64 x) { return f64_from_bits(soft(f64_bits(x), mode)); }
#define F64_DIRECTED2(name, ptx, soft, mode) \
  static f64 name(f64 x, f64 y) { return f64_from_bits(soft(f64_bits(x), f64_bits(y), mode)); }
#define F64_DIRECTED3(name, ptx, soft, mode) \
  static f64 name(f64 x, f64 y, f64 z) { \
    return f64_from_bits(soft(f64_bits(x), f64_bits(y), f64_bits(z), mode)); \
  }
#endif

//: f64_add_rz
F64_DIRECTED2(f64_add_rz, "add.rz", soft_add, SOFT_TO_ZERO)
//: f64_add_ru
F64_DIRECTED2(f64_add_ru, "add.rp", soft_add, SOFT_UP)
//: f64_add_rd
F64_DIRECTED2(f64_add_rd, "add.rm", soft_add, SOFT_DOWN)

//: f64_mul_rz
F64_DIRECTED2(f64_mul_rz, "mul.rz", soft_mul, SOFT_TO_ZERO)
//: f64_mul_ru
F64_DIRECTED2(f64_mul_ru, "mul.rp", soft_mul, SOFT_UP)
//: f64_mul_rd
F64_DIRECTED2(f64_mul_rd, "mul.rm", soft_mul, SOFT_DOWN)

//: f64_div_rz
F64_DIRECTED2(f64_div_rz, "div.rz", soft_div, SOFT_TO_ZERO)
//: f64_div_ru
F64_DIRECTED2(f64_div_ru, "div.rp", soft_div, SOFT_UP)
//: f64_div_rd
F64_DIRECTED2(f64_div_rd, "div.rm", soft_div, SOFT_DOWN)

//: f64_sqrt_rz
F64_DIRECTED1(f64_sqrt_rz, "sqrt.rz", soft_sqrt, SOFT_TO_ZERO)
//: f64_sqrt_ru
F64_DIRECTED1(f64_sqrt_ru, "sqrt.rp", soft_sqrt, SOFT_UP)
//: f64_sqrt_rd
F64_DIRECTED1(f64_sqrt_rd, "sqrt.rm", soft_sqrt, SOFT_DOWN)

//: f64_fma_rz
F64_DIRECTED3(f64_fma_rz, "fma.rz", soft_fma, SOFT_TO_ZERO)
//: f64_fma_ru
F64_DIRECTED3(f64_fma_ru, "fma.rp", soft_fma, SOFT_UP)
//: f64_fma_rd
F64_DIRECTED3(f64_fma_rd, "fma.rm", soft_fma, SOFT_DOWN)

//: f64_to_f32_rz
#define f64_to_f32_rz(x) soft_to_float(f64_bits(x), SOFT_TO_ZERO)
//: f64_to_f32_ru
#define f64_to_f32_ru(x) soft_to_float(f64_bits(x), SOFT_UP)
//: f64_to_f32_rd
#define f64_to_f32_rd(x) soft_to_float(f64_bits(x), SOFT_DOWN)

//: f64_from_i64_rz
#define f64_from_i64_rz(x) f64_from_bits(soft_pack(soft_from_long((long)(x)), SOFT_TO_ZERO))
//: f64_from_i64_ru
#define f64_from_i64_ru(x) f64_from_bits(soft_pack(soft_from_long((long)(x)), SOFT_UP))
//: f64_from_i64_rd
#define f64_from_i64_rd(x) f64_from_bits(soft_pack(soft_from_long((long)(x)), SOFT_DOWN))

//: f64_from_u64_rz
#define f64_from_u64_rz(x) f64_from_bits(soft_pack(soft_normalise(x, 63, 0), SOFT_TO_ZERO))
//: f64_from_u64_ru
#define f64_from_u64_ru(x) f64_from_bits(soft_pack(soft_normalise(x, 63, 0), SOFT_UP))
//: f64_from_u64_rd
#define f64_from_u64_rd(x) f64_from_bits(soft_pack(soft_normalise(x, 63, 0), SOFT_DOWN))
