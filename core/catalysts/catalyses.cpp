#include "hashlife/catalyses.hpp"

#include <tuple>

#include "hashlife/error.hpp"
#include "pattern/describe.hpp"

namespace hashlife {

std::string Catalysis::absences() const {
  std::string text;
  for (const PlacedCatalyst& catalyst : catalysts) {
    text += (text.empty() ? "" : ", ") + catalyst.name;
    for (const auto& [start, length, is_transparent] : catalyst.absences)
      text += " " + std::to_string(start) + "+" + std::to_string(length) + (is_transparent ? "t" : "");
  }
  return text;
}

std::size_t Catalysis::bytes() const {
  constexpr std::size_t kOverhead = 64;
  std::size_t sum = sizeof(Catalysis) + 2 * kOverhead + finding.rle.capacity() + finding.objects.capacity();
  for (const PlacedCatalyst& one : catalysts) {
    sum += 2 * sizeof one + kOverhead + one.name.capacity() + one.rle.capacity() +
           one.absences.capacity() * sizeof(Absence);
  }
  return sum;
}

bool operator<(const Catalysis& a, const Catalysis& b) {
  const auto rank = [](const Catalysis& one) {
    return std::tuple(one.catalysts.size(), one.recovered, one.y, one.x, std::string_view(one.finding.rle));
  };
  // The same cells can be different catalysts, if one of them is made of others.
  const auto place = [](const PlacedCatalyst& one) { return std::tie(one.y, one.x, one.rle); };
  return rank(a) != rank(b)
             ? rank(a) < rank(b)
             : std::ranges::lexicographical_compare(a.catalysts, b.catalysts, {}, place, place);
}

std::size_t Catalyses::bytes() const {
  std::size_t sum = 0;
  for (const Catalysis& result : results) sum += result.bytes();
  return sum;
}

std::vector<const Finding*> Catalyses::findings() const { return each(results, GET(&it.finding)); }

void Catalyses::merge(Catalyses other) {
  if (rule != other.rule)
    throw InputError("their rules differ: " + rule.name() + " and " + other.rule.name());
  if (job != other.job || units != other.units)
    throw InputError("one is of '" + job + "', and the other of '" + other.job + "'");
  if (const Ranges both = other.done.shared_with(done); !both.empty())
    throw InputError("they overlap: unit " + std::to_string(both.first()) + " would be counted twice");
  done.add(other.done);
  results.merge(other.results);
}

DESCRIBE(Absence, {"Absence", "An unbroken run of generations in which a catalyst is not present."},
         {{"start", GET(it.start)},
          {"length", GET(it.length)},
          {"transparent", GET(it.is_transparent), "each of its cells was dead at some time"}})

DESCRIBE(PlacedCatalyst, {"PlacedCatalyst", "One catalyst of a result."},
         {{"name", GET(it.name), "a built-in one's, or else its RLE in one orientation"},
          {"rle", GET(it.rle), "as it lies"},
          {"x", GET(it.x), "the top left corner of its bounds"},
          {"y", GET(it.y)},
          {"transparent", GET(std::ranges::any_of(it.absences, &Absence::is_transparent))},
          {"absences", GET(it.absences)}})

DESCRIBE(Sighting,
         {"Sighting", "When the wanted pattern first appears, and the top left corner of its bounds."},
         {{"generation", GET(it.generation)}, {"x", GET(it.x)}, {"y", GET(it.y)}})

// In JSON these go with the fields of its finding.
DESCRIBE(RuledCatalysis, {"Catalysis", "One way to place catalysts so that all recover."},
         {{"absences", GET(it.catalysis.absences()), "those of all the catalysts, in words"},
          {"catalysts", GET(it.catalysis.catalysts), "in the order of their first contacts"},
          {"recovered", GET(it.catalysis.recovered), "the first generation of their rest"},
          {"wanted", GET(it.catalysis.wanted), "", kIfAny},
          {"/rle", GET(it.catalysis.finding.rle), "the reaction with its catalysts"},
          {"x", GET(it.catalysis.x), "the top left corner of the RLE"},
          {"y", GET(it.catalysis.y)},
          {"/lifespan", GET(it.catalysis.finding.lifespan), "None if its products do not settle"},
          {"/census", GET(it.catalysis.finding.census(it.rule)), "its products"},
          {"/products", GET(it.catalysis.finding.products(it.rule)), "the census in words"},
          {"/rule", GET(it.rule)}})

DESCRIBE(
    Catalyses, {"Catalyses", "What a search for catalysts has found.", Description::kProperties},
    {{"rule", GET(it.rule), "The rule that the reaction ran in"},
     {"job/", GET(it.job), "", kDetail},
     {"complete", GET(it.is_complete()), "True if no solution within the limits is missing"},
     {"finished", GET(it.is_finished()), "False for one part of a search, or one that was stopped", kDetail},
     {"found", GET(it.results.size()), "How many results there are"},
     {"/results", GET(each(it.results, [&](const Catalysis& one) { return RuledCatalysis{one, it.rule}; })),
      "Those with the fewest catalysts first, and then the soonest to recover"}})

}  // namespace hashlife
