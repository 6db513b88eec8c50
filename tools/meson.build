cli_sources = files(
  'cli/batch.cpp',
  'cli/bench.cpp',
  'cli/completion.cpp',
  'cli/console.cpp',
  'cli/edits.cpp',
  'cli/engineering.cpp',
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
  'cli/rule_space.cpp',
  'cli/session.cpp',
  'cli/soup.cpp',
  'cli/speed_sets.cpp',
  'cli/sweeps.cpp',
  'cli/values.cpp',
)

if not is_web
  cpp.has_header('CLI/CLI.hpp', required: true)
endif

cli_includes = include_directories('.', '../core')
cli_dependencies = [hashlife_dep, threads]

subdir('viewer')
cli_sources += files('cli/catalyse.cpp')
