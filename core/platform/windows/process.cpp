#include "platform/process.hpp"

#include <algorithm>
#include <array>

#include "platform/thread.hpp"
#include "platform/windows/system.hpp"

// These need Windows' own header first.
#include <psapi.h>
#include <pthread.h>
#include <shellapi.h>

namespace hashlife::platform {
namespace {

// A path converts between UTF-8 and Windows' wide characters.
using Path = std::filesystem::path;

constexpr DWORD kLongestPath = 1 << 15;

Path setting(const wchar_t* name) {
  const wchar_t* const value = _wgetenv(name);
  return value != nullptr ? value : L"";
}

std::optional<Path> search(const Path& folders, const Path& name, const wchar_t* extension) {
  std::wstring found(kLongestPath, L'\0');
  found.resize(SearchPathW(folders.empty() ? nullptr : folders.c_str(), name.c_str(), extension, kLongestPath,
                           found.data(), nullptr));
  return found.empty() ? std::nullopt : std::optional<Path>(found);
}

// A program parts its own command line. Backslashes are special only before a quote.
std::wstring command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    std::size_t backslashes = 0;
    line += '"';
    for (const char letter : word) {
      line.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
      backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    line.append(backslashes, '\\') += "\" ";
  }
  return Path(line).native();
}

// With no `outputs` it gets none of our files, and Ctrl-C here leaves it running.
Handle spawn(const std::vector<std::string>& words, const std::array<Handle, 2>& outputs = {}) {
  const bool is_read = outputs[0] != nullptr;
  STARTUPINFOW how{.cb = sizeof how,
                   .dwFlags = STARTF_USESTDHANDLES,
                   .hStdOutput = outputs[0].get(),
                   .hStdError = outputs[1].get()};
  PROCESS_INFORMATION child{};
  if (!CreateProcessW(nullptr, command_line(words).data(), nullptr, nullptr, is_read,
                      is_read ? 0 : DETACHED_PROCESS, nullptr, nullptr, &how, &child)) {
    const std::error_code cause = last_error();
    throw std::system_error(cause, "cannot start " + words[0]);
  }
  CloseHandle(child.hThread);
  return Handle(child.hProcess);
}

void drain(HANDLE pipe, std::string& text) {
  constexpr std::size_t kKeptBytes = std::size_t{1} << 21;
  std::array<char, 1 << 16> buffer{};
  for (DWORD count = 0; PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) && count > 0 &&
                        ReadFile(pipe, buffer.data(), buffer.size(), &count, nullptr);) {
    text.append(buffer.data(), count);
    if (text.size() > 2 * kKeptBytes) text.erase(0, kKeptBytes);
  }
}

}  // namespace

std::int64_t process_id() { return GetCurrentProcessId(); }

// What `main` gets has lost every letter that the user's code page lacks.
std::vector<std::string> arguments(int count, char** /*words*/) {
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &count),
                                                             LocalFree);
  std::vector<std::string> all;
  for (int i = 1; i < count; ++i) all.push_back(Path(wide.get()[i]).string());
  return all;
}

Path own_program() {
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

std::optional<Path> cache_folder() {
  const Path folder = setting(L"LOCALAPPDATA");
  return folder.empty() ? std::nullopt : std::optional(folder);
}

// Golly is unpacked anywhere, so its own rules are found if it is on PATH, or if this program is beside it.
std::vector<Path> golly_rule_folders() {
  std::vector<Path> folders;
  if (!setting(L"APPDATA").empty()) folders.push_back(setting(L"APPDATA") / "Golly" / "Rules");
  for (const Path& where : {own_program().parent_path(), setting(L"PATH")}) {
    if (const auto golly = search(where, "Golly", L".exe")) folders.push_back(golly->parent_path() / "Rules");
  }
  return folders;
}

void at_thread_end(void (*action)(void*), void* argument) {
  using Actions = std::vector<std::pair<void (*)(void*), void*>>;
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void* own) {
      const std::unique_ptr<Actions> actions(static_cast<Actions*>(own));
      for (const auto& [run, with] : *actions) run(with);
    });
    return made;
  }();
  if (pthread_getspecific(key) == nullptr) pthread_setspecific(key, new Actions);
  static_cast<Actions*>(pthread_getspecific(key))->emplace_back(action, argument);
}

// A card's driver brings the library.
bool has_card() { return search("", "OpenCL.dll", nullptr).has_value(); }

bool load_opencl() {
  return LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) != nullptr;
}

void* find_function(const char* name) {
  const HMODULE library = GetModuleHandleW(L"OpenCL.dll");
  return library == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(library, name));
}

Finished run_program(const std::vector<std::string>& words, const std::function<bool()>& should_kill) {
  std::array<Handle, 2> near_ends;
  std::array<Handle, 2> far_ends;
  for (std::size_t i = 0; i < 2; ++i) {
    std::array<HANDLE, 2> ends{};
    check_call(CreatePipe(&ends[0], &ends[1], nullptr, 1 << 20));
    near_ends[i].reset(ends[0]);
    far_ends[i].reset(ends[1]);
    SetHandleInformation(ends[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  const Handle child = spawn(words, std::exchange(far_ends, {}));
  Finished finished;
  for (bool has_ended = false; !has_ended;) {
    has_ended = WaitForSingleObject(child.get(), 20) != WAIT_TIMEOUT;
    drain(near_ends[0].get(), finished.output);
    drain(near_ends[1].get(), finished.errors);
    if (!has_ended && should_kill()) TerminateProcess(child.get(), 128 + 9);
  }
  DWORD status = 0;
  GetExitCodeProcess(child.get(), &status);
  PROCESS_MEMORY_COUNTERS memory{};
  GetProcessMemoryInfo(child.get(), &memory, sizeof memory);
  finished.status = static_cast<int>(status);
  finished.peak_bytes = static_cast<double>(memory.PeakWorkingSetSize);
  return finished;
}

std::optional<std::string> find_program(const std::string& name) {
  const std::optional<Path> found = search(setting(L"PATH"), name, L".exe");
  return found ? std::optional(found->string()) : std::nullopt;
}

bool open_in_browser(const std::string& address) {
  if (const Path named = setting(L"BROWSER"); !named.empty()) {
    const auto program = find_program(named.string());
    return program && spawn({*program, address});
  }
  const HINSTANCE result =
      ShellExecuteW(nullptr, L"open", Path(address).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<std::intptr_t>(result) > 32;
}

void keep_from_children(std::intptr_t socket) {
  SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
}

}  // namespace hashlife::platform
