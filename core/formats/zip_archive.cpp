#include "formats/zip_archive.hpp"

#include <zlib.h>

#include <map>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/format.hpp"
#include "rule/families/rule_file.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostArchiveBytes = std::size_t{1} << 30;
constexpr std::size_t kMostMembers = 20'000;
constexpr std::size_t kZipChunk = std::size_t{1} << 16;

void check_zip(bool is_good) {
  if (!is_good) throw InputError("the zip archive is damaged or cut short");
}

std::string_view last_part(std::string_view name) { return name.substr(name.find_last_of("/\\") + 1); }

bool has_extension(std::string_view name, std::string_view extensions) {
  std::string lower = lower_case(name);
  if (lower.ends_with(".gz")) lower.resize(lower.size() - 3);
  return std::ranges::any_of(words(extensions),
                             [&](std::string_view extension) { return lower.ends_with(extension); });
}

// A record of the archive. Its numbers are little-endian, at the offsets that PKWARE's note gives.
struct ZipRecord {
  ZipRecord at(std::uint64_t offset, std::string_view signature = "") const {
    check_zip(offset <= bytes.size() && bytes.substr(offset).starts_with(signature));
    return {bytes.substr(offset)};
  }
  std::string_view part(std::uint64_t offset, std::uint64_t size) const {
    check_zip(size <= at(offset).bytes.size());
    return bytes.substr(offset, size);
  }
  std::uint64_t number(std::uint64_t offset, std::size_t size) const {
    const std::string_view digits = part(offset, size);
    std::uint64_t value = 0;
    while (size-- > 0) value = value << 8 | static_cast<std::uint8_t>(digits[size]);
    return value;
  }

  std::string_view bytes;
};

struct ZipMember {
  explicit ZipMember(const ZipRecord& entry)
      : is_encrypted(entry.number(8, 2) % 2 == 1),
        method(entry.number(10, 2)),
        checksum(entry.number(16, 4)),
        packed_size(entry.number(20, 4)),
        size(entry.number(24, 4)),
        place(entry.number(42, 4)) {
    // A number that is all ones is given again, in 64 bits, in the extra field of type 1.
    ZipRecord extra{entry.part(46 + entry.number(28, 2), entry.number(30, 2))};
    std::size_t next = 4;
    for (std::uint64_t* const field : {&size, &packed_size, &place}) {
      if (*field != 0xffffffff) continue;
      while (extra.number(0, 2) != 1) extra = extra.at(4 + extra.number(2, 2));
      *field = extra.number(std::exchange(next, next + 8), 8);
    }
  }

  bool is_encrypted;
  std::uint64_t method;
  std::uint64_t checksum;
  std::uint64_t packed_size;
  std::uint64_t size;
  std::uint64_t place;
};

ByteSource inflating(std::string_view packed) {
  const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* own) {
    inflateEnd(own);
    delete own;
  });
  if (inflateInit2(stream.get(), -MAX_WBITS) != Z_OK) throw MemoryError("out of memory for unpacking zip");
  stream->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
  stream->avail_in = packed.size();
  return [stream](char* buffer, std::size_t size) {
    stream->next_out = reinterpret_cast<Bytef*>(buffer);
    stream->avail_out = size;
    const int status = inflate(stream.get(), Z_NO_FLUSH);
    check_zip(status == Z_OK || status == Z_STREAM_END);
    return size - stream->avail_out;
  };
}

}  // namespace

struct ZipArchive::State {
  explicit State(Budget& budget) : bytes(budget), listing(budget) {}

  // The last record says where the directory is, unless one for 64 bits comes before it.
  void list_members() {
    const std::size_t end = whole.bytes.rfind("PK\x05\x06", whole.bytes.size() - 22);
    std::uint64_t count = whole.at(end).number(10, 2);
    std::uint64_t first = whole.at(end).number(16, 4);
    if (end >= 20 && whole.part(end - 20, 4) == "PK\x06\x07") {
      const ZipRecord wide = whole.at(whole.number(end - 12, 8), "PK\x06\x06");
      count = wide.number(32, 8);
      first = wide.number(48, 8);
    }
    if (count > kMostMembers)
      throw InputError("the zip archive has over " + with_commas(kMostMembers) + " files; unpack it first");
    for (ZipRecord entry = whole.at(first); count > 0; --count) {
      list_member(entry.at(0, "PK\x01\x02"));
      entry = entry.at(46 + entry.number(28, 2) + entry.number(30, 2) + entry.number(32, 2));
    }
  }

  void list_member(const ZipRecord& entry) {
    const std::string name(entry.part(46, entry.number(28, 2)));
    // macOS adds a hidden twin to each file.
    if (last_part(name).empty() || last_part(name).starts_with('.')) return;
    listing.add(name.size() + 4 * sizeof(ZipMember));
    if (!members.emplace(name, ZipMember(entry)).second)
      throw InputError("the zip archive has two files called " + in_quotes(name));
  }

