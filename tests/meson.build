unit_sources = files(
  'unit/algebra_test.cpp',
  'unit/editing_test.cpp',
  'unit/figure_test.cpp',
  'unit/formats_test.cpp',
  'unit/identify_test.cpp',
  'unit/memo_test.cpp',
  'unit/numbers_test.cpp',
  'unit/objects_test.cpp',
  'unit/pattern_test.cpp',
  'unit/period_test.cpp',
  'unit/render_test.cpp',
  'unit/research_test.cpp',
  'unit/rule_files_test.cpp',
  'unit/rule_test.cpp',
  'unit/scheduler_test.cpp',
  'unit/settle_test.cpp',
  'unit/states_test.cpp',
  'unit/verify_test.cpp',
  'unit/when_test.cpp',
  'unit/whole_objects_test.cpp',
)
cross_sources = files(
  'cross/beat_test.cpp',
  'cross/engine_test.cpp',
  'cross/families_test.cpp',
  'cross/golly_test.cpp',
  'cross/grids_test.cpp',
  'cross/metacell_test.cpp',
  'cross/signature_test.cpp',
  'cross/states_test.cpp',
  'cross/stream_test.cpp',
  'cross/tiles_test.cpp',
)
e2e_sources = files(
  'e2e/commands_test.cpp',
  'e2e/limits_test.cpp',
  'e2e/long_runs_test.cpp',
  'e2e/research_test.cpp',
)
search_sources = files(
  'search/batch_command_test.cpp',
  'search/batch_test.cpp',
  'search/catalyse_command_test.cpp',
  'search/catalysts_test.cpp',
  'search/census_test.cpp',
  'search/circuit_test.cpp',
  'search/collisions_test.cpp',
  'search/commands_test.cpp',
  'search/course_test.cpp',
  'search/objects_command_test.cpp',
  'search/published_collisions_test.cpp',
  'search/rule_space_test.cpp',
  'search/rule_values_test.cpp',
  'search/salvo_test.cpp',
  'search/soup_test.cpp',
)
device_sources = files(
  'device/engines_test.cpp',
  'device/failures_test.cpp',
  'device/oclgrind_test.cpp',
)
stress_sources = files(
  'stress/stress_test.cpp',
)

if cpp.has_header('doctest/doctest.h', required: get_option('tests'))
  # Another platform has no copy of these libraries, and its program is started by a script of the same name.
  codecs = []
  if not meson.is_cross_build()
    codecs = [dependency('libpng', required: get_option('tests')),
      cpp.find_library('gif', has_headers: 'gif_lib.h', required: get_option('tests'))]
    if codecs[0].found() and codecs[1].found()
      unit_sources += files('unit/codecs_test.cpp')
    endif
  endif
  test_arguments = [
    '-DHASHLIFE_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DHASHLIFE_PROGRAM_DIR="@0@"'.format(meson.project_build_root()),
    '-DHASHLIFE_COMMAND_DIR="@0@"'.format(meson.project_build_root() + (meson.is_cross_build() ? '/emulated' : '')),
  ]
  # Tests spend their time in the library, so their own code is built for a quick compile.
  quick = ['optimization=0']
  support = static_library('support', 'support/main.cpp', 'support/many_states.cpp', 'support/support.cpp',
    cpp_args: test_arguments,
    dependencies: hashlife_internal_dep,
    override_options: quick,
    build_by_default: false)

  own_cache = {'XDG_CACHE_HOME': meson.current_build_dir() / 'cache'}
  suites = {'unit': unit_sources, 'cross': cross_sources, 'stress': stress_sources, 'e2e': e2e_sources,
    'search': search_sources, 'device': device_sources}
  foreach name, sources : suites
    program = executable(name + '_tests', sources,
      cpp_args: test_arguments,
      dependencies: [codecs, hashlife_internal_dep],
      link_args: is_web ? ['-sNODERAWFS', '-sSTACK_SIZE=8MB', '-sEXIT_RUNTIME'] : [],
      link_whole: support,
      override_options: quick,
      build_by_default: false)
    test(name, program, depends: is_web ? [] : cli, timeout: 600, env: own_cache)
  endforeach
  test('released', executable('released_tests', 'released/library_test.cpp',
    dependencies: hashlife_dep,
    override_options: quick,
    build_by_default: false))
  if not meson.is_cross_build()
    subdir('view')
    subdir('python')
  endif
endif

# Without the option it is only compiled, on request, which lets the linter see it.
if get_option('fuzzer')
  executable('fuzz_reader', 'fuzz/fuzz_reader.cpp', link_args: '-fsanitize=fuzzer', dependencies: hashlife_internal_dep)
else
  static_library('fuzz_reader', 'fuzz/fuzz_reader.cpp', dependencies: hashlife_internal_dep, build_by_default: false)
endif
