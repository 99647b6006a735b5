; Only products and sums that both allow it are fused.
; RUN: %culantro-opt --passes=contract %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[NEGATED:%.*]] = fneg float %a
; CHECK: %fused = call float @llvm.fmuladd.f32(float [[NEGATED]], float %b, float %c)
; CHECK: %apart = fadd float
define float @f(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %fused = fsub contract float %c, %product
  %second = fmul contract float %fused, %b
  %apart = fadd float %second, %c
  ret float %apart
}
