; An intrinsic that nothing lowers is named.
; RUN: not %culantro-opt %s 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: the intrinsic 'llvm.nvvm.read.ptx.sreg.pm0' is not supported
define ptx_kernel void @kernel(ptr %out) {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.pm0()
  store i32 %x, ptr %out
  ret void
}
