#include <cmath>

#include "cli/race.hpp"
#include "cli/session.hpp"
#include "hashlife/chart.hpp"
#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"
#include "platform/process.hpp"

namespace hashlife::cli {
namespace {

constexpr const char* kGollyPatterns = "/usr/share/golly/Patterns";

std::vector<SpeedSet> chosen_sets(const Arguments& arguments) {
  std::vector<SpeedSet> sets = speed_sets();
  std::erase_if(sets, [&](const SpeedSet& set) { return !arguments.has(set.option); });
  return sets;
}

std::vector<Course> chosen_courses(const Arguments& arguments, Session& session) {
  std::vector<Course> courses;
  std::vector<std::filesystem::path> folders{kGollyPatterns,
                                             std::filesystem::path(kGollyPatterns) / "HashLife"};
  for (const std::string& folder : arguments.all("--patterns")) folders.emplace_back(folder);
  for (SpeedSet& set : chosen_sets(arguments)) {
    for (Course& course : set.courses) {
      const auto folder =
          std::ranges::find_if(folders, [&](const auto& path) { return exists(path / course.source); });
      if (course.soup_side > 0 || folder != folders.end()) {
        if (course.soup_side == 0) course.source = *folder / course.source;
        courses.push_back(course);
      } else {
        session.note("SKIPPED " + course.source + ": not found; name its folder with --patterns");
      }
    }
    if (courses.empty())
      throw InputError("no pattern of the suite was found: install golly, or give --patterns");
  }
  for (const std::string& file : arguments.all("FILE")) {
    if (file == "-")
      throw InputError("standard input cannot be raced, since each contender reads the pattern anew");
    courses.push_back({std::filesystem::path(file).filename().string().substr(0, 60), file, 1024, ""});
  }
  if (courses.empty()) courses = built_in_courses();
  for (Course& course : courses) {
    if (arguments.has("--gens") || arguments.has("--rule") || arguments.has("--grid"))
      course.population.clear();
    course.generations = arguments.count("--gens").value_or(course.generations);
  }
  return courses;
}

// Asked of another process, since a driver's memory would count in the peak of every contender.
bool has_gpu() {
  const Finished listed = run_process({platform::own_program(), "devices", "--json"}, 60);
  return listed.status == 0 &&
         std::ranges::any_of(Json::parse(listed.output)["devices"],
                             [](const Json& device) { return device["kind"] == "gpu"; });
}

std::vector<Contender> chosen_contenders(const Arguments& arguments, Session& session) {
  std::vector<std::string> names{"hashlife"};
  if (arguments.has("--contenders")) {
    names = parts_of(arguments.text("--contenders"));
  } else {
    if (usable_cores() > 1) names.emplace_back("threads=1");
    if (has_gpu()) names.insert(names.end(), {"device=cpu", "device=gpu"});
    const std::vector<SpeedSet> sets = chosen_sets(arguments);
    if (sets.empty()) {
      names.emplace_back("engine=stream");
      const std::vector<std::string> kernels = available_kernels();
      for (std::size_t i = 1; i < kernels.size(); ++i) names.push_back("kernel=" + kernels[i]);
      names.emplace_back("plain");
    }
    if (platform::find_program("bgolly")) {
      names.push_back(sets.empty() ? "bgolly" : sets[0].peer);
    } else {
      session.note("SKIPPED bgolly: it is not installed");
    }
  }
  std::vector<Contender> contenders;
  std::ranges::transform(names, std::back_inserter(contenders), Contender::parse);
  return contenders;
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

  void add(const Course& course, const std::vector<Outcome>& outcomes) {
    chart_.groups.push_back({course.name, {}});
    const Outcome& baseline = outcomes[baseline_];
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const Outcome& outcome = outcomes[i];
      Json entry = Json{
          {"pattern", course.name}, {"generations", course.generations}, {"contender", contenders_[i].name}};
      std::vector<std::string> row{i == 0 ? course.name : "", i == 0 ? with_commas(course.generations) : "",
                                   contenders_[i].name};
      chart_.groups.back().values.push_back(outcome.problem.empty() ? std::optional(outcome.seconds)
                                                                    : std::nullopt);
      if (outcome.problem.empty()) {
        add_figures(outcome, baseline, ratios_[i], entry, row);
      } else {
        entry["problem"] = outcome.problem;
        row.emplace_back("-");
        problems_ += "\n" + course.name + ", " + contenders_[i].name + ": " + printable(outcome.problem);
      }
      rows_.push_back(row);
      entries_.push_back(entry);
    }
  }

  Report report() const {
    std::vector<std::vector<std::string>> rows = rows_;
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
    entry.update({{"population", outcome.population}, {"digest", or_null(outcome.digest)}});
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
  std::vector<std::vector<std::string>> rows_{
      {"pattern", "jump", "contender", "seconds", "MiB", "speed", "memory", "population"}};
  std::string problems_;
  Json entries_ = Json::array();
  BarChart chart_;
  bool agree_ = true;
};

int bench(const Arguments& arguments) {
  Session session(arguments);
  RaceOptions options;
  options.repeats = arguments.number("--repeat", 1, 1000).value_or(options.repeats);
  options.time_limit = arguments.seconds("--time-limit").value_or(options.time_limit);
  options.memory = arguments.text("--memory");
  for (const std::string name : {"--rule", "--rule-dir", "--grid"}) {
    for (const std::string& value : arguments.all(name))
      options.reading_flags.push_back((name + "=").append(value));
  }
  for (const std::string& folder : arguments.all("--rule-dir")) options.rule_folders.emplace_back(folder);
  if (arguments.text("--svg", "-") != "-") OutputFile::check(arguments.text("--svg"));
  const std::vector<Contender> contenders = chosen_contenders(arguments, session);
  RaceResults results(contenders);
  for (const Course& course : chosen_courses(arguments, session)) {
    session.note("racing " + course.name);
    results.add(course, race(course, contenders, options));
  }
  if (arguments.has("--svg")) session.write_file(arguments.text("--svg"), results.chart().svg());
  session.print(results.report());
  return results.agree() ? kDone : kAnsweredNo;
}

}  // namespace

Command bench_command() {
  Options reading = reading_options();
  std::ranges::find(reading, "--time-limit", &Option::names)->help = "For each run (default: 120)";
  Options sets;
  for (const SpeedSet& set : speed_sets()) sets.push_back({set.option, "", set.help});
  return {
      "bench",
      "Race engines, kernels, thread counts, the plain stepper and bgolly, and check that they agree",
      {"", "mine.rle other.mc --gens 1e6 --svg race.svg", "--suite --patterns big-patterns/",
       "soup.rle --contenders hashlife,threads=1+base=64,quicklife"},
      Options{{"FILE", "TEXT", "Patterns to race on (default: a built-in set)", Option::kRepeated},
              {"--gens", "N", "The jump (default: 1024 for your own files)"}} +
          sets +
          Options{
              {"--patterns", "FOLDER", "Where those are that the golly package lacks", Option::kRepeated},
              {"--contenders", "LIST",
               "hashlife, plain, bgolly, quicklife, or settings like threads=1+kernel=avx2 or program=PATH"},
              {"--repeat", "N", "Runs to take the median of (default: 3)"},
              {"--svg", "FILE", "Draw the times as a chart"}} +
          reading,
      bench};
}

}  // namespace hashlife::cli
