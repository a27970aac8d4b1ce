/* Where generated code meets the runtime: every entry point, and every struct that both read.
 * Programs do not include this file themselves. A launcher uses it like this:
 *
 *   gangway_region_begin(&region, &site, items, 2, 0);   // the data actions
 *   gangway_launch(&region, &record);                    // once for each kernel
 *   gangway_region_end(&region);                         // the copies back, and the wait
 *
 * Any change here takes a new version, which is also the number in libgangway.so.N. A module states
 * the version that it was built for, and a runtime with another refuses it by name.
 *
 * Kernels that are compiled for the emulated device also call emulator/calls.h, which stands in for
 * the GPU's instructions. The version covers that too.
 *
 * This is C89 with `long long`, includes nothing, and takes no name without the prefix.
 */
#ifndef GANGWAY_ABI_H
#define GANGWAY_ABI_H

#define GANGWAY_ABI_VERSION 4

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
  unsigned abi_version;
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
  GANGWAY_LAUNCHES_AT_ONCE = 1024,  /* -gpu=nodefer: no launch is held back, and no wait dropped. */
  GANGWAY_ZERO_ALLOCATIONS = 512,   /* -gpu=zeroinit: data that is created starts as zeros. */
  GANGWAY_FUSES_SCRATCH = 2048,     /* Some fused kernel may keep an array in registers. */
  GANGWAY_PASSES_CONSTANTS = 4096   /* Any argument may lie in read-only memory, as in Fortran. */
};

/* The version and the file keep their places in every version, so that a refusal can name them. */
typedef struct gangway_module {
  unsigned abi_version;
  unsigned flags;
  const char *file;
  const gangway_image *image; /* Null if there is no device code. */
  const gangway_global *globals;
  unsigned global_count;
  /* The address of the file's __dso_handle, or null. It lets the runtime run the static destructors
   * of that program or library before the CUDA driver shuts down. */
  void *dso_handle;
  void *state; /* The runtime's; starts null. */
} gangway_module;

/* From a constructor and a destructor of the file. Neither touches a device that is not in use,
 * and a directive that runs before the constructor registers its module itself. */
GANGWAY_CALL void gangway_register_module(gangway_module *module);
GANGWAY_CALL void gangway_unregister_module(gangway_module *module);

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

enum gangway_relation_kind {
  /* The item is a pointer that only marks a place in the other's data, as `end` does in
   * `for (p = begin; p != end; ++p)`. It gets the device address that matches the other's. */
  GANGWAY_MARKS = 1,
  /* Kernels subtract the two, so they must be as far apart as on the host. */
  GANGWAY_SUBTRACTED = 2
};

/* Between two items of a compute region, by their numbers. */
typedef struct gangway_relation {
  unsigned kind;
  unsigned item, other;
} gangway_relation;

/* What a compute region's kernels do with pointers. */
typedef struct gangway_pointers {
  const char *loaded; /* Those that they load from memory, for a fault's message; or null. */
  unsigned relation_count;
  const gangway_relation *relations; /* The runtime takes them in order. */
} gangway_pointers;

/* A directive. */
typedef struct gangway_site {
  gangway_module *module;
  const char *file;
  const char *function;
  unsigned line;
  unsigned construct;
  const gangway_pointers *pointers; /* Null if there is nothing to say. */
  void *state;                      /* The runtime's; starts null. */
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
  /* `base` is a record, and its layout gives the bytes of it that kernels use. If some of the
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
  /* Kernels go through the pointers in its layout, or through this one if it has no bounds. */
  GANGWAY_FOLLOWED = 32768,
  /* Kernels may assign to them. If this item made the copy, the host gets the new values as host
   * addresses, and the region waits for that. */
  GANGWAY_MOVES_POINTERS = 65536,
  /* Kernels call functions that use globals. If the section lies in an undeclared one, which those
   * would then look for in its block, all of that is copied in. */
  GANGWAY_BESIDE_GLOBALS = 131072,
  /* Kernels reach other data through pointers that they load, or through globals. */
  GANGWAY_BESIDE_POINTERS = 262144,
  /* Like LOOSE, but the bounds mean nothing: kernels may touch any part of the array. */
  GANGWAY_UNBOUNDED = 524288,
  /* With FIRSTPRIVATE: those of its pointers that lead into the object lead into its copy. */
  GANGWAY_POINTS_INTO_ITSELF = 1048576,
  /* Kernels only go forwards from this pointer, so a block that ends at it is another array. */
  GANGWAY_FORWARDS = 2097152,
  /* With LOOSE: the bounds were worked out from the host's values, and the device's may be greater.
   * The array is present. */
  GANGWAY_STALE = 4194304,

  /* For an item of a clause: its layout has `containers`, or `hops`. */
  GANGWAY_CONTAINERS = 8388608,
  GANGWAY_HOPS = 16777216
};

