#include "objects/untangle.hpp"

namespace hashlife {
namespace {

struct Strand {
  Spots start;
  Spots now;
  Spots next;
};

Spots both_of(const Spots& a, const Spots& b) {
  Spots both;
  std::ranges::set_union(a, b, std::back_inserter(both), {}, place_of, place_of);
  return both;
}

// Those with one label become one.
std::vector<Strand> joined_by(const std::vector<Strand>& strands, const std::vector<std::size_t>& labels) {
  std::vector<Strand> joined(std::ranges::max(labels) + 1);
  for (std::size_t i = 0; i < strands.size(); ++i) {
    Strand& sum = joined[labels[i]];
    sum = {both_of(sum.start, strands[i].start), both_of(sum.now, strands[i].now),
           both_of(sum.next, strands[i].next)};
  }
  return joined;
}

// A label for each, which those that disturb each other in this generation share.
std::vector<std::size_t> disturbances(const std::vector<Strand>& strands, Shapes& shapes) {
  const std::int64_t reach = 2 * shapes.rule().range();
  std::vector<Box> boxes(strands.size());
  std::ranges::transform(strands, boxes.begin(), Box::round, &Strand::now);
  Partition disturbed(strands.size());
  std::vector<std::pair<std::size_t, std::size_t>> near;
  for (std::size_t a = 0; a < strands.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (!boxes[a].grown(reach).meets(boxes[b])) continue;
      bool is_near = false;
      for_each_near(strands[a].now, strands[b].now, reach,
                    [&](std::size_t /*i*/, std::size_t /*j*/) { is_near = true; });
      if (!is_near) continue;
      near.emplace_back(a, b);
      const Spots apart = both_of(strands[a].next, strands[b].next);
      if (shapes.stepped(both_of(strands[a].now, strands[b].now)) != apart) disturbed.join(a, b);
    }
  }
  // Three may do together what no two do.
  for (const auto& [a, b] : near) {
    for (const auto& [c, d] : near) {
      const bool shares_one = (a == c || a == d) != (b == c || b == d);
      if (!shares_one || std::pair(c, d) >= std::pair(a, b)) continue;
      const std::size_t third = c == a || c == b ? d : c;
      if (disturbed.are_joined(a, b) || disturbed.are_joined(a, third) || disturbed.are_joined(b, third))
        continue;
      const auto sum = [&, a = a, b = b](Spots Strand::* part) {
        return both_of(both_of(strands[a].*part, strands[b].*part), strands[third].*part);
      };
      if (shapes.stepped(sum(&Strand::now)) == sum(&Strand::next)) continue;
      disturbed.join(a, b);
      disturbed.join(a, third);
    }
  }
  return disturbed.labels();
}

}  // namespace

std::vector<Guess> untangled(const Spots& cluster, std::size_t generations, Shapes& shapes) {
  const std::vector<std::size_t> islands = clusters(cluster, shapes.rule().range(), shapes.budget());
  std::vector<Strand> strands(std::ranges::max(islands) + 1);
  for (std::size_t i = 0; i < cluster.size(); ++i) strands[islands[i]].start.push_back(cluster[i]);
  for (Strand& strand : strands) strand.now = strand.start;
  std::vector<Guess> guesses;
  for (std::size_t time = 0; time < generations && strands.size() > 1; ++time) {
    shapes.budget().check();
    std::size_t cells = 0;
    for (Strand& strand : strands) cells += (strand.next = shapes.stepped(strand.now)).size();
    if (cells > 8 * cluster.size() + 1000) break;
    const std::vector<std::size_t> labels = disturbances(strands, shapes);
    std::vector<Strand> joined = joined_by(strands, labels);
    for (std::size_t i = 0; i < strands.size(); ++i) {
      if (joined[labels[i]].start.size() > strands[i].start.size())
        guesses.push_back({strands[i].start, time});
    }
    for (Strand& strand : joined)
      strand.now = joined.size() < strands.size() ? shapes.stepped(strand.now) : std::move(strand.next);
    strands = std::move(joined);
    std::erase_if(strands, [](const Strand& strand) { return strand.now.empty(); });
  }
  for (Strand& strand : strands) guesses.push_back({std::move(strand.start), generations});
  return guesses;
}

}  // namespace hashlife
