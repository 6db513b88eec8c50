cli_sources = files(
  'cli/arguments.cpp',
  'cli/bench.cpp',
  'cli/combine.cpp',
  'cli/completion.cpp',
  'cli/convert.cpp',
  'cli/courses.cpp',
  'cli/diff.cpp',
  'cli/edit.cpp',
  'cli/find.cpp',
  'cli/info.cpp',
  'cli/json.cpp',
  'cli/main.cpp',
  'cli/manual.cpp',
  'cli/memory_cap.cpp',
  'cli/metafy.cpp',
  'cli/moves.cpp',
  'cli/period.cpp',
  'cli/process.cpp',
  'cli/progress.cpp',
  'cli/race.cpp',
  'cli/render.cpp',
  'cli/report.cpp',
  'cli/run.cpp',
  'cli/series.cpp',
  'cli/session.cpp',
  'cli/settle.cpp',
  'cli/signals.cpp',
  'cli/verify.cpp',
)

# Both are header-only. Debian's CLI11 has a pkg-config file; other builds of it may not.
cli11 = dependency('CLI11', required: false)
if not cli11.found()
  cpp.has_header('CLI/CLI.hpp', required: true)
endif

cli_includes = include_directories('.')
cli_dependencies = [hashlife_dep, cli11, dependency('nlohmann_json')]

subdir('cli/search')
subdir('cli/view')
