; RUN: %culantro-opt --passes=close-switches %s | FileCheck %s --implicit-check-not=unreachable
target triple = "nvptx64-nvidia-cuda"

; CHECK: switch i32 %x, label %end [
; CHECK-NEXT: i32 0, label %zero
; CHECK-NEXT: i32 2, label %zero
; CHECK-NEXT: ]
; CHECK: phi i32 [ 5, %zero ], [ 6, %entry ]
define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %never [
    i32 0, label %zero
    i32 2, label %zero
    i32 1, label %end
  ]
never:
  unreachable
zero:
  br label %end
end:
  %result = phi i32 [ 5, %zero ], [ 6, %entry ]
  ret i32 %result
}
