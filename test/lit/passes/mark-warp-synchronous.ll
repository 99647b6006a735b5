; Lanes meet around a volatile store to shared memory, unless a barrier is there already.
; RUN: %culantro-opt --passes=mark-warp-synchronous %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare void @__culantro_sync_block()

; CHECK: load volatile
; CHECK-NEXT: @__culantro_converge()
; CHECK-NEXT: store volatile
; CHECK-NEXT: @__culantro_sync_block()
; CHECK-NEXT: store volatile i32 %x, ptr addrspace(1)
; CHECK-NEXT: ret void
define void @f(ptr addrspace(3) %p, ptr addrspace(1) %out) {
  %x = load volatile i32, ptr addrspace(3) %p
  store volatile i32 %x, ptr addrspace(3) %p
  call void @__culantro_sync_block()
  store volatile i32 %x, ptr addrspace(1) %out
  ret void
}
