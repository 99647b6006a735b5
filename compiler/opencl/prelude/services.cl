// What a kernel asks of the runtime: messages, faults and the device heap.

//: raise_fault
#define raise_fault(messages, fault) atomic_cmpxchg(GLOBAL(volatile any_uint, messages), 0, fault)

//: reserve_message
// Returns the record's offset in the buffer, or 0 if it is full.
static uint reserve_message(__global char* messages, uint size) {
  volatile __global uint* header = (volatile __global uint*)messages;
  uint used, seen = header[1];
  do {
    used = seen;
    if (size > header[2] - used) {
      atomic_xchg(header + 3, 1);
      return 0;
    }
    seen = atomic_cmpxchg(header + 1, used, used + size);
  } while (seen != used);
  return 16 + used;
}

//: is_allocated
// The table is a count, then the first address and the end of each allocation, in order.
static uint is_allocated(__global char* table, ulong address, ulong bytes) {
  __global const ulong* words = (__global const ulong*)table;
  ulong below = 0, above = words[0];
  while (below < above) {
    const ulong middle = (below + above) / 2;
    if (words[2 * middle + 1] <= address) below = middle + 1; else above = middle;
  }
  return below > 0 && address < words[2 * below] && bytes <= words[2 * below] - address;
}

//: heap_allocate heap_free
// The heap is its size, a cursor, a bit for each 16-byte cell, and the cells. A block's first cell
// holds its length. Nothing is locked: a thread sets a run's bits and backs out on a clash.
static uint heap_cells(__global char* heap) {
  const ulong bytes = GLOBAL(any_long, heap)[0];
  return bytes < 64 ? 0 : (uint)min((bytes - 48) * 8 / 129, 0x7fffffffUL);
}
static ulong heap_first_cell(uint cells) { return 16 + (cells + 127) / 128 * 16; }
static uint heap_bits(uint cell, uint end) {
  return ~0u >> (32 - min(end - cell, 32 - cell % 32)) << cell % 32;
}
static void heap_release(__global char* heap, uint cell, uint end) {
  for (; cell < end; cell = (cell | 31) + 1)
    atomic_and(GLOBAL(volatile any_uint, heap + 16) + cell / 32, ~heap_bits(cell, end));
}
// Returns 0 if the run is now ours, else the cell just past one that was taken.
static uint heap_claim(__global char* heap, uint first, uint end) {
  for (uint cell = first; cell < end; cell = (cell | 31) + 1) {
    volatile __global any_uint* word = GLOBAL(volatile any_uint, heap + 16) + cell / 32;
    const uint bits = heap_bits(cell, end);
    uint taken = *word & bits;
    if (taken == 0) {
      taken = atomic_or(word, bits) & bits;
      if (taken == 0) continue;
      atomic_and(word, ~bits | taken);
    }
    heap_release(heap, first, cell);
    return *word == ~0u ? (cell | 31) + 1 : cell / 32 * 32 + 32 - clz(taken);
  }
  return 0;
}
static ulong heap_allocate(__global char* heap, ulong address, ulong bytes) {
  const uint cells = heap_cells(heap);
  if (bytes / 16 + 2 > cells) return 0;
  const uint count = (uint)((bytes + 31) / 16);
  // The cursor hands out distinct runs until the heap wraps; the search is for when it has.
  uint first = atomic_add(GLOBAL(volatile any_uint, heap) + 2, count) % cells;
  for (uint lap = 0;;) {
    if (first + count > cells) {
      if (++lap == 2) return 0;
      first = 0;
    }
    const uint next = heap_claim(heap, first, first + count);
    if (next == 0) break;
    first = next;
  }
  fence_device();
  const ulong offset = heap_first_cell(cells) + 16UL * first;
  GLOBAL(volatile any_uint, heap + offset)[0] = count;
  return address + offset + 16;
}
static void heap_free(__global char* heap, ulong address, ulong block) {
  if (block == 0) return;
  const ulong offset = block - address - 16;
  const uint first = (uint)((offset - heap_first_cell(heap_cells(heap))) / 16);
  const uint count = GLOBAL(volatile any_uint, heap + offset)[0];
  fence_device();
  heap_release(heap, first, first + count);
}
