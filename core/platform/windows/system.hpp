// Windows' own header. Its macros take many common names, so only this folder includes it.
#pragma once

#include <windows.h>

#include <io.h>

#include <memory>
#include <string>
#include <system_error>

namespace hashlife::platform {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

inline void check_call(bool succeeded) {
  if (!succeeded) throw std::system_error(last_error());
}

}  // namespace hashlife::platform
