; RUN: %culantro-opt --passes=lower-inline-ptx %s | FileCheck %s --implicit-check-not=alloca
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @immediate_and_tied(
; CHECK-NEXT: [[SUM:%.*]] = add i32 %x, -4
; CHECK-NEXT: ret i32 [[SUM]]
define i32 @immediate_and_tied(i32 %x) {
  %r = call i32 asm "add.s32 $0, $0, ${1:n};", "=r,n,0"(i32 -4, i32 %x)
  ret i32 %r
}

; A pointer stays a pointer, so that its address space can be inferred.
; CHECK-LABEL: @pointer(
; CHECK-NEXT: [[AT:%.*]] = getelementptr i8, ptr %p, i64 16
; CHECK-NEXT: load <4 x float>, ptr [[AT]], align 16
define float @pointer(ptr %p) {
  %r = call float asm "ld.global.nc.v4.f32 {_, $0, _, _}, [$1+16];", "=f,l"(ptr %p)
  ret float %r
}

; A flag and its data are one access.
; CHECK-LABEL: @acquire(
; CHECK: load volatile i64, ptr %p, align 8
; CHECK: call void @__culantro_fence_device()
define { i32, i32 } @acquire(ptr %p) {
  %r = call { i32, i32 } asm sideeffect "ld.acquire.gpu.v2.u32 {$0, $1}, [$2];", "=r,=r,l"(ptr %p)
  ret { i32, i32 } %r
}

; CHECK-LABEL: @shared_offset(
; CHECK: [[P:%.*]] = call ptr @__culantro_shared_pointer(i32 %offset)
; CHECK: call void @__culantro_fence_block()
; CHECK: atomicrmw uinc_wrap ptr [[P]], i32 7 monotonic
define void @shared_offset(i32 %offset) {
  call void asm sideeffect "red.release.cta.shared.inc.u32 [$0], 7;", "r"(i32 %offset)
  ret void
}

; CHECK-LABEL: @compiler_barrier(
; CHECK-NEXT: fence syncscope("singlethread")
; CHECK-NEXT: ret double %x
define double @compiler_barrier(double %x) {
  %r = call double asm sideeffect "/* nothing */", "=d,0,~{memory}"(double %x)
  ret double %r
}

; The statement claimed to read nothing, and its function inherited that.
; CHECK-LABEL: @hidden_load(ptr %p) {
define i32 @hidden_load(ptr %p) memory(none) {
  %r = call i32 asm "ld.u32 $0, [$1];", "=r,l"(ptr %p)
  ret i32 %r
}
