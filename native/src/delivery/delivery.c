#include "delivery/delivery.h"

#include <dlfcn.h>
#include <unistd.h>

#include "delivery/attachment.h"
#include "delivery/critical.h"
#include "delivery/gate.h"
#include "delivery/loader.h"
#include "delivery/upcall.h"
#include "faults.h"
#include "java_threads.h"
#include "thread.h"

// A thread that can never call Java would otherwise fill its whole backlog, and keep it.
enum { MOST_BYTES_FOR_LATER = 256 << 10 };
enum { NAP_MICROS = 1000, MOST_NAPS = 200 };

struct attempt {
  struct event event;
  int32_t answer;
};

static _Atomic int64_t last_order;
// The order of the latest call that changed what is live and has been delivered.
static _Atomic int64_t last_delivered;

static _Atomic int threads_waiting_for_loader;

static bool changes_live_memory(enum event_kind kind) {
  return kind == EVENT_ALLOCATED || kind > EVENT_COPIED;
}

static int32_t send(JNIEnv *env, const struct event *event) {
  if (event->order > last_delivered) {
    last_delivered = event->order;
  }
  return upcall(env, event);
}

// Returns NULL if Java cannot run on this thread now.
static JNIEnv *catch_up(struct sender *sender) {
  JNIEnv *env = attachment_env(sender);
  if (env && sender->waits_for_loader) {
    sender->waits_for_loader = false;
    threads_waiting_for_loader--;
    lost_events += thread_get().path != sender->path_in_loader;
  }
  for (const struct event *event; env && (event = backlog_take(&sender->backlog));) {
    // Another thread's later call came first, so the peak may be wrong.
    if (event->order != 0 && last_delivered > event->order) {
      lost_events++;
    }
    send(env, event);
  }
  return env;
}

// Nobody knows when the thread's next chance comes, or in which scope. What would then count for
// the wrong one is dropped. What ends something is kept, or that would look like a leak.
static void keep_for_later(struct sender *sender, const struct event *event) {
  lost_events++;
  enum event_kind kind = event->kind;
  bool dropped = kind == EVENT_START || (kind >= EVENT_ALLOCATED && kind <= EVENT_COPIED);
  if (!dropped && sender->backlog.written < MOST_BYTES_FOR_LATER) {
    struct event unnamed = *event;
    unnamed.text = NULL;
    unnamed.text_bytes = 0;
    backlog_add(&sender->backlog, &unnamed);
  }
}

static bool must_wait(const struct sender *sender) {
  return is_in_critical_region() || loader_holder() == sender->id;
}

// A critical region ends before its thread's scope can change. A load mostly does, too.
static void wait_in_turn(struct sender *sender, const struct event *event) {
  lost_events += !backlog_add(&sender->backlog, event);
  if (!is_in_critical_region() && !sender->waits_for_loader) {
    sender->waits_for_loader = true;
    sender->path_in_loader = thread_get().path;
    threads_waiting_for_loader++;
  }
}

static void try_to_deliver(void *context) {
  struct attempt *attempt = context;
  struct event *event = &attempt->event;
  struct sender *sender = sender_of_thread();
  if (!sender || sender->delivering) {
    lost_events++;
    return;
  }
  event->order = changes_live_memory(event->kind) ? ++last_order : 0;
  if (must_wait(sender)) {
    wait_in_turn(sender, event);
    return;
  }
  sender->delivering = true;
  JNIEnv *env = catch_up(sender);
  if (env) {
    attempt->answer = send(env, event);
  } else {
    keep_for_later(sender, event);
  }
  sender->delivering = false;
}

int32_t deliver(struct event event) {
  struct attempt attempt = {event, NOT_DELIVERED};
  gate_pass(try_to_deliver, &attempt);
  return attempt.answer;
}

void deliver_call(enum event_kind kind, int64_t first, int64_t second, int64_t third,
                  int64_t fourth) {
  deliver((struct event){.kind = kind, .values = {first, second, third, fourth}});
}

static void deliver_backlog(void *record) {
  struct sender *sender = record;
  sender->delivering = true;
  lost_events += !catch_up(sender);
  sender->delivering = false;
}

void deliver_waiting(void) {
  struct sender *sender = sender_if_any();
  if (sender && !backlog_is_empty(&sender->backlog) && !sender->delivering && !must_wait(sender)) {
    gate_pass(deliver_backlog, sender);
  }
}

// A thread may be between its load and its lookup, so it gets some time. If there is no lookup, its
// events may wait for ever.
static bool has_overdue_events(void) {
  for (int naps = 0; threads_waiting_for_loader > 0 && loader_holder() == 0; naps++) {
    if (naps == MOST_NAPS) {
      return true;
    }
    usleep(NAP_MICROS);
  }
  return false;
}

int64_t count_lost_events(void) {
  static _Atomic bool overdue;
  if (!overdue && has_overdue_events()) {
    overdue = true;
  }
  return lost_events + overdue;
}

// Ranges that Java kept for it go with its last attachment.
static void on_thread_end(void *record) {
  struct sender *sender = record;
  if (sender->has_ranges_kept || !backlog_is_empty(&sender->backlog)) {
    deliver_backlog(sender);
  }
  attachment_end(sender);
}

bool delivery_start(JNIEnv *env, jclass receiver, jobject thread_group) {
  JavaVM *vm = NULL;
  jvmtiEnv *jvmti = NULL;
  bool started = java_threads_start(env, jvm_library(env)) &&
                 (*env)->GetJavaVM(env, &vm) == JNI_OK &&
                 (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) == JNI_OK &&
                 upcall_start(env, receiver) && senders_start(on_thread_end) &&
                 gate_close_at_end(jvmti) && critical_start(jvmti, deliver_waiting);
  loader_start();
  dlerror();
  if (started) {
    attachment_start(vm, (*env)->NewGlobalRef(env, thread_group));
    gate_open();
  }
  return started;
}
