// A command is a class whose members are its options. Each enters itself in the command's list, from which
// the parser, the help, the manual page and the completions are made.
#pragma once

#include "cli/values.hpp"

namespace hashlife::cli {

/// Exit statuses. An interrupted run ends with 128 plus the signal's number.
enum Status : std::uint8_t { kDone = 0, kAnsweredNo = 1, kBadInput = 2, kUnfinished = 3 };
enum Times : std::uint8_t { kOptional, kRequired, kRepeated };

class Option;

class Command {
 public:
  virtual ~Command() = default;
  virtual int run() = 0;

  std::vector<Option*> options;  ///< its own first, and then those that it inherits

 protected:
  /// A class of commands calls this once it has its options.
  void share_options() { shared_ = options.size(); }

 private:
  friend class Option;
  std::size_t shared_ = 0;
};

class Option {
 public:
  /// `take` is given each value, in the order of the command line.
  Option(Command* owner, std::string names, std::string value, std::string help, Parser<void> take,
         Times times = kRepeated)
      : names(std::move(names)),
        value(std::move(value)),
        help(std::move(help)),
        times(times),
        take_(std::move(take)) {
    owner->options.insert(owner->options.end() - static_cast<std::ptrdiff_t>(owner->shared_), this);
  }
  Option(const Option&) = delete;
  Option& operator=(const Option&) = delete;

  explicit operator bool() const { return is_given_; }
  bool given() const { return is_given_; }
  bool is_positional() const { return !names.starts_with('-'); }
  std::string name() const { return parts_of(names).back(); }
  void take(const std::string& text) {
    is_given_ = true;
    parsed(name(), text, take_);
  }

  std::string names;  ///< `-o,--output`, or a word in capitals for a positional argument
  std::string value;  ///< what to call its value in the help; empty for a flag
  std::string help;
  Times times;

 private:
  Parser<void> take_;
  bool is_given_ = false;
};

struct Flag : Option {
  Flag(Command* owner, std::string names, std::string help)
      : Option(owner, std::move(names), "", std::move(help), [](const std::string&) {}, kOptional) {}
};

template <class T>
class Given : public Option {
 public:
  Given(Command* owner, std::string names, std::string value, std::string help, Parser<T> parse,
        Times times = kOptional)
      : Option(
            owner, std::move(names), std::move(value), std::move(help),
            [this, parse = std::move(parse)](const std::string& text) { all.push_back(parse(text)); },
            times) {}
  /// Text, a count, seconds or a window.
  Given(Command* owner, std::string names, std::string value, std::string help, Times times = kOptional)
      : Given(owner, std::move(names), std::move(value), std::move(help), usual_parser(), times) {}

  T operator*() const { return value_or({}); }
  T value_or(const T& otherwise) const { return all.empty() ? otherwise : all.back(); }
  std::optional<T> if_given() const { return all.empty() ? std::nullopt : std::optional(all.back()); }

  std::vector<T> all;

 private:
  static Parser<T> usual_parser() {
    if constexpr (std::is_same_v<T, std::string>) return std::identity();
    if constexpr (std::is_same_v<T, BigInt>) return parse_count;
    if constexpr (std::is_same_v<T, double>) return parse_seconds;
    if constexpr (std::is_same_v<T, Rect>) return parse_window;
  }
};

using Text = Given<std::string>;
using Count = Given<BigInt>;
using Number = Given<unsigned>;
using Seconds = Given<double>;
using Window = Given<Rect>;

using Options = std::vector<const Option*>;

/// Throws `InputError` if any of them is given.
inline void refuse(const Options& options, const std::string& why) {
  for (const Option* const option : options) {
    if (*option) throw InputError(option->name() + " " + why);
  }
}

inline void refuse_both(const Option& one, const Option& other) {
  if (one && other) throw InputError("give " + one.name() + " or " + other.name() + ", not both");
}

struct Entry {
  std::string name;
  std::unique_ptr<Command> (*make)();
  std::string summary;
  std::vector<std::string> examples;
  std::string job;  ///< its heading in the help, which `all_commands` fills in
};

template <class Kind>
std::unique_ptr<Command> make() {
  return std::make_unique<Kind>();
}

using Entries = std::vector<Entry>;

/// Each is in the file of its name.
Entries jump_commands();
Entries file_commands();
Entries question_commands();
Entries event_commands();
Entries edit_commands();
Entries render_commands();
Entries view_commands();
Entries batch_commands();
Entries soup_commands();
Entries sweep_commands();
Entries rule_space_commands();
Entries engineering_commands();
Entries catalyse_commands();
Entries bench_commands();
Entries manual_commands();
Entries completion_commands();

Entries all_commands();

constexpr std::string_view kPurpose =
    "Jumps Life patterns any number of generations, exactly, and answers questions about them.";

constexpr std::array<std::string_view, 3> kConventions{
    "FILE is a pattern in any usual format, packed or not; - for standard input; or an RLE string or "
    "apgcode.",
    "Counts are exact: 1000000, 1,000,000, 1e6, 2.5e9, 10^12, 2^40.",
    "Exit status: 0 done, 1 a check answered no, 2 bad input, 3 could not finish, 130 or 143 interrupted."};

}  // namespace hashlife::cli
