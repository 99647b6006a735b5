; Only a kernel that makes pointers from numbers pays for that.
; RUN: %culantro-opt --O0 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i32] undef

; CHECK-LABEL: // loaded
; CHECK: SLAB_PARAMETERS
; CHECK-NOT: if (
; CHECK: global_pointer(
define ptx_kernel void @loaded(ptr %table) {
  %row = load ptr, ptr %table
  store i32 1, ptr %row
  ret void
}

; CHECK-LABEL: // measured
; CHECK-NOT: SLAB_PARAMETERS
; CHECK: long end{{[0-9]*}}_address_1
; CHECK: SHARED_ARRAY(tile_1, 32, 16, 0)
define ptx_kernel void @measured(ptr %out, ptr %end) {
  %same = icmp eq ptr %end, null
  %x = load volatile i32, ptr addrspace(3) @tile
  %y = select i1 %same, i32 %x, i32 0
  store i32 %y, ptr %out
  ret void
}

; CHECK-LABEL: // offset
; CHECK-NOT: global_pointer
; CHECK: SHARED(any_int, shared
define ptx_kernel void @offset(i32 %bytes) {
  %p = inttoptr i32 %bytes to ptr addrspace(3)
  store i32 1, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: // either
; CHECK-NOT: SHARED_ARRAY
; CHECK: == 0x7ffd0000u)
; CHECK: SHARED(any_int, shared
; CHECK: else
; CHECK: GLOBAL(any_int,
define ptx_kernel void @either(ptr %out, i1 %choice) {
  %p = select i1 %choice, ptr %out, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store i32 1, ptr %p
  ret void
}
