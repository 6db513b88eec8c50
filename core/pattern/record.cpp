#include "hashlife/devices.hpp"
#include "hashlife/error.hpp"
#include "hashlife/json.hpp"
#include "hashlife/universe.hpp"
#include "pattern/describe.hpp"

namespace hashlife {
namespace {

std::optional<std::vector<CensusEntry>> states_of(const Pattern& pattern) {
  if (!pattern.rule().many_states()) return std::nullopt;
  std::vector<CensusEntry> states;
  for (std::size_t state = 0; const BigInt& count : pattern.state_counts()) {
    if (!count.is_zero()) states.push_back({std::to_string(state), "", count});
    ++state;
  }
  return states;
}

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

Json json_of_record(const Record& record) {
  Json object = Json::object();
  for (std::size_t i = 0; const Description::Field& field : record.description->fields) {
    const Value& value = record.values[i++];
    if (!field.name().empty() && (!value.is_none() || (field.flags & kIfAny) == 0))
      object[field.name()] = json_of(value);
  }
  return object;
}

}  // namespace

std::size_t Description::place_of(std::string_view field, Audience audience) const {
  const auto found = std::ranges::find_if(
      fields, [&](const Description::Field& own) { return own.name(audience) == field; });
  if (found == fields.end()) throw Error("a result has no field " + std::string(field));
  return found - fields.begin();
}

const Value& Record::operator[](std::string_view name) const { return values[description->place_of(name)]; }

Json json_of(const Value& value) {
  // Keys are appended without a look for each, which would take the square of their number.
  const auto object = [](const auto& entries, const auto& entry_of) {
    const auto all = each(entries, entry_of);
    return Json(Json::object_t(all.begin(), all.end()));
  };
  return value.visit(
      [](std::monostate) { return Json(); }, [](const auto& plain) { return Json(plain); },
      [](const Point& point) { return Json{{"x", point.x}, {"y", point.y}}; },
      [](const Rect& box) {
        return Json{{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}};
      },
      [](const Range& range) { return Json{{"start", BigInt(range.start)}, {"count", BigInt(range.count)}}; },
      [](const Rule& rule) { return Json(rule.name()); },
      [](const Pattern& cells) { return Json(cells.to_string()); },
      [&](const std::vector<CensusEntry>& census) {
        return object(census, GET(std::pair(it.apgcode, Json(it.count))));
      },
      [](const std::vector<Value>& list) { return Json(each(list, GET(json_of(it)))); },
      [&](const Named<Value>& map) { return object(map, GET(std::pair(it.first, json_of(it.second)))); },
      [](const Record& record) { return json_of_record(record); });
}

DESCRIBE(Summary, {},
         {{"generation", GET(it.pattern.generation())},
          {"population", GET(it.pattern.population())},
          {"states", GET(states_of(it.pattern)), "", kIfAny},
          {"rule", GET(it.pattern.rule())},
          {"bounds", GET(it.pattern.bounds())},
          {"digest", GET(it.digest)}})

DESCRIBE(Loaded, {"Loaded", "A pattern, and what was learnt in reading it."},
         {{"/pattern", GET(it.pattern)},
          {"format", GET(std::string(format_name(it.format)))},
          {"/has_position", GET(it.has_position), "False if the file does not say where its cells are"},
          {"/notes", GET(it.notes), "whatever was dropped or had to be assumed"}})

DESCRIBE(LevelStats,
         {"LevelStats", "What the engine has done with squares of side 2**level.", Description::kTuple},
         {{"level", GET(it.level)},
          {"nodes", GET(it.nodes)},
          {"lookups", GET(it.lookups)},
          {"computed", GET(it.computed)},
          {"hit_rate/", GET(ratio(it.lookups - it.computed, it.lookups))},
          {"batch_width/", GET(ratio(it.computed, it.batches))},
          {"/batches", GET(it.batches)},
          {"collected", GET(it.collected)}})

DESCRIBE(DeviceStats, {"DeviceStats", "What a device has done.", Description::kTuple},
         {{"name", GET(it.name), "empty if none has been started"},
          {"squares", GET(it.squares)},
          {"tile_steps", GET(it.tile_steps)},
          {"launches", GET(it.launches)},
          {"waits", GET(it.waits)},
          {"collections", GET(it.collections)},
          {"peak_bytes/peak_memory", GET(it.peak_memory)}})

DESCRIBE(Stats, {"Stats", "What a universe has done so far. Memory is in bytes."},
         {{"levels", GET(it.levels)},
          {"kernel", GET(it.kernel)},
          {"threads", GET(it.threads)},
          {"collections", GET(it.collections)},
          {"direct_squares", GET(it.direct_squares), "64x64 squares that the kernel stepped whole"},
          {"/memory", GET(it.memory)},
          {"peak_table_bytes/peak_memory", GET(it.peak_memory)},
          {"/memory_limit", GET(it.memory_limit)},
          {"stream_leaps", GET(it.stream_leaps)},
          {"tile_steps", GET(it.tile_steps)},
          {"beat", GET(it.beat)},
          {"/memory_wanted", GET(it.memory_wanted),
           "while a run is thrashing, an estimate of the cap that would cure it"},
          {"/device", GET(it.device)},
          {"serial_seconds", GET(it.serial_seconds), "in upkeep of the tables that only one thread can do"},
          {"metacell_leaps", GET(it.metacell_leaps)},
          {"metacell_failures", GET(it.metacell_failures),
           "times that the metacell engine gave a lattice up"},
          {"metacell_side", GET(it.metacell_side), "of its lattice; 0 if it has none"},
          {"metacell_period", GET(it.metacell_period)}})

DESCRIBE(DeviceInfo, {"DeviceInfo", "An OpenCL device.", Description::kTuple},
         {{"name", GET(it.name)},
          {"kind", GET(it.kind), "gpu, cpu or other"},
          {"memory", GET(it.memory), "in bytes"},
          {"/shares_memory", GET(it.shares_memory)},
          {"compute_units", GET(it.compute_units)},
          {"driver", GET(it.driver)}})

}  // namespace hashlife
