#include "cli/session.hpp"

#include <iostream>

#include "hashlife/error.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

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

ReadOptions read_options(Console& console, const Arguments& arguments, const std::filesystem::path& beside) {
  ReadOptions options;
  for (const std::string& folder : arguments.all("--rule-dir")) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(folder, ignored))
      throw InputError("--rule-dir: " + folder + " is not a folder");
    options.rule_folders.emplace_back(folder);
  }
  if (arguments.has("--rule")) {
    const std::string rule = arguments.text("--rule");
    std::vector<std::filesystem::path> folders{beside.has_parent_path() ? beside.parent_path() : "."};
    folders.insert(folders.end(), options.rule_folders.begin(), options.rule_folders.end());
    const Limits limits = console.limits(Resources(arguments).universe.memory);
    options.rule =
        rule.ends_with(".rule") ? Rule::from_file(rule, limits) : Rule::parse(rule, folders, limits);
  }
  if (arguments.has("--grid")) options.grid = Grid::parse(arguments.text("--grid"));
  return options;
}

bool is_one_file(const std::string& output, const std::string& other) {
  std::error_code ignored;
  const auto resolved = [&](const std::string& path) {
    return weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  return names_a_file(output) && resolved(output) == resolved(other);
}

Options file_argument() {
  return {{"FILE", "TEXT", "A pattern file, - for standard input, or an RLE string or apgcode",
           Option::kRequired}};
}

Options reading_options() {
  return {{"--rule", "RULE",
           "Use this rule instead of the file's: B36/S23, B2-a/S12, 345/2/4, DryLife, WireWorld, my.rule"},
          {"--rule-dir", "FOLDER", "Also look here for .rule files", Option::kRepeated},
          {"--grid", "GRID", "Use this grid instead: infinite, P30,20, T64,64, K30*,20, C30,20, S30"},
          {"--memory", "SIZE", "Cap on memory: 512M, 4G (default: three quarters of what is allowed)"},
          {"--time-limit", "SECONDS", "Stop after this long, with status 3"},
          {"--json", "", "Print the result as one JSON object"},
          {"-q,--quiet", "", "Print no notes and no progress"}};
}

Options evolving_options() {
  return reading_options() +
         Options{{"--threads", "N", "Use at most this many threads (default: every usable core)"},
                 {"--engine", "NAME",
                  "auto, hashlife, tiles (for chaos), stream (for opposing glider streams) or plain"},
                 {"--beat", "N",
                  "The period of a machine, so that it is seen in one phase: auto, N, or 1 for none"},
                 {"--device", "NAME",
                  "auto, cpu, gpu, opencl (any OpenCL device) or opencl:N; see 'hashlife devices'"},
                 {"--device-memory", "SIZE", "Cap on the device's memory (default: three quarters of it)"},
                 {"--kernel", "NAME", "auto, avx512, avx2, sse4, neon or portable"},
                 {"--base", "SIDE", "The squares that the kernel steps: auto, 32 or 64"},
                 {"--progress", "", "Show progress even if standard error is not a terminal"}};
}

Options search_options() {
  Options options = evolving_options();
  std::erase_if(options, [](const Option& option) { return option.names == "--base"; });
  return options;
}

Options output_options(Option::Times times) {
  return {{"-o,--output", "FILE",
           "Write the pattern here: .rle .mc .cells .lif .json .csv .tsv, plus .gz; or -", times},
          {"--format", "NAME", "The format, whatever the name: rle, mc, cells, life106, json, csv or tsv"}};
}

Session::Session(const Arguments& arguments, const Resources& resources)
    : Console(arguments, resources.time_limit), universe_([&] {
        UniverseOptions own = resources.universe;
        own.should_stop = [this] { return is_overdue(); };
        return own;
      }()) {
  each_second_ = [this] {
    note_thrashing();
    pass_on_notes();
  };
  // It is never destroyed, since that would wait for a device that is still starting. See `main`.
  static auto* const lasting = new std::vector<Universe>;
  lasting->push_back(universe_);
}

void Session::pass_on_notes() {
  for (const std::string& text : universe_.take_notes()) note(text);
}

void Session::note_thrashing() {
  const Stats stats = universe_.stats();
  if (stats.memory_wanted <= 2 * memory_advised_) return;
  memory_advised_ = stats.memory_wanted;
  note("the run is thrashing: most of its work is on results that did not fit in " +
       size_text(stats.memory_limit) + ". About --memory " + size_text(stats.memory_wanted) +
       " should cure it");
}

Loaded Session::read(const std::string& source) {
  if (source == "-" && std::exchange(read_stdin_, true))
    throw InputError("standard input can give only one pattern");
  const bool is_text = is_pattern_text(source);
  const ReadOptions options = read_options(*this, arguments_, is_text ? "" : source);
  Loaded loaded = source == "-" ? universe_.read_standard_input(options)
                  : is_text     ? universe_.read_text(source, options)
                                : universe_.read_file(source, options);
  for (const std::string& text : loaded.notes) note(text);
  return loaded;
}

void Session::prepare_output(const Loaded& input) {
  write_options_.board = input.board;
  input_has_marks_ = input.pattern.rule().has_marks();
  if (arguments_.has("--format")) write_options_.format = writable_format(arguments_.text("--format"));
  if (!arguments_.has("--output")) return;
  const std::string path = arguments_.text("--output");
  if (!write_options_.format) write_options_.format = format_of_path(path);
  if (path != "-") output_lock_.emplace(path);
  if (write_options_.format) return;
  if (names_a_file(path)) {
    throw InputError("cannot tell a format from the name " + path +
                     ": end it in .rle or .mc, or give --format");
  }
  if (is_board(input.format) || input.format == Format::kMacrocell) write_options_.format = input.format;
}

void Session::note_losses(const Pattern& result) {
  if (input_has_marks_ && !result.rule().many_states())
    note("the result holds the live cells alone; marks and history are dropped");
  const Grid& grid = result.rule().grid();
  const std::optional<Rect> box = grid.bounded() ? result.extent() : std::nullopt;
  if (box && !grid.area(*box).contains(*box))
    note("some cells of the result lie outside the grid " + grid.name() + "; a step would drop them");
}

void Session::write(const Pattern& pattern) {
  constexpr std::int64_t kMostPipedAsRle = 10'000'000;
  if (!arguments_.has("--output")) return;
  clear();
  note_losses(pattern);
  WriteOptions options = write_options_;
  if (!options.format)
    options.format = pattern.occupied().population() > kMostPipedAsRle ? Format::kMacrocell : Format::kRle;
  std::vector<std::string> notes;
  if (const std::string path = arguments_.text("--output"); path == "-") {
    wrote_stdout_ = true;
    notes = pattern.write(std::cout, options);
  } else {
    const platform::DeferSignals defer;
    notes = pattern.save(path, options);
  }
  for (const std::string& text : notes) note(text);
}

int Session::deliver(const Pattern& pattern) {
  write(pattern);
  Report report;
  report.describe(pattern);
  print(report);
  return kDone;
}

}  // namespace hashlife::cli
