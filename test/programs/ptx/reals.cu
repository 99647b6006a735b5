// PTX's floating-point instructions and conversions give the same bits as on NVIDIA's hardware.
// ONLY: pocl rusticl
#define INSTRUCTION_TABLE "reals.inc"
#include "instruction_table.h"
