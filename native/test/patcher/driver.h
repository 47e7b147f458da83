// Plays the JVM: it loads the tracker's file, and uses it through its JNI methods alone.
// After each test, the tracker must have noted the expected faults and no others.
#pragma once

#include <dlfcn.h>

#include "../test.h"
#include "accounts.h"

typedef uintptr_t word;
typedef word (*function)(word, word, word, word, word, word);

// Has a library call a function. The lookup is the JVM's, as for a native method.
#define CALL(library, name, ...) APPLY(look_up(library, "call_" #name), __VA_ARGS__)
#define APPLY(address, ...) APPLY_SIX(address, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define APPLY_SIX(address, a, b, c, d, e, f, ...) \
  ((function)(address))((word)(a), (word)(b), (word)(c), (word)(d), (word)(e), (word)(f))

// Calls a method of jni.c that takes at most one number.
#define TRACKER(method, argument) call_tracker(#method, argument)

// More than any allocator has, but no overflow.
#define TOO_MUCH ((word)1 << 60)

extern void *jvm;
extern uint32_t expected_faults;
// Whether start asks for file mappings to be counted, as it does unless a test says otherwise.
extern bool with_files;

void start(void);
void *load(const char *name);
void *load_with(const char *name, int flags);
// Starts the tracker, and then loads.
void *start_with(const char *name);
void *look_up(void *library, const char *name);
void *tracker_method(const char *method);
word call_tracker(const char *method, word argument);

// Sums since the start, for one library or for all if it is NULL.
struct change total(enum space space, const char *library);
struct change total_on_path(enum space space, const char *library, int path);
int64_t live(const char *library);
int64_t mapped(const char *library);
int64_t resident(const char *library);

word map_pages(void *library, word pages);
word page_bytes(void);
bool has_preloaded_allocator(void);
void skip_on_musl(const char *reason);
