// The float math library is within CUDA's documented error bounds, and right on special values.
// ONLY: pocl oclgrind rusticl
#include "accuracy.h"

typedef float Real;
#define F(name) name##f

#define NEAR_ONE(absolute, ulps) (x >= 0.5 && x <= 2 ? Bound(0, absolute) : ulps)
#define WITHIN(limit, absolute) (fabsl(x) <= limit ? Bound(0, absolute) : kUnbounded)
#define GROWING(ulps) (2 + floorl(fminl(ulps, 1e5)))

// The bounds of __powf and __tanf follow from the formulas that CUDA gives for them.
#define FAST_FUNCTIONS(ROW)                                                                        \
  ROW(__fdividef(x, y), x / y, fabsl(y) >= 0x1p-126 && fabsl(y) <= 0x1p126 ? 2 : kUnbounded, 0,    \
      -9, 9)                                                                                       \
  ROW(__expf(x), expl(x), GROWING(1.173 * fabsl(x)), 0, -105, 89)                                  \
  ROW(__exp2f(x), exp2l(x), 2, 0, -150, 128)                                                       \
  ROW(__exp10f(x), exp10l(x), GROWING(2.97 * fabsl(x)), 0, -45, 39)                                \
  ROW(__logf(x), logl(x), NEAR_ONE(exp2(-21.41), 3), 0, 0, 3)                                      \
  ROW(__log2f(x), log2l(x), NEAR_ONE(0x1p-22, 2), 0, 0, 3)                                         \
  ROW(__log10f(x), log10l(x), NEAR_ONE(0x1p-24, 3), 0, 0, 3)                                       \
  ROW(__powf(x, y), exp2l(y* log2l(x)), GROWING(fabsl(y) * (3 + 4 * fabsl(log2l(x)))), 0, 0, 20)   \
  ROW(__sinf(x), sinl(x), WITHIN(M_PI, exp2(-21.41)), 0, -3.2, 3.2)                                \
  ROW(__cosf(x), cosl(x), WITHIN(M_PI, exp2(-21.19)), 0, -3.2, 3.2)                                \
  ROW((__sincosf(x, &sine, &cosine), y < 0 ? sine : cosine), y < 0 ? sinl(x) : cosl(x),            \
      WITHIN(M_PI, exp2(y < 0 ? -21.41 : -21.19)), 0, -3.2, 3.2)                                   \
  ROW(__tanf(x), tanl(x), WITHIN(1.5, 0x1p-20 / (cosl(x) * cosl(x))), 0, -1.5, 1.5)                \
  ROW(__tanhf(x), tanhl(x), Bound(0, 0x1p-11 * fabsl(tanhl(x))), 0, -4, 4)
#define SPECIAL_AND_FAST_FUNCTIONS(ROW) SPECIAL_FUNCTIONS(ROW) FAST_FUNCTIONS(ROW)

ACCURACY_FAMILY(elementary, ELEMENTARY_FUNCTIONS)
ACCURACY_FAMILY(special, SPECIAL_AND_FAST_FUNCTIONS)
ACCURACY_FAMILY(bessel, BESSEL_FUNCTIONS)

int main() {
  elementary(samples(256));
  special(samples(256));
  bessel(samples(128));
  return finish();
}
