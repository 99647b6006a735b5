; Kernels and variables that the host can name stay; nothing else does unless they reach it.
; RUN: %culantro-opt --passes=prune %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @named = {{.*}}addrspace(1) externally_initialized global
; CHECK-NOT: @unnamed
@named = internal addrspace(1) externally_initialized global i32 1
@unnamed = addrspace(1) global i32 2

; CHECK-NOT: @unused
define void @unused() { ret void }
; CHECK: define internal void @used
define linkonce_odr void @used() { ret void }
; CHECK: define ptx_kernel void @kernel
define linkonce_odr ptx_kernel void @kernel() {
  call void @used()
  ret void
}
