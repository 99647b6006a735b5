; Vectors go, unless the kernel does real arithmetic on them and nothing else.
; RUN: %culantro-opt --passes=scalarise %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @integers
; CHECK-NOT: x i16>
; CHECK: add i16
; CHECK: add i16
; CHECK-NOT: x i16>
define i32 @integers(i32 %word) {
  %pair = bitcast i32 %word to <2 x i16>
  %sum = add <2 x i16> %pair, <i16 1, i16 2>
  %result = bitcast <2 x i16> %sum to i32
  ret i32 %result
}

; CHECK-LABEL: @floats
; CHECK: fmul <8 x float>
define void @floats(ptr %p) {
  %x = load <8 x float>, ptr %p, align 4
  %y = fmul <8 x float> %x, %x
  store <8 x float> %y, ptr %p, align 4
  ret void
}

; CHECK-LABEL: @doubles
; CHECK: fadd <4 x double>
define void @doubles(ptr %p) {
  %x = load <4 x double>, ptr %p, align 8
  %y = fadd <4 x double> %x, %x
  store <4 x double> %y, ptr %p, align 8
  ret void
}
