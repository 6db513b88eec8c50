#pragma once

// The native module, `hashlife._core`, is thin: the package beside it gives the idiom and the documentation.
//
// One rule keeps threads from deadlock: nothing waits for a universe while it holds the GIL, since the thread
// that has the universe takes the GIL now and then to look for Ctrl-C. So whatever may lock a universe is
// bound with `kUnlocked`, as by `add`.

#include "hashlife/record.hpp"
#include "hashlife/stop.hpp"
#include "python/casters.hpp"

namespace hashlife::python {

/// Releases the GIL for as long as it lives.
class Unlocked {
 public:
  /// Throws if it is reached from within an `Interlude`.
  Unlocked();
  ~Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

 private:
  PyThreadState* thread_ = nullptr;
};

constexpr py::call_guard<Unlocked> kUnlocked;

/// True if a signal handler has raised, as that of Ctrl-C does. The exception is then kept for Python.
bool is_interrupted();

/// Lets Python run in the middle of the library's work. The tables are not fit to use then, so a signal
/// handler that calls back in is refused.
class Interlude {
 public:
  Interlude();
  ~Interlude();
  Interlude(const Interlude&) = delete;
  Interlude& operator=(const Interlude&) = delete;

  /// Runs the signal handlers, and throws what they raise.
  static void check_signals();

 private:
  py::gil_scoped_acquire gil_;
};

template <class Values, class Convert>
auto each_of(const Values& values, const Convert& convert) {
  std::vector<decltype(convert(*values.begin()))> converted;
  converted.reserve(values.size());
  for (const auto& value : values) converted.push_back(convert(value));
  return converted;
}

inline std::vector<Text> texts_of(const std::vector<std::string>& lines) {
  return each_of(lines, [](const std::string& line) { return Text{line}; });
}

inline std::vector<std::filesystem::path> paths_of(const std::vector<std::string>& names) {
  return {names.begin(), names.end()};
}

inline ReadOptions read_options(const std::optional<Rule>& rule, const std::optional<std::string>& grid) {
  return {.rule = rule, .grid = grid ? std::optional(Grid::parse(*grid)) : std::nullopt};
}

template <class Function>
void add(py::module_& module, const char* name, Function function) {
  module.def(name, function, kUnlocked);
}

/// A class whose methods release the GIL.
template <class... Types>
struct Bound : py::class_<Types...> {
  using py::class_<Types...>::class_;

  Bound& add(const char* name, auto method) { return this->def(name, method, kUnlocked), *this; }
  Bound& add_static(const char* name, auto function) {
    return this->def_static(name, function, kUnlocked), *this;
  }
};

template <class Result>
Value described(const Result& result) {
  return value_of(result, Audience::kPython);
}

/// The same function, with its result `described`.
template <class Result, class... Arguments>
auto describing(Result (*function)(Arguments...)) {
  return [function](Arguments... arguments) { return described(function(arguments...)); };
}

void bind_results(py::module_& module);
void bind_patterns(py::module_& module);
void bind_analyses(py::module_& module);
void bind_searches(py::module_& module);
void bind_rule_space(py::module_& module);
void bind_figures(py::module_& module);

}  // namespace hashlife::python
