#include "cli/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "cli/report.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kBarWidth = 20;

std::string duration_text(double seconds) {
  if (seconds < 120) return fixed(seconds, 0) + " s";
  if (seconds < 7200) return fixed(seconds / 60, 0) + " min";
  if (seconds < 172800) return fixed(seconds / 3600, 0) + " h";
  return seconds < 3e7 ? fixed(seconds / 86400, 0) + " days" : "years";
}

std::string short_count(const BigInt& count) {
  const std::string digits = count.to_string();
  if (digits.size() <= 12) return with_commas(count);
  return digits.substr(0, 1) + "." + digits.substr(1, 2) + "e" + std::to_string(digits.size() - 1);
}

}  // namespace

Progress::Progress(bool wanted) : wanted_(wanted), terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::begin(BigInt first, std::optional<BigInt> end) {
  generation_ = first_ = std::move(first);
  end_ = std::move(end);
  marks_.clear();
}

void Progress::reach(const BigInt& generation, double seconds) {
  generation_ = generation;
  if (!wanted_ || generation <= first_) return;
  if (marks_.size() >= 2 && seconds < 1.05 * marks_[marks_.size() - 2].seconds) marks_.pop_back();
  marks_.push_back({seconds, (generation - first_).log2()});
}

// Hashlife's time may grow like the generations, their square or their logarithm. So fit a power to the later
// part of the run so far, and extend that.
std::optional<double> Progress::seconds_left(double seconds) const {
  if (!end_ || marks_.empty()) return std::nullopt;
  const Mark& last = marks_.back();
  const auto earlier = std::find_if(marks_.rbegin(), marks_.rend(), [&](const Mark& mark) {
    return mark.seconds < last.seconds / 2 && mark.log_done < last.log_done;
  });
  const double power =
      earlier == marks_.rend()
          ? 1
          : std::min(3.0, std::log2(last.seconds / earlier->seconds) / (last.log_done - earlier->log_done));
  const double left = last.seconds * std::exp2(power * ((*end_ - first_).log2() - last.log_done)) - seconds;
  return left > 0 ? std::optional(left) : std::nullopt;
}

void Progress::draw(double seconds) {
  if (!wanted_ || seconds < next_draw_) return;
  next_draw_ = seconds + (terminal_ ? 0.2 : std::max(1.0, seconds / 20));
  std::string line;
  if (end_ && *end_ > first_) {
    const std::size_t percent =
        std::clamp<BigInt>((generation_ - first_) * 100 / (*end_ - first_), 0, 100).low_bits();
    const std::size_t full = percent * kBarWidth / 100;
    line = "[" + std::string(full, '#') + std::string(kBarWidth - full, '.') + "] " +
           std::to_string(percent) + "% ";
  }
  line += "gen " + short_count(generation_) + ", " + duration_text(seconds);
  if (const auto left = seconds_left(seconds)) line += ", about " + duration_text(*left) + " left";
  std::cerr << (terminal_ ? "\r" + line + "\x1b[K" : line + "\n");
  drawn_ = terminal_;
}

void Progress::clear() {
  if (std::exchange(drawn_, false)) std::cerr << "\r\x1b[K";
}

}  // namespace hashlife::cli
