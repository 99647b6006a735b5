; The output is structured, and only arithmetic that cannot overflow is signed.
; RUN: %culantro-opt --O0 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: #pragma unroll 1
; CHECK-NEXT: for (;;) {
; CHECK-NEXT: GLOBAL(any_int, out_1)[(long)half_1] = (uint)a_1 * (uint)b_1;
; CHECK-NEXT: int next_1 = half_1 + 1;
; CHECK-NEXT: if (next_1 == n_1) {
; CHECK-NEXT: break;
; CHECK-NEXT: }
; CHECK-NEXT: int [[B:.*]] = b_1;
; CHECK-NEXT: int [[A:.*]] = a_1;
; CHECK-NEXT: half_1 = next_1;
; CHECK-NEXT: a_1 = [[B]];
; CHECK-NEXT: b_1 = [[A]];
; CHECK-NEXT: }
; CHECK-NOT: goto
define ptx_kernel void @kernel(ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %half = phi i32 [0, %entry], [%next, %loop]
  %a = phi i32 [3, %entry], [%b, %loop]
  %b = phi i32 [%n, %entry], [%a, %loop]
  %product = mul i32 %a, %b
  %place = getelementptr inbounds i32, ptr %out, i32 %half
  store i32 %product, ptr %place
  %next = add nsw i32 %half, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
