#include "thunks.h"

#include "lock.h"
#include "thunk_limits.h"

extern const char thunk_code[] __attribute__((visibility("hidden")));

static struct lock lock;
// A binding never changes once its thunk is given out, and is kept when its library is unloaded.
static struct binding bindings[THUNKS];
static uint32_t count;

static bool equal(struct binding one, struct binding other) {
  return one.hook == other.hook && one.real == other.real && one.library == other.library;
}

uintptr_t thunk_for(struct binding binding) {
  if (!lock_take(&lock)) {
    return 0;
  }
  uintptr_t number = 0;
  while (number < count && !equal(bindings[number], binding)) {
    number++;
  }
  // The last thunks are kept for frees, which nearly all libraries share.
  bool fits = number < count || count < (binding.library > 0 ? THUNKS - 64 : THUNKS);
  if (fits && number == count) {
    bindings[count++] = binding;
  }
  lock_release(&lock);
  return fits ? (uintptr_t)thunk_code + number * THUNK_BYTES : 0;
}

bool is_thunk(uintptr_t address) {
  return address - (uintptr_t)thunk_code < (uintptr_t)THUNKS * THUNK_BYTES;
}

struct outcome thunk_dispatch(struct call *call, uint32_t number) {
  call->binding = &bindings[number];
  return call->binding->hook->run(call);
}
