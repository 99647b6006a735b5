; Odd widths are counted in a legal one; min and max stay.
; RUN: %culantro-opt --passes=lower-integer-intrinsics %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[COUNT:%.*]] = call i32 @__culantro_count_leading_zeros32(
; CHECK: sub i32 [[COUNT]], 8
; CHECK: icmp ult i32
; CHECK: select i1 {{.*}}, i32 -1,
; CHECK: call i32 @llvm.smin.i32
define i32 @f(i24 %odd, i32 %x) {
  %zeros = call i24 @llvm.ctlz.i24(i24 %odd, i1 false)
  %sum = call i32 @llvm.uadd.sat.i32(i32 %x, i32 9)
  %least = call i32 @llvm.smin.i32(i32 %sum, i32 %x)
  ret i32 %least
}
