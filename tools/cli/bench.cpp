#include <cmath>
#include <list>

#include "cli/race.hpp"
#include "cli/session.hpp"
#include "hashlife/chart.hpp"
#include "hashlife/devices.hpp"
#include "hashlife/machine.hpp"
#include "platform/process.hpp"

namespace hashlife::cli {
namespace {

constexpr const char* kGollyPatterns = "/usr/share/golly/Patterns";

// Asked of another process, since a driver's memory would count in the peak of every contender.
bool has_gpu() {
  const Finished listed = run_process({platform::own_program().string(), "devices", "--json"}, 60);
  return listed.status == 0 &&
         std::ranges::any_of(Json::parse(listed.output)["devices"],
                             [](const Json& device) { return device["kind"] == "gpu"; });
}

// Collects the outcomes as a table, as JSON and as a chart, with ratios to bgolly or else the first
// contender.
class RaceResults {
 public:
  explicit RaceResults(const std::vector<Contender>& contenders)
      : contenders_(contenders), ratios_(contenders.size()) {
    const auto golly = std::ranges::find(contenders, "bgolly", &Contender::name);
    baseline_ = golly != contenders.end() ? static_cast<std::size_t>(golly - contenders.begin()) : 0;
    chart_.title = "Seconds for the whole process (shorter is better)";
    for (const Contender& contender : contenders) chart_.series.push_back(contender.name);
  }

  bool agree() const { return agree_; }
  const BarChart& chart() const { return chart_; }

  void add(const Workload& workload, const std::vector<Outcome>& outcomes) {
    chart_.groups.push_back({workload.name, {}});
    const Outcome& baseline = outcomes[baseline_];
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const Outcome& outcome = outcomes[i];
      Json entry = Json{{"pattern", workload.name},
                        {"generations", workload.generations},
                        {"contender", contenders_[i].name}};
      std::vector<std::string> row{i == 0 ? workload.name : "",
                                   i == 0 ? with_commas(workload.generations) : "", contenders_[i].name};
      chart_.groups.back().values.push_back(outcome.problem.empty() ? std::optional(outcome.seconds)
                                                                    : std::nullopt);
      if (outcome.problem.empty()) {
        add_figures(outcome, baseline, ratios_[i], entry, row);
      } else {
        entry["problem"] = outcome.problem;
        row.emplace_back("-");
        problems_ += "\n" + workload.name + ", " + contenders_[i].name + ": " + printable(outcome.problem);
      }
      rows_.push_back(row);
      entries_.push_back(entry);
    }
  }

  Report report() const {
    Rows rows = rows_;
    Json means = Json::array();
    for (std::size_t i = 0; i < contenders_.size(); ++i) {
      const Ratios& ratios = ratios_[i];
      if (ratios.count == 0) continue;
      const double speed = std::exp(ratios.log_speed / ratios.count);
      const double memory = std::exp(ratios.log_memory / ratios.count);
      rows.push_back({"geometric mean", "of " + std::to_string(ratios.count), contenders_[i].name, "", "",
                      fixed(speed, 2), fixed(memory, 2)});
      means.push_back(Json{{"contender", contenders_[i].name},
                           {"patterns", BigInt(ratios.count)},
                           {"speed_ratio", speed},
                           {"memory_ratio", memory}});
    }
    Report report;
    report.say(table(rows, 3) + "\n" + problems_);
    report.add("baseline", contenders_[baseline_].name);
    report.add("agree", agree_, agree_ ? "yes: every digest, and bgolly's population where it ran" : "NO");
    report.add("results", entries_, "");
    report.add("geometric_means", means, "");
    return report;
  }

 private:
  struct Ratios {
    double log_speed = 0;
    double log_memory = 0;
    int count = 0;
  };

  void add_figures(const Outcome& outcome, const Outcome& baseline, Ratios& ratios, Json& entry,
                   std::vector<std::string>& row) {
    agree_ = agree_ && outcome.agrees;
    entry.update({{"seconds", outcome.seconds}, {"peak_bytes", BigInt(std::llround(outcome.peak_bytes))}});
    entry.update({{"population", outcome.population},
                  {"digest", outcome.digest.empty() ? Json() : Json(outcome.digest)}});
    entry["agrees"] = outcome.agrees;
    row.insert(row.end(), {fixed(outcome.seconds, 3), fixed(outcome.peak_bytes / (1 << 20), 0), "-", "-",
                           outcome.population + (outcome.agrees ? "" : " DIFFERS")});
    if (!baseline.problem.empty()) return;
    const double speed = baseline.seconds / outcome.seconds;
    const double memory = outcome.peak_bytes / baseline.peak_bytes;
    entry.update({{"speed_ratio", speed}, {"memory_ratio", memory}});
    row[5] = fixed(speed, 2);
    row[6] = fixed(memory, 2);
    ratios = {ratios.log_speed + std::log(speed), ratios.log_memory + std::log(memory), ratios.count + 1};
  }

