/*
 * Stands in for JCuda's runtime library, whose built-in cudart runs only over NVIDIA's own driver.
 * JCuda's Java classes call it as they would the real one. It also gives Simulator its controls.
 */
#include "simulated.h"

#include <jni.h>
#include <stdlib.h>

#define NATIVE(name, ...) \
  JNIEXPORT jint JNICALL Java_jcuda_runtime_JCuda_##name##Native(JNIEnv *env, jclass type, ##__VA_ARGS__)
#define CONTROL(name, ...) \
  JNIEXPORT jint JNICALL Java_io_memtrace_system_cuda_Simulator_##name(JNIEnv *env, jclass type, ##__VA_ARGS__)
#define JNI(function, ...) (*env)->function(env, __VA_ARGS__)
#define FIELD(object, name, signature) JNI(GetFieldID, JNI(GetObjectClass, object), name, signature)
#define LONG(object, name) JNI(GetLongField, object, FIELD(object, name, "J"))
#define INT(object, name) JNI(GetIntField, object, FIELD(object, name, "I"))
#define SET_LONG(object, name, value) JNI(SetLongField, object, FIELD(object, name, "J"), (jlong)(value))
#define GIVEN(argument) \
  if (!argument) return JNI(ThrowNew, JNI(FindClass, "java/lang/NullPointerException"), #argument " is null")
#define TRY(call) { int status = (call); if (status) return last_error = status; }

enum { MEMCPY_DEFAULT = 4, INVALID_MEMCPY_DIRECTION = 21, ATTACH_HOST = 2 };

static __thread int chosen, last_error;
static int retained[DEVICES];

/* ---- Contexts ---- */

static int use_primary(int device) {
  Context *primary;
  TRY(cuInit(0));
  TRY(cuDevicePrimaryCtxRetain(&primary, device));
  if (__atomic_exchange_n(retained + device, 1, __ATOMIC_SEQ_CST)) cuDevicePrimaryCtxRelease_v2(device);
  chosen = device;
  return cuCtxSetCurrent(primary);
}

static Context *current(void) {
  Context *context = NULL;
  cuCtxGetCurrent(&context);
  return context;
}

static int device(void) { return current() ? current()->device : chosen; }

/* The runtime works in whatever context is current, and makes one if there is none. */
static int start(void) {
  Context *context = current();
  return context && (context->active || !context->primary) ? SUCCESS : use_primary(device());
}

static int answer(JNIEnv *env, jintArray result, jint value) {
  JNI(SetIntArrayRegion, result, 0, 1, &value);
  return SUCCESS;
}

NATIVE(cudaSetDevice, jint ordinal) { return use_primary(ordinal); }
NATIVE(cudaGetDevice, jintArray result) { TRY(cuInit(0)); return answer(env, result, device()); }
NATIVE(cudaGetDeviceCount, jintArray result) { TRY(cuInit(0)); return answer(env, result, DEVICES); }
NATIVE(cudaDeviceSynchronize) { return start(); }
NATIVE(cudaPeekAtLastError) { return last_error; }
NATIVE(cudaGetLastError) { int error = last_error; last_error = SUCCESS; return error; }

NATIVE(cudaDeviceReset) {
  TRY(cuInit(0));
  if (!current() || !current()->primary) return SUCCESS;
  TRY(cuDevicePrimaryCtxReset_v2(device()));
  if (__atomic_exchange_n(retained + device(), 0, __ATOMIC_SEQ_CST)) cuDevicePrimaryCtxRelease_v2(device());
  return SUCCESS;
}

/* ---- Allocations ---- */

static int point(JNIEnv *env, jobject pointer, void *address) {
  SET_LONG(pointer, "nativePointer", address);
  SET_LONG(pointer, "byteOffset", 0);
  return SUCCESS;
}

/* Like JCuda, it sets the address even where the size is too much for a ByteBuffer. */
static int point_on_host(JNIEnv *env, jobject pointer, void *address, jlong size) {
  jfieldID field = FIELD(pointer, "buffer", "Ljava/nio/Buffer;");
  point(env, pointer, address);
  jobject buffer = JNI(NewDirectByteBuffer, address, size);
  if (buffer) JNI(SetObjectField, pointer, field, buffer);
  return SUCCESS;
}

static char *address_of(JNIEnv *env, jobject pointer) {
  return (char *)LONG(pointer, "nativePointer") + LONG(pointer, "byteOffset");
}

NATIVE(cudaMalloc, jobject pointer, jlong size) {
  void *address = NULL;
  GIVEN(pointer);
  TRY(start());
  if (size) TRY(cuMemAlloc_v2(&address, size));
  return point(env, pointer, address);
}

NATIVE(cudaMallocPitch, jobject pointer, jlongArray pitch, jlong width, jlong height) {
  void *address;
  jlong pitches[3] = {0};
  TRY(start());
  TRY(cuMemAllocPitch_v2(&address, (size_t *)pitches, width, height, 4));
  point(env, pointer, address);
  JNI(SetLongArrayRegion, pitch, 0, 3, pitches);
  return SUCCESS;
}

NATIVE(cudaMalloc3D, jobject pitched, jobject extent) {
  void *address;
  size_t pitch, rows = LONG(extent, "height") * LONG(extent, "depth");
  TRY(start());
  TRY(cuMemAllocPitch_v2(&address, &pitch, LONG(extent, "width"), rows, 4));
  SET_LONG(pitched, "pitch", pitch);
  return point(env, JNI(GetObjectField, pitched, FIELD(pitched, "ptr", "Ljcuda/Pointer;")), address);
}

NATIVE(cudaMallocManaged, jobject pointer, jlong size, jint flags) {
  void *address;
  TRY(start());
  TRY(cuMemAllocManaged(&address, size, flags));
  return flags == ATTACH_HOST ? point_on_host(env, pointer, address, size) : point(env, pointer, address);
}

NATIVE(cudaMallocHost, jobject pointer, jlong size) {
  void *address;
  TRY(start());
  TRY(cuMemAllocHost_v2(&address, size));
  return point_on_host(env, pointer, address, size);
}

NATIVE(cudaHostAlloc, jobject pointer, jlong size, jint flags) {
  return Java_jcuda_runtime_JCuda_cudaMallocHostNative(env, type, pointer, size);
}

NATIVE(cudaFree, jobject p) { GIVEN(p); TRY(start()); TRY(cuMemFree_v2(address_of(env, p))); return SUCCESS; }
NATIVE(cudaFreeHost, jobject p) { GIVEN(p); TRY(start()); TRY(cuMemFreeHost(address_of(env, p))); return SUCCESS; }

/* An array is only the size of its elements, in bits. */
NATIVE(cudaMalloc3DArray, jobject array, jobject format, jobject extent, jint flags) {
  TRY(start());
  SET_LONG(array, "nativePointer", INT(format, "x") + INT(format, "y") + INT(format, "z") + INT(format, "w"));
  return SUCCESS;
}

NATIVE(cudaArrayGetInfo, jobject format, jobject extent, jintArray flags, jobject array) {
  JNI(SetIntField, format, FIELD(format, "x", "I"), LONG(array, "nativePointer"));
  return SUCCESS;
}

NATIVE(cudaFreeArray, jobject array) { return start(); }

/* ---- Copies ---- */

/* One end of a copy: an address, or an offset into a Java array. */
typedef struct { jarray array; char *at; } End;

static End end_of(JNIEnv *env, jobject pointer) {
  jobject buffer = JNI(GetObjectField, pointer, FIELD(pointer, "buffer", "Ljava/nio/Buffer;"));
  if (!buffer) return (End){NULL, address_of(env, pointer)};
  char *direct = JNI(GetDirectBufferAddress, buffer);
  jmethodID array = JNI(GetMethodID, JNI(FindClass, "java/nio/Buffer"), "array", "()Ljava/lang/Object;");
  char *at = direct + LONG(pointer, "byteOffset");
  return (End){direct ? NULL : JNI(CallObjectMethod, buffer, array), at};
}

static int copy(JNIEnv *env, jobject dst, jobject src, jlong size, jint kind) {
  GIVEN(dst);
  GIVEN(src);
  TRY(kind >= 0 && kind < MEMCPY_DEFAULT ? start() : INVALID_MEMCPY_DIRECTION);
  End to = end_of(env, dst), from = end_of(env, src);
  void *to_array = to.array ? JNI(GetPrimitiveArrayCritical, to.array, NULL) : NULL;
  void *from_array = from.array ? JNI(GetPrimitiveArrayCritical, from.array, NULL) : NULL;
  int result = cuMemcpy(to.at + (size_t)to_array, from.at + (size_t)from_array, size);
  if (from.array) JNI(ReleasePrimitiveArrayCritical, from.array, from_array, JNI_ABORT);
  if (to.array) JNI(ReleasePrimitiveArrayCritical, to.array, to_array, 0);
  TRY(result);
  return SUCCESS;
}

NATIVE(cudaMemcpy, jobject to, jobject from, jlong n, jint kind) { return copy(env, to, from, n, kind); }
NATIVE(cudaMemcpyAsync, jobject to, jobject from, jlong n, jint kind, jobject s) { return copy(env, to, from, n, kind); }
NATIVE(cudaMemcpyPeer, jobject to, jint a, jobject from, jint b, jlong n) { return copy(env, to, from, n, 3); }
NATIVE(cudaMemcpyPeerAsync, jobject to, jint a, jobject from, jint b, jlong n, jobject s) { return copy(env, to, from, n, 3); }

/* As in the driver, rectangular copies move nothing. */
NATIVE(cudaMemcpy2D, jobject to, jlong a, jobject from, jlong b, jlong w, jlong h, jint kind) { return start(); }
NATIVE(cudaMemcpy2DAsync, jobject to, jlong a, jobject from, jlong b, jlong w, jlong h, jint kind, jobject s) { return start(); }
NATIVE(cudaMemcpy3D, jobject parameters) { return start(); }
NATIVE(cudaMemcpy3DAsync, jobject parameters, jobject s) { return start(); }

/* ---- Simulator ---- */

CONTROL(failNext, jstring function, jint status) {
  const char *name = JNI(GetStringUTFChars, function, NULL);
  simulated_fail_next(name, status);
  JNI(ReleaseStringUTFChars, function, name);
  return status;
}

CONTROL(fault, jint status) { simulated_fault(status); return status; }
CONTROL(calls) { return simulated_calls(); }
