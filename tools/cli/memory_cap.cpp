#include "cli/memory_cap.hpp"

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

std::size_t table_memory(std::optional<std::size_t> cap) {
  if (!cap) return cap_in_force = default_memory();
  if (*cap < kProgramBytes + kLeastTables) {
    throw MemoryError("out of memory: the program itself needs --memory " +
                      size_text(kProgramBytes + kLeastTables) + " or more, and the cap is " +
                      size_text(*cap));
  }
  cap_in_force = *cap;
  return (*cap - kProgramBytes) / 64 * 63;
}

std::string memory_advice() {
  if (cap_in_force == 0) return "";
  return "; it needs more than " + size_text(cap_in_force) + " in all: try --memory " +
         size_text(3 * cap_in_force) + ", where the machine and its limits allow that";
}

}  // namespace hashlife::cli
