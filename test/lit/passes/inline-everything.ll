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

; A helper's small loop is unrolled once, before the helper is copied.
; CHECK-LABEL: @twice
; CHECK-NOT: br
; CHECK-COUNT-2: store volatile
; CHECK-NEXT: ret void
define internal void @count(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done
done:
  ret void
}
define ptx_kernel void @twice(ptr %p) {
  call void @count(ptr %p)
  ret void
}
