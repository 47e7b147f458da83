// The calls that may end a context, and with it the memory that it owns.
#include "questions.h"
#include "reports.h"

// In a pattern, it fits every handle or device.
enum { ANY = -1 };

static int end(struct gpu_call *call, struct context context) {
  report_ending_begins();
  int status = gpu_forward(call);
  if (status == GPU_SUCCESS) {
    report_ended(context);
  }
  return status;
}

static struct context primary_of(int device) { return (struct context){ANY, device, true}; }

int destroy_context(struct gpu_call *call) {
  return end(call, (struct context){argument(call, 0), ANY, false});
}

int reset_primary(struct gpu_call *call) { return end(call, primary_of((int)argument(call, 0))); }

// Other libraries retain too, so only the driver can tell whether this release was the last.
int release_primary(struct gpu_call *call) {
  int device = (int)argument(call, 0);
  report_ending_begins();
  int status = gpu_forward(call);
  if (status == GPU_SUCCESS && cuda_primary_is(false, device)) {
    report_ended(primary_of(device));
  }
  return status;
}

// It frees nothing unless a primary context is current on its thread.
int reset_cuda_device(struct gpu_call *call) {
  if (!cuda_has_driver()) {
    return end(call, primary_of(cuda_context().device));
  }
  uintptr_t handle = cuda_handle();
  return handle ? end(call, (struct context){handle, ANY, true}) : gpu_forward(call);
}

int reset_hip_device(struct gpu_call *call) {
  return end(call, (struct context){HANDLE_OF_HIP, hip_device_of_stream(0), false});
}
