#include <chrono>
#include <iostream>
#include <random>
#include <thread>

#include "cli/session.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"
#include "platform/thread.hpp"
#include "viewer/rescue.hpp"
#include "viewer/routes.hpp"

namespace hashlife::cli {

const std::string_view kAdviceOnMemory = "start the viewer with a larger --memory";

namespace {

constexpr std::size_t kLeastViewerCap = std::size_t{40} << 20;
constexpr std::size_t kListenerStackBytes = std::size_t{1} << 20;

// Anyone on the machine can read a browser's command line. So that names no token, but a page which leads to
// the address, in a folder that only this user may enter.
class Signpost {
 public:
  explicit Signpost(const std::string& address) {
    namespace fs = std::filesystem;
    std::random_device entropy;
    do {
      folder_ = fs::temp_directory_path() / ("hashlife-view-" + std::to_string(entropy()));
    } while (!fs::create_directory(folder_));
    fs::permissions(folder_, fs::perms::owner_all);
    if (!fs::is_empty(folder_)) throw WriteError("someone else has written in " + folder_.string());
    OutputFile file(page());
    file.write(R"(<!doctype html><title>hashlife</title><meta http-equiv="refresh" content="0;url=)" +
               address + "\">\n");
    file.commit();
  }
  ~Signpost() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }
  Signpost(const Signpost&) = delete;
  Signpost& operator=(const Signpost&) = delete;

  std::filesystem::path page() const { return std::filesystem::absolute(folder_ / "open.html"); }

 private:
  std::filesystem::path folder_;
};

struct View : Session {
  Text file{this, "FILE", "TEXT", kPatternHelp + std::string(" (default: an empty grid)")};
  Number port{this, "--port", "N", "Listen on this port of 127.0.0.1 (default: any free one)",
              from(0, 65535)};
  Flag no_open{this, "--no-open", "Only print the address; start no browser"};
  std::optional<Signpost> signpost;

  View() { time_limit_.help = "Stop each jump after this long"; }

  std::string title() const {
    std::error_code ignored;
    if (std::filesystem::exists(*file, ignored)) return std::filesystem::path(*file).filename().string();
    return !file ? "untitled" : *file == "-" ? "standard input" : "pattern";
  }

  bool open_browser(const std::string& address) {
    try {
      return platform::open_in_browser(signpost.emplace(address).page().string());
    } catch (const std::exception& error) {
      note(std::string("cannot start a browser: ") + error.what());
      return false;
    }
  }

  int work() override {
    platform::return_large_blocks();  // or each connection's thread keeps the largest frame that it drew
    if (cap_ < kLeastViewerCap)
      throw MemoryError("out of memory: the viewer needs --memory " + size_text(kLeastViewerCap) +
                        " or more");
    const ViewLimits most = ViewLimits::under(cap_);
    resources_.memory -= most.total();
    LoopbackServer server(*port, most.transfer);
    Explorer explorer(title(), read(file.value_or("x = 0, y = 0\n!")), time_limit_.if_given());
    Routes routes(explorer, most, {rule_folders_.all.begin(), rule_folders_.all.end()});

    const platform::DeferSignals until_saved;
    Report report;
    report.add("address", server.address(), "");
    report.say(server.address());
    print(report);
    if (!std::cout.flush()) throw WriteError("cannot write the address to standard output");
    const bool opened = !no_open && open_browser(server.address());
    note(std::string(opened ? "if no page appears, " : "") +
         "open that address in a browser; Ctrl-C stops the viewer");
    const auto listen = [&] {
      server.serve([&](const HttpRequest& request) { return routes.answer(request); });
    };
    const std::function<void()> listener = platform::start_thread(kListenerStackBytes, listen);
    if (!listener) throw Error("the system gave no thread for the server");

    while (platform::caught_signal() == 0) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    for (const std::shared_ptr<const Line>& line : explorer.close()) warn(printable(rescue(*line)));
    signpost.reset();
    platform::end_program(128 +
                          platform::caught_signal());  // the server's threads still use all that is above
  }
};

}  // namespace

Entries view_commands() {
  return {{"view",
           make<View>,
           "Explore and edit a pattern in the browser, at any zoom and any generation",
           {"gosper-gun.rle", "caterpillar.mc.gz --port 8000 --no-open"}}};
}

}  // namespace hashlife::cli
