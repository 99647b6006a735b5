// The float math library is within CUDA's documented error bounds, and right on special values.
// ONLY: pocl oclgrind rusticl
#include "accuracy.h"

typedef float Real;
#define F(name) name##f

ACCURACY_FAMILY(elementary, ELEMENTARY_FUNCTIONS)
ACCURACY_FAMILY(special, SPECIAL_FUNCTIONS)
ACCURACY_FAMILY(bessel, BESSEL_FUNCTIONS)

int main() {
  elementary(samples(256));
  special(samples(256));
  bessel(samples(128));
  return finish();
}
