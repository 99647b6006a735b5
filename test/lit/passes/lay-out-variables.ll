; Variables are offsets from one argument, with those that start as zeros last.
; RUN: %culantro-opt --passes=lay-out-variables %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@zeros = addrspace(1) externally_initialized global [4 x i32] zeroinitializer
@gain = addrspace(4) externally_initialized constant i32 3

; CHECK-NOT: externally_initialized
; CHECK-DAG: %gain = getelementptr inbounds i8, ptr addrspace(1) %constants, i64 0
; CHECK-DAG: %zeros = getelementptr inbounds i8, ptr addrspace(1) %variables, i64 16
define ptx_kernel void @kernel() {
  %x = load i32, ptr addrspace(4) @gain
  store i32 %x, ptr addrspacecast (ptr addrspace(1) @zeros to ptr)
  ret void
}
