; NVVM's intrinsics become builtins, and only those that synchronise stay convergent.
; RUN: %culantro-opt --passes=adopt-builtins %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.z()
declare float @llvm.nvvm.shfl.sync.down.f32(i32, float, i32, i32)
declare float @__culantro_f32_erf(float) convergent memory(none)

; CHECK: call i32 @__culantro_thread_index_z(), !range [[RANGE:![0-9]+]]
; CHECK: call i32 @__culantro_shuffle_down(i32 -1,
; CHECK: attributes {{.*}} = { speculatable willreturn memory(none) }
; CHECK: [[RANGE]] = !{i32 0, i32 64}
define float @f(float %x) {
  %z = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
  %y = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %x, i32 %z, i32 31)
  %e = call float @__culantro_f32_erf(float %y)
  ret float %e
}
