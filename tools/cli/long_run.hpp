#pragma once

#include "cli/session.hpp"
#include "hashlife/checkpoint.hpp"

namespace hashlife::cli {

/// A command whose work must not be lost. With `--checkpoint` it resumes and is saved as it goes. Without, if
/// it ends early, its latest generation is saved beside `-o`.
class LongRun : public Producer {
 protected:
  LongRun() { share_options(); }

  /// `go_on` goes on from a pattern, no further than `end`, and returns where it stopped. A checkpoint
  /// serves only work of the same `purpose`, which for a plain jump is empty.
  Pattern keep(const Pattern& start, const BigInt& end, const std::string& purpose,
               const Keeper::Work& go_on);
  /// Writes `-o`, or else keeps the run's end beside it.
  void write_or_keep(const Pattern& result);

 private:
  Text checkpoint_{this, "--checkpoint", "FILE",
                   "Save progress here as Macrocell, and resume from it if it exists"};
  Seconds every_{this, "--checkpoint-every", "SECONDS", "How often to save it (default: 60)"};
  std::optional<Keeper> keeper_;
  std::optional<Pattern> latest_;
  std::function<void()> rescue_;
};

}  // namespace hashlife::cli
