// The native methods of Ranges.java, which use all of NVTX's ways to mark a range.
#include <jni.h>
#include <nvtx3/nvToolsExt.h>
#include <stdlib.h>

#define METHOD(result, name, ...)                                                       \
  JNIEXPORT result Java_io_memtrace_system_nvtx_Ranges_##name(JNIEnv *env, jclass type, \
                                                              ##__VA_ARGS__)

#define ATTRIBUTES(kind, field, value)                               \
  (&(nvtxEventAttributes_t){.version = NVTX_VERSION,                 \
                            .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,   \
                            .messageType = NVTX_MESSAGE_TYPE_##kind, \
                            .message.field = value})

static nvtxDomainHandle_t domain;

// NVTX looks for a tool only once, and here that is before anything can patch this library.
__attribute__((constructor)) static void load(void) {
  domain = nvtxDomainCreateA("tests");
  nvtxRangePushA("constructor");
  nvtxRangePop();
}

METHOD(jint, push, jstring name) {
  const char *text = (*env)->GetStringUTFChars(env, name, NULL);
  int level = nvtxRangePushA(text);
  (*env)->ReleaseStringUTFChars(env, name, text);
  return level;
}

METHOD(jint, pop) { return nvtxRangePop(); }

METHOD(jint, pushInDomain) {
  return nvtxDomainRangePushEx(domain, ATTRIBUTES(ASCII, ascii, "in domain"));
}

// A domain is known by its name.
METHOD(jint, popInDomain) { return nvtxDomainRangePop(nvtxDomainCreateW(L"tests")); }

METHOD(jlong, start) { return (jlong)nvtxRangeStartA("started"); }

METHOD(void, end, jlong id) { nvtxRangeEnd((nvtxRangeId_t)id); }

METHOD(jlong, malloc, jlong bytes) { return (jlong)malloc(bytes); }

METHOD(void, everyKindOfName) {
  wchar_t endless[2000] = {0};
  for (int at = 0; at < 1999; at++) {
    endless[at] = 0x1F600;
  }
  const nvtxEventAttributes_t *pushed[] = {
      ATTRIBUTES(ASCII, ascii, "narrow \xC3\xA9"),
      ATTRIBUTES(ASCII, ascii, "broken \xFF"),
      ATTRIBUTES(UNICODE, unicode, L"wide \xE9\x20AC\x1F600"),
      ATTRIBUTES(UNICODE, unicode, endless),
      ATTRIBUTES(REGISTERED, registered, nvtxDomainRegisterStringA(domain, "registered")),
      ATTRIBUTES(REGISTERED, registered, nvtxDomainRegisterStringW(NULL, L"registered wide")),
      ATTRIBUTES(ASCII, ascii, NULL),
      NULL};
  for (size_t at = 0; at < sizeof pushed / sizeof pushed[0]; at++) {
    nvtxRangePushEx(pushed[at]);
    nvtxRangePop();
  }
  nvtxRangePushW(L"pushed wide");
  nvtxMarkA("a mark is no range");
  nvtxRangePop();
  nvtxRangeEnd(nvtxRangeStartW(L"started wide"));
  nvtxRangeEnd(nvtxRangeStartEx(ATTRIBUTES(ASCII, ascii, "started with attributes")));
  nvtxDomainRangeEnd(domain,
                     nvtxDomainRangeStartEx(domain, ATTRIBUTES(ASCII, ascii, "started in domain")));
}
