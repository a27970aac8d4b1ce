/* Where generated code meets the runtime. Programs do not include this file themselves.
 *
 * Any change here takes a new version. A module states the version that it was built for, and a
 * runtime with another refuses it by name.
 *
 * This is C89 with `long long`, includes nothing, and takes no name without the prefix.
 */
#ifndef GANGWAY_ABI_H
#define GANGWAY_ABI_H

#define GANGWAY_ABI_VERSION 3

/* Kernels need the types here, but NVRTC has no GNU mode and refuses to see a host function. */
#ifdef __CUDACC_RTC__
#define __extension__
#define GANGWAY_CALL __device__
#else
#define GANGWAY_CALL
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* An integer or an address that the program worked out where a directive stood. */
__extension__ typedef long long gangway_word;
__extension__ typedef unsigned long long gangway_size;

/* ---- Modules: one for each source file ---- */

enum gangway_image_kind {
  GANGWAY_IMAGE_BINARIES = 1, /* Cubins and PTX, for the driver to load. */
  GANGWAY_IMAGE_NVCC = 2,     /* Compiled by nvcc and registered with the CUDA runtime. */
  GANGWAY_IMAGE_EMULATED = 3  /* Compiled for the CPU. */
};

typedef struct gangway_binary {
  unsigned architecture; /* 90 for sm_90. */
  unsigned is_ptx;
  const void *data; /* Aligned to 8 bytes; PTX ends with a zero byte. */
  gangway_size size;
} gangway_binary;

/* A kernel or a slot. In an emulated image a kernel's address is a `void (*)(void **arguments)`. */
typedef struct gangway_symbol {
  const char *name;
  const void *address;
} gangway_symbol;

typedef struct gangway_image {
  unsigned kind;
  unsigned binary_count;
  const gangway_binary *binaries;
  /* Set if device code crosses files. It is a weak reference to the image that the device link
   * made of all such modules; if that is there, it is used instead, and this module's kernels and
   * slots have linked_suffix after their names. */
  const struct gangway_image *linked;
  const char *linked_suffix;
  /* For the other two kinds; ends with a null name. */
  const gangway_symbol *symbols;
  /* For nvcc: the CUfunction or the device address of a symbol, in the current context. */
  void *(*resolve)(const void *address, int is_kernel);
} gangway_image;

enum gangway_kernel_flags {
  GANGWAY_KERNEL_USES_SLOTS = 1, /* Bring the slots of globals up to date before each launch. */
  GANGWAY_KERNEL_USES_HEAP = 2,
  GANGWAY_KERNEL_PRINTS = 4,     /* Only a real wait flushes its output. */
  GANGWAY_KERNEL_DEEP_STACK = 8, /* Recursion or unseen calls: the stack's size is not known. */
  /* It starts with gangway::await_previous_kernel, so it may be started early. */
  GANGWAY_KERNEL_AWAITS_PREVIOUS = 16,
  GANGWAY_KERNEL_STORES_POINTERS = 32 /* It may change a pointer that lies in memory. */
};

typedef struct gangway_kernel {
  const char *name;
  unsigned flags;
  void *state; /* The runtime's; starts null. */
} gangway_kernel;

enum gangway_global_kind {
  GANGWAY_GLOBAL_CREATE = 1, /* Present for as long as the device is in use. */
  GANGWAY_GLOBAL_COPYIN = 2,
  GANGWAY_GLOBAL_DEVICEPTR =
      3,                   /* The device sees the host's value, untranslated, at each launch. */
  GANGWAY_GLOBAL_LINK = 4, /* Present only while a data clause holds it. */
  GANGWAY_GLOBAL_UNDECLARED = 5 /* The present copy, or else the host's value at each launch. */
};

/* Several modules may list one variable. */
typedef struct gangway_global {
  const char *name;
  unsigned kind;
  unsigned is_pointer; /* An undeclared pointer's value is translated, if its target is present. */
  void *host;
  gangway_size offset, bytes; /* The part that is mapped. */
  const char *slot; /* A device pointer that must hold the device address of host; or null. */
} gangway_global;

