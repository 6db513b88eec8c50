#pragma once

#include "cli/session.hpp"
#include "hashlife/checkpoint.hpp"

namespace hashlife::cli {

/// `--checkpoint` and `--checkpoint-every`.
Options checkpoint_options();

/// Work that must not be lost. With `--checkpoint` it resumes and is saved as it goes. Without, if it ends
/// early, its latest generation is saved beside `-o`.
class LongRun {
 public:
  LongRun(const Arguments& arguments, Session& session, const Pattern& start, std::string purpose = {});

  /// `work` goes on from a pattern, no further than `end`, and returns where it stopped.
  Pattern run(const BigInt& end, const Keeper::Work& work);
  void write(const Pattern& result);

 private:
  void rescue();

  Session& session_;
  std::string output_;
  std::string checkpoint_;
  std::string purpose_;
  Pattern start_;
  Pattern latest_;
  std::optional<Keeper> keeper_;
};

}  // namespace hashlife::cli
