#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// The saved progress of one run: an ordinary Macrocell file, with a comment that names the pattern that the
/// run started from and holds the digest of its own cells.
class Checkpoint {
 public:
  Checkpoint(std::filesystem::path path, Pattern start) : path_(std::move(path)), start_(std::move(start)) {}

  const std::filesystem::path& path() const { return path_; }

  /// What was saved, or none if there is no file yet. Throws `InputError` if the file is damaged, is no
  /// checkpoint, or belongs to another pattern or rule.
  std::optional<Pattern> resume() const;

  /// Replaces the file, atomically and durably.
  void save(const Pattern& reached) const;

 private:
  std::filesystem::path path_;
  Pattern start_;
};

}  // namespace hashlife