enum gangway_module_flags {
  GANGWAY_TARGET_GPU = 1,
  GANGWAY_TARGET_HOST = 2, /* With GPU: the host, and a notice, if there is no GPU. */
  GANGWAY_TARGET_EMULATOR = 4,
  GANGWAY_TARGET_MULTICORE = 8,
  GANGWAY_MEMORY_MANAGED = 16,
  GANGWAY_MEMORY_PINNED = 32,
  GANGWAY_MEMORY_ZEROCOPY = 64,
  GANGWAY_MEMORY_UNIFIED = 128,
  GANGWAY_ALWAYS_SYNCHRONOUS = 256, /* -acc=sync: async clauses are not honoured. */
  GANGWAY_ZERO_ALLOCATIONS = 512    /* -gpu=zeroinit: data that is created starts as zeros. */
};

typedef struct gangway_module {
  unsigned abi_version;
  unsigned flags;
  const char *file;
  const gangway_image *image; /* Null if there is no device code. */
  const gangway_global *globals;
  unsigned global_count;
  void *state; /* The runtime's; starts null. */
} gangway_module;

/* From a constructor and a destructor of the file. Neither touches a device that is not in use,
 * and a directive that runs before the constructor registers its module itself. */
GANGWAY_CALL void gangway_register_module(gangway_module *module);
GANGWAY_CALL void gangway_unregister_module(gangway_module *module);

/* From the same constructor, with the address of the file's __dso_handle. It lets the runtime run
 * the static destructors of that program or library before the CUDA driver shuts down. */
GANGWAY_CALL void gangway_register_owner(gangway_module *module, void *dso_handle);

enum gangway_construct {
  GANGWAY_PARALLEL = 1,
  GANGWAY_SERIAL = 2,
  GANGWAY_KERNELS = 3,
  GANGWAY_DATA = 4,
  GANGWAY_ENTER_DATA = 5,
  GANGWAY_EXIT_DATA = 6,
  GANGWAY_UPDATE = 7,
  GANGWAY_HOST_DATA = 8,
  GANGWAY_DECLARE = 9,
  GANGWAY_WAIT = 10,
  GANGWAY_INIT = 11,
  GANGWAY_SHUTDOWN = 12,
  GANGWAY_SET = 13
};

/* A directive. */
typedef struct gangway_site {
  gangway_module *module;
  const char *file;
  const char *function;
  unsigned line;
  unsigned construct;
  void *state; /* The runtime's; starts null. */
} gangway_site;

/* ---- Data ---- */

enum gangway_action {
  GANGWAY_COPY = 1,
  GANGWAY_COPYIN = 2,
  GANGWAY_COPYOUT = 3,
  GANGWAY_CREATE = 4,
  GANGWAY_PRESENT = 5,
  GANGWAY_NO_CREATE = 6,
  GANGWAY_DEVICEPTR = 7,
  GANGWAY_ATTACH = 8,
  GANGWAY_DETACH = 9,
  GANGWAY_DELETE = 10,
  GANGWAY_UPDATE_SELF = 11,
  GANGWAY_UPDATE_DEVICE = 12,
  /* The rest are only for compute regions. */
  /* A device copy of the host's bytes that lasts for the region and is not in the present table. */
  GANGWAY_FIRSTPRIVATE = 13,
  /* Copies the object's value into the caller's buffer at `device`, to be a kernel argument. */
  GANGWAY_VALUE = 14
};

enum gangway_modifier {
  GANGWAY_ZERO = 1,
  GANGWAY_ALWAYS_IN = 2,
  GANGWAY_ALWAYS_OUT = 4,
  GANGWAY_CAPTURE = 8,
  GANGWAY_FINALIZE = 16,
  GANGWAY_IF_PRESENT = 32,
  /* No clause asked for it. An array may be partly present: that part is used as it is. Implicit
   * items of one directive that overlap are mapped as one block, and only the bytes of those that
   * copy out are written back. */
  GANGWAY_IMPLICIT = 64,
  /* `base` is the value of a pointer whose extent no clause gives. Null, device and managed
   * addresses pass through, and present data is used as it is: the block that holds the bounds if
   * there are any, else one that was mapped through this very pointer value, else the one that
   * holds or ends at it. Failing that, the action applies to the bounds; with no bounds PRESENT is
   * an error, and NO_CREATE gives an address that faults, naming the pointer, when it is used. */
  GANGWAY_POINTER = 128,
  /* With VALUE: if the object is present, the value is that of its device copy. */
  GANGWAY_PREFER_DEVICE = 256,
  /* With COPY: a scalar that only the end of a gang reduction touches; see gangway_region_result.
   */
  GANGWAY_RESULT = 512,

