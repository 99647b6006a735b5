; Short copies load everything first; a memmove of unknown length picks its direction.
; RUN: %culantro-opt --passes=expand-memory-intrinsics %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: load i32
; CHECK: load i16
; CHECK: store i32
; CHECK: store i16
; CHECK: icmp ugt i64
; CHECK: load i8
; CHECK-NOT: call void
define void @f(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 8 %from, i64 6, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 %n, i1 false)
  ret void
}
