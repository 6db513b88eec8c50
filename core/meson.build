core_sources = files(
  'analysis/ash.cpp',
  'analysis/compare.cpp',
  'analysis/find.cpp',
  'analysis/metafy.cpp',
  'analysis/names.cpp',
  'analysis/object.cpp',
  'analysis/object_facts.cpp',
  'analysis/period.cpp',
  'analysis/primes.cpp',
  'analysis/separation.cpp',
  'analysis/series.cpp',
  'analysis/settle.cpp',
  'analysis/verify.cpp',
  'api/advance.cpp',
  'api/board.cpp',
  'api/checkpoint.cpp',
  'api/pattern.cpp',
  'api/saving.cpp',
  'api/universe.cpp',
  'base/big_int.cpp',
  'base/cgroup.cpp',
  'base/machine.cpp',
  'base/memory.cpp',
  'base/numbers.cpp',
  'base/text.cpp',
  'evolve/bounded.cpp',
  'evolve/dense_grid.cpp',
  'evolve/engine.cpp',
  'evolve/open.cpp',
  'evolve/surveyor.cpp',
  'formats/apgcode.cpp',
  'formats/board.cpp',
  'formats/byte_source.cpp',
  'formats/format.cpp',
  'formats/life_1x.cpp',
  'formats/line_reader.cpp',
  'formats/macrocell_reader.cpp',
  'formats/macrocell_writer.cpp',
  'formats/mcell.cpp',
  'formats/output_file.cpp',
  'formats/plaintext.cpp',
  'formats/read.cpp',
  'formats/reading.cpp',
  'formats/rle_reader.cpp',
  'formats/rle_writer.cpp',
  'formats/wechsler.cpp',
  'formats/write.cpp',
  'formats/writing.cpp',
  'kernel/kernel.cpp',
  'parallel/worker_pool.cpp',
  'plain/plain.cpp',
  'render/bar_chart.cpp',
  'render/encode.cpp',
  'render/growth_plot.cpp',
  'render/raster.cpp',
  'render/svg.cpp',
  'render/viewport.cpp',
  'rule/birth_survival.cpp',
  'rule/circuit.cpp',
  'rule/ghosts.cpp',
  'rule/grid.cpp',
  'rule/rule.cpp',
  'store/collector.cpp',
  'store/store.cpp',
  'store/table.cpp',
  'tree/builder.cpp',
  'tree/digest.cpp',
  'tree/edit.cpp',
  'tree/measure.cpp',
  'tree/outline.cpp',
  'tree/root.cpp',
  'tree/runs.cpp',
  'tree/stencil.cpp',
)

subdir('search')

# Debian's giflib has no pkg-config file.
core_dependencies = [
  cpp.find_library('gif', has_headers: 'gif_lib.h'),
  dependency('libpng'),
  dependency('boost', version: '>=1.74'),
  dependency('libhwy', version: '>=1.0'),
  dependency('threads'),
  dependency('zlib'),
]

public_includes = include_directories('include')
internal_includes = include_directories('.', 'include')

libhashlife = library('hashlife', core_sources,
  include_directories: internal_includes,
  dependencies: core_dependencies,
  install: true)

# What a program that uses the library sees, and what tests and benchmarks see.
hashlife_dep = declare_dependency(link_with: libhashlife, include_directories: public_includes)
hashlife_internal_dep = declare_dependency(link_with: libhashlife, include_directories: internal_includes,
  dependencies: core_dependencies)

install_subdir('include/hashlife', install_dir: get_option('includedir'))
import('pkgconfig').generate(libhashlife, description: 'Hashlife research engine')
