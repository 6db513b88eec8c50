// The saved form of a census, which docs/search.md describes.

#include <cerrno>
#include <charconv>

#include "base/digests.hpp"
#include "base/text.hpp"
#include "formats/byte_source.hpp"
#include "hashlife/census.hpp"
#include "hashlife/error.hpp"
#include "hashlife/format.hpp"
#include "search/census_writer.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kCensusMark = "hashlife census ";
constexpr std::size_t kCensusHeaderLines = 6;

std::string closing_line(std::string_view body) { return "end " + short_hash(body, 16) + "\n"; }

std::uint64_t census_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size())
    throw InputError("the census holds " + in_quotes(text) + " where a number should be");
  return value;
}

SoupSearch search_in(const std::vector<std::string_view>& lines) {
  const auto value = [&](std::size_t line, const std::string& key) {
    if (line >= lines.size() || !lines[line].starts_with(key + " "))
      throw InputError("line " + std::to_string(line + 1) + " of a census should give its " + key);
    return lines[line].substr(key.size() + 1);
  };
  return {std::string(value(1, "seed")), Rule::parse(value(2, "rule")), std::string(value(3, "symmetry")),
          census_number(value(4, "most-lifespan")), census_number(value(5, "most-population"))};
}

void read_census_line(std::string_view line, CensusWriter& writer) {
  const std::vector<std::string_view> parts = split(line, ' ');
  const bool is_object = parts[0] == "object" && parts.size() > 3;
  std::vector<std::uint64_t> numbers;
  for (std::size_t i = is_object ? 2 : 1; i < parts.size(); ++i) numbers.push_back(census_number(parts[i]));
  if (is_object) return writer.add_object(std::string(parts[1]), numbers[0], std::span(numbers).subspan(1));
  if (numbers.size() == 2) {
    if (parts[0] == "long-lived") return writer.add_lifespan({numbers[0], numbers[1]});
    const SoupRange range{numbers[0], numbers[1]};
    check_range(range);
    if (parts[0] == "soups") return writer.add_covered(range);
    if (parts[0] == "unsettled") return writer.add_unsettled(range);
    if (parts[0] == "out-of-memory") return writer.add_out_of_memory(range);
    if (parts[0] == "version-1") return writer.add_version_1(range);
  }
  throw InputError("the census holds a line that means nothing: " + in_quotes(line));
}

}  // namespace

std::string Census::to_text() const {
  using std::to_string;
  std::string text = std::string(kCensusMark) + (is_version_1() ? "1" : "2") + "\nseed " + search_.seed +
                     "\nrule " + search_.rule.name() + "\nsymmetry " + search_.symmetry + "\nmost-lifespan " +
                     to_string(search_.most_lifespan) + "\nmost-population " +
                     to_string(search_.most_population) + "\n";
  const auto add = [&](const std::string& key, std::uint64_t first, std::uint64_t second) {
    text += key + " " + to_string(first) + " " + to_string(second) + "\n";
  };
  for (const SoupRange range : ranges()) add("soups", range.start, range.count);
  for (const SoupRange range : unsettled()) add("unsettled", range.start, range.count);
  for (const SoupRange range : out_of_memory()) add("out-of-memory", range.start, range.count);
  if (!is_version_1()) {
    for (const SoupRange range : of_version_1()) add("version-1", range.start, range.count);
  }
  for (const LongLivedSoup soup : longest_lived_) add("long-lived", soup.number, soup.lifespan);
  for (const CensusObject& object : objects()) {
    text += "object " + object.apgcode + " " + to_string(object.count);
    for (const std::uint64_t sample : object.samples) text += " " + to_string(sample);
    text += "\n";
  }
  return text + closing_line(text);
}

Census Census::from_text(std::string_view text) {
  if (!text.starts_with(kCensusMark)) throw InputError("it is not a saved census");
  std::string plain(text);
  std::erase(plain, '\r');
  const std::string_view body = std::string_view(plain).substr(0, plain.rfind("\nend ") + 1);
  const std::string version = plain.substr(0, plain.find('\n')).substr(kCensusMark.size());
  if (version != "1" && version != "2")
    throw InputError("the census is of version " + in_quotes(version) + ", and this program reads 1 and 2");
  if (plain.substr(body.size()) != closing_line(body))
    throw InputError("the census is cut short or damaged: its checksum does not match");

  const std::vector<std::string_view> lines = words(body, "\n");
  Census census(search_in(lines));
  CensusWriter writer(census);
  for (std::size_t line = kCensusHeaderLines; line < lines.size(); ++line)
    read_census_line(lines[line], writer);
  if (version == "1") census.version_1_ = census.covered_;
  return census;
}

void Census::save(const std::filesystem::path& path) const {
  OutputFile file(path);
  file.write(to_text());
  file.commit();
}

Census Census::load(const std::filesystem::path& path, const Limits& limits) {
  const Budget budget(limits);
  const ByteSource bytes = bytes_of_file(path, budget);
  try {
    if (std::filesystem::is_directory(path)) throw InputError("it is a folder, not a saved census");
    return from_text(whole_text(bytes, std::size_t{1} << 30));
  } catch (const InputError& cause) {
    throw InputError(path.string() + ": " + cause.what());
  }
}

}  // namespace hashlife
