; Atomics are named for their space; a total that nobody reads is added to by exchange.
; RUN: %culantro-opt --O0 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@count = internal addrspace(3) global i64 undef

; CHECK: __global char* locks_1
; CHECK: add_to_total(total_1, x_1);
; CHECK: atomic_fadd32_global(watched_1, x_1)
; CHECK: atomic_add64_shared(count_1, 1uL, locks_1);
define ptx_kernel void @kernel(ptr %total, ptr %watched, float %x) {
  atomicrmw fadd ptr %total, float %x monotonic
  %old = atomicrmw fadd ptr %watched, float %x monotonic
  store float %old, ptr %watched
  atomicrmw add ptr addrspace(3) @count, i64 1 monotonic
  ret void
}
