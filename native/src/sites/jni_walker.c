// The native methods of NativeWalker.java, which describes them.
#include "jni_methods.h"
#include "sites/methods.h"
#include "sites/sampler.h"
#include "sites/stacks.h"
#include "sites/walker.h"

#define METHOD(...) JNI_METHOD(walks_NativeWalker, __VA_ARGS__)

METHOD(jboolean, start, jboolean all) {
  bool started = walker_start(env);
  if (started) {
    sampler_start(all ? SAMPLING_ALL : SAMPLING_AUTO);
  }
  return started;
}

METHOD(void, endSampling) { sampler_start(SAMPLING_ALL); }

METHOD(void, allow, jlong elapsed_nanos) { sampler_allow(elapsed_nanos); }

METHOD(jint, walk) { return walker_can_walk() ? (jint)walker_walk(MOST_FRAMES) : 0; }

METHOD(jlongArray, frames, jint stack) {
  static int64_t pairs[2 * MOST_FRAMES];
  const struct frame *frames = NULL;
  int count = stacks_frames((uint32_t)stack, &frames);
  for (int64_t at = 0; at < count; at++) {
    pairs[2 * at] = (int64_t)frames[at].method;
    pairs[2 * at + 1] = frames[at].position;
  }
  return count > 0 ? new_longs(env, pairs, 2 * count) : NULL;
}

METHOD(jclass, classOf, jlong method) { return methods_class(env, (jmethodID)method); }

METHOD(jstring, nameOf, __attribute__((unused)) jclass held, jlong method) {
  return methods_name(env, (jmethodID)method);
}

METHOD(jint, lineOf, __attribute__((unused)) jclass held, jlong method, jint position) {
  return methods_line((jmethodID)method, position);
}

METHOD(void, trim) { methods_trim(env); }
