// The native methods of NativeTracker.java, which describes them.
#include <string.h>

#include "accounts.h"
#include "blocks.h"
#include "collect.h"
#include "delivery/delivery.h"
#include "hooks.h"
#include "jni_methods.h"
#include "libraries.h"
#include "malloc_usage.h"
#include "mappings.h"
#include "scan.h"
#include "sites/sites.h"
#include "thread.h"

#define METHOD(...) JNI_METHOD(natives_NativeTracker, __VA_ARGS__)

METHOD(jboolean, start, jboolean files) {
  counts_file_mappings = files;
  return scan_start();
}

METHOD(void, setPath, jint path) { thread_set_path((uint32_t)path); }

METHOD(void, patchNewLibraries) { scan_new_libraries(); }

METHOD(void, trim) { blocks_trim(); }

METHOD(void, checkPatches) { scan_for_overwritten_patches(); }

METHOD(jobject, changes) { return (*env)->NewDirectByteBuffer(env, changes, sizeof changes); }

METHOD(jint, collect) { return (jint)collect_changes(); }

METHOD(jobject, siteChanges) {
  return (*env)->NewDirectByteBuffer(env, site_changes, sizeof site_changes);
}

METHOD(jint, collectSites) { return (jint)sites_collect(); }

METHOD(jlongArray, residentBytes) {
  int64_t bytes[1 << LIBRARY_BITS];
  collect_resident(bytes);
  return new_longs(env, bytes, 1 << LIBRARY_BITS);
}

METHOD(jlongArray, fileMappingBelow, jlong address) {
  struct mapping mapping = collect_file_below((uintptr_t)address);
  int64_t bounds[] = {(int64_t)mapping.start, (int64_t)mapping.end};
  return mapping.holder ? new_longs(env, bounds, 2) : NULL;
}

METHOD(jlongArray, mallocUsage) {
  struct malloc_usage usage;
  return malloc_usage_read(&usage)
             ? new_longs(env, (int64_t[]){usage.arena_bytes, usage.mapped_bytes}, 2)
             : NULL;
}

METHOD(jbyteArray, libraryName, jint id) {
  const char *name = library_name(id);
  jsize length = (jsize)strlen(name);
  jbyteArray array = (*env)->NewByteArray(env, length);
  if (array) {
    (*env)->SetByteArrayRegion(env, array, 0, length, (const jbyte *)name);
  }
  return array;
}

METHOD(jlong, liveBytes, jint space) {
  return space == SPACE_MALLOC ? blocks_live_bytes() : mappings_live_bytes(space);
}

METHOD(jlong, failures) { return failures; }

METHOD(jint, faults, jint space) { return (jint)faults[space].bits; }

METHOD(jlong, missedFrees, jint space) { return faults[space].missed_frees; }

METHOD(jlong, lostCalls) {
  return faults[SPACE_MALLOC].lost + faults[SPACE_MMAP].lost + faults[SPACE_FILE].lost +
         count_lost_events();
}
