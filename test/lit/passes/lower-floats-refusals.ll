; A type that we cannot compute in is never narrowed or widened quietly.
; RUN: not %culantro-opt --passes=lower-floats %s 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: the floating-point type 'fp128' is not supported
define fp128 @f(fp128 %x) {
  %y = fadd fp128 %x, %x
  ret fp128 %y
}
