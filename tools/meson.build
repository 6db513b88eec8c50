cli_sources = files(
  'cli/arguments.cpp',
  'cli/batch.cpp',
  'cli/bench.cpp',
  'cli/combine.cpp',
  'cli/completion.cpp',
  'cli/console.cpp',
  'cli/convert.cpp',
  'cli/courses.cpp',
  'cli/devices.cpp',
  'cli/diff.cpp',
  'cli/edit.cpp',
  'cli/find.cpp',
  'cli/findings.cpp',
  'cli/findings_report.cpp',
  'cli/identify.cpp',
  'cli/info.cpp',
  'cli/long_run.cpp',
  'cli/main.cpp',
  'cli/manual.cpp',
  'cli/metafy.cpp',
  'cli/moves.cpp',
  'cli/period.cpp',
  'cli/race.cpp',
  'cli/render.cpp',
  'cli/report.cpp',
  'cli/resources.cpp',
  'cli/results.cpp',
  'cli/rewind.cpp',
  'cli/run.cpp',
  'cli/series.cpp',
  'cli/session.cpp',
  'cli/settle.cpp',
  'cli/soup.cpp',
  'cli/soup_report.cpp',
  'cli/spark.cpp',
  'cli/split.cpp',
  'cli/sweeps.cpp',
  'cli/synthesis.cpp',
  'cli/verify.cpp',
  'cli/when.cpp',
)

# Both are header-only. Debian's CLI11 has a pkg-config file; other builds of it may not.
cli11 = dependency('CLI11', required: false)
if not cli11.found()
  cpp.has_header('CLI/CLI.hpp', required: true)
endif

cli_includes = include_directories('.', '../core')
cli_dependencies = [hashlife_dep, cli11, dependency('nlohmann_json')]

subdir('viewer')
