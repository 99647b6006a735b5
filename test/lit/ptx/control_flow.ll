; RUN: %culantro-opt --passes=lower-inline-ptx %s | FileCheck %s --implicit-check-not=alloca
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @guard(
; CHECK: [[P:%.*]] = icmp ne i32 %flag, 0
; CHECK: br i1 [[P]], label %ptx.guarded, label %ptx.after
; CHECK: ptx.guarded:
; CHECK-NEXT: store i32 1, ptr %p
define void @guard(ptr %p, i32 %flag) {
  call void asm sideeffect "{ .reg .pred p; setp.ne.b32 p, $1, 0; @p st.u32 [$0], 1; }", "l,r"(ptr %p, i32 %flag)
  ret void
}

; Each scope has labels of its own.
; CHECK-LABEL: @loops(
; CHECK: phi i32
; CHECK: lshr i32
; CHECK: phi i32
; CHECK: sub i32
define i32 @loops(i32 %x) {
  %r = call i32 asm ".reg .pred p; { $$L: shr.u32 $0, $0, 1; setp.gt.u32 p, $0, 9; @p bra $$L; } { $$L: sub.u32 $0, $0, 2; setp.gt.s32 p, $0, 0; @p bra $$L; }", "=r,0"(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @carry_between_statements(
; CHECK: [[LOW:%.*]] = add i32 %a, %b
; CHECK: [[CARRY:%.*]] = icmp ult i32 [[LOW]], %a
; CHECK: zext i1 [[CARRY]] to i32
define i32 @carry_between_statements(i32 %a, i32 %b) {
  %low = call i32 asm sideeffect "add.cc.u32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  %high = call i32 asm sideeffect "addc.u32 $0, 0, 0;", "=r"()
  ret i32 %high
}

; CHECK-LABEL: @counted_barriers(
; CHECK: call void @__culantro_sync_warp(i32 -1)
; CHECK: call void @__assert_fail(
; CHECK: call void @__culantro_sync_block()
define void @counted_barriers(i32 %threads) {
  call void asm sideeffect "bar.sync 1, $0; bar.sync 2, $1;", "r,r"(i32 32, i32 %threads)
  ret void
}
