; A thread writes its own copy of a struct parameter.
; RUN: %culantro-opt --passes=copy-by-value-parameters %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr noalias readonly align 8 dereferenceable(16) "culantro-by-value"="16,8" %s)
; CHECK: [[COPY:%.*]] = alloca { i32, double }
; CHECK: call void @llvm.memcpy{{.*}}(ptr align 8 [[COPY]], ptr align 8 %s, i64 16
; CHECK: store i32 1, ptr [[COPY]]
define ptx_kernel void @kernel(ptr byval({ i32, double }) align 8 %s) {
  store i32 1, ptr %s
  ret void
}