/* One dimension of a section, outermost first. */
typedef struct gangway_bound {
  gangway_word lower, length;
  gangway_size stride; /* Bytes from one element to the next. */
  gangway_word extent; /* Elements in the array, or -1 if that is not known. */
  /* After the first dimension: the elements of the one before are pointers to these rows. */
  int through_pointer;
} gangway_bound;

enum gangway_member_kind {
  GANGWAY_MEMBER_ANY_WAY,  /* It may also point just past its array. */
  GANGWAY_MEMBER_FORWARDS, /* As GANGWAY_FORWARDS says of an item. */
  /* It leads into the array that its leader does, as a vector's three pointers do. They keep their
   * distances however much of that is present. */
  GANGWAY_MEMBER_RELATED
};

/* A pointer inside an item's object. */
typedef struct gangway_member {
  unsigned offset;
  unsigned kind;
  unsigned leader; /* With RELATED: the offset of that pointer, which may be this one. */
} gangway_member;

/* ---- Parts: what lies behind the pointers and containers in an object ----
 *
 * The parts of `struct { int n; std::vector<double> v; double *rows[4]; } s` make a tree:
 *
 *   s           ARRAY of one record
 *     s.v       VECTOR at offset 8
 *     s.rows    ARRAY of four pointers at offset 32
 *       s.rows[:]   POINTER at offset 0
 */

enum gangway_part_kind {
  GANGWAY_PART_ARRAY, /* `count` elements that lie in place. */
  GANGWAY_PART_POINTER,
  /* The rest are containers. Each has a header of these words. */
  GANGWAY_PART_VECTOR,    /* Begin, end, and the end of the storage. */
  GANGWAY_PART_BITS,      /* The same, with the number of a bit after each of the first two. */
  GANGWAY_PART_VALARRAY,  /* Count and begin. */
  GANGWAY_PART_SPAN,      /* Begin and count. */
  GANGWAY_PART_FIXED_SPAN /* Begin; there are `count` elements. */
};

/* What a compute region does with a part. */
enum gangway_part_flags {
  GANGWAY_PART_WRITTEN = 1,
  GANGWAY_PART_BOUNDED = 2,   /* The launcher has bounds for it. */
  GANGWAY_PART_LOOSE = 4,     /* As GANGWAY_LOOSE. */
  GANGWAY_PART_SINGLE = 8,    /* Only element 0 is used. */
  GANGWAY_PART_HAS_ITEM = 16, /* An item maps it and sets its pointer, so it is only searched. */
  GANGWAY_PART_BY_VALUE = 32, /* Kernels get the host's value of it, even if it is present. */
  GANGWAY_PART_ONLY_SIZE = 64,
  GANGWAY_PART_MUST_BE_PRESENT = 128,
  GANGWAY_PART_MOVES = 256,      /* Kernels may assign to the container's header. */
  GANGWAY_PART_COPIED = 512,     /* A variable that no item maps, and that needs a copy. */
  GANGWAY_PART_OPAQUE = 1024,    /* Kernels may go through any pointer in its elements. */
  GANGWAY_PART_REPOINTED = 2048, /* Kernels assign to pointers in its elements. */
  /* Kernels compare the pointer with the address in a variable, so it is set if its data is
   * present. Nothing is copied for it. */
  GANGWAY_PART_COMPARED = 4096,
  /* With that: they compare it with the pointer at offset `count` of its record instead. It keeps
   * its distance from that one. */
  GANGWAY_PART_FOLLOWS = 8192
};