  Array<char> bytes;
  ZipRecord whole;
  Reservation listing;
  std::map<std::string, ZipMember> members;
};

ZipArchive::ZipArchive(const ByteSource& bytes, Budget& budget) : state_(std::make_unique<State>(budget)) {
  std::size_t size = 0;
  while (const std::size_t count = bytes(state_->bytes.room_for(size + kZipChunk) + size, kZipChunk)) {
    budget.check();
    size += count;
    if (size > kMostArchiveBytes)
      throw InputError("the zip archive is over " + size_text(kMostArchiveBytes) + "; unpack it first");
  }
  state_->whole = {{state_->bytes.data(), size}};
  state_->list_members();
}

ZipArchive::~ZipArchive() = default;

std::vector<std::string> ZipArchive::pattern_names() const {
  std::vector<std::string> names;
  for (const auto& [name, member] : state_->members) {
    if (has_extension(name, ".rle .mc .lif .life .cells .mcl .l")) names.push_back(name);
  }
  return names;
}

std::string ZipArchive::pattern_name(const std::string& wanted) const {
  if (state_->members.contains(wanted)) return wanted;
  std::vector<std::string> found = wanted.empty() ? pattern_names() : std::vector<std::string>();
  for (const auto& [name, member] : state_->members) {
    if (last_part(name) == wanted) found.push_back(name);
  }
  if (found.size() == 1) return found[0];
  if (found.empty() && !wanted.empty()) throw InputError("the zip archive has no file " + in_quotes(wanted));
  if (found.empty()) {
    // Excel's files and OpenDocument's are zip archives.
    const bool is_sheet =
        state_->members.contains("xl/workbook.xml") || state_->members.contains("content.xml");
    throw InputError(std::string("it is a zip archive with no pattern file in it ") +
                     (is_sheet ? "(export a spreadsheet as CSV)" : "(.rle, .mc, .lif, .cells or .mcl)"));
  }
  constexpr std::size_t kMostNamed = 20;
  std::string names;
  for (std::size_t i = 0; i < std::min(found.size(), kMostNamed); ++i)
    names += (i == 0 ? "" : ", ") + in_quotes(found[i]);
  throw InputError("the zip archive holds " + with_commas(found.size()) +
                   " patterns; name one as ARCHIVE.zip/NAME: " + names +
                   (found.size() > kMostNamed ? ", ..." : ""));
}

bool ZipArchive::has_script() const {
  return std::ranges::any_of(state_->members,
                             [](const auto& member) { return has_extension(member.first, ".lua .py .pl"); });
}

std::vector<std::string> ZipArchive::names() const {
  std::vector<std::string> all;
  all.reserve(state_->members.size());
  for (const auto& [name, member] : state_->members) all.push_back(name);
  return all;
}

ByteSource ZipArchive::open(const std::string& name) {
  const ZipMember& member = state_->members.at(name);
  if (member.is_encrypted) throw InputError("the zip archive is encrypted");
  if (member.method != 0 && member.method != Z_DEFLATED)
    throw InputError("the zip archive is packed by a method other than deflate; unpack it first");
  const ZipRecord header = state_->whole.at(member.place, "PK\x03\x04");
  const std::string_view packed =
      header.part(30 + header.number(26, 2) + header.number(28, 2), member.packed_size);
  check_expansion("zip", packed.size(), member.size);
  // It gives no more than the size that is declared.
  return [source = member.method == 0 ? bytes_of(packed) : inflating(packed), left = member.size,
          expected = member.checksum,
          checksum = uLong{0}](char* buffer, std::size_t size) mutable -> std::size_t {
    if (left == 0) return 0;
    const std::size_t count = source(buffer, std::min<std::uint64_t>({size, kZipChunk, left}));
    check_zip(count > 0);
    checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(buffer), count);
    left -= count;
    if (left == 0 && checksum != expected)
      throw InputError("the zip checksum does not match: the file is damaged");
    return count;
  };
}

std::optional<std::string> ZipArchive::rule_text(const std::string& name) {
  std::optional<std::string> text;
  for (const auto& [path, member] : state_->members) {
    if (last_part(path) != name) continue;
    if (member.size > RuleFile::kMostBytes)
      throw InputError("a rule file may be at most " + size_text(RuleFile::kMostBytes));
    state_->listing.add(2 * member.size);
    std::string own = whole_text(open(path), RuleFile::kMostBytes);
    if (text && text != own)
      throw InputError("the zip archive has two different files called " + in_quotes(name));
    text = std::move(own);
  }
  return text;
}

std::vector<std::string> patterns_in_archive(std::string_view bytes, const Limits& limits) {
  if (!ZipArchive::starts(bytes.substr(0, 4))) return {};
  Budget budget(limits);
  return ZipArchive(bytes_of(bytes), budget).pattern_names();
}

}  // namespace hashlife
