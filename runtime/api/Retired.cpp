// The names of entry points that abi.h no longer has. A linker or a loader that missed one would
// only say "undefined symbol". With these, an outdated file gets as far as registering its module,
// where it is refused by name, with what to do about it.
#include "core/Failure.h"

extern "C" {

void gangway_retired() {
  gangway::runtime::fail(gangway::runtime::Error::Other,
                         "a file was built by another version of Gangway; compile it again");
}

[[gnu::alias("gangway_retired")]] void gangway_fail();
[[gnu::alias("gangway_retired")]] void gangway_quiet_begin();
[[gnu::alias("gangway_retired")]] void gangway_quiet_end();
[[gnu::alias("gangway_retired")]] void gangway_quiet_pause();
[[gnu::alias("gangway_retired")]] void gangway_quiet_resume();
[[gnu::alias("gangway_retired")]] void gangway_region_loads();
[[gnu::alias("gangway_retired")]] void gangway_register_owner();
[[gnu::alias("gangway_retired")]] void gangway_translate_like();
}
