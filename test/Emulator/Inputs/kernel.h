// The frame of a kernel for run-kernel.
#pragma once

#include "gangway/abi.h"
#include "gangway/emulator/shim.h"

#define CHECK(condition)                                                                           \
  ((condition) ? void() : __assertfail(#condition, __FILE__, __LINE__, "", 1))

__global__ void test(int *data, int *host);

static void launch_test(void **arguments) { test(*(int **)arguments[0], *(int **)arguments[1]); }

static const gangway_symbol symbols[] = {{"test", (const void *)launch_test}, {}};
extern "C" const gangway_image gangway_image_test = {
    .abi_version = GANGWAY_ABI_VERSION, .kind = GANGWAY_IMAGE_EMULATED, .symbols = symbols};
