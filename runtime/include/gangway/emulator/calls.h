// What kernels that are compiled for the CPU ask of the emulated device.
//
// The shim passes null for each `site`; lib/Toolchain/EmulateChecks.cpp puts the user's file and
// line there, and inserts the calls that the shim does not make.
#pragma once

// Calls that the optimiser merged would lose their lines.
#ifdef __clang__
#define GANGWAY_KEEPS_LINE [[clang::nomerge]]
#else
#define GANGWAY_KEEPS_LINE
#endif

extern "C" {

struct gangway_emulated_site {
  const char *file;
  unsigned line;
  unsigned short alignment; // Of an access.
  unsigned short writes;
};

// What an access is for, as far as GANGWAY_ACC_CHECK cares.
enum gangway_emulated_use {
  gangway_emulated_unknown_use,
  gangway_emulated_read,
  gangway_emulated_incidental_read, // The bytes may only come along with others.
  gangway_emulated_write,
  gangway_emulated_ordered_write, // It is atomic, or the prelude orders it with other threads'.
  gangway_emulated_atomic_update
};

struct gangway_emulated_touch_site {
  gangway_emulated_site site;
  gangway_emulated_use use;
};

// What host code is about to do.
enum gangway_host_event {
  gangway_host_reads,
  gangway_host_copies,        // It reads the bytes only to store them elsewhere.
  gangway_host_copies_record, // The same, for a few bytes that may be a record.
  gangway_host_writes,
  gangway_host_allocates, // These bytes begin a new life.
  gangway_host_frees,
  gangway_host_lends,  // It passes the pointer to a function that may not be instrumented.
  gangway_host_enters, // That function is instrumented after all.
  gangway_host_sends_device_data, // It passes MPI a device address to read from.
  gangway_host_lends_device_data  // It passes MPI one that may be written to, now or later.
};

struct gangway_emulated_index {
  unsigned x, y, z;
};

struct gangway_emulated_variable {
  const void *address;
  unsigned long bytes;
};

enum gangway_emulated_space {
  gangway_emulated_local,
  gangway_emulated_shared,
  gangway_emulated_global
};

// Every thread of the block meets here. Returns how many of them gave a true `vote`.
GANGWAY_KEEPS_LINE unsigned gangway_emulated_barrier(const gangway_emulated_site *site, bool vote);

// The lanes in `mask` meet here. Returns the `value` that lane `source` gave.
GANGWAY_KEEPS_LINE unsigned long long gangway_emulated_shuffle(const gangway_emulated_site *site,
                                                               unsigned mask,
                                                               unsigned long long value,
                                                               unsigned source);

// The lanes in `mask` meet here. Returns the mask of those that gave a true `vote`.
GANGWAY_KEEPS_LINE unsigned gangway_emulated_ballot(const gangway_emulated_site *site,
                                                    unsigned mask, bool vote);

[[noreturn]] GANGWAY_KEEPS_LINE void gangway_emulated_trap(const gangway_emulated_site *site,
                                                           const char *message);
GANGWAY_KEEPS_LINE void gangway_emulated_free(const gangway_emulated_site *site, void *pointer);
void *gangway_emulated_malloc(unsigned long bytes);
void *gangway_emulated_dynamic_shared();
gangway_emulated_space gangway_emulated_space_of(const void *pointer);

// Where the host's printf finds a string that is in device memory.
const char *gangway_emulated_string(const char *text);

// Checks that the thread may read a format of printf, and each string that it prints. `arguments`
// holds the value of each integer or pointer after the format.
GANGWAY_KEEPS_LINE void gangway_emulated_check_strings(const gangway_emulated_site *site,
                                                       const char *format,
                                                       const unsigned long long *arguments,
                                                       unsigned count);

// Checks an access, and returns the address at which the CPU finds those bytes.
void *gangway_emulated_touch(const gangway_emulated_touch_site *site, void *pointer,
                             unsigned long bytes);

// Null unless GANGWAY_ACC_CHECK is set. Each instrumented object has a weak reference, so that it
// links without the emulator too.
extern void (*gangway_host_hook)(const void *address, unsigned long bytes, const char *file,
                                 unsigned line, gangway_host_event event);

// At the start of each function that names a __shared__ variable.
void gangway_emulated_use_shared(void *address, unsigned long bytes);

// A module's own variables and strings, from its constructor and its destructor.
void gangway_emulated_load(const gangway_emulated_variable *variables, unsigned long count);
void gangway_emulated_unload(const gangway_emulated_variable *variables, unsigned long count);
}

#undef GANGWAY_KEEPS_LINE