typedef struct gangway_part {
  const char *name;
  unsigned kind, flags;
  gangway_size offset; /* In each element of the part that holds it. */
  gangway_size stride, count;
  /* Positions in the table, or 0: of the first part in its elements, and of the one beside it. */
  unsigned inner, next;
  /* The offsets of the pointers in an element, whether or not they are parts. It may list none. */
  unsigned pointer_count;
  const unsigned *pointers;
} gangway_part;

typedef struct gangway_elements {
  void *begin;
  gangway_word count; /* For GANGWAY_PART_BITS, in words. */
} gangway_elements;

GANGWAY_CALL gangway_elements gangway_elements_of(const gangway_part *container, void *header);

/* The length of `v[2:]`. */
#define GANGWAY_TO_END (-0x7fffffffffffffffLL - 1)

/* For an item of a clause that names the elements of a container, or containers. Its action
 * applies to the elements of every container within, too. Where the parts are ONLY_SIZE it does
 * not, and transfers only leave their headers alone. */
typedef struct gangway_containers {
  const gangway_part *own; /* The container whose elements the item names, or null. */
  void *header;
  const gangway_part *table; /* The first is an array of the item's elements. */
  unsigned rank;             /* The bounds of inner containers, as in `v[0:n][0:m]`. */
  const gangway_bound *bounds;
} gangway_containers;

/* A pointer on the way to a section, such as `a` or `a->b` in `a->b->c[0:n]`. */
typedef struct gangway_hop {
  const char *name;
  gangway_word slot;   /* Its address. */
  gangway_word record; /* What it leads to, which holds the next pointer. */
  gangway_size bytes;
} gangway_hop;

/* What the compiler knows of the inside of an item's object. */
typedef struct gangway_layout {
  /* In a copy that the item makes, those of these pointers whose targets are present hold device
   * addresses. The host's values are kept. */
  unsigned member_count;
  const gangway_member *members;
  gangway_size used_offset, used_bytes; /* With RECORD. */
  const gangway_containers *containers;
  unsigned hop_count;
  const gangway_hop *hops;
} gangway_layout;

/* Items of one directive are mapped in order, pointers are attached once all are mapped, and the
 * same data may appear more than once: `copyin(a) copyout(a)` is `copy(a)`. */
typedef struct gangway_item {
  const char *name; /* As written: "a[0:n]". */
  unsigned action;
  unsigned modifiers;
  void *base;         /* The object, or element 0 of the first dimension. */
  void **pointer;     /* Where `base` was read from, to attach it if that is present; or null. */
  gangway_size bytes; /* If rank is 0. */
  const gangway_bound *bounds;
  const gangway_layout *layout; /* Null if there is nothing to say. */
  /* Set for a compute region: the device address that corresponds to `base`, and the size and
   * device address of the present block that holds the data, or 0. */
  void *device;
  gangway_size present_bytes;
  void *present_begin;
  unsigned rank; /* The number of bounds. */
  /* If not 0: `pointer` is the first field of an array descriptor of this size. Attaching and
   * detaching then also give the device's copy the rest of it, which holds the array's bounds. */
  unsigned descriptor_bytes;
  /* If not 0: the items with this number are compared as pointers, so they get one block if they
   * may lie in one array. */
  unsigned family;
  unsigned write_unit; /* If not 0: kernels write whole, aligned units of this many bytes. */
} gangway_item;

/* As in openacc.h. */
enum gangway_queue_number {
  GANGWAY_ASYNC_SYNC = -1,
  GANGWAY_ASYNC_DEFAULT = -3,
  GANGWAY_ASYNC_NOVAL = -4
};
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
/* The same for a container. Returns `copy`, which gets the `bytes` bytes of `object` with the
 * device's addresses in its header. */
