
#include <atomic>
#include <chrono>
#include <thread>

#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {

namespace {

thread_local bool in_interlude = false;
std::atomic<unsigned long> main_thread = 0;

using Clock = std::chrono::steady_clock;

void set_error(const char* type, std::string_view message) {
  PyErr_SetObject(py::module_::import("hashlife.errors").attr(type).ptr(), str_of(message).ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    if (PyErr_Occurred() == nullptr) std::rethrow_exception(std::move(thrown));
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
  const auto is_late = [=, start = Clock::now()] {
    return time_limit && std::chrono::duration<double>(Clock::now() - start).count() >= *time_limit;
  };
  return {[=] { return is_late() || is_interrupted(); }, std::move(reached)};
}

}  // namespace

// Only the main thread runs signal handlers. Taking the GIL from a busy thread costs 5 ms, so it seldom
// looks.
bool is_interrupted() {
  static Clock::time_point next_look;
  if (PyThread_get_thread_ident() != main_thread || Clock::now() < next_look) return false;
  const Interlude interlude;
  if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) return true;
  next_look = Clock::now() + std::chrono::milliseconds(100);
  return false;
}

Unlocked::Unlocked() {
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
  module.def("set_main_thread", [](unsigned long ident) { main_thread = ident; });
  module.attr("version") = HASHLIFE_VERSION;
  module.def("parse_integer", parse_integer);
  module.def("parse_size", parse_size);
  module.def("usable_cores", usable_cores);
  module.def("default_memory", default_memory);
  module.def("available_kernels", available_kernels);
  py::class_<Control>(module, "Control").def(py::init(&control_of));
  bind_results(module);
  bind_patterns(module);
  bind_analyses(module);
  bind_searches(module);
  bind_rule_space(module);
  bind_figures(module);
}
