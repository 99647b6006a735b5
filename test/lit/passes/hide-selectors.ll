; RUN: %culantro-opt --passes=hide-selectors %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[ZERO:%.*]] = call i32 @{{.*}}zero_for_selector
; CHECK-NEXT: [[WIDE:%.*]] = zext i32 [[ZERO]] to i64
; CHECK-NEXT: [[HIDDEN:%.*]] = xor i64 %x, [[WIDE]]
; CHECK-NEXT: switch i64 [[HIDDEN]], label %end
; CHECK: switch i64 %x, label %end
define void @f(i64 %x) {
entry:
  switch i64 %x, label %end [
    i64 0, label %few
    i64 1, label %one
    i64 2, label %two
  ]
few:
  switch i64 %x, label %end [
    i64 0, label %one
    i64 1, label %two
  ]
one:
  br label %end
two:
  br label %end
end:
  ret void
}
