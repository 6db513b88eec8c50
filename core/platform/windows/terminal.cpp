#include "platform/terminal.hpp"

#include <fcntl.h>

#include <csignal>

#include "platform/windows/system.hpp"

namespace hashlife::platform {
namespace {

UINT code_page_before = 0;

// It runs on a thread of its own. When the window is closed, the program ends as soon as this returns, so it
// waits for the work to be saved.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  take_signal(is_key ? SIGINT : SIGTERM);
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(static_cast<int>(stream)), &mode) != 0;
}

std::optional<std::array<unsigned, 2>> terminal_size() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(1), &screen)) return std::nullopt;
  const SMALL_RECT shown = screen.srWindow;
  return {{static_cast<unsigned>(shown.Right - shown.Left + 1),
           static_cast<unsigned>(shown.Bottom - shown.Top + 1)}};
}

void take_terminal() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  for (const int stream : {0, 1, 2}) {
    _setmode(stream, _O_BINARY);
    if (DWORD mode = 0; stream > 0 && GetConsoleMode(handle_of(stream), &mode))
      SetConsoleMode(handle_of(stream), mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  code_page_before = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
}

// The console outlives the program. `ExitProcess` would run the clean-up of every library.
void end_program(int status) {
  if (code_page_before != 0) SetConsoleOutputCP(code_page_before);
  TerminateProcess(GetCurrentProcess(), status);
  __builtin_unreachable();
}

}  // namespace hashlife::platform