GANGWAY_CALL void *gangway_use_container(gangway_site *site, const gangway_item *item, void *object,
                                         gangway_size bytes, void *copy);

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

/* Where an object lies on the host. */
typedef struct gangway_object {
  gangway_word address;
  gangway_size bytes;
} gangway_object;

/* The parts that a region reaches. Those that are absent are copied for it, and the device's
 * pointers to them are set. */
typedef struct gangway_reach {
  const gangway_part *table;
  const gangway_object *variables; /* For the first part in the table, and each one beside it. */
  /* Fills in the lower bound and the length of a part; returns 0 if it cannot tell. `rows` has the
   * subscript of each part around it, outermost first. */
  int (*bounds)(void *walk, const gangway_word *inputs, unsigned part, const gangway_word *rows,
                gangway_word *section);
  const gangway_word *inputs;
  int writes_unseen; /* Kernels may write through pointers that are not among the parts. */
  unsigned lone_count;
  const gangway_object *lone; /* Variables to which, as the kernels assume, no pointer leads. */
} gangway_reach;

GANGWAY_CALL int gangway_region_begin_reaching(gangway_region *region, gangway_site *site,
                                               gangway_item *items, unsigned count,
                                               const gangway_queues *queues,
                                               const gangway_reach *reach);

/* For `bounds`: up to 8 bytes as the kernels will see them, or 0 if they cannot be read. A word of
 * a container's header has the host's value. */
GANGWAY_CALL gangway_word gangway_walk_load(void *walk, gangway_word address, unsigned bytes,
                                            int is_in_header);
/* Likewise, the host's address of what the kernels will find a pointer to lead to. */
GANGWAY_CALL gangway_word gangway_walk_pointer(void *walk, gangway_word address);

/* Likewise, the least and the greatest of `count` integers that lie `stride` bytes apart. */
typedef struct gangway_extremes {
  gangway_word minval, maxval;
} gangway_extremes;
GANGWAY_CALL gangway_extremes gangway_walk_extremes(void *walk, gangway_word first,
                                                    gangway_word count, gangway_word stride,
                                                    unsigned bytes, int is_signed);

/* Where a region may store. What lies behind data is all that its pointers lead to, at any depth.
 */
enum gangway_stores {
  GANGWAY_STORES_IN_ARRAY, /* Anywhere in the array that holds the address `where`. */
  GANGWAY_STORES_BEHIND_ARRAY,
  GANGWAY_STORES_IN_PART, /* In any row of part number `where`. */
  GANGWAY_STORES_BEHIND_PART,
  GANGWAY_STORES_IN_GLOBALS /* In those of declare directives, and behind them. */
};

/* For `bounds`: they are wrong if such stores can reach the bytes from begin to end. The region
 * then stops, unless the part is present and so has no need of them. */
GANGWAY_CALL void gangway_walk_watch(void *walk, unsigned stores, gangway_word where,
                                     gangway_word begin, gangway_word end);

/* Reads the operands as the region's kernels will see them. */
GANGWAY_CALL void gangway_region_operands(gangway_region *region, const gangway_operand *operands,
                                          unsigned count);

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

/* For a launch whose last gang to finish completes its reductions. That gang leaves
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

enum gangway_block_form { GANGWAY_BLOCK_SINGLE, GANGWAY_BLOCK_FLAT, GANGWAY_BLOCK_ROWS };
enum gangway_owner { GANGWAY_EACH_GANG, GANGWAY_EACH_WORKER, GANGWAY_EACH_THREAD };
enum gangway_wish_flags {
  GANGWAY_ONE_WAVE = 1,        /* No more gangs than the device holds at once. */
  GANGWAY_WORKERS_SYNC = 2,    /* Workers have barriers and reductions of their own. */
  GANGWAY_SIZES_ARE_HINTS = 4, /* The program cannot tell whether its clauses' sizes are kept. */
  GANGWAY_LONG_ITERATIONS = 8, /* Threads work alone, and long enough for small blocks to pay. */
  GANGWAY_SHARES_ROWS = 16     /* Neighbouring gangs load the same data, so a few waves beat one. */
};

