
#include <atomic>
#include <chrono>
#include <thread>

#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {

namespace {

thread_local bool in_interlude = false;
// What a signal handler raised, kept while `Cancelled` unwinds the library.
thread_local std::exception_ptr interruption;

// Says when work should stop: at its time limit, or when a signal handler raises.
class Watch {
 public:
  explicit Watch(std::optional<double> time_limit) : time_limit_(time_limit) {}

  bool should_stop() {
    const double now = std::chrono::duration<double>(Clock::now() - started_).count();
    if (std::this_thread::get_id() == caller_ && now >= next_look_ && !interrupted_) {
      next_look_ = now + kSecondsBetweenLooks;
      try {
        const Interlude interlude;
        Interlude::check_signals();
      } catch (const py::error_already_set&) {
        interruption = std::current_exception();
        interrupted_ = true;
      }
    }
    return interrupted_ || (time_limit_ && now >= *time_limit_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread costs 5 ms.
  static constexpr double kSecondsBetweenLooks = 0.1;

  std::optional<double> time_limit_;
  Clock::time_point started_ = Clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  double next_look_ = kSecondsBetweenLooks;
  std::atomic<bool> interrupted_ = false;
};

void set_error(const char* type, std::string_view message) {
  PyErr_SetObject(py::module_::import("hashlife.errors").attr(type).ptr(), str_of(message).ptr());
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  try {
    const std::exception_ptr cause = std::exchange(interruption, nullptr);
    std::rethrow_exception(cause ? cause : thrown);
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const Cancelled&) {
    set_error("TimeLimitError", "stopped at the time limit");
  } catch (const InputError& error) {
    set_error("InputError", error.what());
  } catch (const MemoryError& error) {
    set_error("OutOfMemoryError", error.what());
  } catch (const std::bad_alloc&) {
    set_error("OutOfMemoryError", "out of memory: the system refused an allocation");
  } catch (const DeviceError& error) {
    set_error("DeviceError", error.what());
  } catch (const WriteError& error) {
    set_error("WriteError", error.what());
  } catch (const Error& error) {
    set_error("Error", error.what());
  }
}

Control control_of(std::optional<double> time_limit, std::function<void(const Pattern&)> reached) {
  return {[watch = std::make_shared<Watch>(time_limit)] { return watch->should_stop(); }, std::move(reached)};
}

}  // namespace

Unlocked::Unlocked() : scope_(control_of(std::nullopt, {}).should_stop) {
  if (in_interlude)
    throw Error("hashlife cannot be used from a signal handler or a file that it is waiting for");
  thread_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() {
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    // Python is exiting, and ends a daemon thread by unwinding it, which through here would abort.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

Interlude::Interlude() { in_interlude = true; }
Interlude::~Interlude() { in_interlude = false; }

void Interlude::check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

}  // namespace hashlife::python

PYBIND11_MODULE(_core, module) {
  using namespace hashlife;
  using namespace hashlife::python;
  py::register_local_exception_translator(translate);
  module.attr("version") = HASHLIFE_VERSION;
  module.def("parse_integer", parse_integer);
  module.def("parse_size", parse_size);
  module.def("usable_cores", usable_cores);
  module.def("default_memory", default_memory);
  module.def("available_kernels", available_kernels);
  py::class_<Control>(module, "Control").def(py::init(&control_of));
  bind_patterns(module);
  bind_analyses(module);
  bind_searches(module);
  bind_collisions(module);
  bind_events(module);
  bind_figures(module);
  bind_identity(module);
  bind_pieces(module);
}
