; A struct value becomes its scalars.
; RUN: %culantro-opt --passes=split-aggregates %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[SECOND:%.*]] = getelementptr inbounds i8, ptr %p, i64 8
; CHECK: [[REAL:%.*]] = load double, ptr [[SECOND]], align 8
; CHECK: store i32 5
; CHECK: store double [[REAL]]
; CHECK: ret double [[REAL]]
define double @f(ptr %p) {
  %pair = load { i32, [1 x double] }, ptr %p, align 16
  %changed = insertvalue { i32, [1 x double] } %pair, i32 5, 0
  store { i32, [1 x double] } %changed, ptr %p
  %real = extractvalue { i32, [1 x double] } %changed, 1, 0
  ret double %real
}
