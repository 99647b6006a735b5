; Work-items stay scalar only where a store is followed by an access that may overlap it.
; RUN: %culantro-opt --passes=order-accesses %s | FileCheck %s --implicit-check-not='call void @__culantro_stay'
target triple = "nvptx64-nvidia-cuda"

declare i32 @__culantro_thread_index_x() memory(none)
declare void @__culantro_sync_block() convergent

; CHECK-LABEL: @strided
; CHECK-NEXT: call void @__culantro_stay_scalar()
define ptx_kernel void @strided(ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %x = call i32 @__culantro_thread_index_x()
  %i = shl i32 %x, 1
  %first = getelementptr i32, ptr addrspace(1) %a, i32 %i
  %second = getelementptr i32, ptr addrspace(1) %b, i32 %i
  store i32 1, ptr addrspace(1) %first
  store i32 2, ptr addrspace(1) %second
  ret void
}

; CHECK-LABEL: @inLine
; CHECK-NEXT: call void @__culantro_stay_scalar_if_narrow()
define ptx_kernel void @inLine(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %start) {
  %x = call i32 @__culantro_thread_index_x()
  %i = add i32 %start, %x
  %first = getelementptr i32, ptr addrspace(1) %a, i32 %i
  %second = getelementptr i32, ptr addrspace(1) %b, i32 %i
  store i32 1, ptr addrspace(1) %first
  store i32 2, ptr addrspace(1) %second
  ret void
}

; A load before the store, the next element, another memory, and a load after a barrier.
; CHECK-LABEL: @apart
define ptx_kernel void @apart(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(3) %tile) {
  %x = call i32 @__culantro_thread_index_x()
  %i = shl i32 %x, 1
  %next = or disjoint i32 %i, 1
  %first = getelementptr i32, ptr addrspace(1) %a, i32 %i
  %second = getelementptr i32, ptr addrspace(1) %a, i32 %next
  %value = load i32, ptr addrspace(1) %b
  store i32 %value, ptr addrspace(1) %first
  store i32 %value, ptr addrspace(1) %second
  store i32 %value, ptr addrspace(3) %tile
  call void @__culantro_sync_block()
  %later = load i32, ptr addrspace(1) %b
  ret void
}

; The loop may be unrolled, which puts the next round's load after the store.
; CHECK-LABEL: @rounds
; CHECK: call void @__culantro_stay_scalar()
; CHECK-NEXT: br label %loop
define ptx_kernel void @rounds(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %n) {
entry:
  %x = call i32 @__culantro_thread_index_x()
  %sum = getelementptr [2 x i32], ptr addrspace(1) %a, i32 %x
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %more, %loop ]
  %value = load i32, ptr addrspace(1) %b
  store i32 %value, ptr addrspace(1) %sum
  %more = add i32 %k, 1
  %again = icmp slt i32 %more, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
