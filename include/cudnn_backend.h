/* One of the parts that cuDNN is split into. */
#include "cudnn.h"
