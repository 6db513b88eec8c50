#pragma once

#include "catalysts/form.hpp"
#include "collisions/small_patterns.hpp"
#include "hashlife/catalyse.hpp"

namespace hashlife::catalysts {

/// The rule that a job runs in. Throws `InputError` if catalysts cannot be followed there.
Rule rule_of_job(const CatalystJob& job);

/// A job that has been checked, with its defaults filled in and its patterns as cells. Places count from the
/// top left corner of the reaction. All threads share one.
struct Problem {
  struct Kind {
    std::string name;
    Spots cells;    ///< in the first of its orientations
    Spots anchors;  ///< none unless the search is quick
    int recovery;
    unsigned most;
    int shortest;  ///< of a first absence; 1 unless the search is quick
  };

  /// Throws `InputError` for a bad job.
  Problem(const CatalystJob& job, collisions::SmallWorld& world);

  /// All must be back by then, if the first contact was at this generation; 0 if it is still to come.
  int deadline(int contact) const { return std::min(by, (contact > 0 ? contact : window_end) + length); }
  /// All of it but the rule, in words.
  std::string name() const;

  Rule rule;
  int range;
  Spots start;
  std::int64_t origin_x = 0;  ///< where the reaction's corner really is
  std::int64_t origin_y = 0;
  std::vector<Kind> kinds;
  std::vector<Form> forms;
  unsigned most;
  int window_start = 0;
  int window_end = 0;
  int last_contact = 0;  ///< no catalyst is first disturbed later
  int length = 0;
  int by = 0;
  int rest = 0;
  Between transparent;
  Box area;
  bool is_quick;

  std::vector<Form> wanted;  ///< in each orientation that will do; empty if nothing is
  std::optional<Spot> wanted_at;
  std::optional<Between> wanted_when;
  Sieve products;

 private:
  void set_times(const CatalystJob& job);
  void set_wanted(const CatalystJob& job, const collisions::SmallWorld& world);
  Spot place_in_reach(const Point& point) const;
};

}  // namespace hashlife::catalysts
