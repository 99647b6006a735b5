; Short loops are unrolled; long ones are left to the device.
; RUN: %culantro-opt --passes=optimise %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-3: store volatile
; CHECK: br
; CHECK: store volatile
; CHECK-NOT: store volatile
define ptx_kernel void @kernel(ptr %p, i32 %n) {
entry:
  br label %short
short:
  %i = phi i32 [0, %entry], [%i.next, %short]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, 3
  br i1 %more, label %short, label %long
long:
  %j = phi i32 [0, %short], [%j.next, %long]
  store volatile i32 %j, ptr %p
  %j.next = add i32 %j, 1
  %again = icmp ult i32 %j.next, %n
  br i1 %again, label %long, label %end
end:
  ret void
}
