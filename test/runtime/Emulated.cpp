// Runs the fixture on the emulated device.
#include "Fixture.h"
#include "emulator/Memory.h"

namespace gangway::test {

const gangway_image Image{
    .abi_version = GANGWAY_ABI_VERSION, .kind = GANGWAY_IMAGE_EMULATED, .symbols = Symbols};
const unsigned Target = GANGWAY_TARGET_EMULATOR;

void *backing(const void *OnDevice) { return emulator::backing(OnDevice); }

} // namespace gangway::test
