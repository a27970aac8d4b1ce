/* Refuses a translated file, for the host or the device, that was written for another abi.h. */
#ifndef GANGWAY_TRANSLATED_H
#define GANGWAY_TRANSLATED_H

#include "abi.h"

#if !defined(GANGWAY_TRANSLATED_FOR) || GANGWAY_TRANSLATED_FOR != GANGWAY_ABI_VERSION
#error "this file was translated by another version of Gangway; translate it again"
#endif

#endif
