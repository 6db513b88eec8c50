#include "platform/process.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>
#include <system_error>
#include <thread>

#include "platform/file.hpp"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
extern "C" char** environ;
#endif

namespace hashlife::platform {
namespace {

#if defined(__APPLE__)
constexpr bool kIsMac = true;
#else
constexpr bool kIsMac = false;
#endif

std::string setting(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Its output and errors go to these files; or with none, nowhere, and Ctrl-C here then leaves it running.
pid_t spawn(std::vector<std::string> words, const std::vector<File>& outputs) {
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    if (stream > 0 && !outputs.empty())
      posix_spawn_file_actions_adddup2(&actions, outputs[stream - 1].descriptor(), stream);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (outputs.empty()) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
  return child;
}

void drain(pollfd& output, std::string& text) {
  constexpr std::size_t kKeptBytes = std::size_t{1} << 21;
  if (output.revents == 0) return;
  std::array<char, 1 << 16> buffer{};
  const ssize_t count = ::read(output.fd, buffer.data(), buffer.size());
  if (count <= 0) output.fd = -1;
  text.append(buffer.data(), std::max<ssize_t>(count, 0));
  if (text.size() > 2 * kKeptBytes) text.erase(0, kKeptBytes);
}

}  // namespace

std::int64_t process_id() { return getpid(); }

std::vector<std::string> arguments(int count, char** words) { return {words + 1, words + count}; }

std::filesystem::path own_program() {
#if defined(__APPLE__)
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::optional<std::filesystem::path> cache_folder() {
  if (setting("XDG_CACHE_HOME").starts_with('/')) return setting("XDG_CACHE_HOME");
  if (setting("HOME").starts_with('/')) return setting("HOME") + (kIsMac ? "/Library/Caches" : "/.cache");
  return std::nullopt;
}

std::vector<std::filesystem::path> golly_rule_folders() {
  std::vector<std::filesystem::path> folders{"/usr/local/share/golly/Rules", "/usr/share/golly/Rules"};
  const std::string own = kIsMac ? "/Library/Application Support/Golly/Rules" : "/.golly/Rules";
  if (!setting("HOME").empty()) folders.insert(folders.begin(), setting("HOME") + own);
  return folders;
}

bool has_card() {
  return std::ranges::any_of(std::array{"/dev/nvidiactl", "/dev/kfd", "/dev/dri", "/dev/dxg", "/dev/mali0"},
                             [](const char* path) { return access(path, F_OK) == 0; });
}

// Functions are found by the global order, so that a debugger such as Oclgrind can stand in for the library.
bool load_opencl() {
  return dlopen(kIsMac ? "/System/Library/Frameworks/OpenCL.framework/OpenCL" : "libOpenCL.so.1",
                RTLD_NOW | RTLD_GLOBAL) != nullptr;
}

void* find_function(const char* name) { return dlsym(RTLD_DEFAULT, name); }

Finished run_program(const std::vector<std::string>& words, const std::function<bool()>& should_kill) {
  std::vector<File> near_ends;
  std::vector<File> far_ends;
  for (std::array<int, 2> ends{}; near_ends.size() < 2; far_ends.emplace_back(ends[1])) {
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    for (const int end : ends) keep_from_children(end);
    near_ends.emplace_back(ends[0]);
  }
  const pid_t child = spawn(words, std::exchange(far_ends, {}));
  std::array<pollfd, 2> outputs{{{near_ends[0].descriptor(), POLLIN}, {near_ends[1].descriptor(), POLLIN}}};
  Finished finished;
  while (outputs[0].fd >= 0 || outputs[1].fd >= 0) {
    if (poll(outputs.data(), outputs.size(), 100) > 0) {
      drain(outputs[0], finished.output);
      drain(outputs[1], finished.errors);
    }
    if (should_kill()) kill(child, SIGKILL);
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  finished.peak_bytes = (kIsMac ? 1 : 1024) * static_cast<double>(usage.ru_maxrss);
  return finished;
}

std::optional<std::string> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos)
    return access(name.c_str(), X_OK) == 0 ? std::optional(name) : std::nullopt;
  std::istringstream folders(setting("PATH"));
  for (std::string path; std::getline(folders, path, ':');) {
    if (!path.empty() && access(path.append("/").append(name).c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

bool open_in_browser(const std::string& address) {
  // With no desktop, a text browser would only take over the terminal.
  const bool has_desktop = kIsMac || !setting("DISPLAY").empty() || !setting("WAYLAND_DISPLAY").empty();
  const auto program =
      find_program(setting("BROWSER").empty() ? (kIsMac ? "open" : "xdg-open") : setting("BROWSER"));
  if (!program || (!has_desktop && setting("BROWSER").empty())) return false;
  std::thread([child = spawn({*program, address}, {})] { waitpid(child, nullptr, 0); }).detach();
  return true;
}

void keep_from_children(std::intptr_t socket) { fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC); }

}  // namespace hashlife::platform
