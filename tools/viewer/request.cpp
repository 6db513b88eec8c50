#include "viewer/request.hpp"

#include <charconv>

namespace hashlife::cli {
namespace {

// A percent sign with no two digits after it stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (const char *at = text.data(), *const end = at + text.size(); at != end; ++at) {
    std::uint8_t byte = 0;
    if (*at == '%' && end - at > 2 && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += *at == '+' ? ' ' : *at;
    }
  }
  return plain;
}

Query query_arguments(std::string_view query) {
  Query all;
  for (const std::string_view pair : parts_of(query, "&")) {
    if (const std::size_t mark = pair.find('='); mark != std::string_view::npos)
      all.given.emplace(percent_decoded(pair.substr(0, mark)), percent_decoded(pair.substr(mark + 1)));
  }
  return all;
}

}  // namespace

HttpResponse respond(const Handler& handler, std::string method, std::string_view target, std::string body) {
  const std::size_t mark = std::min(target.find('?'), target.size());
  try {
    return handler({std::move(method), std::string(target.substr(0, mark)),
                    query_arguments(target.substr(std::min(mark + 1, target.size()))), std::move(body)});
  } catch (const InputError& error) {
    return {.status = 400, .body = error.what()};
  } catch (const std::exception& error) {
    return {.status = 500, .body = error.what()};
  }
}

}  // namespace hashlife::cli
