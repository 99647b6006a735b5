// OpenMP in a .cu file runs on the host compiler's runtime, so g++ alone can link it.
// RUN: %nvcc -c -Xcompiler -fopenmp %s -o %t.o
// RUN: g++ -fopenmp %t.o -o %t
// RUN: env OMP_NUM_THREADS=3 OMP_SCHEDULE=dynamic,2 OMP_WAIT_POLICY=passive %t | FileCheck %s
#include <cstdio>
#include <omp.h>
#include <string>

static int fibonacci(int n) {
  int a = 0, b = 0;
  if (n < 2) return n;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
#pragma omp task shared(b) untied if (n > 4)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

#define SUM(type, count, clauses)                                                                  \
  [] {                                                                                             \
    long sum = 0, last = 0;                                                                        \
    _Pragma(#clauses) for (type i = 0; i < count; ++i) sum += last = i + 1;                        \
    std::printf("%ld %ld\n", sum, last);                                                           \
  }()

int main() {
  // CHECK: 3 2
  SUM(unsigned, 2, omp parallel for reduction(+ : sum) lastprivate(last));
  // CHECK-COUNT-5: 5050 100
  SUM(int, 100, omp parallel for reduction(+ : sum) lastprivate(last));
  SUM(long, 100, omp parallel for reduction(+ : sum) lastprivate(last) schedule(static, 7));
  SUM(size_t, 100, omp parallel for reduction(+ : sum) lastprivate(last) schedule(dynamic));
  SUM(int, 100, omp parallel for reduction(+ : sum) lastprivate(last) schedule(guided) if (sum));
  SUM(int, 100, omp parallel for reduction(+ : sum) lastprivate(last) schedule(runtime));

  int members = 0, copies = 0, result = 0;
  std::string order;
#pragma omp parallel num_threads(4)
  {
    int broadcast = 0;
#pragma omp single copyprivate(broadcast)
    broadcast = 7;
#pragma omp critical
    members |= 1 << omp_get_thread_num(), copies += broadcast;
#pragma omp for ordered schedule(dynamic)
    for (char digit = '0'; digit <= '9'; ++digit) {
#pragma omp ordered
      order += digit;
    }
#pragma omp master
    result = fibonacci(10);
  }
  // CHECK: 15 28 0123456789 55
  std::printf("%d %d %s %d\n", members, copies, order.c_str(), result);
}
