; A pointer in a struct is an argument of its own; what does not fit goes to a buffer.
; RUN: %culantro-opt %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: // fields
; CHECK: RESTRICT_POINTER(out_1),
; CHECK-NEXT: POINTER(s_at_1) GEOMETRY_PARAMETER)
define ptx_kernel void @fields(ptr noalias %out, i32 %unused, ptr byval({ i64, ptr }) %s) {
  %field = getelementptr inbounds i8, ptr %s, i64 8
  %in = load ptr, ptr %field
  %x = load i32, ptr %in
  store i32 %x, ptr %out
  ret void
}

; CHECK-LABEL: // indexed
; CHECK: small_1_type small_1_bytes,
; CHECK: __global char* restrict parameters_1, uint parameters_1_offset
define ptx_kernel void @indexed(ptr %out, i64 %i, ptr byval([4 x i32]) %small, ptr byval([900 x i32]) %large) {
  %a = getelementptr inbounds i32, ptr %small, i64 %i
  %b = getelementptr inbounds i32, ptr %large, i64 %i
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %sum = add i32 %x, %y
  store i32 %sum, ptr %out
  ret void
}
