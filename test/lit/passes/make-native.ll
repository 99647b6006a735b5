; The control flow stays as it is.
; RUN: %culantro-opt --passes=make-native %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i32 @__culantro_thread_index_x() memory(none)
declare i32 @__culantro_shuffle_xor(i32, i32, i32, i32) convergent

; CHECK: loop:
; CHECK: %x = call i32 @__culantro_native_shuffle_xor(i32 -1, i32 %i, i32 1, i32 31)
; CHECK: br i1 %more, label %loop, label %end
define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = call i32 @__culantro_shuffle_xor(i32 -1, i32 %i, i32 1, i32 31)
  %next = add i32 %i, %x
  %t = call i32 @__culantro_thread_index_x()
  %more = icmp ult i32 %next, %t
  br i1 %more, label %loop, label %end
end:
  store i32 %next, ptr addrspace(1) %out
  ret void
}
