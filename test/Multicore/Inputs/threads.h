// Counts the threads that have called note_thread.
#include <pthread.h>

static pthread_mutex_t seen_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_t seen[64];
static int seen_count;

static inline void note_thread(void) {
  int known = 0;
  pthread_mutex_lock(&seen_lock);
  for (int i = 0; i < seen_count; i++)
    known |= pthread_equal(seen[i], pthread_self());
  if (!known)
    seen[seen_count++] = pthread_self();
  pthread_mutex_unlock(&seen_lock);
}

static inline int take_thread_count(void) {
  int count = seen_count;
  seen_count = 0;
  return count;
}
