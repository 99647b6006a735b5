; threadIdx and its kind become reads of the registers, also at an index known only at run time.
; RUN: %culantro-opt --passes=define-index-variables %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: @threadIdx
; CHECK-NOT: @gridDim
@threadIdx = external addrspace(1) global [3 x i32]
@gridDim = external addrspace(1) global [3 x i32]

; CHECK-LABEL: @member
; CHECK-NEXT: [[Y:%.*]] = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
; CHECK-NEXT: ret i32 [[Y]]
define i32 @member() {
  %y = load i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr), i64 4)
  ret i32 %y
}

; CHECK-LABEL: @anyAxis
; CHECK: [[COPY:%.*]] = alloca [3 x i32]
; CHECK-COUNT-3: call i32 @llvm.nvvm.read.ptx.sreg.nctaid.
; CHECK: getelementptr i32, ptr [[COPY]], i64 %axis
define i32 @anyAxis(i64 %axis) {
  %address = getelementptr i32, ptr addrspacecast (ptr addrspace(1) @gridDim to ptr), i64 %axis
  %size = load i32, ptr %address
  ret i32 %size
}
