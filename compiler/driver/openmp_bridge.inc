// Clang compiles the host side of a .cu file and calls LLVM's OpenMP runtime, while g++ compiles
// the other files and links libgomp. A program must have one runtime, so these functions give the
// one on top of the other. The toolkit ships this source, and nvcc links what an object needs of
// it into that object.

using Wide = unsigned long long;
using Callback = void (*)(void*);

extern "C" {
int omp_get_thread_num();
int omp_get_num_threads();
void GOMP_parallel(Callback, void*, unsigned threads, unsigned flags);
void GOMP_parallel_start(Callback, void*, unsigned threads);
void GOMP_parallel_end();
void GOMP_barrier();
void GOMP_atomic_start();
void GOMP_atomic_end();
void GOMP_critical_name_start(void* lock);
void GOMP_critical_name_end(void* lock);
bool GOMP_single_start();
void* GOMP_single_copy_start();
void GOMP_single_copy_end(void*);
void GOMP_ordered_start();
void GOMP_ordered_end();
bool GOMP_loop_ull_start(bool up, Wide begin, Wide end, Wide step, long schedule, Wide chunk,
                         Wide* first, Wide* next, void* reductions, void** memory);
bool GOMP_loop_ull_ordered_start(bool up, Wide begin, Wide end, Wide step, long schedule,
                                 Wide chunk, Wide* first, Wide* next, void* reductions,
                                 void** memory);
bool GOMP_loop_ull_runtime_next(Wide* first, Wide* next);
bool GOMP_loop_ull_ordered_runtime_next(Wide* first, Wide* next);
void GOMP_loop_end_nowait();
void GOMP_task(Callback, void* data, void* copy, long size, long alignment, bool deferrable,
               unsigned flags, void** dependences, int priority, void* detach);
void GOMP_taskwait();
void GOMP_taskgroup_start();
void GOMP_taskgroup_end();
}

namespace {

/// Clang's numbers for schedules. An ordered loop adds kOrdered, and the top bits are hints.
enum { kStaticChunked = 33, kStatic, kDynamic, kGuided, kRuntime, kOrdered = 32, kKindMask = 0xff };

/// The loop whose chunks this thread is asking for.
struct Loop {
  Wide begin, end, chunk;
  long schedule;
  bool ordered, started;
};

thread_local Loop loop;
thread_local unsigned requestedThreads;

constexpr int kMaxCaptures = 256;

struct Region {
  void (*body)();
  void* captures[kMaxCaptures];
};

/// The body takes one argument for each captured variable, and does not notice spare ones.
template <class T, T... Index>
struct CallWith {
  template <T>
  using Capture = void*;
  static void call(void* data) {
    const Region& region = *static_cast<Region*>(data);
    int thread = 0;
    reinterpret_cast<void (*)(int*, int*, Capture<Index>...)>(region.body)(
        &thread, &thread, region.captures[Index]...);
  }
};

// Clang numbers the iterations of every loop in steps of one.
template <class T, class Step>
void shareStatically(int schedule, int* isLast, T* lower, T* upper, Step* stride, Step chunk) {
  const Wide thread = omp_get_thread_num(), threads = omp_get_num_threads();
  const Wide count = Wide(*upper) - Wide(*lower) + 1;
  if ((schedule & kKindMask) != kStatic) {
    const Wide size = chunk < 1 ? 1 : chunk;
    *isLast = thread == (count - 1) / size % threads;
    *stride = size * threads;
    *lower += thread * size;
    *upper = *lower + size - 1;
    return;
  }
  const Wide each = count / threads, spare = count % threads;
  *isLast = thread == (each == 0 ? spare : threads) - 1;
  *stride = count;
  *lower += thread * each + (thread < spare ? thread : spare);
  *upper = *lower + each + (thread < spare) - 1;
}

inline void startLoop(int schedule, Wide lower, Wide upper, Wide chunk) {
  const bool ordered = (schedule & kKindMask) >= kStaticChunked + kOrdered;
  const int kind = (schedule & kKindMask) - (ordered ? kOrdered : 0);
  const long gomp = kind == kRuntime ? 0 : kind <= kStatic ? 1 : kind == kDynamic ? 2 : 3;
  loop = {lower, upper + 1, kind == kStatic ? 0 : chunk, gomp, ordered, false};
}

template <class T, class Step>
int nextChunk(int* isLast, T* lower, T* upper, Step* stride) {
  Wide first = 0, next = 0;
  const auto start = loop.ordered ? GOMP_loop_ull_ordered_start : GOMP_loop_ull_start;
  const auto resume =
      loop.ordered ? GOMP_loop_ull_ordered_runtime_next : GOMP_loop_ull_runtime_next;
  const bool found = loop.started ? resume(&first, &next)
                                  : start(true, loop.begin, loop.end, 1, loop.schedule, loop.chunk,
                                          &first, &next, nullptr, nullptr);
  loop.started = true;
  if (!found) return GOMP_loop_end_nowait(), 0;
  *isLast = next == loop.end;
  *lower = first;
  *upper = next - 1;
  *stride = 1;
  return 1;
}

/// The start of Clang's record of a task. A TaskHeader lies before it.
struct Task {
  void* shared;
  int (*body)(int, Task*);
  int part;
  int (*destroy)(int, Task*);
};

struct alignas(64) TaskHeader {
  enum { kTied = 1, kHasDestructor = 8 };
  int flags;
  bool running;
};

inline TaskHeader& headerOf(Task* task) { return reinterpret_cast<TaskHeader*>(task)[-1]; }

inline void endTask(Task* task) {
  if (headerOf(task).flags & TaskHeader::kHasDestructor) task->destroy(0, task);
  __builtin_free(&headerOf(task));
}

/// An untied task submits its own next part, which then runs inside the first.
inline void runTask(void* data) {
  Task* task = *static_cast<Task**>(data);
  const bool isLaterPart = headerOf(task).running;
  headerOf(task).running = true;
  task->body(0, task);
  if (!isLaterPart) endTask(task);
}

} // namespace