/* A gang loop. */
typedef struct gangway_work {
  gangway_size trips;  /* 0 if not known. */
  gangway_size jammed; /* The trips that unroll-and-jam leaves; 0 if the loop is not unrolled. */
  unsigned owner;      /* What runs one iteration. */
  unsigned dimension;  /* From 0. */
} gangway_work;

/* What the compiler has planned for a launch. */
typedef struct gangway_wish {
  unsigned form, flags;
  unsigned threads;     /* In a block, where no clause says. */
  unsigned max_threads; /* The kernel's launch bound, or 0. */
  unsigned max_workers;
  gangway_word lanes, workers, gangs[3]; /* From clauses; 0 where there is none. */
  gangway_size lane_trips;               /* Of a typical inner vector loop; 0 if not known. */
  gangway_size scratch[3];               /* Bytes for each gang, worker and thread. */
  unsigned work_count;
  const gangway_work *work;
} gangway_wish;

/* The same for the same device, kernel and wish, so that reductions repeat bit for bit. */
GANGWAY_CALL gangway_shape gangway_choose_shape(gangway_region *region,
                                                const gangway_kernel *kernel,
                                                const gangway_wish *wish);

/* All that a launch depends on. The runtime keeps nothing from the calls that led up to it, so it
 * may compare a record with an earlier one, keep it, and issue it again. */
typedef struct gangway_launch_record {
  const gangway_kernel *kernel;
  gangway_shape shape;
  void **arguments; /* The address of each. */
  const unsigned *sizes;
  unsigned argument_count;
  const gangway_finish *finish; /* The argument of that type, if there is one. */
} gangway_launch_record;

/* Copies the record and its arguments before it returns. */
GANGWAY_CALL void gangway_launch(gangway_region *region, const gangway_launch_record *record);

/* ---- Fusion ----
 *
 * The compiler expects some regions to follow one another, and has one kernel that does the work of
 * them all. Such a region does its data actions and then hands the runtime its variables, in place
 * of launching. When other work comes, the runtime calls the launcher of the longest fusion whose
 * regions it has. If that declines, each region launches its own kernels. So the expectation
 * affects only speed.
 */

/* A variable of a region, as its kernels get it. */
typedef struct gangway_passed {
  gangway_word bits;   /* A scalar's bytes, or a device address. */
  void *present_begin; /* These two are as in gangway_item. */
  gangway_size present_bytes;
  int is_dead; /* The runtime sets this if the block has been deleted with no later use. */
} gangway_passed;

typedef struct gangway_fusion {
  const unsigned *members; /* The numbers of its regions, which are the module's own. */
  unsigned member_count;
  int repeats; /* The regions are the body of a loop, and one kernel can run several rounds. */
  /* For each variable in `passed`: if the kernel keeps its array in registers, one more than the
   * position of the variable whose is_dead then spares it the store; otherwise 0. Or null. */
  const unsigned *scratch;
  /* `passed` has the variables of each region in turn, for each round. Returns for how many rounds
   * it has launched the kernel. */
  unsigned (*launch)(const gangway_region *region, const gangway_passed *passed, unsigned rounds);
} gangway_fusion;

/* A region that is a member of some fusion. */
typedef struct gangway_fusible {
  unsigned number;
  const gangway_fusion *const *starting; /* Those that start with it; ends with a null pointer. */
  unsigned variable_count, word_count;
  /* Launches its own kernels. `words` has whatever else that needs from the host's memory. */
  void (*launch)(const gangway_region *region, const gangway_passed *passed,
                 const gangway_word *words);
} gangway_fusible;

/* These take the place of gangway_region_begin and gangway_region_end. The items' device addresses
 * are good only for `passed`. */
GANGWAY_CALL int gangway_fusible_begin(gangway_region *region, gangway_site *site,
                                       gangway_item *items, unsigned count,
                                       const gangway_queues *queues);
GANGWAY_CALL void gangway_fusible_end(gangway_region *region, const gangway_fusible *fusible,
                                      const gangway_passed *passed, const gangway_word *words);

