#include "cli/race.hpp"

#include <cstdlib>
#include <numeric>
#include <random>

#include <chrono>
#include "cli/report.hpp"
#include "cli/values.hpp"
#include "hashlife/error.hpp"
#include "hashlife/format.hpp"
#include "hashlife/machine.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::int64_t kMostRacedPlainWork = 20'000'000;  // cells times generations: some seconds

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string last_line(std::string text) {
  while (text.ends_with('\n')) text.pop_back();
  return text.substr(text.rfind('\n') + 1);
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

void write_soup(const fs::path& path, unsigned side) {
  std::mt19937 random(side);
  OutputFile file(path);
  for (unsigned y = 0; y < side; ++y) {
    std::string row;
    for (unsigned x = 0; x < side; ++x) row += random() % 2 == 0 ? 'b' : 'o';
    file.write(row + (y + 1 < side ? "$\n" : "!\n"));
  }
  file.commit();
}

class Race {
 public:
  Race(const Workload& workload, const RaceOptions& options)
      : workload_(workload), options_(options), self_(platform::own_program().string()) {
    if (workload.soup_side > 0)
      write_soup(workload_.source = (scratch() / "soup.rle").string(), workload.soup_side);
    const Finished info = run_process(ours("info"), options.time_limit);
    if (info.status != 0) throw InputError(workload.name + " cannot be raced: " + last_line(info.errors));
    info_ = Json::parse(info.output);
  }
  ~Race() {
    std::error_code ignored;
    if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
  }
  Race(const Race&) = delete;
  Race& operator=(const Race&) = delete;

  Outcome run(const Contender& contender) {
    const bool is_golly = !contender.algorithm.empty();
    const BigInt cells = std::max(parse_count(info_.value("population", "")), BigInt(1000));
    if (contender.name == "plain" && cells * workload_.generations > kMostRacedPlainWork)
      return {.problem = "too long a jump"};
    if (const std::string problem = is_golly ? golly_problem() : ""; !problem.empty())
      return {.problem = problem};
    const Words memory = options_.memory.empty() ? Words{} : Words{"--memory", options_.memory};
    Words command =
        is_golly ? golly(contender.algorithm)
                 : ours("run", Words{"--gens", workload_.generations.to_string()} + memory + contender.flags);
    if (!contender.program.empty()) command[0] = contender.program;
    const Finished finished = run_process(command, options_.time_limit);
    if (finished.timed_out) return {.problem = "over the time limit"};
    if (finished.status != 0)
      return {.problem = "failed: " + last_line(is_golly ? finished.output : finished.errors)};
    const Json result = finished.output.starts_with('{') ? Json::parse(finished.output) : Json::object();
    Outcome outcome{"", finished.seconds, finished.peak_bytes, result.value("population", ""),
                    result.value("digest", "")};
    if (is_golly) {
      outcome.population = parts_of(last_line(finished.output), " ").back();
      std::erase(outcome.population, ',');
    }
    return outcome;
  }

 private:
  Words ours(const std::string& command, const Words& flags = {}) const {
    return Words{self_, command, "--json"} + flags + options_.reading_flags + Words{"--", workload_.source};
  }

  Rule rule() const {
    std::vector<fs::path> folders{fs::absolute(workload_.source).parent_path()};
    folders.insert(folders.end(), options_.rule_folders.begin(), options_.rule_folders.end());
    return Rule::parse(info_.value("rule", ""), folders);
  }

  std::string golly_problem() const {
    try {
      if (rule().family() == Rule::Family::kInvestigator) return "bgolly 3.3 has no Investigator rules";
      return rule().has_marks() ? "its population counts the trails of History" : "";
    } catch (const InputError&) {
      return "it needs the rule as a file of that name";
    }
  }

  // bgolly must be told the algorithm for a many-state rule, and where its file is.
  Words golly_algorithm(const std::string& for_two_states) {
    const Rule own = rule();
    if (own.family() == Rule::Family::kLargerThanLife) return {"-a", "Larger than Life"};
    if (own.family() == Rule::Family::kJvN) return {"-a", "JvN"};
    if (own.family() != Rule::Family::kRuleFile)
      return {"-a", !own.many_states() ? for_two_states : "Generations"};
    OutputFile file(scratch() / (own.on({}).name() + ".rule"));
    file.write(own.definition());
    file.commit();
    return {"-a", "RuleLoader", "-s", (scratch() / "").string()};
  }

  Words golly(const std::string& algorithm) {
    const std::size_t memory = options_.memory.empty() ? std::min(default_memory(), std::size_t{8000} << 20)
                                                       : parse_size(options_.memory);
    const BigInt end = parse_count(info_.value("generation", "")) + workload_.generations;
    // Without a step size bgolly lands exactly, by powers of two; on a bounded grid it takes single steps.
    const bool bounded = info_.value("rule", "").find(':') != std::string::npos;
    const bool one_step = workload_.generations.bit_length() == workload_.generations.trailing_zeros() + 1;
    const Words step = one_step && !bounded ? Words{"-i", workload_.generations.to_string()} : Words{};
    return Words{platform::find_program("bgolly").value_or("bgolly"), "-M", std::to_string(memory >> 20),
                 "-m", end.to_string()} +
           golly_algorithm(algorithm) + step + Words{file_for_golly(algorithm)};
  }

  // bgolly reads few formats well, and its QuickLife no Macrocell, so it gets a clean RLE where need be.
  std::string file_for_golly(const std::string& algorithm) {
    if (algorithm == "HashLife" && info_.value("format", "") == "macrocell" &&
        options_.reading_flags.empty() && fs::exists(workload_.source)) {
      return fs::absolute(workload_.source).string();
    }
    std::string file = (scratch() / "pattern.rle").string();
    if (!fs::exists(file)) run_process(ours("convert", {"-o", file}), options_.time_limit);
    return file;
  }

  const fs::path& scratch() {
    while (scratch_.empty()) {
      const fs::path name =
          fs::temp_directory_path() / ("hashlife-bench-" + std::to_string(std::random_device()()));
      if (fs::create_directory(name)) scratch_ = name;
    }
    return scratch_;
  }

  Workload workload_;
  const RaceOptions& options_;
  std::string self_;
  Json info_;
  fs::path scratch_;
};

}  // namespace

