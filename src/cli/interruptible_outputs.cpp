#include "cli/interruptible_outputs.hpp"

#include <csignal>
#include <mutex>
#include <thread>

namespace isoglyph::cli {
namespace {

std::mutex current_mutex;
OutputFiles* current = nullptr;

void end_on_signal(sigset_t signals) {
  int number = 0;
  sigwait(&signals, &number);
  const std::scoped_lock lock(current_mutex);
  if (current != nullptr) current->discard();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  static_cast<void>(std::raise(number));
}

}  // namespace

void watch_for_interrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(end_on_signal, signals).detach();
}

InterruptibleOutputs::InterruptibleOutputs() {
  const std::scoped_lock lock(current_mutex);
  current = this;
}

InterruptibleOutputs::~InterruptibleOutputs() {
  const std::scoped_lock lock(current_mutex);
  discard();
  current = nullptr;
}

}  // namespace isoglyph::cli
