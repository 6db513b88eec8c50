#include "cli/console.hpp"

#include <cmath>
#include <iostream>

#include "hashlife/error.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kBarWidth = 20;

std::string duration_text(double seconds) {
  if (seconds < 120) return fixed(seconds, 0) + " s";
  if (seconds < 7200) return fixed(seconds / 60, 0) + " min";
  if (seconds < 172800) return fixed(seconds / 3600, 0) + " h";
  return seconds < 3e7 ? fixed(seconds / 86400, 0) + " days" : "a year or more";
}

std::string short_count(const BigInt& count) {
  const std::string digits = count.to_string();
  if (digits.size() <= 12) return with_commas(count);
  return digits.substr(0, 1) + "." + digits.substr(1, 2) + "e" + std::to_string(digits.size() - 1);
}

}  // namespace

Console::Console() : terminal_(platform::is_terminal(platform::Stream::kErrors)) { share_options(); }

double Console::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

bool Console::must_stop() const {
  return platform::caught_signal() != 0 || (time_limit_ && seconds() >= *time_limit_);
}

// Reading, writing and measuring get a moment more, so that a result that is all but delivered is not lost.
bool Console::is_overdue() {
  constexpr double kSecondsToFinish = 0.5;
  if (!stopping_since_ && must_stop()) stopping_since_ = seconds();
  return stopping_since_ && seconds() > *stopping_since_ + kSecondsToFinish;
}

Control Console::control() {
  return {[this] { return must_stop(); }};
}

Control Console::control(const Pattern& start, std::optional<BigInt> end) {
  generation_ = first_ = start.generation();
  end_ = std::move(end);
  marks_.clear();
  return {[this] {
            if (is_time_to_draw()) draw(generation_line());
            if (each_second_ && seconds() >= next_second_) {
              next_second_ = seconds() + 1;
              each_second_();
            }
            return must_stop();
          },
          [this](const Pattern& reached) { reach(reached.generation()); }};
}

void Console::reach(const BigInt& generation) {
  generation_ = generation;
  if (!shows_progress() || generation <= first_) return;
  if (marks_.size() >= 2 && seconds() < 1.05 * marks_[marks_.size() - 2].seconds) marks_.pop_back();
  marks_.push_back({seconds(), (generation - first_).log2()});
}

// Hashlife's time may grow like the generations, their square or their logarithm. So fit a power to the later
// part of the run so far, and extend that.
std::optional<double> Console::seconds_left() const {
  if (!end_ || marks_.empty()) return std::nullopt;
  const Mark& last = marks_.back();
  const auto earlier = std::find_if(marks_.rbegin(), marks_.rend(), [&](const Mark& mark) {
    return mark.seconds < last.seconds / 2 && mark.log_done < last.log_done;
  });
  const double power =
      earlier == marks_.rend()
          ? 1
          : std::min(3.0, std::log2(last.seconds / earlier->seconds) / (last.log_done - earlier->log_done));
  const double left = last.seconds * std::exp2(power * ((*end_ - first_).log2() - last.log_done)) - seconds();
  return left > 0 ? std::optional(left) : std::nullopt;
}

std::string Console::generation_line() const {
  std::string line;
  if (end_ && *end_ > first_) {
    const std::size_t percent =
        std::clamp<BigInt>((generation_ - first_) * 100 / (*end_ - first_), 0, 100).low_bits();
    const std::size_t full = percent * kBarWidth / 100;
    line = "[" + std::string(full, '#') + std::string(kBarWidth - full, '.') + "] " +
           std::to_string(percent) + "% ";
  }
  line += "gen " + short_count(generation_) + ", " + duration_text(seconds());
  if (const auto left = seconds_left()) line += ", about " + duration_text(*left) + " left";
  return line;
}

void Console::show_count(std::uint64_t done, std::optional<std::uint64_t> total, const std::string& unit) {
  if (!is_time_to_draw()) return;
  draw(with_commas(done) + (total ? " of " + with_commas(*total) : "") + " " + unit + ", " +
       duration_text(seconds()) + ", " + fixed(static_cast<double>(done) / seconds(), 0) + " a second");
}

bool Console::is_time_to_draw() {
  if (!shows_progress() || seconds() < next_draw_) return false;
  next_draw_ = seconds() + (terminal_ ? 0.2 : std::max(1.0, seconds() / 20));
  return true;
}

void Console::draw(const std::string& line) {
  std::cerr << (terminal_ ? "\r" + line + "\x1b[K" : line + "\n");
  drawn_ = terminal_;
}

void Console::clear() {
  if (std::exchange(drawn_, false)) std::cerr << "\r\x1b[K";
}

void Console::note(const std::string& text) {
  if (!quiet_) warn("note: " + printable(text));
}

void Console::warn(const std::string& text) {
  clear();
  std::cerr << "hashlife: " << text << '\n';
}

void Console::write_file(const std::string& path, std::string_view bytes) {
  clear();
  if (path == "-") {
    wrote_stdout_ = true;
    if (!(std::cout << bytes)) throw WriteError("cannot write to standard output");
    return;
  }
  const platform::DeferSignals defer;
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

int Console::print(const Report& report, bool yes) {
  clear();
  if (!wrote_stdout_ || json_ || always_prints_)
    report.write(wrote_stdout_ ? std::cerr : std::cout, json_.given());
  return yes ? kDone : kAnsweredNo;
}

}  // namespace hashlife::cli
