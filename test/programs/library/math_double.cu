// The double math library is within CUDA's documented error bounds, and right on special values.
// llvmpipe takes minutes to compile this much of software doubles, which have their own test.
// ONLY: pocl oclgrind
#include "accuracy.h"

typedef double Real;
#define F(name) name

ACCURACY_FAMILY(elementary, ELEMENTARY_FUNCTIONS)
ACCURACY_FAMILY(special, SPECIAL_FUNCTIONS)
ACCURACY_FAMILY(bessel, BESSEL_FUNCTIONS)

int main() {
  elementary(samples(256));
  special(samples(256));
  bessel(samples(128));
  return finish();
}
