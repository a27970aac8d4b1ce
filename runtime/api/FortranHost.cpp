// What the text that stands for a Fortran directive calls; see gangway/fortran.h. Fortran has no
// destructors, so each thread keeps a stack of the brackets that it is inside.
#include "core/Failure.h"
#include "core/Section.h"
#include "core/Thread.h"

#include <cstring>
#include <functional>
#include <span>
#include <utility>
#include <vector>

using namespace gangway::runtime;

namespace {

struct Bracket {
  std::function<void()> End;
  std::vector<std::pair<char *, std::vector<char>>> Kept;
  std::vector<int> Threads;         ///< For each team.
  std::vector<gangway_word> Inputs; ///< Of a replacement, as they were at its start.
  void (*Release)(const gangway_word *) = nullptr;
};

thread_local std::vector<Bracket> Brackets;

void open(std::function<void()> End) {
  const InsideRuntime Inside;
  Brackets.push_back({std::move(End)});
}

} // namespace

extern "C" {

void gangway_f_fail(const char *File, unsigned Line, const char *Message) {
  gangway_site *Site = enterRoutine("gangway");
  Site->file = File;
  Site->line = Line;
  fail(Error::InvalidArgument, Message);
}

void gangway_f_open() { open(nullptr); }

void gangway_f_open_data(void *Handle) {
  open([Handle]() mutable { gangway_data_end(&Handle); });
}

void gangway_f_open_stretch(gangway_calls *Calls) {
  if (Calls)
    open([HasBegun = gangway_elision_begin_if(Calls)] { gangway_elision_end_if(&HasBegun); });
  else
    open([Unused = gangway_elision_begin()]() mutable { gangway_elision_end(&Unused); });
}

void gangway_f_open_burst() {
  open([Unused = gangway_burst_begin()]() mutable { gangway_burst_end(&Unused); });
}

void gangway_f_open_pause() {
  open([Paused = gangway_elision_pause()] { gangway_elision_resume(&Paused); });
}

void gangway_f_open_replacement(void (*Release)(const gangway_word *), const gangway_word *Inputs,
                                gangway_size Bytes) {
  const InsideRuntime Inside;
  Brackets.push_back({.Inputs = {Inputs, Inputs + (Bytes / sizeof *Inputs)}, .Release = Release});
}

int gangway_f_close_replacement(const gangway_word *Inputs) {
  const Bracket Last = std::move(Brackets.back());
  Brackets.pop_back();
  if (std::equal(Last.Inputs.begin(), Last.Inputs.end(), Inputs))
    return 0;
  Last.Release(Last.Inputs.data());
  return 1;
}

void gangway_f_keep(char *Start, gangway_word Bytes) {
  const InsideRuntime Inside;
  if (Start)
    Brackets.back().Kept.emplace_back(Start, std::vector<char>(Start, Start + Bytes));
}

void gangway_f_count_threads(gangway_team *Teams, gangway_size Count) {
  const InsideRuntime Inside;
  // OpenMP itself shares out the loops and combines the reductions.
  for (gangway_team &Each : std::span(Teams, Count)) {
    Brackets.back().Threads.push_back(gangway_team_begin(&Each));
    gangway_team_end(&Each);
  }
}

int gangway_f_threads(int Team) { return Brackets.back().Threads[Team]; }

void gangway_f_close() {
  const Bracket Last = std::move(Brackets.back());
  Brackets.pop_back();
  // What has not changed may be a constant that was passed as an argument.
  for (const auto &[Start, Value] : Last.Kept)
    if (!std::equal(Value.begin(), Value.end(), Start))
      std::memcpy(Start, Value.data(), Value.size());
  if (Last.End)
    Last.End();
}

void *gangway_f_address(void *Word) { return Word; }
}
