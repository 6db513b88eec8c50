#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace hashlife::cli {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<int> caught = 0;

extern "C" void on_signal(int number) {
  if (deferrals == 0 && caught == 0) _exit(128 + number);
  caught = number;
}

}  // namespace

void handle_signals() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Under nohup a hang-up is ignored already, and stays so.
  struct sigaction hang_up{};
  if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
    sigaction(SIGHUP, &action, nullptr);
  action.sa_handler = SIG_IGN;
  for (const int number : {SIGPIPE, SIGXFSZ}) sigaction(number, &action, nullptr);
}

int caught_signal() { return caught; }

DeferSignals::DeferSignals() { ++deferrals; }

DeferSignals::~DeferSignals() { --deferrals; }

}  // namespace hashlife::cli
