// What the files of native methods share.
#pragma once

#include <jni.h>
#include <stdint.h>

// Begins a static method of a class of the agent's, which is named as package_Class.
#define JNI_METHOD(owner, result, name, ...)                        \
  JNIEXPORT result JNICALL Java_io_memtrace_agent_##owner##_##name( \
      __attribute__((unused)) JNIEnv *env, __attribute__((unused)) jclass type, ##__VA_ARGS__)

static inline jlongArray new_longs(JNIEnv *env, const int64_t *values, jsize count) {
  jlongArray array = (*env)->NewLongArray(env, count);
  if (array) {
    (*env)->SetLongArrayRegion(env, array, 0, count, values);
  }
  return array;
}