extern "C" {

// The first two parameters of most, a source location and a thread's number, are not needed.
int __kmpc_global_thread_num(void*) { return 0; }
void __kmpc_push_num_threads(void*, int, int count) { requestedThreads = count; }
void __kmpc_push_proc_bind(void*, int, int) {}

void __kmpc_fork_call(void*, int count, void (*body)(), ...) {
  if (count > kMaxCaptures) __builtin_trap();
  Region region{body};
  __builtin_va_list arguments;
  __builtin_va_start(arguments, body);
  for (int i = 0; i < count; ++i) region.captures[i] = __builtin_va_arg(arguments, void*);
  __builtin_va_end(arguments);
  const unsigned threads = requestedThreads;
  const Loop outer = loop;
  requestedThreads = 0;
  GOMP_parallel(__make_integer_seq<CallWith, int, kMaxCaptures>::call, &region, threads, 0);
  loop = outer;
}

// A region whose `if` is false. Clang calls the body itself, between the two.
struct SerialRegion {
  Loop outer;
  SerialRegion* next;
};
static thread_local SerialRegion* serialRegions;

void __kmpc_serialized_parallel(void*, int) {
  auto* region = static_cast<SerialRegion*>(__builtin_malloc(sizeof(SerialRegion)));
  *region = {loop, serialRegions};
  serialRegions = region;
  requestedThreads = 0;
  GOMP_parallel_start(nullptr, nullptr, 1);
}

void __kmpc_end_serialized_parallel(void*, int) {
  GOMP_parallel_end();
  SerialRegion* region = serialRegions;
  loop = region->outer;
  serialRegions = region->next;
  __builtin_free(region);
}

#define CULANTRO_LOOP_FUNCTIONS(suffix, T, Step)                                                   \
  void __kmpc_for_static_init_##suffix(void*, int, int schedule, int* isLast, T* lower, T* upper,  \
                                       Step* stride, Step, Step chunk) {                           \
    shareStatically(schedule, isLast, lower, upper, stride, chunk);                                \
  }                                                                                                \
  void __kmpc_dispatch_init_##suffix(void*, int, int schedule, T lower, T upper, Step,             \
                                     Step chunk) {                                                 \
    startLoop(schedule, lower, upper, chunk);                                                      \
  }                                                                                                \
  int __kmpc_dispatch_next_##suffix(void*, int, int* isLast, T* lower, T* upper, Step* stride) {   \
    return nextChunk(isLast, lower, upper, stride);                                                \
  }                                                                                                \
  void __kmpc_dispatch_fini_##suffix(void*, int) {}
