// The checks for interrupts, which interrupts.h declares.
#include "interrupts.h"

#include <nanobind/nanobind.h>

#include <chrono>
#include <stdexcept>
#include <utility>

namespace xops {
namespace {

namespace nb = nanobind;
using Clock = std::chrono::steady_clock;

constexpr std::ptrdiff_t kStepsPerCheck = 1 << 18;
// Taking the GIL from a busy thread takes 5 ms, so it must not be done often.
constexpr std::chrono::milliseconds kPause(200);

thread_local const std::atomic<bool>* stop_flag = nullptr;
unsigned long main_thread;  // the only one on which Python handles signals
Clock::time_point last_look;

void note_main_thread() {
  const nb::object thread = nb::module_::import_("threading").attr("main_thread")();
  main_thread = nb::cast<unsigned long>(thread.attr("ident"));
}

}  // namespace

StopOn::StopOn(const std::atomic<bool>& flag) : outer_(std::exchange(stop_flag, &flag)) {}
StopOn::~StopOn() { stop_flag = outer_; }

void check_interrupt() {
  steps_left = kStepsPerCheck;
  if (stop_flag && *stop_flag) throw std::runtime_error("another thread ended the kernel");
  if (PyThread_get_thread_ident() != main_thread || Clock::now() - last_look < kPause) return;
  const nb::gil_scoped_acquire gil;
  last_look = Clock::now();
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void add_interrupts(nb::module_&) {
  note_main_thread();
  // The thread that forks becomes the child's main one.
  const nb::module_ os = nb::module_::import_("os");
  if (nb::hasattr(os, "register_at_fork")) {
    os.attr("register_at_fork")(nb::arg("after_in_child") = nb::cpp_function(note_main_thread));
  }
}

}  // namespace xops
