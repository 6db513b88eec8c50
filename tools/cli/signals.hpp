#pragma once

namespace hashlife::cli {

/// Makes SIGINT and SIGTERM end the program with 128 plus their number, and turns a closed pipe or a limit on
/// file size into a failed write.
void handle_signals();

/// The signal that arrived while signals were deferred, or 0.
int caught_signal();

/// While one lives, SIGINT, SIGTERM and SIGHUP are only noted, so that work can be saved first.
class DeferSignals {
 public:
  DeferSignals();
  ~DeferSignals();
  DeferSignals(const DeferSignals&) = delete;
  DeferSignals& operator=(const DeferSignals&) = delete;
};

}  // namespace hashlife::cli