CULANTRO_LOOP_FUNCTIONS(4, int, int)
CULANTRO_LOOP_FUNCTIONS(4u, unsigned, int)
CULANTRO_LOOP_FUNCTIONS(8, long, long)
CULANTRO_LOOP_FUNCTIONS(8u, unsigned long, long)
void __kmpc_for_static_fini(void*, int) {}
void __kmpc_dispatch_deinit(void*, int) {}

void __kmpc_barrier(void*, int) { GOMP_barrier(); }
void __kmpc_flush(void*) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __kmpc_ordered(void*, int) { GOMP_ordered_start(); }
void __kmpc_end_ordered(void*, int) { GOMP_ordered_end(); }
void __kmpc_critical(void*, int, void* lock) { GOMP_critical_name_start(lock); }
void __kmpc_critical_with_hint(void*, int, void* lock, unsigned) { GOMP_critical_name_start(lock); }
void __kmpc_end_critical(void*, int, void* lock) { GOMP_critical_name_end(lock); }
int __kmpc_master(void*, int) { return omp_get_thread_num() == 0; }
void __kmpc_end_master(void*, int) {}
int __kmpc_single(void*, int) { return GOMP_single_start(); }
void __kmpc_end_single(void*, int) {}

void __kmpc_copyprivate(void*, int, unsigned long, void* data, void (*copy)(void*, void*),
                        int ranSingle) {
  // Any one thread lends the team a word, through which the right thread publishes its data.
  void* own = nullptr;
  auto** source = static_cast<void**>(GOMP_single_copy_start());
  if (!source) GOMP_single_copy_end(source = &own);
  if (ranSingle) *source = data;
  GOMP_barrier();
  if (!ranSingle) copy(data, *source);
  GOMP_barrier();
}

// The result 1 tells Clang's code to combine the values itself, under our lock.
int __kmpc_reduce(void*, int, int, unsigned long, void*, void*, void*) {
  return GOMP_atomic_start(), 1;
}
int __kmpc_reduce_nowait(void*, int, int, unsigned long, void*, void*, void*) {
  return GOMP_atomic_start(), 1;
}
void __kmpc_end_reduce(void*, int, void*) { GOMP_atomic_end(); }
void __kmpc_end_reduce_nowait(void*, int, void*) { GOMP_atomic_end(); }

void* aligned_alloc(unsigned long alignment, unsigned long size);

Task* __kmpc_omp_task_alloc(void*, int, int flags, unsigned long taskBytes,
                            unsigned long sharedBytes, int (*body)(int, Task*)) {
  constexpr unsigned long kUnit = sizeof(TaskHeader);
  const unsigned long taskUnits = taskBytes / kUnit + 1;
  auto* header =
      static_cast<TaskHeader*>(aligned_alloc(kUnit, (taskUnits + sharedBytes / kUnit + 2) * kUnit));
  *header = {flags, false};
  auto* task = reinterpret_cast<Task*>(header + 1);
  *task = {header + 1 + taskUnits, body};
  return task;
}

int __kmpc_omp_task(void*, int, Task* task) {
  const bool deferrable = headerOf(task).flags & TaskHeader::kTied;
  GOMP_task(runTask, &task, nullptr, sizeof task, sizeof task, deferrable, 0, nullptr, 0, nullptr);
  return 0;
}

// A task with dependences runs at once, which is after every earlier one that has any.
int __kmpc_omp_task_with_deps(void*, int, Task* task, int, void*, int, void*) {
  GOMP_task(runTask, &task, nullptr, sizeof task, sizeof task, false, 0, nullptr, 0, nullptr);
  return 0;
}
void __kmpc_omp_taskwait_deps_51(void*, int, int, void*, int, void*, int) {}
void __kmpc_omp_task_begin_if0(void*, int, Task* task) { headerOf(task).running = true; }
void __kmpc_omp_task_complete_if0(void*, int, Task* task) { endTask(task); }
int __kmpc_omp_taskwait(void*, int) { return GOMP_taskwait(), 0; }
int __kmpc_omp_taskyield(void*, int, int) { return 0; }
void __kmpc_taskgroup(void*, int) { GOMP_taskgroup_start(); }
void __kmpc_end_taskgroup(void*, int) { GOMP_taskgroup_end(); }

} // extern "C"
