; These two switches become one only once the vector is scalars. LLVM then packs its cases with a
; rotation, after the intrinsics have been lowered.
; RUN: %culantro-opt -O0 %s | FileCheck %s
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; CHECK: KERNEL entry(
; CHECK: << 28u
; CHECK: switch (
define ptx_kernel void @choose(ptr %out, i32 %x) {
  %vector = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %sum = xor <2 x i32> %vector, <i32 0, i32 1>
  %same = extractelement <2 x i32> %sum, i32 0
  switch i32 %x, label %others [ i32 3, label %first
                                 i32 19, label %second ]
others:
  switch i32 %same, label %done [ i32 35, label %third
                                  i32 51, label %fourth ]
first:
  store volatile i32 1, ptr %out
  ret void
second:
  store volatile i16 2, ptr %out
  ret void
third:
  store volatile i8 3, ptr %out
  ret void
fourth:
  store volatile i64 4, ptr %out
  ret void
done:
  ret void
}
