/* The name of acc_callback.h before OpenACC 3.2. */
#include <acc_callback.h>
