// Runs the fixture on the mock driver.
#include "../Fixture.h"
#include "MockDriver.h"

namespace gangway::test {
namespace {

const gangway_binary Cubin{.architecture = 90, .data = ""};

void define(const gangway_symbol &Kernel, std::vector<std::size_t> Sizes) {
  mock_cuda::defineKernel(Kernel.name,
                          reinterpret_cast<void (*)(void **)>(const_cast<void *>(Kernel.address)),
                          std::move(Sizes));
}

[[gnu::constructor]] void defineKernels() {
  define(Symbols[0], {sizeof(int *), sizeof(std::size_t)});
  define(Symbols[1], {sizeof(gangway_result), sizeof(gangway_finish)});
}

} // namespace

const gangway_image Image{.abi_version = GANGWAY_ABI_VERSION,
                          .kind = GANGWAY_IMAGE_BINARIES,
                          .binary_count = 1,
                          .binaries = &Cubin};
const unsigned Target = GANGWAY_TARGET_GPU;

void *backing(const void *OnDevice) { return const_cast<void *>(OnDevice); }

} // namespace gangway::test
