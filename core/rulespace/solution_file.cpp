#include "rulespace/solution_file.hpp"

#include <fstream>
#include <set>

#include "base/text.hpp"
#include "formats/bare_rle.hpp"
#include "formats/write_errors.hpp"
#include "hashlife/json.hpp"
#include "objects/object.hpp"

namespace hashlife {
namespace {

// The collection turns each ship so that dx >= dy >= 0.
std::string five_s_line(const Solution& ship) {
  const bool swaps = std::abs(ship.dy) > std::abs(ship.dx);
  const std::int64_t dx = swaps ? ship.dy : ship.dx;
  const std::int64_t dy = swaps ? ship.dx : ship.dy;
  const Spots cells = cells_of_bare_rle(ship.rle, RuleQuery::kMostSide, ship.population).value_or(Spots());
  return std::to_string(ship.population) + ", " + rule_name(ship.least) + ", " +
         std::to_string(std::abs(dx)) + ", " + std::to_string(std::abs(dy)) + ", " +
         std::to_string(ship.period) + ", " + rle_of(shape_of(cells, Symmetry::of({swaps, dx < 0, dy < 0}))) +
         "\n";
}

// None of the text is a user's, and only a speed can hold a comma.
std::string solution_as_csv(const Solution& solution) {
  std::string line;
  for (const Value& value : record_of(solution).values) {
    line += value.visit([](const auto&) { return std::string(); },
                        [](const BigInt& number) { return number.to_string(); },
                        [](const std::string& text) {
                          return text.find(',') == std::string::npos ? text : '"' + text + '"';
                        });
    line += ',';
  }
  line.back() = '\n';
  return line;
}

}  // namespace

SolutionFile::Form SolutionFile::form_of(const SolutionOutput& output) {
  const std::string file = lower_case(output.path.filename().string());
  if (file.ends_with(".gz"))
    throw InputError("solutions are added as they are found, so " + output.path.string() +
                     " cannot be packed");
  const std::string format = lower_case(output.format);
  const auto is = [&](const std::string& name) {
    return format.empty() ? file.ends_with("." + name) : format == name;
  };
  if (is("jsonl")) return Form::kJsonLines;
  if (is("5s") || is("sss") || is("sss.txt")) return Form::kFiveS;
  if (is("csv") || (format.empty() && !names_a_file(output.path))) return Form::kCsv;
  if (!format.empty())
    throw InputError("solutions are written as csv, jsonl or 5s, not " + in_quotes(format));
  throw InputError("the name " + output.path.string() +
                   " does not say how to write solutions; end it in .csv, .jsonl or .5s, or give the format");
}

SolutionFile::SolutionFile(const SolutionOutput& output, const RuleSpace& known, const Control& control)
    : path_(output.path), form_(form_of(output)) {
  std::uint64_t kept = 0;
  if (names_a_file(path_)) {
    lock_.emplace(path_);
    kept = bytes_to_keep(known, control);
  }
  writing_to(path_, [&] {
    file_ = lock_ ? platform::File::to_append(path_, kept) : platform::File::stream(path_);
    if (kept == 0) file_.write(header());
  });
}

std::string SolutionFile::header() const {
  if (form_ != Form::kCsv) return "";
  std::string names;
  for (const Description::Field& field : Solution::fields().fields) names += field.name() + ",";
  names.back() = '\n';
  return names;
}

std::string SolutionFile::line(const Solution& solution) const {
  if (form_ == Form::kFiveS) return solution.moves() ? five_s_line(solution) : "";
  return form_ == Form::kCsv ? solution_as_csv(solution) : dumped(json_of(solution)) + "\n";
}

// The examples of all speeds must be there, which tells this search's file from any other.
std::uint64_t SolutionFile::bytes_to_keep(const RuleSpace& known, const Control& control) const {
  const std::uint64_t rows = form_ == Form::kFiveS ? known.ship_count() : known.count();
  if (rows == 0) return 0;
  std::set<std::string> expected;
  for (const auto& [speed, total] : known.speeds) expected.insert(line(total.example));
  expected.erase("");
  std::ifstream in(path_, std::ios::binary);
  std::uint64_t bytes = 0;
  std::uint64_t missing = rows + (header().empty() ? 0 : 1);
  for (std::string text; missing > 0 && std::getline(in, text) && !in.eof(); --missing) {
    if (missing % 4096 == 0) control.check();
    bytes += text.size() + 1;
    expected.erase(text.substr(0, text.find('\r')) + "\n");
  }
  if (missing == 0 && expected.empty()) return bytes;
  throw InputError("cannot resume, since " + path_.string() + " does not hold the " + with_commas(rows) +
                   " solutions that were found before; name the file that does, or remove the checkpoint");
}

void SolutionFile::write(const std::vector<Solution>& solutions) {
  std::string lines;
  for (const Solution& solution : solutions) {
    lines += line(solution);
    if (lines.size() > 1 << 16 || &solution == &solutions.back())
      writing_to(path_, [&] { file_.write(std::exchange(lines, {})); });
  }
}

}  // namespace hashlife