/* ---- Waits ---- */

/* Between these two the thread does nothing that could tell whether a kernel has finished, except
 * through directives. A synchronous region that only touches the device's own memory then returns
 * without waiting, and the outermost end waits. They nest, and suit the cleanup attribute. */
GANGWAY_CALL int gangway_elision_begin(void);
GANGWAY_CALL void gangway_elision_end(int *unused);

/* What host code calls in other files. A file defines one of these, under a name that ends with the
 * function's symbol, for each function that cannot tell unless one of its callees can. */
typedef struct gangway_calls {
  void (*self)(void); /* The function itself; null for a stretch. */
  const struct gangway_callee *callees;
  unsigned callee_count;
  int verdict; /* The runtime's; starts 0. */
} gangway_calls;

/* Both are weak references. The linker may have bound the call to another definition. */
typedef struct gangway_callee {
  void (*function)(void);
  gangway_calls *calls;
} gangway_callee;

/* The same pair for code that calls into other files. They do nothing if a callee could tell. */
GANGWAY_CALL int gangway_elision_begin_if(gangway_calls *calls);
GANGWAY_CALL void gangway_elision_end_if(const int *has_begun);

/* Between these two the thread cannot tell either, and does little but launch asynchronous regions.
 * Their launches may then be held back for a graph, until the outermost end. */
GANGWAY_CALL int gangway_burst_begin(void);
GANGWAY_CALL void gangway_burst_end(int *unused);

/* How many of the pairs above a thread is inside. */
typedef struct gangway_depths {
  unsigned elisions, bursts;
} gangway_depths;

/* Around code inside them that could tell. The second suits the cleanup attribute. */
GANGWAY_CALL gangway_depths gangway_elision_pause(void);
GANGWAY_CALL void gangway_elision_resume(const gangway_depths *paused);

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

/* ---- The host's version of a region ---- */

/* Storage for a private section in the host version of a region; `from` may be null. The second
 * suits the cleanup attribute. */
GANGWAY_CALL void *gangway_private_begin(const void *from, gangway_size bytes,
                                         gangway_size alignment, const char *file, unsigned line);
GANGWAY_CALL void gangway_private_end(void **copy);

/* The layouts of a program's types. A file has one table, whose rows name each other by number. */
enum gangway_type_kind {
  GANGWAY_TYPE_OPAQUE = 0, /* A union, a function, or what is not complete. */
  GANGWAY_TYPE_BOOL = 1,
  GANGWAY_TYPE_SIGNED = 2,
  GANGWAY_TYPE_UNSIGNED = 3,
  GANGWAY_TYPE_REAL = 4,
  GANGWAY_TYPE_COMPLEX = 5, /* Of `part`. */
  GANGWAY_TYPE_POINTER = 6, /* To `part`. */
  GANGWAY_TYPE_ARRAY = 7,   /* Of `part`. */
  GANGWAY_TYPE_RECORD = 8,  /* Has `count` members, from row `part` on. Bit-fields are left out. */
  GANGWAY_TYPE_MEMBER = 9   /* Of type `part`; `size` is its offset. */
};

typedef struct gangway_type {
  unsigned kind;
  unsigned part, count;
  gangway_size size;
  const char *name; /* Of a member. */
} gangway_type;

/* ---- Gangs on the host ----
 *
 * A team of OpenMP threads runs one statement once for each gang:
 *
 *   int threads = gangway_team_begin(team);
 *   for (int thread = 0; thread < threads; ++thread)     // side by side, under OpenMP
 *     while (gangway_next_gang(team, thread)) { ... }
 *   gangway_team_end(team);
 */

enum gangway_operator {
  GANGWAY_ADD,
  GANGWAY_MULTIPLY,
  GANGWAY_MAX,
  GANGWAY_MIN,
  GANGWAY_AND,
  GANGWAY_OR,
  GANGWAY_XOR,
  GANGWAY_LOGICAL_AND,
  GANGWAY_LOGICAL_OR,
  /* In MAX and MIN a NaN gives way to a number. So it does in these, whose identity is a NaN. */
  GANGWAY_MAX_NUMBER,
  GANGWAY_MIN_NUMBER,
  /* In these a number gives way to a NaN. */
  GANGWAY_MAX_OR_NAN,
  GANGWAY_MIN_OR_NAN
};

