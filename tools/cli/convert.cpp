#include "cli/session.hpp"

namespace hashlife::cli {
namespace {

int convert(const Arguments& arguments) {
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  session.prepare_output(input);
  return session.deliver(input.pattern);
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Write a pattern in another format",
          {"caterpillar.rle -o caterpillar.mc.gz", "xq4_153 -o - --format cells"},
          file_argument() + output_options(Option::kRequired) + reading_options(),
          convert};
}

}  // namespace hashlife::cli
