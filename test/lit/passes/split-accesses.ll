; Misaligned and odd accesses are split, and a pointer is stored as a number.
; RUN: %culantro-opt --passes=split-accesses %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: load i16, {{.*}} align 2
; CHECK: store i16
; CHECK: store i8
; CHECK: [[ADDRESS:%.*]] = ptrtoint ptr %p to i64
; CHECK: store i64 [[ADDRESS]]
define float @f(ptr %p, i24 %odd) {
  %x = load float, ptr %p, align 2
  store i24 %odd, ptr %p, align 4
  store ptr %p, ptr %p, align 8
  ret float %x
}
