#include "base/digests.hpp"

// The one-call forms load OpenSSL's providers, which takes 3 MB, and look the algorithm up each time.
#define OPENSSL_API_COMPAT 10101
#include <openssl/md5.h>
#include <openssl/sha.h>

#include <boost/algorithm/hex.hpp>

namespace hashlife {

std::array<std::uint8_t, 32> sha256(std::string_view text) {
  std::array<std::uint8_t, 32> digest{};
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, text.data(), text.size());
  SHA256_Final(digest.data(), &state);
  return digest;
}

std::string md5_in_hex(std::string_view text) {
  std::array<std::uint8_t, MD5_DIGEST_LENGTH> digest{};
  MD5_CTX state;
  MD5_Init(&state);
  MD5_Update(&state, text.data(), text.size());
  MD5_Final(digest.data(), &state);
  std::string hex;
  boost::algorithm::hex_lower(digest, std::back_inserter(hex));
  return hex;
}

std::string short_hash(std::string_view text, std::size_t digits) {
  std::string hex;
  boost::algorithm::hex_lower(sha256(text), std::back_inserter(hex));
  return hex.substr(0, digits);
}

}  // namespace hashlife
