; RUN: %culantro-opt %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare float @llvm.sin.f32(float)

; A divisor is worth a build of its own. A bound that is tested once, and a stored value, are not.
; CHECK-LABEL: // chooses
; CHECK-NOT: MAY_BE_KNOWN
; CHECK: MAY_BE_KNOWN(2, width_1);
; CHECK-NOT: MAY_BE_KNOWN
define ptx_kernel void @chooses(ptr %out, i32 %count, i32 %width, i32 %value) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp slt i32 %thread, %count
  br i1 %inside, label %store, label %end
store:
  %row = udiv i32 %thread, %width
  %place = getelementptr i32, ptr %out, i32 %row
  store i32 %value, ptr %place
  br label %end
end:
  ret void
}

; Only the operand that could become a constant is hidden.
; CHECK-LABEL: // hides
; CHECK: f32_sin({{.*}}step_1{{.*}}unknown_zero()
; CHECK-NOT: unknown_zero
define ptx_kernel void @hides(ptr %out, i32 %step) {
  %angle = sitofp i32 %step to float
  %first = call float @llvm.sin.f32(float %angle)
  store volatile float %first, ptr %out
  %loaded = load volatile float, ptr %out
  %second = call float @llvm.sin.f32(float %loaded)
  store volatile float %second, ptr %out
  ret void
}

; A key that is searched for is not worth a build. No constant may come to stand in a test of a
; thread's value for equality, but the loop's own end can.
; CHECK-LABEL: // searches
; CHECK-NOT: MAY_BE_KNOWN({{.*}}key
; CHECK: MAY_BE_KNOWN(2, count_1);
; CHECK-NOT: MAY_BE_KNOWN
; CHECK-DAG: key_1 ^ {{.*}}zero_hidden_on_gpu()
; CHECK-DAG: == (uint)count_1)
define ptx_kernel void @searches(ptr %values, i32 %key, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %value = load volatile i32, ptr %values
  %found = icmp eq i32 %value, %key
  %mark = select i1 %found, i32 %i, i32 7
  store volatile i32 %mark, ptr %values
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
