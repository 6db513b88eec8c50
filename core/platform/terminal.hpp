// The terminal, and the signals by which a user or a job scheduler asks the program to end.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace hashlife::platform {

enum class Stream : std::uint8_t { kOutput = 1, kErrors = 2 };

bool is_terminal(Stream stream);
/// The columns and rows of standard output, if that is a terminal.
std::optional<std::array<unsigned, 2>> terminal_size();

/// Makes those signals end the program with 128 plus their number, and turns a closed pipe or a limit on file
/// size into a failed write. From then on the standard streams carry plain bytes, and a terminal shows UTF-8
/// and colours.
void take_terminal();
/// At once, with no stream flushed and nothing torn down.
[[noreturn]] void end_program(int status);
/// What a signal does.
void take_signal(int number);
/// The signal that arrived while signals were deferred, or 0.
int caught_signal();

/// While one lives, signals are only noted, so that work can be saved first.
class DeferSignals {
 public:
  DeferSignals();
  ~DeferSignals();
  DeferSignals(const DeferSignals&) = delete;
  DeferSignals& operator=(const DeferSignals&) = delete;
};

}  // namespace hashlife::platform
