#include "formats/byte_source.hpp"

#include <zlib.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>

#include "hashlife/big_int.hpp"
#include "hashlife/error.hpp"
#include "platform/file.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kChunk = std::size_t{1} << 16;
// Beyond this much text, packed data may expand at most this many times. Patterns expand 3 to 50 times; a
// bomb, 1,000.
constexpr std::uint64_t kFreelyUnpacked = std::uint64_t{256} << 20;
constexpr std::uint64_t kMostExpansion = 250;

std::string take(const ByteSource& source, std::size_t size) {
  std::string bytes(size, '\0');
  std::size_t filled = 0;
  while (filled < size) {
    const std::size_t count = source(&bytes[filled], size - filled);
    if (count == 0) break;
    filled += count;
  }
  bytes.resize(filled);
  return bytes;
}

ByteSource put_back(std::string head, ByteSource rest) {
  return [head = std::move(head), rest = std::move(rest)](char* buffer, std::size_t size) mutable {
    const std::size_t count = head.copy(buffer, size);
    head.erase(0, count);
    return count > 0 ? count : rest(buffer, size);
  };
}

class Gunzip {
 public:
  explicit Gunzip(ByteSource packed) : packed_(std::move(packed)) {
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) throw MemoryError("out of memory for unpacking gzip");
  }
  ~Gunzip() { inflateEnd(&stream_); }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;

  std::size_t read(char* buffer, std::size_t size) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer);
    const uInt room = stream_.avail_out = static_cast<uInt>(std::min(size, kChunk));
    while (stream_.avail_out == room && has_input()) {
      const int status = inflate(&stream_, Z_NO_FLUSH);
      inside_member_ = status != Z_STREAM_END;
      if (status == Z_STREAM_END) {
        inflateReset(&stream_);  // more members may follow
      } else if (status != Z_OK) {
        const std::string cause = stream_.msg != nullptr ? stream_.msg : "unreadable";
        throw InputError(cause == "incorrect data check"
                             ? "the gzip checksum does not match: the file is damaged"
                             : "the gzip data is damaged: " + cause);
      }
    }
    unpacked_ += room - stream_.avail_out;
    check_expansion("gzip", consumed_, unpacked_);
    return room - stream_.avail_out;
  }

 private:
  bool has_input() {
    while (true) {
      if (stream_.avail_in == 0) {
        stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
        stream_.avail_in = static_cast<uInt>(packed_(input_.data(), input_.size()));
        consumed_ += stream_.avail_in;
      }
      if (stream_.avail_in == 0 && inside_member_) throw InputError("the gzip data is cut short");
      if (stream_.avail_in == 0 || inside_member_ || *stream_.next_in > ' ' || *stream_.next_in == 0x1f)
        return stream_.avail_in > 0;
      ++stream_.next_in;  // padding or a line end after a member
      --stream_.avail_in;
    }
  }

  ByteSource packed_;
  z_stream stream_{};
  std::array<char, kChunk> input_{};
  bool inside_member_ = true;
  std::uint64_t consumed_ = 0;
  std::uint64_t unpacked_ = 0;
};

ByteSource from_utf16(ByteSource source, bool big_endian) {
  return [source = std::move(source), big_endian, units = std::u16string(), text = std::string()](
             char* buffer, std::size_t size) mutable {
    if (text.empty()) {
      const std::string bytes = take(source, std::size_t{1} << 12);
      if (bytes.size() % 2 != 0) throw InputError("the UTF-16 text is cut short");
      for (std::size_t i = 0; i < bytes.size(); i += 2) {
        const auto* const unit = reinterpret_cast<const unsigned char*>(&bytes[i]);
        units += static_cast<char16_t>(big_endian ? boost::endian::load_big_u16(unit)
                                                  : boost::endian::load_little_u16(unit));
      }
      // The first half of a pair waits for the second.
      const bool waits =
          !units.empty() && boost::locale::utf::utf_traits<char16_t>::trail_length(units.back()) > 0;
      const std::size_t whole = units.size() - (waits ? 1 : 0);
      text = boost::locale::conv::utf_to_utf<char>(units.substr(0, whole));
      units.erase(0, whole);
    }
    const std::size_t count = text.copy(buffer, size);
    text.erase(0, count);
    return count;
  };
}

