#pragma once

// The native module, `hashlife._core`, is thin: the package beside it gives the idiom and the documentation.
//
// One rule keeps threads from deadlock: nothing waits for a universe while it holds the GIL, since the thread
// that has the universe takes the GIL now and then to look for Ctrl-C. So whatever may lock a universe is
// bound with `kUnlocked`.

#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

#include "hashlife/pattern.hpp"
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

template <class Value, class Convert>
auto each_of(const std::vector<Value>& values, const Convert& convert) {
  std::vector<decltype(convert(values[0]))> converted;
  converted.reserve(values.size());
  for (const Value& value : values) converted.push_back(convert(value));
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

/// Binds a struct of results, with the named members as read-only fields.
#define HASHLIFE_FIELD(r, Struct, name) .def_readonly(BOOST_PP_STRINGIZE(name), &Struct::name)
#define HASHLIFE_RECORD(module, name, Struct, ...) \
  py::class_<Struct>(module, name)                 \
      BOOST_PP_SEQ_FOR_EACH(HASHLIFE_FIELD, Struct, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))

void bind_patterns(py::module_& module);
void bind_analyses(py::module_& module);
void bind_searches(py::module_& module);
void bind_collisions(py::module_& module);
void bind_events(py::module_& module);
void bind_figures(py::module_& module);
void bind_identity(py::module_& module);
void bind_pieces(py::module_& module);

}  // namespace hashlife::python
