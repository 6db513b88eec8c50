#pragma once

#include <span>

#include "hashlife/census.hpp"

namespace hashlife {

/// Soups are numbered below this, and no count of a census reaches it.
constexpr std::uint64_t kSoupNumberLimit = std::uint64_t{1} << 63;

/// Throws `InputError` if the range passes the limit.
void check_range(SoupRange range);

/// The library's own way to add to a census. The result does not depend on the order of the calls.
class CensusWriter {
 public:
  explicit CensusWriter(Census& census) : census_(census) {}

  /// Each throws `InputError` for a soup that it has been given before.
  void add_covered(SoupRange range) { add_span(census_.covered_, range); }
  void add_unsettled(SoupRange range) { add_span(census_.unsettled_, range); }
  void add_out_of_memory(SoupRange range) { add_span(census_.out_of_memory_, range); }
  void add_version_1(SoupRange range) { add_span(census_.version_1_, range); }
  void add_object(const std::string& apgcode, std::uint64_t count, std::span<const std::uint64_t> samples);
  void add_lifespan(LongLivedSoup soup);

 private:
  static void add_span(Census::Spans& spans, SoupRange range);

  Census& census_;
};

}  // namespace hashlife
