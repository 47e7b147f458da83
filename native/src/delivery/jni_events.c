// The native methods of NativeEvents.java, which describes them.
#include "delivery/delivery.h"
#include "jni_methods.h"
#include "nvtx/environment.h"

#define METHOD(...) JNI_METHOD(natives_NativeEvents, __VA_ARGS__)

METHOD(jboolean, startDelivery, jobject group) { return delivery_start(env, type, group); }

METHOD(jint, injectNvtx) { return environment_inject(); }

METHOD(void, hideNvtxFromChildren) { environment_hide_from_children(); }