  /* The rest are only for items of a compute region that no clause states. */
  /* `base` is a record, and bounds[rank] gives the bytes of it that kernels use. If some of the
   * record is present but no one block holds those, kernels get a copy that is put together from
   * the blocks and the host's bytes. */
  GANGWAY_RECORD = 1024,
  /* Kernels may write to the item, whatever its action. */
  GANGWAY_WRITTEN = 2048,
  /* With COPYIN: kernels write through pointers with no bounds. If one of those leads into the
   * item, it is copied out too. */
  GANGWAY_NARROWED = 4096,
  /* The bounds of this pointer are only an upper bound of what kernels touch, and may reach beyond
   * its array. The runtime copies what it can read of them, and copies back only what has changed.
   */
  GANGWAY_LOOSE = 8192,
  /* Kernels may store a pointer to the item in memory. This is for items of clauses too. */
  GANGWAY_ESCAPES = 16384,
  /* Kernels go through the pointers in `members`, or through this one if it has no bounds. */
  GANGWAY_FOLLOWED = 32768,
  /* Kernels may assign to them. If this item made the copy, the host gets the new values as host
   * addresses, and the region waits for that. */
  GANGWAY_MOVES_POINTERS = 65536,
  /* After its member_count offsets, `members` has as many again: that of each pointer's leader.
   * Pointers with one leader lead into one array, as a vector's three do, and keep their distances
   * however much of it is present. */
  GANGWAY_HAS_LEADERS = 131072,
  /* Kernels call functions that use globals. If the section lies in an undeclared one, which those
   * would then look for in its block, all of that is copied in. */
  GANGWAY_BESIDE_GLOBALS = 262144,
  /* Kernels reach other data through pointers that they load, or through globals. */
  GANGWAY_BESIDE_POINTERS = 524288,
  /* Like LOOSE, but the bounds mean nothing: kernels may touch any part of the array. */
  GANGWAY_UNBOUNDED = 1048576,
  /* With FIRSTPRIVATE: those of `members` that lead into the object lead into its copy. */
  GANGWAY_POINTS_INTO_ITSELF = 2097152,
  /* Kernels only go forwards from this pointer, so a block that ends at it is another array. On
     an item without POINTER, this is said of the pointers in `members`. */
  GANGWAY_FORWARDS = 4194304,
  /* With LOOSE: the bounds were worked out from the host's values, and the device's may be greater.
   * The array is present. */
  GANGWAY_STALE = 8388608
};

/* One dimension of a section, outermost first. */
typedef struct gangway_bound {
  gangway_word lower, length;
  gangway_size stride; /* Bytes from one element to the next. */
  gangway_word extent; /* Elements in the array, or -1 if that is not known. */
  /* After the first dimension: the elements of the one before are pointers to these rows. */
  int through_pointer;
} gangway_bound;

/* Items of one directive are mapped in order, pointers are attached once all are mapped, and the
 * same data may appear more than once: `copyin(a) copyout(a)` is `copy(a)`. */
typedef struct gangway_item {
  const char *name; /* As written: "a[0:n]". */
  unsigned action;
  unsigned modifiers;
  void *base;         /* The object, or element 0 of the first dimension. */
  void **pointer;     /* Where `base` was read from, to attach it if that is present; or null. */
  gangway_size bytes; /* If rank is 0. */
  unsigned rank;
  const gangway_bound *bounds;
  /* Offsets of pointers in the object. In a copy that this item makes, those whose targets are
   * present (or that point just past one) hold device addresses; the host's values are kept. */
  unsigned member_count;
  const unsigned *members;
  /* Set for a compute region: the device address that corresponds to `base`, and the size and
   * device address of the present block that holds the data, or 0. */
  void *device;
  gangway_size present_bytes;
  void *present_begin;
  /* If not 0: the items with this number are compared as pointers, so they get one block if they
   * may lie in one array. */
  unsigned family;
  unsigned write_unit; /* If not 0: kernels write whole, aligned units of this many bytes. */
} gangway_item;

enum gangway_queue_number { GANGWAY_ASYNC_NOVAL = -1, GANGWAY_ASYNC_SYNC = -2 };
enum gangway_wait_count { GANGWAY_WAIT_ALL = -1 };

