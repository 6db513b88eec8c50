#include <atomic>

#include "platform/terminal.hpp"

namespace hashlife::platform {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<int> caught = 0;

}  // namespace

void take_signal(int number) {
  if (deferrals == 0 && caught == 0) end_program(128 + number);
  caught = number;
}

int caught_signal() { return caught; }

DeferSignals::DeferSignals() { ++deferrals; }

DeferSignals::~DeferSignals() { --deferrals; }

}  // namespace hashlife::platform
