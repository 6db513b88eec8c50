#pragma once

#include "hashlife/format.hpp"
#include "hashlife/rule_space.hpp"
#include "platform/file.hpp"

namespace hashlife {

/// Solutions as lines of CSV, of JSON or of the 5S collection, written as they come.
class SolutionFile {
 public:
  /// The file keeps the lines of what is `known`, and loses any that were written after that was saved.
  /// Throws `InputError`, and leaves it alone, if it lacks some.
  SolutionFile(const SolutionOutput& output, const RuleSpace& known, const Control& control);

  void write(const std::vector<Solution>& solutions);

 private:
  enum class Form : std::uint8_t { kCsv, kJsonLines, kFiveS };

  static Form form_of(const SolutionOutput& output);
  std::string header() const;
  /// Empty for one that the form leaves out.
  std::string line(const Solution& solution) const;
  std::uint64_t bytes_to_keep(const RuleSpace& known, const Control& control) const;

  std::filesystem::path path_;
  Form form_;
  std::optional<OutputLock> lock_;
  platform::File file_;
};

}  // namespace hashlife
