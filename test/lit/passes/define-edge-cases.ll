; Long shifts and large conversions get the results that CUDA gives.
; RUN: %culantro-opt --passes=define-edge-cases %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[FITS:%.*]] = icmp ult i32 %n, 32
; CHECK: %left = select i1 [[FITS]], i32 {{.*}}, i32 0
; CHECK: [[AMOUNT:%.*]] = select i1 {{.*}}, i32 %n, i32 31
; CHECK: %right = ashr i32 %left, [[AMOUNT]]
; CHECK: %known = lshr i32 %right, 3
; CHECK: call i32 @llvm.fptoui.sat.i32.f32(float %x)
define i8 @f(i32 %n, float %x) {
  %left = shl i32 1, %n
  %right = ashr i32 %left, %n
  %known = lshr i32 %right, 3
  %byte = fptoui float %x to i8
  ret i8 %byte
}