  const std::vector<Contender>& contenders_;
  std::size_t baseline_;
  std::vector<Ratios> ratios_;
  Rows rows_{{"pattern", "jump", "contender", "seconds", "MiB", "speed", "memory", "population"}};
  std::string problems_;
  Json entries_ = Json::array();
  BarChart chart_;
  bool agree_ = true;
};

struct Bench : Session {
  Text files{this, "FILE", "TEXT", "Patterns to race on (default: a built-in set)", kRepeated};
  Count gens{this, "--gens", "N", "The jump (default: 1024 for your own files)"};
  Text patterns{this, "--patterns", "FOLDER", "Where those are that the golly package lacks", kRepeated};
  Text names{this, "--contenders", "LIST",
             "hashlife, plain, bgolly, quicklife, or settings like threads=1+kernel=avx2 or program=PATH"};
  Number repeats{this, "--repeat", "N", "Runs to take the median of (default: 3)", from(1, 1000)};
  Text svg{this, "--svg", "FILE", "Draw the times as a chart"};
  std::list<Option> set_options;
  std::vector<SpeedSet> sets;

  Bench() {
    time_limit_.help = "For each run (default: 1200)";
    for (const SpeedSet& set : speed_sets())
      set_options.emplace_back(this, set.option, "", set.help,
                               [this, set](const std::string&) { sets.push_back(set); });
  }

  std::vector<Workload> workloads() {
    std::vector<Workload> all;
    std::vector<std::filesystem::path> folders{kGollyPatterns,
                                               std::filesystem::path(kGollyPatterns) / "HashLife"};
    folders.insert(folders.end(), patterns.all.begin(), patterns.all.end());
    for (SpeedSet& set : sets) {
      for (Workload& own : set.workloads) {
        const auto folder =
            std::ranges::find_if(folders, [&](const auto& path) { return exists(path / own.source); });
        if (own.soup_side > 0 || folder != folders.end()) {
          if (own.soup_side == 0) own.source = (*folder / own.source).string();
          all.push_back(own);
        } else {
          note("SKIPPED " + own.source + ": not found; name its folder with --patterns");
        }
      }
      if (all.empty())
        throw InputError("no pattern of the suite was found: install golly, or give --patterns");
    }
    for (const std::string& file : files.all) {
      if (file == "-")
        throw InputError("standard input cannot be raced, since each contender reads the pattern anew");
      all.push_back({std::filesystem::path(file).filename().string().substr(0, 60), file, 1024, ""});
    }
    if (all.empty()) all = built_in_workloads();
    for (Workload& own : all) {
      if (gens || rule_ || grid_) own.population.clear();
      own.generations = gens.value_or(own.generations);
    }
    return all;
  }

  std::vector<std::string> usual_contenders() {
    std::vector<std::string> all{"hashlife"};
    if (usable_cores() > 1) all.emplace_back("threads=1");
    if (has_gpu()) all.insert(all.end(), {"device=cpu", "device=gpu"});
    if (sets.empty()) {
      all.emplace_back("engine=stream");
      const std::vector<std::string> kernels = available_kernels();
      for (std::size_t i = 1; i < kernels.size(); ++i) all.push_back("kernel=" + kernels[i]);
      all.emplace_back("plain");
    }
    if (platform::find_program("bgolly")) {
      all.push_back(sets.empty() ? "bgolly" : sets[0].peer);
    } else {
      note("SKIPPED bgolly: it is not installed");
    }
    return all;
  }

  int work() override {
    RaceOptions how{repeats.value_or(3),
                    time_limit_.value_or(1200),
                    memory_ ? std::to_string(*memory_) : "",
                    {},
                    {rule_folders_.all.begin(), rule_folders_.all.end()}};
    for (const Text* const option : {&rule_, &rule_folders_, &grid_}) {
      for (const std::string& value : option->all) how.reading_flags.push_back(option->name() + "=" + value);
    }
    refuse(engine_options(), "is a setting of a contender here, as in --contenders threads=1+kernel=avx2");
    if (svg.value_or("-") != "-") OutputFile::check(*svg);
    std::vector<Contender> contenders;
    std::ranges::transform(names ? parts_of(*names) : usual_contenders(), std::back_inserter(contenders),
                           Contender::parse);
    RaceResults results(contenders);
    for (const Workload& workload : workloads()) {
      note("racing " + workload.name);
      results.add(workload, race(workload, contenders, how));
    }
    if (svg) write_file(*svg, results.chart().svg());
    return print(results.report(), results.agree());
  }
};

struct Devices : Console {
  int run() override {
    Rows rows{{"--device", "name", "kind", "driver", "memory", "units"}};
    Json all = Json::array();
    for (const DeviceInfo& device : devices()) {
      const std::string option = "opencl:" + std::to_string(all.size());
      rows.push_back({option, device.name, device.kind, device.driver, size_text(device.memory),
                      std::to_string(device.compute_units)});
      all.emplace_back(json_of(device))["device"] = option;
    }
    Report report;
    report.add("devices", all, "");
    report.say(all.empty() ? "no OpenCL device was found; a card needs its maker's OpenCL driver"
                           : table(rows, 4));
    return print(report);
  }
};

}  // namespace

Entries bench_commands() {
  return {{"bench",
           make<Bench>,
           "Race engines, kernels, thread counts, the plain stepper and bgolly, and check that they agree",
           {"", "mine.rle other.mc --gens 1e6 --svg race.svg", "--suite --patterns big-patterns/",
            "soup.rle --contenders hashlife,threads=1+base=64,quicklife"}},
          {"devices", make<Devices>, "List the OpenCL devices, the best first", {"", "--json"}}};
}

}  // namespace hashlife::cli
