; Idle threads shuffle too, and the loop goes on while any thread wants it to.
; RUN: %culantro-opt --passes=make-lockstep %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i32 @__culantro_thread_index_x() memory(none)
declare i32 @__culantro_shuffle_xor(i32, i32, i32, i32) convergent

; CHECK: [[ACTIVE:%.*]] = zext i1 %active
; CHECK-NEXT: call i32 @__culantro_lockstep_shuffle_xor(i32 [[ACTIVE]], i32 -1,
; CHECK: call i32 @__culantro_lockstep_any(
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

; A ladder is one meeting.
; CHECK-LABEL: @ladder
; CHECK: %a = call i32 @__culantro_lockstep_shuffle_xor(
; CHECK-NEXT: %b = add i32 %a, 1
; CHECK-NOT: br
; CHECK: %c = call i32 @__culantro_lockstep_shuffle_xor(
define ptx_kernel void @ladder(ptr addrspace(1) %out) {
entry:
  %t = call i32 @__culantro_thread_index_x()
  %first = icmp ult i32 %t, 32
  br i1 %first, label %steps, label %end
steps:
  %a = call i32 @__culantro_shuffle_xor(i32 -1, i32 %t, i32 2, i32 31)
  %b = add i32 %a, 1
  %c = call i32 @__culantro_shuffle_xor(i32 -1, i32 %b, i32 1, i32 31)
  store i32 %c, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
