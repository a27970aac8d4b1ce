// Each call of the driver fails in turn, in a process of its own. The program must then either stop
// with an error, or carry on to the right result and free all that it made.
#include "../Fixture.h"
#include "MockDriver.h"

#include <array>
#include <fcntl.h>
#include <sys/wait.h>

namespace gangway::test {
namespace {

enum Outcome : std::uint8_t { Stopped = 1, Recovered, NothingFailed, Corrupted, Leaked };

constexpr int Rounds = 2, Guard = -1;
constexpr std::array<std::size_t, 3> Sizes{10, 20'000, 70'000};

/// Each array has a guard at either end.
std::array<std::vector<int>, Sizes.size()> Arrays;

bool holdsOnly(int Least, int Most) {
  for (const std::vector<int> &A : Arrays) {
    const int *Values = A.data();
    if (Values[0] != Guard || Values[A.size() - 1] != Guard)
      return false;
    for (std::size_t Index = 1; Index + 1 < A.size(); ++Index)
      if (Values[Index] < Least || Values[Index] > Most)
        return false;
  }
  return true;
}

Outcome work() {
  for (std::vector<int> &A : Arrays)
    increment(GANGWAY_COPY, &A[1], A.size() - 2);
  for (std::vector<int> &A : Arrays)
    increment(GANGWAY_COPY, &A[1], A.size() - 2, 1);
  acc_wait_async(1, 2);
  acc_wait(2);
  const int Sum = reduce();
  acc_shutdown(acc_device_nvidia);
  if (Sum != 5 || !holdsOnly(Rounds, Rounds))
    return Corrupted;
  if (mock_cuda::liveObjects() != 0)
    return Leaked;
  return mock_cuda::hasFailed() ? Recovered : NothingFailed;
}

int outcomeOfFailureAfter(long Calls) {
  if (fork() == 0) {
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    acc_set_error_routine([](char *) {
      if (!holdsOnly(0, Rounds) || !mock_cuda::hasFailed())
        _exit(Corrupted);
    });
    mock_cuda::failAfter(Calls);
    _exit(work());
  }
  int Status = 0;
  wait(&Status);
  return WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
}

void failEachCall() {
  for (std::size_t Index = 0; Index < Sizes.size(); ++Index) {
    Arrays[Index].assign(Sizes[Index] + 2, 0);
    Arrays[Index].front() = Arrays[Index].back() = Guard;
  }
  std::fflush(nullptr);
  std::array<long, NothingFailed + 1> Counts{};
  for (long Calls = 0; Counts[NothingFailed] == 0; ++Calls) {
    const int Result = outcomeOfFailureAfter(Calls);
    if (Result < Stopped || Result > NothingFailed) {
      std::fprintf(stderr, "a failure after %ld calls gave the status %d\n", Calls, Result);
      _exit(1);
    }
    ++Counts[Result];
  }
  std::fprintf(stderr, "%ld stopped, %ld recovered\n", Counts[Stopped], Counts[Recovered]);
  _exit(0);
}

using Failures = Runtime;

TEST_F(Failures, AtEveryCallInTurn) {
  EXPECT_EXIT(failEachCall(), testing::ExitedWithCode(0), "^[0-9]{3} stopped, [1-9][0-9]* recov");
}

} // namespace
} // namespace gangway::test
