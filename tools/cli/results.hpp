#pragma once

#include "cli/session.hpp"
#include "hashlife/findings.hpp"

namespace hashlife::cli {

/// Adds `key`, from apgcodes to counts. With `says`, people get it on one line.
void add_counts(Report& report, const std::string& key, const std::vector<CensusEntry>& counts,
                bool says = true);

/// Shows and writes the patterns that a search has picked out.
class Results {
 public:
  /// What a command knows of one of them, beyond the finding itself.
  struct Extras {
    std::string heading;  ///< of a first column, if there is one
    std::function<std::string(std::size_t)> column;
    std::function<void(std::size_t, Json&)> fields;
  };

  static Options options();
  /// True if the name is that of a pattern, a list or a picture.
  static bool can_write(const std::string& path);

  /// Claims `-o`, if it `can_write` that.
  Results(const Arguments& arguments, Session& session);

  /// Writes `-o`, and prints the report with the results at its end.
  void deliver(Report report, const Rule& rule, std::span<const Finding* const> found,
               const Extras& extras = {});

 private:
  void write(const Rule& rule, std::span<const Finding* const> found);

  const Arguments& arguments_;
  Session& session_;
  std::optional<unsigned> most_;
  std::string path_;
  std::optional<OutputLock> lock_;
};

}  // namespace hashlife::cli
