// run-kernel FILE.cu OUTPUT BLOCKS LANES WORKERS [SHARED_BYTES]
//
// Runs hand-written CUDA on the emulated device, so that tests can make the mistakes that the
// translator must not. FILE includes kernel.h and defines `test`, whose arguments are 256 ints of
// device memory and one int of the host's.
#include "Toolchain/Emulate.h"
#include "core/Device.h"
#include "core/Failure.h"
#include "llvm/Support/Program.h"

#include <cstdio>
#include <dlfcn.h>

using namespace gangway;

void runtime::warn(const std::string &Message) { std::fprintf(stderr, "%s\n", Message.c_str()); }

void runtime::reportDeviceFailure(const std::string &Message, const void * /*FaultAddress*/) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", Message.c_str());
  std::_Exit(1);
}

static const gangway_image &compileAndLoad(const std::string &Source, const std::string &Output) {
  std::string Bitcode = Output + ".bc", Library = Output + ".so";
  llvm::ExitOnError()(compileForEmulator({CLANG, INCLUDE_FOLDER, Source, Bitcode}));
  if (llvm::sys::ExecuteAndWait(CLANG, {CLANG, "-shared", "-fPIC", Bitcode, "-o", Library}) != 0)
    runtime::reportDeviceFailure("cannot link " + Bitcode);
  void *Handle = dlopen(Library.c_str(), RTLD_NOW);
  if (!Handle)
    runtime::reportDeviceFailure(dlerror());
  return *static_cast<const gangway_image *>(dlsym(Handle, "gangway_image_test"));
}

int main(int Count, char **Words) {
  if (Count < 6)
    runtime::reportDeviceFailure("usage: run-kernel FILE OUTPUT BLOCKS LANES WORKERS [SHARED]");
  auto Number = [&](int At) { return At < Count ? unsigned(std::stoul(Words[At])) : 0; };

  auto Device = gangway_emulator_platform()->open(0);
  runtime::Module Module = Device->loadModule(compileAndLoad(Words[1], Words[2]), Words[1]);
  runtime::Stream Stream = Device->createStream(runtime::Device::StreamUse::UserWork);
  void *Data = Device->allocate(runtime::MemoryKind::Device, 256 * sizeof(int));
  void *Host = &Count;
  void *Values[] = {&Data, &Host};
  const unsigned Sizes[] = {sizeof Data, sizeof Host};
  Device->launch(Device->findKernel(Module, "test"),
                 {{Number(3), 1, 1}, Number(4), Number(5), Number(6)}, {Values, Sizes, 2}, Stream);
  Device->synchronize(Stream);
}
