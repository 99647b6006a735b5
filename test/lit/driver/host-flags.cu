// The host side is compiled by Clang and linked by g++, and their instrumentation must agree.
// RUN: %nvcc -g -O2 -Xcompiler -fsanitize=thread %s -o %t.thread
// RUN: %nvcc -g -Xcompiler -fsanitize=address,-Ofast,-flto %s -o %t.address 2>&1 | count 0
// RUN: not %t.address 2>&1 | FileCheck %s
// CHECK: heap-buffer-overflow
// CHECK: host-flags.cu:[[@LINE+8]]
#include <cstring>

__managed__ int unused;
char* volatile bytes = new char[4];

int main(int count, char** arguments) {
  if (count > 1) unused = 1;
  std::memcpy(bytes, arguments[0], count + 4);
}
