// The fields of callback events are those of OpenACC 3.4, sections 5.1 and 5.2.2.
// RUN: %check-run %s
#include "check.h"
#include <acc_callback.h>
#include <string.h>

static int stated[1 << 20], unnamed[64], named_seen, unnamed_seen, allocations, frees;
static int opened_implicitly = -1, waited_implicitly = -1;
static size_t gangs[4];

static void on_data(acc_callback_info *place, acc_event_info *event, acc_api_info *api) {
  const int is_unnamed = event->data_event.host_ptr == unnamed;
  CHECK_EQ(event->data_event.implicit, is_unnamed);
  ++*(is_unnamed ? &unnamed_seen : &named_seen);
}

static void on_memory(acc_callback_info *place, acc_event_info *event, acc_api_info *api) {
  CHECK(event->data_event.device_ptr != NULL);
  ++*(event->event_type == acc_ev_alloc ? &allocations : &frees);
}

static void on_other(acc_callback_info *place, acc_event_info *event, acc_api_info *api) {
  if (event->event_type == acc_ev_enqueue_launch_start) {
    const size_t *counts = event->launch_event.num_gangs_per_dim;
    memcpy(gangs, counts, (counts[0] + 1) * sizeof *counts);
  } else {
    *(event->event_type == acc_ev_wait_start ? &waited_implicitly : &opened_implicitly) =
        event->other_event.implicit;
  }
}

int main(void) {
  const acc_event_t moves[] = {acc_ev_create, acc_ev_enqueue_upload_start,
                               acc_ev_enqueue_download_end, acc_ev_delete};
  for (int i = 0; i < 4; i++)
    acc_callback_register(moves[i], on_data, acc_reg);
  acc_callback_register(acc_ev_alloc, on_memory, acc_reg);
  acc_callback_register(acc_ev_free, on_memory, acc_reg);
  acc_callback_register(acc_ev_enqueue_launch_start, on_other, acc_reg);
  acc_callback_register(acc_ev_wait_start, on_other, acc_reg);
  acc_callback_register(acc_ev_device_init_start, on_other, acc_reg);
  if (acc_get_device_type() == acc_device_host)
    return 0;

#pragma acc parallel num_gangs(4, 3) copy(stated)
#pragma acc loop gang(dim : 2)
  for (int i = 0; i < 8; i++)
#pragma acc loop gang(dim : 1)
    for (int j = 0; j < 8; j++)
      unnamed[8 * i + j] += ++stated[8 * i + j];
  CHECK(gangs[0] == 2 && gangs[1] == 4 && gangs[2] == 3);
  CHECK(named_seen == 4 && unnamed_seen == 4);
  CHECK(opened_implicitly == 1 && waited_implicitly == 1);
  CHECK_EQ(allocations, 2); // The buffers that staged `stated` are the host's memory.

#pragma acc enter data copyin(stated) async(1)
#pragma acc wait
  CHECK_EQ(waited_implicitly, 0);
#pragma acc exit data delete(stated)
  acc_shutdown(acc_device_nvidia);
  CHECK_EQ(frees, allocations);
  acc_init(acc_device_nvidia);
  CHECK_EQ(opened_implicitly, 0);
}
