// Running a kernel on several threads.
#include "processor.h"

#include <chrono>
#include <future>
#include <vector>

namespace xops {

void in_parallel(Index length, int threads, const std::function<void(int, Index, Index)>& work) {
  const int parts = parts_of(length, threads);
  std::atomic<bool> has_failed = false;
  const auto run = [&](int part) {
    const StopOn stop(has_failed);
    work(part, length * part / parts, length * (part + 1) / parts);
  };
  std::vector<std::future<void>> others;  // each waits for its thread when it is destroyed
  try {
    for (int part = 1; part < parts; ++part) {
      // If no thread can be started, the part is deferred, and runs in `get` below.
      others.push_back(std::async(std::launch::async | std::launch::deferred, run, part));
    }
    run(0);
    for (auto& other : others) {
      while (other.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) {
        check_interrupt();
      }
      other.get();
    }
  } catch (...) {
    has_failed = true;
    throw;
  }
}

}  // namespace xops
