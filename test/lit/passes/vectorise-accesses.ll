; Aligned neighbours are joined, and nothing past them is read.
; RUN: %culantro-opt --passes=vectorise-accesses %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: load <2 x float>, ptr {{.*}} align 16
; CHECK: load float, ptr {{.*}} align 8
; CHECK-NOT: call {{.*}}masked
define float @f(ptr %p) {
  %py = getelementptr inbounds i8, ptr %p, i64 4
  %pz = getelementptr inbounds i8, ptr %p, i64 8
  %x = load float, ptr %p, align 16
  %y = load float, ptr %py, align 4
  %z = load float, ptr %pz, align 8
  %xy = fadd float %x, %y
  %xyz = fadd float %xy, %z
  ret float %xyz
}
