project('hashlife', 'cpp',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2', 'default_library=static'])

cpp = meson.get_compiler('cpp')
# Options are given by name and the rest left to their defaults, on purpose.
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # g++ 12 sees overlapping copies in every "text" + std::string (GCC bug 105651).
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif

subdir('core')
subdir('tools')

# Declared here so that it lands at the top of the build folder.
cli = executable('hashlife', cli_sources,
  cpp_args: '-DHASHLIFE_VERSION="@0@"'.format(meson.project_version()),
  include_directories: cli_includes,
  dependencies: cli_dependencies,
  install: true)

subdir('tools/python')
subdir('tests')
subdir('bench')
