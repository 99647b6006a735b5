; Only without the optimiser, and only variable shifts to the right.
; RUN: %culantro-opt -O0 --passes=hide-rotates %s | FileCheck %s
; RUN: %culantro-opt --passes=hide-rotates %s | FileCheck %s --check-prefix=OPTIMISED
target triple = "nvptx64-nvidia-cuda"

; CHECK: %left = shl i32 %x, %n
; CHECK-NEXT: [[HALF:%.*]] = lshr i32 %n, 1
; CHECK-NEXT: [[PART:%.*]] = ashr i32 %left, [[HALF]]
; CHECK-NEXT: [[REST:%.*]] = sub i32 %n, [[HALF]]
; CHECK-NEXT: %right = ashr i32 [[PART]], [[REST]]
; CHECK-NEXT: %fixed = lshr i32 %right, 3
; OPTIMISED: %right = ashr i32 %left, %n
define i32 @f(i32 %x, i32 %n) {
  %left = shl i32 %x, %n
  %right = ashr i32 %left, %n
  %fixed = lshr i32 %right, 3
  ret i32 %fixed
}
