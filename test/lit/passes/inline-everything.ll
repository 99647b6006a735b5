; Even a noinline function is inlined.
; RUN: %culantro-opt --passes=inline-everything %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: @set
; CHECK: store i32 7, ptr %p
define internal void @set(ptr %p) noinline {
  store i32 7, ptr %p
  ret void
}
define ptx_kernel void @kernel(ptr %p) {
  call void @set(ptr %p) noinline
  ret void
}
