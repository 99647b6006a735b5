; A widened number is compared with a constant at its own width.
; RUN: %culantro-opt --passes=narrow-comparisons %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: %test = icmp slt i32 %x, 7
; CHECK: call i32 @llvm.smax.i32(i32 %x, i32 -1)
; CHECK: %first = icmp slt i32 %x, 9
define i64 @f(i32 %x) {
  %wide = sext i32 %x to i64
  %test = icmp slt i64 %wide, 7
  %most = call i64 @llvm.smax.i64(i64 %wide, i64 -1)
  %known = zext nneg i32 %x to i64
  %first = icmp sgt i64 9, %known
  ret i64 %most
}
