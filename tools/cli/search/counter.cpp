#include "cli/search/counter.hpp"

#include <unistd.h>

#include <iostream>

#include "cli/session.hpp"
#include "cli/signals.hpp"

namespace hashlife::cli {

Options search_options() {
  Options options = evolving_options();
  std::erase_if(options, [](const Option& option) { return option.names == "--base"; });
  for (Option& option : options) {
    if (option.names == "--engine") option.help = "auto or hashlife";
  }
  return options;
}

Counter::Counter(const Arguments& arguments, std::string unit)
    : unit_(std::move(unit)),
      time_limit_(arguments.seconds("--time-limit")),
      quiet_(arguments.has("--quiet")),
      terminal_(isatty(STDERR_FILENO) != 0),
      wanted_(arguments.has("--progress") || (terminal_ && !quiet_)) {}

double Counter::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

Control Counter::control() const {
  return {[this] { return caught_signal() != 0 || (time_limit_ && seconds() >= *time_limit_); }, {}};
}

void Counter::show(std::uint64_t done, std::uint64_t total) {
  const double now = seconds();
  if (!wanted_ || now < next_draw_) return;
  next_draw_ = now + (terminal_ ? 0.2 : std::max(1.0, now / 20));
  const std::string line = with_commas(done) + " of " + with_commas(total) + " " + unit_ + ", " +
                           fixed(now, 0) + " s, " + fixed(static_cast<double>(done) / now, 0) + " a second";
  std::cerr << (terminal_ ? "\r" + line + "\x1b[K" : line + "\n");
  drawn_ = terminal_;
}

void Counter::note(const std::string& text) {
  clear();
  if (!quiet_) std::cerr << "hashlife: note: " << printable(text) << '\n';
}

void Counter::clear() {
  if (std::exchange(drawn_, false)) std::cerr << "\r\x1b[K";
}

}  // namespace hashlife::cli
