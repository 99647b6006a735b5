// PTX's warp and barrier instructions give the same bits as on NVIDIA's hardware.
// ONLY: pocl rusticl
#define INSTRUCTION_TABLE "warps.inc"
#include "instruction_table.h"
