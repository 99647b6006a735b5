; After a barrier, an address gets its own copy of what it takes from the thread's index.
; RUN: %culantro-opt --passes=refresh-indices %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i32 @__culantro_thread_index_y() memory(none)
declare void @__culantro_sync_block() convergent

; CHECK: store i32 %row, ptr addrspace(3) %place
; CHECK-NEXT: call void @__culantro_sync_block()
; CHECK-NEXT: [[Y:%.*]] = call i32 @__culantro_thread_index_afresh(i32 1,
; CHECK-NEXT: [[COPY:%.*]] = mul i32 [[Y]], %n
; CHECK-NEXT: [[ROW:%.*]] = call i32 @__culantro_afresh(i32 [[COPY]], i32 %row)
; CHECK-NEXT: %next = add i32 [[ROW]], 1
; CHECK: store i32 %row, ptr addrspace(3) %other
define ptx_kernel void @kernel(ptr addrspace(3) %tile, i32 %n) {
  %y = call i32 @__culantro_thread_index_y()
  %row = mul i32 %y, %n
  %place = getelementptr i32, ptr addrspace(3) %tile, i32 %row
  store i32 %row, ptr addrspace(3) %place
  call void @__culantro_sync_block()
  %next = add i32 %row, 1
  %other = getelementptr i32, ptr addrspace(3) %tile, i32 %next
  store i32 %row, ptr addrspace(3) %other
  ret void
}
