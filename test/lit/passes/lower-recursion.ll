; A recursive function moves into its kernel, onto a stack that is checked before each call.
; RUN: %culantro-opt --passes=lower-recursion %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: @sum
define internal i32 @sum(i32 %n) {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %base, label %step
base:
  ret i32 0
step:
  %less = sub i32 %n, 1
  %rest = call i32 @sum(i32 %less)
  %total = add i32 %rest, %n
  ret i32 %total
}

; CHECK: %stack = alloca {{.*}} !culantro.stack
; CHECK: call i32 @__culantro_stack_bytes()
; CHECK: @__culantro_raise_fault({{.*}}, i32 3)
; CHECK: switch i32
; CHECK: call i32 @__culantro_stack_bytes()
; CHECK-NOT: @sum
define ptx_kernel void @kernel(i32 %n, ptr %out) {
  %total = call i32 @sum(i32 %n)
  store i32 %total, ptr %out
  ret void
}
