google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if google_benchmark.found()
  micro = executable('micro',
    'micro/devices.cpp', 'micro/events.cpp', 'micro/kernels.cpp', 'micro/main.cpp', 'micro/objects.cpp',
    'micro/patterns.cpp', 'micro/soups.cpp', 'micro/tables.cpp', 'micro/views.cpp', 'micro/rules.cpp',
    dependencies: [google_benchmark, hashlife_internal_dep],
    build_by_default: false)
  benchmark('micro', micro, timeout: 900)
endif