typedef struct gangway_reduction {
  unsigned op;
  unsigned type; /* Of each element. */
} gangway_reduction;

enum gangway_team_form {
  GANGWAY_TEAM_ALONE = 0,  /* One gang, on the calling thread. */
  GANGWAY_TEAM_CORES = 1,  /* With no number of gangs, one for each core. */
  GANGWAY_TEAM_IN_TURN = 2 /* One gang after another, on the calling thread. */
};

/* All zeros is a team of one. */
typedef struct gangway_team {
  unsigned form;
  unsigned dimension;    /* From 0: the one that has the cores. */
  gangway_word gangs[3]; /* 0 where no clause says. */
  gangway_site *site;
  const gangway_type *types;
  const gangway_reduction *reductions;
  unsigned reduction_count;
  /* The runtime's. */
  int has_started;
  void *state;
} gangway_team;

GANGWAY_CALL int gangway_team_begin(gangway_team *team);
GANGWAY_CALL int gangway_next_gang(gangway_team *team, int thread);
/* Adds the gangs' parts to the originals, in the order of the gangs. */
GANGWAY_CALL void gangway_team_end(gangway_team *team);

typedef struct gangway_gang {
  gangway_size number, count;
} gangway_gang;

/* Where the calling thread's gang lies along a dimension. Outside a team, it is the only one. */
GANGWAY_CALL gangway_gang gangway_this_gang(unsigned dimension);
GANGWAY_CALL int gangway_gang_is_alone(void);
/* The gang's own part of a reduction, which starts as the operator's identity. A gang that is alone
 * gets the original. */
GANGWAY_CALL void *gangway_gang_part(unsigned reduction, void *original, gangway_size bytes);

/* gangway_exchange, where the processor has no such thing. With no `desired`, it only reads. */
GANGWAY_CALL int gangway_locked_exchange(void *object, void *expected, const void *desired,
                                         gangway_size bytes);

/* ---- -gpu=autocompare ----
 *
 * The host runs a region again, on the data that the device started from, and the results are
 * compared. The program goes on with the device's.
 */

enum gangway_variable_role {
  GANGWAY_VARIABLE_OBJECT = 1, /* Kernels use its device copy, if it has one, and may change it. */
  GANGWAY_VARIABLE_VALUE = 2,  /* They get the host's value, with its pointers translated. */
  GANGWAY_VARIABLE_SCRATCH = 3 /* Only the host's version of the region touches it. */
};

typedef struct gangway_variable {
  const char *name;
  unsigned role;
  unsigned type;
  void *host;
  gangway_size bytes;
  int item; /* For a pointer, the item that finds its data; or -1. */
} gangway_variable;

enum gangway_comparison_flags {
  GANGWAY_COMPARE_PRINTS = 1, /* The host's output is to be discarded. */
  GANGWAY_COMPARE_UNSEEN = 2  /* Code of another file may use any data that is present. */
};

typedef struct gangway_comparison {
  const gangway_type *types;
  const gangway_variable *variables;
  unsigned variable_count;
  unsigned flags;
  const char *obstacle; /* Why the region cannot be compared; or null. */
} gangway_comparison;

/* In this order: before the launcher; in it, before and after its kernels; and after it. */
GANGWAY_CALL void gangway_compare_begin(const gangway_comparison *comparison);
GANGWAY_CALL void gangway_compare_inputs(const gangway_item *items);
GANGWAY_CALL void gangway_compare_outputs(void);
/* If this returns 1, the host's memory holds the device's inputs, and its version must run. */
GANGWAY_CALL int gangway_compare_replay(void);
/* After the host's version: reports differences, and puts the host's memory back. It does nothing
 * if that was no replay. */
GANGWAY_CALL void gangway_compare_end(void);

#ifdef __cplusplus
}
#endif

#endif
