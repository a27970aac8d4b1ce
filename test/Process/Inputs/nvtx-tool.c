// NOLINTFILE: it needs the CUDA toolkit's headers, which the linter is not given.
// A tool that NVTX loads as it does Nsight. It prints the ranges, each after its depth.
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>

static int depth;

static nvtxDomainHandle_t create_domain(const char *name) {
  printf("domain %s\n", name);
  return (nvtxDomainHandle_t)&depth;
}

static int push(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *range) {
  printf("%d %s\n", depth, range->message.ascii);
  return depth++;
}

static int pop(nvtxDomainHandle_t domain) { return --depth; }

// NOLINTNEXTLINE(readability-identifier-naming): NVTX's.
int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table) {
  const NvtxExportTableCallbacks *callbacks = get_table(NVTX_ETID_CALLBACKS);
  NvtxFunctionTable table;
  unsigned size;
  callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, &size);
  *table[NVTX_CBID_CORE2_DomainCreateA] = (NvtxFunctionPointer)create_domain;
  *table[NVTX_CBID_CORE2_DomainRangePushEx] = (NvtxFunctionPointer)push;
  *table[NVTX_CBID_CORE2_DomainRangePop] = (NvtxFunctionPointer)pop;
  return 1;
}
