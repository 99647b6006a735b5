; The high half of a wide product is one builtin.
; RUN: %culantro-opt --passes=split-wide-integers,tidy %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: i128
; CHECK: [[HIGH:%.*]] = call i64 @__culantro_multiply_high64(i64 %x, i64 %y)
; CHECK-NEXT: ret i64 [[HIGH]]
define i64 @f(i64 %x, i64 %y) {
  %a = zext i64 %x to i128
  %b = zext i64 %y to i128
  %product = mul i128 %a, %b
  %shifted = lshr i128 %product, 64
  %high = trunc i128 %shifted to i64
  ret i64 %high
}