/* The async and wait clauses. A null pointer to this means that there are neither. */
typedef struct gangway_queues {
  gangway_word async;
  int wait_count;
  const gangway_word *waits;
  int has_wait_device;
  gangway_word wait_device;
} gangway_queues;

/* Enters a data construct or a declare in a function, and keeps all that it needs of the
 * arguments. gangway_data_end suits the cleanup attribute, and does nothing for a null handle. */
GANGWAY_CALL void *gangway_data_begin(gangway_site *site, gangway_item *items, unsigned count,
                                      const gangway_queues *queues);
GANGWAY_CALL void gangway_data_end(void **handle);

/* enter data, exit data, update and wait, as the site says. */
GANGWAY_CALL void gangway_execute(gangway_site *site, gangway_item *items, unsigned count,
                                  const gangway_queues *queues);

/* The address that host_data gives; IF_PRESENT and POINTER apply. */
GANGWAY_CALL void *gangway_use_device(gangway_site *site, const gangway_item *item);

/* init, shutdown and set, as the site says. Each pointer is null if its clause is absent. */
GANGWAY_CALL void gangway_control(gangway_site *site, const char *device_type,
                                  const gangway_word *device_number,
                                  const gangway_word *default_async);

/* ---- Compute regions ---- */

/* Lives on the launcher's stack. */
typedef struct gangway_region {
  gangway_word opaque[32];
} gangway_region;

enum gangway_way_kind {
  GANGWAY_WAY_OBJECT,
  GANGWAY_WAY_POINTER,
  GANGWAY_WAY_ENCLOSING /* A pointer into an array of which the variable may be a part. */
};

/* A way in which a region reaches memory: an object of that size, or a pointer with its item. */
typedef struct gangway_way {
  gangway_word address;
  gangway_size bytes;
  const gangway_item *item; /* Null if it has none. */
  unsigned kind;
} gangway_way;

/* Which of the pointers that kernels load from memory might lead into a variable. */
enum gangway_loads { GANGWAY_LOADS_NONE, GANGWAY_LOADS_LISTED, GANGWAY_LOADS_ANY };

/* Before a region begins: whether it may reach the variable at `host` in one of those ways, or
 * through a pointer that it loads. */
GANGWAY_CALL int gangway_has_other_name(gangway_site *site, gangway_word host, gangway_size bytes,
                                        const gangway_way *ways, unsigned count, unsigned loads);

/* A variable or a member whose value a launcher needs, and the place for that value. */
typedef struct gangway_operand {
  gangway_word host;
  void *value;
  gangway_size bytes;
} gangway_operand;

/* Before a region begins: reads the operands of the sections that are inferred for `arrays`, from
 * the device if they are present. That takes a wait, which is spared if all the arrays are present
 * too. The result is then GANGWAY_LOOSE | GANGWAY_STALE, and otherwise 0. */
GANGWAY_CALL unsigned gangway_read_extents(gangway_site *site, const gangway_queues *queues,
                                           const gangway_operand *operands, unsigned count,
                                           const gangway_word *arrays, unsigned array_count);

/* Returns 0, and needs no end, if the current device is the host: the caller then runs the host
 * version. The arguments stay valid until gangway_region_end. */
GANGWAY_CALL int gangway_region_begin(gangway_region *region, gangway_site *site,
                                      gangway_item *items, unsigned count,
                                      const gangway_queues *queues);
GANGWAY_CALL void gangway_region_end(gangway_region *region);

/* Gives a pointer that only marks a place in another item's data the device address
 * that matches that item's. */
GANGWAY_CALL void gangway_translate_like(gangway_item *mark, const gangway_item *data);

/* Reads the operands as the region's kernels will see them. */
GANGWAY_CALL void gangway_region_operands(gangway_region *region, const gangway_operand *operands,
                                          unsigned count);

/* Stops the program unless the items with these numbers are as far apart as on the host. */
GANGWAY_CALL void gangway_check_distance(gangway_region *region, unsigned one, unsigned other);

/* Names pointers that the region's kernels load from memory, for the message about
 * a fault. The text lasts as long as the module. */
GANGWAY_CALL void gangway_region_loads(gangway_region *region, const char *pointers);

