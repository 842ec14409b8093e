// Lets Ctrl-C, or any signal whose Python handler raises, end a long kernel on all its threads.
#pragma once

#include <atomic>
#include <cstddef>

namespace xops {

// Throws if the kernel should end. On Python's main thread, it runs the handlers of signals.
#ifdef __GNUC__
__attribute__((cold))
#endif
void check_interrupt();

// How many more steps this thread may take before its next check.
inline thread_local std::ptrdiff_t steps_left = 0;

// Every loop that can run for long reports its work here, in steps of about a nanosecond.
inline void spend(std::ptrdiff_t steps) {
  if ((steps_left -= steps) < 0) check_interrupt();
}

constexpr std::ptrdiff_t kBatch = 1 << 15;

// Reports a loop's steps in batches, for loops in which updating the thread-local count on every
// iteration would be too slow. The last partial batch is never reported, so an outer loop around
// many short ones needs a Tab of its own.
class Tab {
 public:
  void add(std::ptrdiff_t steps) {
    if ((owed_ += steps) > kBatch) spend(owed_), owed_ = 0;
  }

 private:
  std::ptrdiff_t owed_ = 0;
};

// While this lives, `check_interrupt` throws on its thread once the flag is set.
class StopOn {
 public:
  explicit StopOn(const std::atomic<bool>& flag);
  ~StopOn();

 private:
  const std::atomic<bool>* outer_;
};

}  // namespace xops
