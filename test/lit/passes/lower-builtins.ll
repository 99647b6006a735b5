; Hints go, malloc uses the heap, and exit returns.
; RUN: %culantro-opt --passes=lower-builtins %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare ptr @malloc(i64)
declare void @__culantro_exit()

; CHECK-NOT: llvm.assume
; CHECK: call i64 @__culantro_heap_allocate(ptr {{.*}}, i64 {{.*}}, i64 24)
; CHECK: ret void
define ptx_kernel void @kernel(i1 %fact, ptr %out) {
  call void @llvm.assume(i1 %fact)
  %block = call ptr @malloc(i64 24)
  store ptr %block, ptr %out
  call void @__culantro_exit()
  unreachable
}