typedef struct gangway_capacity {
  unsigned multiprocessors;
  unsigned resident_blocks; /* Of the kernel, with that many threads, on the whole device. */
  unsigned max_threads;     /* In one block of the kernel. */
} gangway_capacity;

/* The same for the same device, kernel and block size, so that reductions repeat bit for bit. */
GANGWAY_CALL gangway_capacity gangway_region_capacity(gangway_region *region,
                                                      gangway_kernel *kernel, unsigned threads);

/* Device memory, aligned to 256 bytes, for the region's kernels until its end. */
GANGWAY_CALL void *gangway_region_scratch(gangway_region *region, gangway_size bytes);

/* Copies device memory to the host once the region's kernels so far have finished. */
GANGWAY_CALL void gangway_region_read(gangway_region *region, void *host, const void *device,
                                      gangway_size bytes);

/* Reads up to 8 bytes of host memory if they are present or managed, and otherwise gives 0. It
 * serves estimates of trip counts, which must not follow a pointer blindly. */
GANGWAY_CALL gangway_word gangway_region_peek(gangway_region *region, const void *host,
                                              unsigned bytes);

/* Where a gang reduction leaves a scalar of at most 16 bytes. The kernel combines its total with
 * `initial` if has_initial, and otherwise with what is at `target`. A RESULT item that is not
 * present in a synchronous region gets mapped host memory, and needs no transfer. */
typedef struct gangway_result {
  void *target;
  gangway_size has_initial;
  gangway_size initial[2];
} gangway_result;

GANGWAY_CALL gangway_result gangway_region_result(gangway_region *region, unsigned item);

/* For the next launch, whose last gang to finish completes its reductions. That gang leaves
 * `counter` at 0, and at its very end stores `epoch` to `done` unless that is null, so that the
 * host may spin on it instead of waiting for the queue. */
typedef struct gangway_finish {
  unsigned *counter;
  unsigned *done;
  unsigned epoch;
} gangway_finish;

GANGWAY_CALL gangway_finish gangway_region_finish(gangway_region *region);

typedef struct gangway_shape {
  unsigned grid[3];
  unsigned lanes, workers; /* The block's x and y. */
  unsigned shared_bytes;
} gangway_shape;

/* `arguments` points to each argument and `sizes` gives their sizes; they are copied at once. */
GANGWAY_CALL void gangway_launch(gangway_region *region, gangway_kernel *kernel,
                                 const gangway_shape *shape, void **arguments,
                                 const unsigned *sizes, unsigned count);

/* Between these two the thread does nothing that could tell whether a kernel has finished, except
 * through directives. A synchronous region that only touches the device's own memory then returns
 * without waiting, and the outermost end waits. They nest, and suit the cleanup attribute. */
GANGWAY_CALL int gangway_elision_begin(void);
GANGWAY_CALL void gangway_elision_end(int *unused);
/* Around code between them that could tell. The second suits the cleanup attribute. */
GANGWAY_CALL unsigned gangway_elision_pause(void);
GANGWAY_CALL void gangway_elision_resume(const unsigned *paused);

/* Whether this thread has dropped a wait, and the wait itself. */
GANGWAY_CALL int gangway_has_dropped_wait(void);
GANGWAY_CALL void gangway_settle(void);
/* Whether a kernel that loads the pointer whose host address is `slot` surely gets none to memory
 * that the host can reach. With a stride, it may load any that far apart in the same present block.
 * The slot need not be present if it lies in a variable that the kernel was given. */
GANGWAY_CALL int gangway_leads_to_device(gangway_word slot, gangway_size stride, int is_variable);

/* For a directive that its if or self clause keeps from the device: carries out the wait clause. If
 * the host is about to run its region, that also waits for the queue of the async clause. */
GANGWAY_CALL void gangway_skip(const char *file, unsigned line, const gangway_queues *queues,
                               int runs_on_host);

/* Storage for a private section in the host version of a region; `from` may be null. The second
 * suits the cleanup attribute. */
GANGWAY_CALL void *gangway_private_begin(const void *from, gangway_size bytes,
                                         gangway_size alignment, const char *file, unsigned line);
GANGWAY_CALL void gangway_private_end(void **copy);

/* Stops the program with the directive's file and line. */
GANGWAY_CALL void gangway_fail(gangway_site *site, const char *message, gangway_word value);

#ifdef __cplusplus
}
#endif

#endif
