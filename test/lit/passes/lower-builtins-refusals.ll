; What cannot be lowered is named.
; RUN: not %culantro-opt --passes=lower-builtins %s 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare void @_Z7missingi(i32)

; CHECK: error: undefined device function 'missing(int)'
; CHECK: error: alloca of a size known only at run time
define ptx_kernel void @kernel(i32 %n) {
  %array = alloca i8, i32 %n
  call void @_Z7missingi(i32 %n)
  ret void
}
