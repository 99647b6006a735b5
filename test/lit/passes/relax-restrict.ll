; Across a barrier, even one in a callee, only pointers that are just read stay noalias.
; RUN: %culantro-opt --passes=relax-restrict %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare void @__culantro_sync_block()
define void @wait() {
  call void @__culantro_sync_block()
  ret void
}

; CHECK: @meets(ptr noalias %in, ptr %out)
define void @meets(ptr noalias %in, ptr noalias %out) {
  %x = load i32, ptr %in
  store i32 %x, ptr %out
  call void @wait()
  ret void
}

; CHECK: @alone(ptr noalias %out)
define void @alone(ptr noalias %out) {
  store i32 1, ptr %out
  ret void
}
