// A stack on which threads of a kernel run, and which can be set aside while one of them waits.
#pragma once

#include "emulator/Memory.h"

#include <boost/context/detail/fcontext.hpp>

namespace gangway::emulator {

class Fiber {
public:
  /// Twice the local memory that CUDA allows a thread. Only the pages that are used take memory.
  static constexpr std::size_t StackBytes = std::size_t{1} << 20;

  /// Each `resume` of an idle fiber calls Body once. Fibers are reused and never destroyed.
  explicit Fiber(void (*Body)());

  /// Returns true if Body returned, and false if it called `suspend`.
  bool resume() {
    auto Back = boost::context::detail::jump_fcontext(Context, this);
    Context = Back.fctx;
    return Back.data != nullptr;
  }

  void suspend() { leave(nullptr); }

  Range stack() const { return Stack; }

private:
  [[noreturn]] static void enter(boost::context::detail::transfer_t From);

  void leave(void *Finished) {
    Context = boost::context::detail::jump_fcontext(Context, Finished).fctx;
  }

  void (*Body)();
  Range Stack;
  /// Of whichever side is not running: the fiber, or the caller of `resume`.
  boost::context::detail::fcontext_t Context;
};

} // namespace gangway::emulator
