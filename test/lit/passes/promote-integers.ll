; An odd integer lives in a wider one, with zeros above it.
; RUN: %culantro-opt --passes=promote-integers %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: i24
; CHECK: [[SUM:%.*]] = add i32 {{.*}}, 1
; CHECK: [[CUT:%.*]] = and i32 [[SUM]], 16777215
; CHECK: [[UP:%.*]] = shl i32 [[CUT]], 8
; CHECK: [[SIGNED:%.*]] = ashr i32 [[UP]], 8
; CHECK: icmp slt i32 [[SIGNED]], -2
define i1 @f(i32 %x) {
  %odd = trunc i32 %x to i24
  %sum = add i24 %odd, 1
  %test = icmp slt i24 %sum, -2
  ret i1 %test
}
