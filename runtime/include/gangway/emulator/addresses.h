// The form of an address on the emulated device, which the compiler needs to know too.
// runtime/emulator/Memory.h explains it.
#pragma once

#include <cstdint>

namespace gangway::emulator {

/// Below the top byte, which AArch64 ignores, and above every address that Linux hands out.
constexpr std::uintptr_t DeviceBit = std::uintptr_t{1} << 54;
constexpr unsigned TagShift = 48;
/// These bits of a device address are the host's address for the same bytes.
constexpr std::uintptr_t BackingBits = (std::uintptr_t{1} << TagShift) - 1;

} // namespace gangway::emulator