Finished run_process(const Words& command, double time_limit) {
  const platform::DeferSignals defer;
  const auto seconds = [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const auto should_kill = [&] { return seconds() > time_limit || platform::caught_signal() != 0; };
  Finished finished{platform::run_program(command, should_kill), seconds() > time_limit, seconds()};
  if (platform::caught_signal() != 0) throw Cancelled();
  return finished;
}

Contender Contender::parse(const std::string& name) {
  if (name == "hashlife") return {name, {}, ""};
  if (name == "plain") return {name, {"--engine", "plain"}, ""};
  if (name == "bgolly" || name == "quicklife") {
    if (!platform::find_program("bgolly")) throw InputError("--contenders: bgolly is not installed");
    return {name, {}, name == "bgolly" ? "HashLife" : "QuickLife"};
  }
  Contender contender{name, {}, ""};
  const Words settings{"threads", "kernel", "base",          "beat",   "engine",
                       "memory",  "device", "device-memory", "program"};
  for (const std::string& setting : parts_of(name, "+")) {
    const Words parts = parts_of(setting, "=");
    if (parts.size() != 2 || std::ranges::find(settings, parts[0]) == settings.end()) {
      throw InputError("--contenders: '" + name +
                       "' is not hashlife, plain, bgolly, quicklife or settings like threads=1+kernel=avx2");
    }
    if (parts[0] == "program") {
      if (!platform::find_program(fs::absolute(parts[1]).string()))
        throw InputError("--contenders: cannot run " + parts[1]);
      contender.program = fs::absolute(parts[1]).string();
    } else {
      contender.flags.push_back("--" + setting);
    }
  }
  return contender;
}

std::vector<Outcome> race(const Workload& workload, const std::vector<Contender>& contenders,
                          const RaceOptions& options) {
  Race running(workload, options);
  std::vector<Outcome> outcomes(contenders.size());
  std::vector<std::vector<double>> seconds(contenders.size());
  std::vector<std::vector<double>> peaks(contenders.size());
  std::string population = workload.population;
  std::string digest;
  std::minstd_rand random(std::hash<std::string>()(workload.name));
  // A run that follows a long one gets colder memory, so no contender always has the same place.
  std::vector<std::size_t> order(contenders.size());
  std::iota(order.begin(), order.end(), 0);
  for (unsigned round = 0; round < options.repeats; ++round) {
    if (round > 0) std::ranges::shuffle(order, random);
    for (const std::size_t i : order) {
      if (!outcomes[i].problem.empty() || !outcomes[i].agrees) continue;
      Outcome& outcome = outcomes[i] = running.run(contenders[i]);
      if (!outcome.problem.empty()) continue;
      if (population.empty()) population = outcome.population;
      if (digest.empty()) digest = outcome.digest;
      outcome.agrees =
          outcome.population == population && (outcome.digest.empty() || outcome.digest == digest);
      seconds[i].push_back(outcome.seconds);
      peaks[i].push_back(outcome.peak_bytes);
      outcome.seconds = median(seconds[i]);
      outcome.peak_bytes = median(peaks[i]);
    }
  }
  return outcomes;
}

}  // namespace hashlife::cli
