#include "viewer/explorer.hpp"

#include <cmath>
#include <istream>

#include "cli/resources.hpp"

namespace hashlife::cli {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kMostRecent = 16;
constexpr std::size_t kMostHistory = 300;

// Keeps a chore that is done on the way to about a tenth of a jump's time, beyond a small allowance.
class Pace {
 public:
  explicit Pace(milliseconds allowance) : due_(Explorer::Clock::now() - allowance) {}

  void now_and_then(const std::function<void()>& chore, milliseconds least_gap = {}) {
    const auto start = Explorer::Clock::now();
    if (start < due_) return;
    try {
      chore();
    } catch (const MemoryError&) {  // NOLINT(bugprone-empty-catch): the jump matters more than the chore
    }
    due_ += 10 * (Explorer::Clock::now() - start);
    if (least_gap.count() > 0) due_ = std::max(due_, start + least_gap);
  }

 private:
  Explorer::Clock::time_point due_;
};

// Drops the sample whose neighbours are closest, on a linear and a logarithmic axis together.
void thin_history(std::vector<Sample>& samples) {
  std::vector<double> logs;
  logs.reserve(samples.size());
  for (const Sample& sample : samples) logs.push_back((sample.generation - samples[0].generation + 1).log2());
  const auto place = [&](std::size_t i) {
    return logs[i] / logs.back() / 4 + std::exp2(logs[i] - logs.back());
  };
  std::size_t closest = 1;
  for (std::size_t i = 2; i + 1 < samples.size(); ++i) {
    if (place(i + 1) - place(i - 1) < place(closest + 1) - place(closest - 1)) closest = i;
  }
  samples.erase(samples.begin() + static_cast<std::ptrdiff_t>(closest));
}

// Reads bytes where they lie.
struct ViewedBytes : std::streambuf {
  explicit ViewedBytes(std::string_view bytes) {
    char* const first = const_cast<char*>(bytes.data());
    setg(first, first, first + bytes.size());
  }
};

}  // namespace

Explorer::Explorer(const std::string& name, const Loaded& loaded, std::optional<double> time_limit)
    : universe_(loaded.pattern.universe()), time_limit_(time_limit) {
  begin(name, loaded);
}

Explorer::Status Explorer::status() {
  const std::lock_guard lock(mutex_);
  ++status_.serial;
  return status_;
}

std::vector<Sample> Explorer::history() {
  const std::lock_guard lock(mutex_);
  return history_;
}

void Explorer::open(const std::string& name, std::string_view bytes, const ReadOptions& options) {
  run("Opening", [&](const Control&) {
    recent_.clear();
    ViewedBytes buffer(bytes);
    std::istream in(&buffer);
    begin(name, universe_.read_stream(in, name, options));
  });
}

void Explorer::go_to(const BigInt& generation) {
  run("Jumping", [&](const Control& control) {
    try {
      jump(generation, control);
    } catch (const MemoryError&) {
      if (recent_.empty()) throw;
      recent_.clear();
      jump(generation, control);
    }
    if (recent_.size() == kMostRecent) recent_.pop_front();
    recent_.push_back(status().shown->pattern);
  });
}

void Explorer::ask(const std::string& title,
                   const std::function<void(const Pattern&, const Control&)>& question) {
  run(title, [&](const Control& control) { question(status().shown->pattern, control); });
}

void Explorer::run(const std::string& title, const std::function<void(const Control&)>& work) {
  const Job job{.title = title};
  {
    const std::lock_guard lock(mutex_);
    if (status_.job) throw Busy("other work is running: wait for it, or cancel it");
    status_.job = job;
    cancelled_ = false;
  }
  const auto finish = [&](const std::string& failure) {
    const std::lock_guard lock(mutex_);
    status_.job.reset();
    return status_.failure = failure;
  };
  const auto should_stop = [&] {
    return cancelled_ ||
           (time_limit_ && Clock::now() - job.started > std::chrono::duration<double>(*time_limit_));
  };
  try {
    work({.should_stop = should_stop});
  } catch (const Cancelled&) {
    if (!cancelled_) throw Error(finish("stopped at the time limit"));
    finish("");
    throw;
  } catch (const MemoryError& error) {
    throw MemoryError(finish(error.what() + memory_advice()));
  } catch (const std::exception& error) {
    finish(error.what());
    throw;
  }
  finish("");
}

void Explorer::begin(const std::string& name, const Loaded& loaded) {
  const std::shared_ptr<const Shown> before = status().shown;
  show(loaded.pattern,
       std::make_shared<const Opened>(Opened{before ? before->opened->number + 1 : 1, name, loaded}));
}

void Explorer::jump(const BigInt& generation, Control control) {
  const std::shared_ptr<const Opened> opened = status().shown->opened;
  // Life cannot be run backwards, so every jump goes forwards from the nearest generation that is held.
  Pattern latest = opened->loaded.pattern;
  if (generation < latest.generation()) {
    throw InputError("the pattern starts at generation " + with_commas(latest.generation()) +
                     ", and nothing earlier is known");
  }
  const auto consider = [&](const Pattern& held) {
    if (held.generation() <= generation && held.generation() > latest.generation()) latest = held;
  };
  std::ranges::for_each(recent_, consider);
  consider(status().shown->pattern);

  Job job{.title = "Jumping", .from = latest.generation(), .reached = latest.generation(), .to = generation};
  const auto report = [&] {
    const std::lock_guard lock(mutex_);
    status_.job = job;
  };
  report();
  Pace sampling(milliseconds(200));
  Pace showing(milliseconds(-200));
  control.reached = [&](const Pattern& reached) {
    latest = reached;
    job.reached = reached.generation();
    report();
    if (job.reached == generation) return;
    sampling.now_and_then([&] { record(reached); });
    showing.now_and_then([&] { show(reached, opened); }, milliseconds(200));
  };
  try {
    show(Pattern(latest).advance(generation - job.from, control), opened);
  } catch (const Cancelled&) {
    if (job.reached != job.from) show(latest, opened);
    throw;
  }
}

void Explorer::show(const Pattern& pattern, const std::shared_ptr<const Opened>& opened) {
  auto shown =
      std::make_shared<const Shown>(Shown{opened,
                                          pattern,
                                          {pattern.generation(), pattern.population(), pattern.bounds()},
                                          pattern.extent(),
                                          Scene(pattern)});
  {
    const std::lock_guard lock(mutex_);
    if (status_.shown && status_.shown->opened != opened) history_.clear();
    status_.shown.swap(shown);
  }
  record(pattern);
}

void Explorer::record(const Pattern& pattern) {
  const Sample sample{pattern.generation(), pattern.population(), std::nullopt};
  const std::lock_guard lock(mutex_);
  const auto place = std::ranges::lower_bound(history_, sample.generation, {}, &Sample::generation);
  if (place != history_.end() && place->generation == sample.generation) return;
  history_.insert(place, sample);
  if (history_.size() > kMostHistory) thin_history(history_);
}

}  // namespace hashlife::cli
