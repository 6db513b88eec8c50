#pragma once

// Commands are described as data, so that the argument parser stays in one file.

#include <vector>

#include "hashlife/big_int.hpp"

namespace hashlife::cli {

/// Exit statuses. An interrupted run ends with 128 plus the signal's number.
enum Status : std::uint8_t { kDone = 0, kAnsweredNo = 1, kBadInput = 2, kUnfinished = 3 };

struct Option {
  enum Times : std::uint8_t { kOptional, kRequired, kRepeated };

  std::string names;  ///< `-o,--output`, or a word in capitals for a positional argument
  std::string value;  ///< what to call its value in the help; empty for a flag
  std::string help;
  Times times = kOptional;
};

using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// What was given, in order, each under its last name. A flag has an empty value.
class Arguments {
 public:
  using Given = std::vector<std::pair<std::string, std::string>>;

  explicit Arguments(Given given) : given_(std::move(given)) {}

  const Given& in_order() const { return given_; }
  bool has(std::string_view name) const { return !all(name).empty(); }
  std::vector<std::string> all(std::string_view name) const;
  std::string text(std::string_view name, const std::string& otherwise = "") const;

  /// Each names the option if its value is bad.
  std::optional<BigInt> count(std::string_view name) const;
  std::optional<unsigned> number(std::string_view name, unsigned least, unsigned most) const;
  std::optional<double> seconds(std::string_view name) const;
  /// The position of the value among `choices`; 0 if the option was not given.
  std::size_t choice(std::string_view name, const std::vector<std::string>& choices) const;

 private:
  Given given_;
};

/// The parts of `text` between any of `separators`, empty ones included.
std::vector<std::string> parts_of(std::string_view text, std::string_view separators = ",");

/// Exactly as many whole numbers, between commas, as `form` shows: `X,Y`.
std::vector<BigInt> integers(std::string_view name, std::string_view text, std::string_view form);

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  Options options;
  int (*run)(const Arguments&);
};

Command run_command();
Command info_command();
Command convert_command();
Command verify_command();
Command diff_command();
Command period_command();
Command identify_command();
Command settle_command();
Command split_command();
Command when_command();
Command series_command();
Command rewind_command();
Command edit_command();
Command combine_command();
Command find_command();
Command metafy_command();
Command render_command();
Command view_command();
Command batch_command();
Command soup_command();
Command census_command();
Command collide_command();
Command spark_command();
Command synthesis_command();
Command bench_command();
Command devices_command();
Command manual_command();
Command completion_command();

}  // namespace hashlife::cli
