; Doubles and inexact float operations go to the prelude.
; RUN: %culantro-opt --passes=lower-floats %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: fmul float
; CHECK: @__culantro_f32_div(
; CHECK: @__culantro_f32_div_fast(
; CHECK: @__culantro_f32_div_approx(
; CHECK: @__culantro_f64_from_f32(
; CHECK: @__culantro_f64_add(
; CHECK: @__culantro_f64_lt(double %y, double %sum)
; CHECK: xor i1
define i1 @f(float %x, double %y) {
  %square = fmul float %x, %x
  %exact = fdiv float %square, %x
  %fast = fdiv afn float %exact, %x
  %rough = fdiv afn arcp float %fast, %x
  %wide = fpext float %rough to double
  %sum = fadd double %wide, %y
  %test = fcmp ule double %sum, %y
  ret i1 %test
}
