// NVTX ranges in the domain "Gangway", through which Nsight shows the user's lines:
//
//   compute region wave.c:12
//     upload u[0:n]
//     kernel step_12_gpu
#include "core/Activity.h"
#include "reports/Reports.h"

#include <nvtx3/nvToolsExt.h>

namespace gangway::runtime {
namespace {

class Ranges final : public Observer {
public:
  explicit Ranges(nvtxDomainHandle_t Domain) : Domain(Domain) {}

  void observe(const Activity &A, const Occasion &O) override {
    if (O.At == Phase::Moment || !isOnTimeline(A))
      return;
    if (O.At == Phase::End) {
      nvtxDomainRangePop(Domain);
      return;
    }
    const std::string Title = titleOf(A) + (A.Name || !O.Site ? "" : " " + locationOf(O.Site));
    const nvtxEventAttributes_t Range{.version = NVTX_VERSION,
                                      .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                      .messageType = NVTX_MESSAGE_TYPE_ASCII,
                                      .message = {.ascii = Title.c_str()}};
    nvtxDomainRangePushEx(Domain, &Range);
  }

private:
  nvtxDomainHandle_t Domain;
};

} // namespace

void startNvtx() {
  // Only a tool gives out a domain.
  if (nvtxDomainHandle_t Domain = nvtxDomainCreateA("Gangway"))
    addObserver(*new Ranges(Domain));
}

} // namespace gangway::runtime
