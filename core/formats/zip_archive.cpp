#include "formats/zip_archive.hpp"

#include <minizip/unzip.h>

#include <cstring>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/format.hpp"
#include "rule/families/rule_file.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostArchiveBytes = std::size_t{1} << 30;
constexpr std::size_t kMostMembers = 20'000;
constexpr std::size_t kZipChunk = std::size_t{1} << 16;

// The archive's bytes, as a file for minizip.
struct MemoryFile {
  explicit MemoryFile(Budget& budget) : bytes(budget) {}

  zlib_filefunc64_def functions() {
    zlib_filefunc64_def own{};
    own.opaque = this;
    own.zopen64_file = [](void* self, const void* /*name*/, int /*mode*/) { return self; };
    own.zread_file = [](void* self, void* /*stream*/, void* to, uLong wanted) -> uLong {
      auto& file = *static_cast<MemoryFile*>(self);
      const std::size_t count = std::min<std::size_t>(wanted, file.size - file.at);
      std::memcpy(to, file.bytes.data() + std::exchange(file.at, file.at + count), count);
      return count;
    };
    own.ztell64_file = [](void* self, void* /*stream*/) -> ZPOS64_T {
      return static_cast<MemoryFile*>(self)->at;
    };
    own.zseek64_file = [](void* self, void* /*stream*/, ZPOS64_T offset, int from) {
      auto& file = *static_cast<MemoryFile*>(self);
      offset += from == ZLIB_FILEFUNC_SEEK_CUR ? file.at : from == ZLIB_FILEFUNC_SEEK_END ? file.size : 0;
      file.at = std::min<ZPOS64_T>(offset, file.size);
      return file.at == offset ? 0L : -1L;
    };
    own.zclose_file = own.zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; };
    return own;
  }

  Array<char> bytes;
  std::size_t size = 0;
  std::size_t at = 0;
};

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

}  // namespace

struct ZipArchive::State {
  struct Member {
    unz64_file_pos place;
    unz_file_info64 info;
  };

  explicit State(Budget& budget) : file(budget), listing(budget) {}

  void list_member() {
    Member member{};
    std::array<char, 1024> text{};
    check_zip(unzGetCurrentFileInfo64(zip.get(), &member.info, text.data(), text.size() - 1, nullptr, 0,
                                      nullptr, 0) == UNZ_OK);
    check_zip(unzGetFilePos64(zip.get(), &member.place) == UNZ_OK);
    const std::string name = text.data();
    // macOS adds a hidden twin to each file.
    if (last_part(name).empty() || last_part(name).starts_with('.')) return;
    listing.add(name.size() + 2 * sizeof(Member));
    if (!members.emplace(name, member).second)
      throw InputError("the zip archive has two files called " + in_quotes(name));
  }

  MemoryFile file;
  Reservation listing;
  std::unique_ptr<void, decltype(&unzClose)> zip{nullptr, unzClose};
  std::map<std::string, Member> members;
};

ZipArchive::ZipArchive(const ByteSource& bytes, Budget& budget) : state_(std::make_unique<State>(budget)) {
  MemoryFile& file = state_->file;
  while (const std::size_t count = bytes(file.bytes.room_for(file.size + kZipChunk) + file.size, kZipChunk)) {
    budget.check();
    file.size += count;
    if (file.size > kMostArchiveBytes)
      throw InputError("the zip archive is over " + size_text(kMostArchiveBytes) + "; unpack it first");
  }
  zlib_filefunc64_def functions = file.functions();
  state_->zip.reset(unzOpen2_64("", &functions));
  unz_global_info64 whole{};
  check_zip(state_->zip && unzGetGlobalInfo64(state_->zip.get(), &whole) == UNZ_OK);
  if (whole.number_entry > kMostMembers)
    throw InputError("the zip archive has over " + with_commas(kMostMembers) + " files; unpack it first");
  for (std::size_t i = 0; i < whole.number_entry; ++i) {
    check_zip((i == 0 ? unzGoToFirstFile : unzGoToNextFile)(state_->zip.get()) == UNZ_OK);
    state_->list_member();
  }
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

ByteSource ZipArchive::open(const std::string& name) {
  const auto& [place, info] = state_->members.at(name);
  if (info.flag % 2 == 1) throw InputError("the zip archive is encrypted");
  if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
    throw InputError("the zip archive is packed by a method other than deflate; unpack it first");
  // minizip gives no more than the size that is declared.
  check_expansion("zip", std::min<std::uint64_t>(info.compressed_size, state_->file.size),
                  info.uncompressed_size);
  void* const zip = state_->zip.get();
  check_zip(unzGoToFilePos64(zip, &place) == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK);
  return [zip, left = info.uncompressed_size](char* buffer, std::size_t size) mutable -> std::size_t {
    if (left == 0) return 0;
    const int count = unzReadCurrentFile(
        zip, buffer, static_cast<unsigned>(std::min({size, kZipChunk / 2, static_cast<std::size_t>(left)})));
    check_zip(count > 0);
    left -= count;
    if (left == 0 && unzCloseCurrentFile(zip) != UNZ_OK)
      throw InputError("the zip checksum does not match: the file is damaged");
    return count;
  };
}

std::optional<std::string> ZipArchive::rule_text(const std::string& name) {
  std::optional<std::string> text;
  for (const auto& [path, member] : state_->members) {
    if (last_part(path) != name) continue;
    if (member.info.uncompressed_size > RuleFile::kMostBytes)
      throw InputError("a rule file may be at most " + size_text(RuleFile::kMostBytes));
    state_->listing.add(2 * member.info.uncompressed_size);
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
