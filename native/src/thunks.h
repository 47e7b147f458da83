// A thunk is what a patched import points to. It stands for one binding, so a hook learns at no
// cost which library is calling, and which real function that library would have reached.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Every hooked function takes only integers and pointers, and returns at most one.
struct call {
  uintptr_t arguments[6];
  const struct binding *binding;
  // The return address lies here on x86-64.
  uintptr_t gap;
  // The seventh and eighth argument, or on x86-64 a struct of three words that is passed by value.
  // A hook that needs them must make the call itself.
  uintptr_t further[3];
};

struct outcome {
  uintptr_t value;
  // If not 0, the call goes on to this function as though it had never been hooked.
  uintptr_t function;
};

// In the order in which imports are patched, so that no block is listed before its free is seen.
enum effect { EFFECT_FREE, EFFECT_RESIZE, EFFECT_ALLOCATE, EFFECT_LOOK_UP, EFFECTS };

struct hook {
  const char *name;
  struct outcome (*run)(const struct call *call);
  enum effect effect;
};

struct binding {
  const struct hook *hook;
  uintptr_t real;
  // An id, or one of the values in libraries.h.
  int library;
};

// Returns the same thunk for equal bindings, so that pointers to a function stay equal.
// Returns 0 if there is none left.
uintptr_t thunk_for(struct binding binding);
bool is_thunk(uintptr_t address);

// For thunk_code.S.
struct outcome thunk_dispatch(struct call *call, uint32_t number);

static inline struct outcome answer(uintptr_t value) { return (struct outcome){.value = value}; }

static inline struct outcome pass_on(const struct call *call) {
  return (struct outcome){.function = call->binding->real};
}

static inline uintptr_t call_real(const struct call *call) {
  const uintptr_t *at = call->arguments;
  return ((uintptr_t(*)(uintptr_t, ...))call->binding->real)(at[0], at[1], at[2], at[3], at[4],
                                                             at[5]);
}
