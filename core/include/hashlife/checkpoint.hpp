#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

/// The saved progress of one run: an ordinary Macrocell file, with a comment that names the pattern that the
/// run started from and holds the digest of its own cells.
class Checkpoint {
 public:
  /// A run that looks for something has a `purpose`, one word, and resumes from no other run's file.
  Checkpoint(std::filesystem::path path, Pattern start, std::string purpose = {})
      : path_(std::move(path)), start_(std::move(start)), purpose_(std::move(purpose)) {}

  const std::filesystem::path& path() const { return path_; }

  /// What was saved, or none if there is no file yet. Throws `InputError` if the file is damaged, is no
  /// checkpoint, or belongs to another pattern or rule.
  std::optional<Pattern> resume() const;

  /// Why Golly cannot open a checkpoint in this rule; empty if it can.
  static std::string warning(const Rule& rule);

  /// Replaces the file, atomically and durably.
  void save(const Pattern& reached) const;

 private:
  std::filesystem::path path_;
  Pattern start_;
  std::string purpose_;
};

/// Keeps a run's latest whole generation in a checkpoint, at intervals and however the run ends.
class Keeper {
 public:
  /// Goes on from a pattern, reports to the control on the way, and returns where it ended.
  using Work = std::function<Pattern(const Pattern&, const Control&)>;

  /// Claims the file, and resumes from it if it exists. Throws like `Checkpoint::resume` and `OutputLock`.
  Keeper(const std::filesystem::path& path, const Pattern& start, double seconds_between_saves = 60,
         std::string purpose = {});

  /// The start, what the file held, or where the run has got to.
  const Pattern& latest() const { return latest_; }
  /// The generation that the file holds, if any.
  const std::optional<BigInt>& saved() const { return saved_; }

  /// Throws `InputError` if `latest` is beyond this generation.
  void check_not_beyond(const BigInt& generation) const;
  Pattern keep(const Work& work, const Control& control = {});
  /// The same, for a plain jump.
  Pattern advance_to(const BigInt& generation, const Control& control = {});

 private:
  void save();

  OutputLock lock_;
  Checkpoint checkpoint_;
  Pattern latest_;
  std::optional<BigInt> saved_;
  double interval_;
};

}  // namespace hashlife