ByteSource limited(ByteSource source) {
  return [source = std::move(source), total = std::uint64_t{0}](char* buffer, std::size_t size) mutable {
    const std::size_t count = source(buffer, size);
    total += count;
    if (total > kMostTextBytes)
      throw InputError("the text is longer than the limit of " + size_text(kMostTextBytes));
    return count;
  };
}

}  // namespace

void check_expansion(const std::string& kind, std::uint64_t packed, std::uint64_t unpacked) {
  if (unpacked <= kFreelyUnpacked || unpacked <= kMostExpansion * packed) return;
  throw InputError("the " + kind + " data expands more than " + std::to_string(kMostExpansion) +
                   " times, past " + size_text(kFreelyUnpacked) +
                   "; if it is really a pattern, unpack it first");
}

std::string peek(ByteSource& source, std::size_t size) {
  std::string head = take(source, size);
  source = put_back(head, std::move(source));
  return head;
}

ByteSource bytes_of(std::istream& stream) {
  return [&stream](char* buffer, std::size_t size) {
    stream.read(buffer, static_cast<std::streamsize>(size));
    if (stream.bad()) throw InputError("the data could not be read");
    return static_cast<std::size_t>(stream.gcount());
  };
}

ByteSource bytes_of_file(const std::optional<std::filesystem::path>& path, const Budget& budget) {
  using platform::File;
  try {
    const auto file = std::make_shared<File>(path ? File::to_read(*path) : File::standard_input());
    return [file, &budget](char* buffer, std::size_t size) {
      try {
        for (;; budget.check()) {
          if (const std::optional<std::size_t> count = file->read(buffer, size)) return *count;
        }
      } catch (const std::system_error& cause) {
        throw InputError(std::string("the data could not be read: ") + cause.what());
      }
    };
  } catch (const std::system_error& cause) {
    throw InputError("cannot open " + path.value_or("standard input").string() + ": " + cause.what());
  }
}

ByteSource bytes_of(std::string_view text) {
  return [text](char* buffer, std::size_t size) mutable {
    const std::size_t count = text.copy(buffer, size);
    text.remove_prefix(count);
    return count;
  };
}

ByteSource decoded(ByteSource raw) {
  std::string head = take(raw, 4);
  // Twice, since a server may pack a file that is packed already.
  for (int layers = 0; layers < 2 && head.starts_with("\x1f\x8b"); ++layers) {
    raw = [gunzip = std::make_shared<Gunzip>(put_back(head, std::move(raw)))](
              char* buffer, std::size_t size) { return gunzip->read(buffer, size); };
    head = take(raw, 4);
  }
  // Without a mark, UTF-16 shows itself by a zero in every other byte.
  const auto zeros_at = [&](std::size_t i) {
    return head.size() == 4 && head[i] == 0 && head[i + 2] == 0 && head[1 - i] != 0 && head[3 - i] != 0;
  };
  const bool big_endian = head.starts_with("\xfe\xff") || zeros_at(0);
  if (big_endian || head.starts_with("\xff\xfe") || zeros_at(1)) {
    raw = from_utf16(put_back(head, std::move(raw)), big_endian);
    head = take(raw, 4);
  }
  if (head.starts_with("\xef\xbb\xbf")) head.erase(0, 3);
  return limited(put_back(head, std::move(raw)));
}

std::string whole_text(const ByteSource& raw, std::size_t most) {
  const ByteSource bytes = decoded(raw);
  std::string text;
  for (std::string block; !(block = take(bytes, kChunk)).empty(); text += block) {
    if (text.size() + block.size() > most)
      throw InputError("it is longer than the limit of " + size_text(most));
  }
  return text;
}

}  // namespace hashlife
