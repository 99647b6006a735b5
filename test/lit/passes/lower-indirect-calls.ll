; Functions become numbers, and a call chooses among those of its type.
; RUN: %culantro-opt --passes=lower-indirect-calls %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @table = {{.*}} [ptr inttoptr (i64 16 to ptr), ptr inttoptr (i64 32 to ptr)]
@table = externally_initialized global [2 x ptr] [ptr @twice, ptr @other]
define internal i32 @twice(i32 %x) {
  %y = shl i32 %x, 1
  ret i32 %y
}
define internal void @other() { ret void }

; CHECK-LABEL: @kernel
; CHECK: icmp eq ptr %f, inttoptr (i64 16 to ptr)
; CHECK-DAG: @__culantro_raise_fault({{.*}}, i32 4)
; CHECK-DAG: shl i32 %x, 1
define ptx_kernel void @kernel(ptr %f, i32 %x, ptr %out) {
  %y = call i32 %f(i32 %x)
  store i32 %y, ptr %out
  ret void
}
