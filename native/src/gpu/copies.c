// A copy's direction and size are worked out only once its arguments have been accepted.
#include "questions.h"
#include "reports.h"

enum side { SIDE_HOST, SIDE_DEVICE, SIDE_UNKNOWN };

// The runtimes' kinds of copy begin with the four directions, in the order of enum direction.
enum { KIND_DEFAULT = 4 };
enum { TYPE_HOST = 1, TYPE_UNIFIED = 4 };

// The layouts of CUDA_MEMCPY2D, CUDA_MEMCPY3D and cudaMemcpy3DParms, which HIP's follows.
struct driver_end {
  int type;
  uintptr_t host, device, array;
};

struct driver_2d {
  struct {
    uint64_t position[2];
    struct driver_end end;
    uint64_t pitch;
  } from, to;
  uint64_t width, height;
};

struct driver_3d {
  struct {
    uint64_t position[4];
    struct driver_end end;
    uint64_t reserved, pitch, height;
  } from, to;
  uint64_t width, height, depth;
};

struct runtime_3d {
  struct {
    uintptr_t array;
    uint64_t position[3];
    uintptr_t address;
    uint64_t shape[3];
  } from, to;
  uint64_t width, height, depth;
  int kind;
};

static enum side side_at(const struct gpu_call *call, uintptr_t address) {
  switch (place_of(call, address).memory) {
    case MEMORY_DEVICE:
      return SIDE_DEVICE;
    case MEMORY_PINNED:
    case MEMORY_ORDINARY:
      return SIDE_HOST;
    default:
      // Managed pages move, and nothing tells where they are.
      return SIDE_UNKNOWN;
  }
}

static enum direction join(enum side from, enum side to) {
  return from == SIDE_UNKNOWN || to == SIDE_UNKNOWN ? DIRECTION_UNKNOWN : 2 * from + to;
}

static enum direction direction_of(const struct gpu_call *call, int kind, uintptr_t from,
                                   uintptr_t to) {
  if (kind == KIND_DEFAULT) {
    return join(side_at(call, from), side_at(call, to));
  }
  return kind >= 0 && kind < KIND_DEFAULT ? (enum direction)kind : DIRECTION_UNKNOWN;
}

// For the functions whose first argument is the target.
static int copy(struct gpu_call *call, uintptr_t kind, uintptr_t from, int64_t bytes) {
  int status = gpu_forward(call);
  if (status == GPU_SUCCESS && bytes != 0) {
    report_copied(direction_of(call, (int)kind, from, argument(call, 0)), bytes);
  }
  return status;
}

static int copy_row(struct gpu_call *call, uintptr_t kind) {
  return copy(call, kind, argument(call, 1), size_product(argument(call, 2), 1));
}

int copy_by_kind(struct gpu_call *call) { return copy_row(call, argument(call, 3)); }

int copy_by_address(struct gpu_call *call) { return copy_row(call, KIND_DEFAULT); }

int copy_to_device(struct gpu_call *call) { return copy_row(call, DIRECTION_HOST_TO_DEVICE); }

int copy_to_host(struct gpu_call *call) { return copy_row(call, DIRECTION_DEVICE_TO_HOST); }

int copy_on_device(struct gpu_call *call) { return copy_row(call, DIRECTION_DEVICE_TO_DEVICE); }

int copy_to_peer(struct gpu_call *call) {
  return copy(call, DIRECTION_DEVICE_TO_DEVICE, 0, size_product(argument(call, 4), 1));
}

int copy_runtime_2d(struct gpu_call *call) {
  return copy(call, argument(call, 6), argument(call, 2),
              size_product(argument(call, 4), argument(call, 5)));
}

int copy_runtime_3d(struct gpu_call *call) {
  const struct runtime_3d *box = (const struct runtime_3d *)argument(call, 0);
  if (!box || box->from.array || box->to.array) {
    // The width counts the array's elements. The driver is given it in bytes.
    return gpu_delegate(call);
  }
  int status = gpu_forward(call);
  int64_t bytes = size_product(box->width, size_product(box->height, box->depth));
  if (status == GPU_SUCCESS && bytes != 0) {
    report_copied(direction_of(call, box->kind, box->from.address, box->to.address), bytes);
  }
  return status;
}

static enum side side_of(const struct gpu_call *call, const struct driver_end *end) {
  if (end->type == TYPE_UNIFIED) {
    return side_at(call, end->device);
  }
  return end->type == TYPE_HOST ? SIDE_HOST : SIDE_DEVICE;
}

static void count_between(const struct gpu_call *call, const struct driver_end *from,
                          const struct driver_end *to, int64_t bytes) {
  if (bytes != 0) {
    report_copied(join(side_of(call, from), side_of(call, to)), bytes);
  }
}

int copy_driver_2d(struct gpu_call *call) {
  const struct driver_2d *area = (const struct driver_2d *)argument(call, 0);
  int status = gpu_forward(call);
  if (status == GPU_SUCCESS && area) {
    count_between(call, &area->from.end, &area->to.end, size_product(area->width, area->height));
  }
  return status;
}

int copy_driver_3d(struct gpu_call *call) {
  const struct driver_3d *box = (const struct driver_3d *)argument(call, 0);
  int status = gpu_forward(call);
  if (status == GPU_SUCCESS && box) {
    count_between(call, &box->from.end, &box->to.end,
                  size_product(box->width, size_product(box->height, box->depth)));
  }
  return status;
}
