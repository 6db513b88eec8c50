project('hashlife', 'cpp',
  version: '0.1.0',
  meson_version: '>=0.62',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2', 'default_library=static',
    'unity=on', 'unity_size=12'])

cpp = meson.get_compiler('cpp')
# Options are given by name and the rest left to their defaults, on purpose.
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')
if cpp.get_id() == 'gcc'
  # Unity builds make every source look like a header.
  add_project_arguments('-Wno-subobject-linkage', language: 'cpp')
  # It cannot see that the part of a scratch array that is passed on is the part that was filled.
  add_project_arguments('-Wno-maybe-uninitialized', language: 'cpp')
endif
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # g++ 12 sees overlapping copies in every "text" + std::string (GCC bug 105651).
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif

# g++ 12 may move a short vector through an MMX register and not clear up, which spoils the next x87 arithmetic of the
# whole process: `long double`, and on Windows `sin` and `log` as well.
if host_machine.cpu_family() == 'x86_64' and cpp.get_id() == 'gcc'
  add_project_arguments('-mno-mmx', language: 'cpp')
endif

# Hashlife's look-ups use SSE4.2, which every x86-64 processor has had since 2011. A machine without it builds without it.
if host_machine.cpu_family() == 'x86_64' and get_option('sse42')
  probe = 'int main() { return !(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")); }'
  if meson.is_cross_build() or cpp.run(probe).returncode() == 0
    add_project_arguments('-msse4.2', '-mpopcnt', language: 'cpp')
  endif
elif host_machine.cpu_family() == 'aarch64' and host_machine.system() != 'darwin'
  add_project_arguments('-march=armv8-a+crc', '-Wno-psabi', language: 'cpp')
endif

is_windows = host_machine.system() == 'windows'
is_web = host_machine.system() == 'emscripten'
if is_windows
  # g++ does not align the stack for AVX there (GCC bug 54412), and a unit has more sections than a plain object holds.
  add_project_arguments('-Wa,-muse-unaligned-vector-move', '-Wa,-mbig-obj',
    '-D_WIN32_WINNT=0x0a00', '-DWIN32_LEAN_AND_MEAN', language: 'cpp')
  add_project_link_arguments('-static', '-Wl,--stack,16777216', '-Wl,--wrap=mbrtowc', language: 'cpp')
elif is_web
  add_project_arguments('-msimd128', '-fwasm-exceptions', language: 'cpp')
  # Above -O1 the link would run Binaryen, which takes minutes and must match the compiler's version.
  add_project_link_arguments('-O1', '-fwasm-exceptions', '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=4GB', language: 'cpp')
endif
threads = is_web ? [] : dependency('threads')

subdir('core')
subdir('tools')

if is_web
  subdir('tools/viewer/static')
  subdir('tests')
  subdir_done()
endif

# Declared here so that it lands at the top of the build folder.
cli = executable('hashlife', cli_sources,
  cpp_args: '-DHASHLIFE_VERSION="@0@"'.format(meson.project_version()),
  include_directories: cli_includes,
  dependencies: cli_dependencies,
  link_with: web_server,
  install: true)

# The program writes these from its own definitions. A wheel has no mandir, and its datadir is the prefix itself.
share = get_option('wheel') ? get_option('datadir') / 'share' : get_option('datadir')
if not meson.is_cross_build()
  foreach page : [
    ['hashlife.1', 'man/man1', ['manual']],
    ['hashlife.bash', 'bash-completion/completions', ['completion', 'bash']],
    ['_hashlife', 'zsh/site-functions', ['completion', 'zsh']],
    ['hashlife.fish', 'fish/vendor_completions.d', ['completion', 'fish']],
  ]
    custom_target(page[0], output: page[0], command: [cli, page[2]], capture: true,
      install: true, install_dir: share / page[1], install_tag: 'man')
  endforeach
endif

subdir('tools/python')
subdir('tests')
subdir('bench')
