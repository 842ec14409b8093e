#include "processor.h"

#include <future>
#include <vector>

namespace xops {

void in_parallel(Index length, int threads, const std::function<void(int, Index, Index)>& work) {
  const int parts = parts_of(length, threads);
  const auto run = [&](int part) {
    work(part, length * part / parts, length * (part + 1) / parts);
  };
  std::vector<std::future<void>> others;
  for (int part = 1; part < parts; ++part) {
    // A part for which no thread can be had runs when it is awaited.
    others.push_back(std::async(std::launch::async | std::launch::deferred, run, part));
  }
  run(0);
  for (auto& other : others) other.get();
}

}  // namespace xops
