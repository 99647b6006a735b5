; printf copies its arguments, its format and each string into a record; a trap ends the thread.
; RUN: %culantro-opt --passes=lower-messages %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@format = constant [8 x i8] c"%d %.3s\00"
declare i32 @vprintf(ptr, ptr)

; CHECK: icmp ult i32 %length, 3
; CHECK: call i32 @__culantro_reserve_message(
; CHECK: call void @llvm.memcpy{{.*}} %arguments, i64 16
; CHECK: call void @llvm.memcpy{{.*}} @format
; CHECK: call void @llvm.memcpy{{.*}} i32 %length
; CHECK: call void @__culantro_raise_fault({{.*}}, i32 1)
; CHECK-NEXT: call void @__culantro_exit()
define void @f() {
  %arguments = alloca { i32, ptr }
  call i32 @vprintf(ptr @format, ptr %arguments)
  call void @llvm.trap()
  unreachable
}
