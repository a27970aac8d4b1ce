// The program's heap under -gpu=managed, pinned and mem:zerocopy: memory that the device can use as
// it is. libgangway_heap.a sends the program's malloc and new here. These are C functions so that
// libgangway.so exports them.
#pragma once

#include "core/Section.h"

namespace gangway::runtime {
/// The block of the heap that holds the address; empty if there is none.
Range heapBlockAround(Address At);
} // namespace gangway::runtime

extern "C" {

/// False if the C library's heap is to be used: in another memory mode, with no GPU, and for the
/// runtime's own needs.
bool gangway_heap_is_wanted();
/// `Alignment` is a power of two. Null if there is no room.
void *gangway_heap_allocate(std::size_t Bytes, std::size_t Alignment);
/// Takes any pointer and no lock, since every call of free in the process asks.
bool gangway_heap_owns(const void *Pointer);
std::size_t gangway_heap_size_of(const void *Pointer);
void gangway_heap_free(void *Pointer);
}
