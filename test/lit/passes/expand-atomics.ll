; Orderings become fences, and a narrow atomic a swap loop on its word.
; RUN: %culantro-opt --passes=expand-atomics %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: call void @__culantro_fence_device()
; CHECK-NEXT: atomicrmw add ptr %p, i32 1
; CHECK-NEXT: load volatile i32
; CHECK-NEXT: call void @__culantro_fence_block()
; CHECK: and i64 {{.*}}, 3
; CHECK: cmpxchg ptr {{.*}}, i32 %expected
define i16 @f(ptr %p) {
  %a = atomicrmw add ptr %p, i32 1 release
  %b = load atomic i32, ptr %p syncscope("block") acquire, align 4
  %c = atomicrmw max ptr %p, i16 5 monotonic
  ret i16 %c
}
