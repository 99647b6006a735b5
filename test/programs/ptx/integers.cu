// PTX's integer, logic and video instructions give the same bits as on NVIDIA's hardware.
// ONLY: pocl rusticl
#define INSTRUCTION_TABLE "integers.inc"
#include "instruction_table.h"
