cli_sources = files(
  'cli/batch.cpp',
  'cli/bench.cpp',
  'cli/completion.cpp',
  'cli/console.cpp',
  'cli/edits.cpp',
  'cli/event_list.cpp',
  'cli/events.cpp',
  'cli/files.cpp',
  'cli/jumps.cpp',
  'cli/listing.cpp',
  'cli/long_run.cpp',
  'cli/main.cpp',
  'cli/manual.cpp',
  'cli/questions.cpp',
  'cli/race.cpp',
  'cli/render.cpp',
  'cli/report.cpp',
  'cli/session.cpp',
  'cli/soup.cpp',
  'cli/speed_sets.cpp',
  'cli/sweeps.cpp',
  'cli/values.cpp',
  'cli/rule_space.cpp',
  'cli/engineering.cpp',
)

# Both are header-only. Debian's CLI11 has a pkg-config file; other builds of it may not.
cli11 = dependency('CLI11', required: false)
if not cli11.found()
  cpp.has_header('CLI/CLI.hpp', required: true)
endif

cli_includes = include_directories('.', '../core')
cli_dependencies = [hashlife_dep, cli11, dependency('nlohmann_json')]

subdir('viewer')
cli_sources += files('cli/catalyse.cpp')
