#include "cli/session.hpp"

namespace hashlife::cli {
namespace {

int info(const Arguments& arguments) {
  constexpr std::size_t kCommentsShown = 10;
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  Report report;
  report.add("format", std::string(format_name(input.format)));
  report.describe(input.pattern);
  Json comments = Json::array();
  for (const std::string& comment : input.pattern.comments()) {
    if (comments.size() < kCommentsShown) report.say(printable(comment));
    comments.push_back(comment);
  }
  if (comments.size() > kCommentsShown) {
    report.say("(and " + std::to_string(comments.size() - kCommentsShown) +
               " more comment lines; --json has them all)");
  }
  report.add("comments", comments, "");
  session.print(report);
  return kDone;
}

}  // namespace

Command info_command() {
  return {"info",
          "Describe a pattern file",
          {"caterpillar.mc.gz", "xq4_153 --json"},
          file_argument() + reading_options(),
          info};
}

}  // namespace hashlife::cli
