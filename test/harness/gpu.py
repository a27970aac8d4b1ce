"""Asks the NVIDIA driver whether there is a GPU. As a program, it answers by its exit status."""

import ctypes
import sys


def has_gpu() -> bool:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    count = ctypes.c_int()
    ready = driver.cuInit(0) == 0 and driver.cuDeviceGetCount(ctypes.byref(count)) == 0
    return bool(ready and count.value > 0)


if __name__ == "__main__":
    sys.exit(not has_gpu())
