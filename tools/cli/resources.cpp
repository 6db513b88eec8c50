#include "cli/resources.hpp"

#include "hashlife/big_int.hpp"
#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"

namespace hashlife::cli {
namespace {

// Code, stacks, stream buffers, comments and malloc's slack.
constexpr std::size_t kProgramBytes = std::size_t{9} << 20;
constexpr std::size_t kLeastTables = std::size_t{1} << 20;

std::size_t cap_in_force = 0;

}  // namespace

Resources::Resources(const Arguments& arguments)
    : cap(arguments.has("--memory") ? parse_size(arguments.text("--memory")) : default_memory()),
      universe{.threads = arguments.number("--threads", 1, 1'000'000).value_or(0),
               .memory = arguments.has("--memory") ? (cap - kProgramBytes) / 64 * 63 : cap,
               .kernel = arguments.text("--kernel"),
               .engine = engine_named(arguments.text("--engine", "auto")),
               .base_side = static_cast<unsigned>(32 * arguments.choice("--base", {"auto", "32", "64"})),
               .beat = arguments.text("--beat") == "auto"
                           ? 0
                           : arguments.number("--beat", 1, kMostBeat).value_or(0),
               .device = arguments.text("--device", "auto"),
               .device_memory =
                   arguments.has("--device-memory") ? parse_size(arguments.text("--device-memory")) : 0},
      time_limit(arguments.seconds("--time-limit")) {
  if (arguments.has("--memory") && cap < kProgramBytes + kLeastTables) {
    throw MemoryError("out of memory: the program itself needs --memory " +
                      size_text(kProgramBytes + kLeastTables) + " or more, and the cap is " + size_text(cap));
  }
  cap_in_force = cap;
}

std::string memory_advice() {
  if (cap_in_force == 0) return "";
  return "; it needs more than " + size_text(cap_in_force) + " in all: try --memory " +
         size_text(3 * cap_in_force) + ", where the machine and its limits allow that";
}

}  // namespace hashlife::cli
