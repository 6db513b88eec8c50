#include "cli/session.hpp"
#include <iostream>

#include "hashlife/machine.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

// Code, stacks, stream buffers, comments and malloc's slack.
constexpr std::size_t kProgramBytes = std::size_t{9} << 20;
constexpr std::size_t kLeastCap = kProgramBytes + (std::size_t{1} << 20);

// An RLE string, an apgcode or a JSON board, as opposed to the name of a file that is missing.
bool is_pattern_text(const std::string& source) {
  std::error_code ignored;
  if (source.empty() || std::filesystem::exists(source, ignored)) return false;
  const bool is_apgcode = source.find('_') != std::string::npos &&
                          source.find_first_of("./") == std::string::npos &&
                          (source[0] == 'x' || source.starts_with("yl") || source.starts_with("ov_"));
  return is_apgcode || source.back() == '!' || source[0] == '[' || source.find('\n') != std::string::npos ||
         (source.find_first_not_of("bo$0123456789") == std::string::npos &&
          source.find('o') != std::string::npos);
}

}  // namespace

bool is_one_file(const std::string& output, const std::string& other) {
  std::error_code ignored;
  const auto resolved = [&](const std::string& path) {
    return weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  return names_a_file(output) && resolved(output) == resolved(other);
}

std::string partial_name(const std::string& output, const std::string& extension) {
  std::string name = output + ".partial" + extension;
  for (int n = 2; std::filesystem::exists(name); ++n)
    name = (output + ".partial-").append(std::to_string(n)).append(extension);
  return name;
}

Session::Session() {
  share_options();
  each_second_ = [this] {
    pass_on_notes();
    const Stats stats = universe().stats();
    if (stats.memory_wanted <= 2 * memory_advised_) return;
    memory_advised_ = stats.memory_wanted;
    note("the run is thrashing: most of its work is on results that did not fit in " +
         size_text(stats.memory_limit) + ". About --memory " + size_text(stats.memory_wanted) +
         " should cure it");
  };
}

int Session::run() {
  cap_ = memory_ ? *memory_ : default_memory();
  if (memory_ && cap_ < kLeastCap) {
    throw MemoryError("out of memory: the program itself needs --memory " + size_text(kLeastCap) +
                      " or more, and the cap is " + size_text(cap_));
  }
  resources_ = {*threads_,
                memory_ ? (cap_ - kProgramBytes) / 64 * 63 : cap_,
                *kernel_,
                *engine_,
                32 * *base_,
                *beat_,
                device_.value_or("auto"),
                *device_memory_,
                [this] { return is_overdue(); }};
  const std::shared_ptr<void> at_the_end(nullptr, [this](void* /*none*/) { pass_on_notes(); });
  try {
    return work();
  } catch (const MemoryError& error) {
    throw MemoryError(error.what() + ("; it needs more than " + size_text(cap_)) + " in all: try --memory " +
                      size_text(3 * cap_) + ", where the machine and its limits allow that");
  }
}

const Universe& Session::universe() {
  // It is never destroyed, since that would wait for a device that is still starting. See `main`.
  static const Universe* const lasting = new Universe(resources_);
  return *(universe_ = lasting);
}

void Session::pass_on_notes() {
  if (universe_ == nullptr) return;
  for (const std::string& text : universe_->take_notes()) note(text);
}

ReadOptions Session::read_options(const std::filesystem::path& beside) {
  ReadOptions read;
  for (const std::string& folder : rule_folders_.all) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(folder, ignored))
      throw InputError("--rule-dir: " + folder + " is not a folder");
    read.rule_folders.emplace_back(folder);
  }
  if (rule_) {
    std::vector<std::filesystem::path> folders{beside.has_parent_path() ? beside.parent_path() : "."};
    folders.insert(folders.end(), read.rule_folders.begin(), read.rule_folders.end());
    const Limits own = limits(resources_.memory);
    read.rule =
        (*rule_).ends_with(".rule") ? Rule::from_file(*rule_, own) : Rule::parse(*rule_, folders, own);
  }
  if (grid_) read.grid = Grid::parse(*grid_);
  return read;
}

Loaded Session::read(const std::string& source, Reading reading) {
  if (source == "-" && std::exchange(read_stdin_, true))
    throw InputError("standard input can give only one pattern");
  const bool is_text = is_pattern_text(source);
  const Universe& home = universe();
  ReadOptions how = read_options(is_text ? "" : source);
  if (reading == Reading::kAsWritten) how = {.rule_folders = how.rule_folders};
  Loaded loaded = source == "-" ? home.read_standard_input(how)
                  : is_text     ? home.read_text(source, how)
                                : home.read_file(source, how);
  for (const std::string& text : loaded.notes) note(text);
  return loaded;
}

Pattern Producer::begin(const Loaded& input) {
  write_options_ = {format_ ? format_.if_given() : format_of_path(*output_), input.board};
  input_has_marks_ = input.pattern.rule().has_marks();
  if (output_ && *output_ != "-") output_lock_.emplace(*output_);
  if (!output_ || write_options_.format) return input.pattern;
  if (names_a_file(*output_))
    throw InputError("cannot tell a format from the name " + *output_ +
                     ": end it in .rle or .mc, or give --format");
  if (is_board(input.format) || input.format == Format::kMacrocell) write_options_.format = input.format;
  return input.pattern;
}

void Producer::write(const Pattern& pattern) {
  constexpr std::int64_t kMostPipedAsRle = 10'000'000;
  if (!output_) return;
  clear();
  if (input_has_marks_ && !pattern.rule().many_states())
    note("the result holds the live cells alone; marks and history are dropped");
  const Grid& grid = pattern.rule().grid();
  if (const auto box = grid.bounded() ? pattern.extent() : std::nullopt;
      box && !grid.area(*box).contains(*box))
    note("some cells of the result lie outside the grid " + grid.name() + "; a step would drop them");
  WriteOptions how = write_options_;
  if (!how.format)
    how.format = pattern.occupied().population() > kMostPipedAsRle ? Format::kMacrocell : Format::kRle;
  std::optional<platform::DeferSignals> defer;
  wrote_stdout_ = *output_ == "-";
  if (!wrote_stdout_) defer.emplace();
  for (const std::string& text : wrote_stdout_ ? pattern.write(std::cout, how) : pattern.save(*output_, how))
    note(text);
}

int Producer::deliver(const Pattern& pattern) {
  write(pattern);
  Report report;
  describe(report, pattern);
  return print(report);
}

void describe(Report& report, const Pattern& pattern) {
  const Record summary = record_of(Summary{pattern});
  Report::Words words{{"states", ""}};
  if (summary["bounds"].is_none()) words["bounds"] = "empty";
  if (const auto* const states = std::get_if<std::vector<CensusEntry>>(&summary["states"])) {
    for (const auto& [state, name, count] : *states)
      words["states"] += (words["states"].empty() ? "" : "; ") + state + ": " + with_commas(count);
  }
  report.add_all(summary, words);
}

}  // namespace hashlife::cli
