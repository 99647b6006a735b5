#include "runtime/core/internal/opencl.h"
#include "test/unit/core/fixture.h"

#include <atomic>
#include <thread>

namespace culantro::core {
namespace {

using namespace std::chrono_literals;

/// Kernels append digits to a number, which then spells the order in which they ran.
class Streams : public testing::Test {
protected:
  ~Streams() override {
    for (StreamHandle stream : {blocking, first, second}) destroyStream(stream);
    for (EventHandle event : {start, stop}) destroyEvent(event);
  }

  void append(int digit, StreamHandle stream) { affine(number, number, 10, digit, 1, stream); }
  static void dawdle(StreamHandle stream) {
    enqueueHostFunction(stream, [] { std::this_thread::sleep_for(20ms); });
  }
  KernelLaunch appending(int digit) {
    KernelHandle kernel = findKernel(testModule(), "affine");
    int* const pointer = number;
    const int ten = 10;
    const std::array<const void*, 4> arguments{&pointer, &pointer, &ten, &digit};
    return {kernel, {}, packParameters(kernel, arguments.data())};
  }
  int result() {
    synchronizeDevice(0);
    return number.read()[0];
  }

  DeviceInts number{{0}};
  StreamHandle blocking = createStream(false);
  StreamHandle first = createStream(true);
  StreamHandle second = createStream(true);
  EventHandle start = createEvent(true);
  EventHandle stop = createEvent(true);
};

TEST_F(Streams, LegacyStreamAndEventsOrderWork) {
  dawdle(blocking);
  append(1, blocking);
  append(2, nullptr);
  dawdle(nullptr);
  append(3, nullptr);
  append(4, blocking);
  recordEvent(start, blocking);
  waitForEvent(first, start);
  dawdle(first);
  append(5, first);
  recordEvent(stop, first);
  waitForEvent(second, stop);
  append(6, second);
  EXPECT_EQ(result(), 123456);
  EXPECT_GT(elapsedMilliseconds(start, stop), 15);
  EXPECT_LT(elapsedMilliseconds(start, stop), 60'000);
}

TEST_F(Streams, HeldStreamHoldsNoOther) {
  if (!deviceProperties(0).concurrentKernels) GTEST_SKIP() << "the device has one queue";
  std::atomic<bool> open{false};
  recordEvent(start, first);
  enqueueHostFunction(first, [&] { open.wait(false); });
  int value = 7;
  copyAsync({number, &value, sizeof value}, first);
  value = -1;
  recordEvent(stop, first);
  std::thread waiter([&] { synchronizeStream(first); });
  append(1, nullptr);
  EXPECT_EQ(number.read(), Ints{1});
  EXPECT_FALSE(isStreamDone(first));
  EXPECT_FALSE(isEventDone(stop));
  EXPECT_STATUS(NotReady, elapsedMilliseconds(start, stop));
  open = true;
  open.notify_one();
  while (!isEventDone(stop)) std::this_thread::yield();
  waiter.join();
  EXPECT_TRUE(isStreamDone(first));
  EXPECT_EQ(result(), 7);
}

TEST_F(Streams, ThreadCannotGetFarAheadOfItsStream) {
  if (!deviceProperties(0).concurrentKernels) GTEST_SKIP() << "the device has one queue";
  std::atomic<bool> open{false};
  std::atomic<int> enqueued{0};
  enqueueHostFunction(first, [&] { open.wait(false); });
  std::thread producer([&] {
    for (; enqueued < 4200; ++enqueued) affine(number, number, 1, 1, 1, first);
  });
  while (enqueued < 4000) std::this_thread::sleep_for(1ms);
  std::this_thread::sleep_for(100ms);
  EXPECT_LT(enqueued, 4100);
  open = true;
  open.notify_one();
  producer.join();
  EXPECT_EQ(result(), 4200);
}

TEST_F(Streams, DestroyedStreamFinishesItsWork) {
  StreamHandle stream = createStream(false);
  dawdle(stream);
  append(1, stream);
  destroyStream(stream);
  EXPECT_STATUS(InvalidHandle, append(2, stream));
  EXPECT_EQ(number.read(), Ints{1});
}

TEST_F(Streams, StagingOutlastsManyWrites) {
  constexpr size_t kCount = 16000, kWrites = 40;
  const DeviceInts data(Ints(kCount * kWrites));
  Ints expected;
  dawdle(first);
  for (size_t write = 0; write < kWrites; ++write) {
    const Ints part(kCount, static_cast<int>(write));
    copyAsync({data + (write * kCount), part.data(), kCount * sizeof(int)}, first);
    expected.insert(expected.end(), part.begin(), part.end());
  }
  synchronizeStream(first);
  EXPECT_TRUE(data.read() == expected);
}

TEST_F(Streams, SynchronousWriteIsDoneForEveryStream) {
  // Large and many, so that the device falls behind.
  constexpr size_t kCount = 16000;
  const DeviceInts data{Ints(kCount)};
  for (StreamHandle reader : {first, second, blocking}) {
    for (int round = 1; round <= 30; ++round) {
      const Ints values(kCount, round);
      copy({data, values.data(), kCount * sizeof(int)});
    }
    int last = 0;
    copy({&last, data + (kCount - 1), sizeof last}, reader);
    EXPECT_EQ(last, 30);
  }
  const int seven = 7;
  copy({number, &seven, sizeof seven}, first);
  EXPECT_TRUE(isStreamDone(first));
}

TEST_F(Streams, SynchronousWriteWaitsForEarlierWork) {
  int value = 0;
  enqueueHostFunction(blocking, [&] {
    std::this_thread::sleep_for(20ms);
    value = 7;
  });
  copy({number, &value, sizeof value});
  EXPECT_EQ(value, 7);
  EXPECT_EQ(result(), 7);
}

TEST_F(Streams, StreamKeepsItsOrderAndItsClockAfterManyWaits) {
  for (int round = 0; round < 2; ++round) {
    for (int wait = 0; wait < 20; ++wait) {
      append(0, first);
      fillAsync({.destination = number, .width = sizeof(int)}, first);
      synchronizeStream(first);
    }
    dawdle(first);
    append(1, first);
    recordEvent(start, first);
    append(2, first);
    dawdle(first);
    recordEvent(stop, first);
    EXPECT_EQ(result(), 12);
    EXPECT_GT(elapsedMilliseconds(start, stop), 15);
  }
}

TEST_F(Streams, KernelNodeStaysCooperative) {
  GraphHandle graph = createGraph();
  KernelLaunch cooperative = appending(1);
  cooperative.shape.cooperative = true;
  NodeHandle node = addNode(graph, {}, cooperative);
  setNodeOperation(node, appending(2));
  EXPECT_TRUE(std::get<KernelLaunch>(nodeOperation(node)).shape.cooperative);
  destroyGraph(graph);
}

TEST_F(Streams, CaptureReplaysForksLibraryWorkAndScratch) {
  const auto copyByOpenCl = [&](void* to, const void* from) {
    enqueueOpenCl(first, "copy", std::array<MemoryRange, 2>{{{to, 4, true}, {from, 4}}},
                  [](cl_command_queue queue, std::span<const BufferRange> ranges) {
                    EXPECT_EQ(clEnqueueCopyBuffer(queue, ranges[1].buffer, ranges[0].buffer,
                                                  ranges[1].offset, ranges[0].offset, 4, 0, nullptr,
                                                  nullptr),
                              CL_SUCCESS);
                  });
  };
  EXPECT_STATUS(InvalidValue, copyByOpenCl(number + 1, number));
  const size_t usedBefore = memoryUse(0).used;
  beginCapture(first, CaptureMode::Global);
  append(1, first);
  recordEvent(start, first);
  waitForEvent(second, start);
  append(2, second);
  recordEvent(stop, second);
  waitForEvent(first, stop);
  {
    const Scratch scratch(4, first);
    affine(scratch.get<int>(), number, 10, 3, 1, first);
    copyByOpenCl(number, scratch.get());
  }
  GraphHandle graph = endCapture(first);
  EXPECT_EQ(captureInfo(second).status, CaptureStatus::None);
  EXPECT_EQ(graphNodes(graph).size(), 6U);
  EXPECT_EQ(result(), 0);

  ExecutableHandle executable = instantiateGraph(graph);
  destroyGraph(graph);
  dawdle(first);
  launchGraph(executable, first);
  launchGraph(executable, second);
  destroyExecutable(executable);
  EXPECT_EQ(result(), 123123);
  EXPECT_EQ(memoryUse(0).used, usedBefore);
}

TEST_F(Streams, CaptureReportsMisuse) {
  EXPECT_STATUS(CaptureUnsupported, beginCapture(nullptr, CaptureMode::Global));
  EXPECT_STATUS(IllegalState, endCapture(first));

  beginCapture(blocking, CaptureMode::Global);
  EXPECT_STATUS(CaptureImplicit, append(1, nullptr));
  EXPECT_STATUS(CaptureInvalidated, append(1, blocking));
  EXPECT_STATUS(CaptureInvalidated, endCapture(blocking));

  beginCapture(first, CaptureMode::Global);
  EXPECT_STATUS(CaptureUnsupported, synchronizeStream(first));
  EXPECT_STATUS(CaptureInvalidated, endCapture(first));

  beginCapture(first, CaptureMode::Global);
  recordEvent(start, first);
  waitForEvent(second, start);
  append(1, second);
  EXPECT_STATUS(CaptureUnmatched, endCapture(second));
  EXPECT_STATUS(CaptureUnjoined, endCapture(first));
  EXPECT_EQ(result(), 0);
}

TEST_F(Streams, GraphsFollowEdgesAndTakeUpdates) {
  GraphHandle child = createGraph();
  addNode(child, {}, appending(2));
  GraphHandle graph = createGraph();
  NodeHandle last = addNode(graph, {}, appending(3));
  NodeHandle head = addNode(graph, {}, appending(1));
  addEdge(graph, addNode(graph, {&head, 1}, ChildGraph{child}), last);
  destroyGraph(child);
  ExecutableHandle executable = instantiateGraph(graph);
  launchGraph(executable, first);

  setNodeOperation(last, appending(4));
  EXPECT_STATUS(InvalidValue, setNodeOperation(last, EmptyNode{}));
  GraphHandle clone = cloneGraph(graph);
  EXPECT_EQ(updateExecutable(executable, clone), UpdateResult::Success);
  setNodeEnabled(executable, head, false);
  launchGraph(executable, first);
  EXPECT_EQ(result(), 12324);

  destroyNode(findInClone(head, clone));
  EXPECT_EQ(updateExecutable(executable, clone), UpdateResult::TopologyChanged);
  addEdge(graph, last, head);
  EXPECT_STATUS(InvalidValue, instantiateGraph(graph));
  for (GraphHandle made : {graph, clone}) destroyGraph(made);
  destroyExecutable(executable);
}

} // namespace
} // namespace culantro::core
