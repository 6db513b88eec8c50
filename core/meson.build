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
  'api/states.cpp',
  'api/universe.cpp',
  'base/big_int.cpp',
  'base/cgroup.cpp',
  'base/machine.cpp',
  'base/memory.cpp',
  'base/numbers.cpp',
  'base/text.cpp',
  'evolve/bounded.cpp',
  'evolve/dense_grid.cpp',
  'evolve/open.cpp',
  'evolve/stream_chooser.cpp',
  'evolve/surveyor.cpp',
  'formats/apgcode.cpp',
  'formats/board.cpp',
  'formats/byte_source.cpp',
  'formats/file_rule.cpp',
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
  'rule/decision_tree.cpp',
  'rule/families/generations.cpp',
  'rule/families/history.cpp',
  'rule/families/rule_file.cpp',
  'rule/families/two_state.cpp',
  'rule/ghosts.cpp',
  'rule/grid.cpp',
  'rule/model.cpp',
  'rule/rule.cpp',
  'rule/spelling.cpp',
  'rule/state_program.cpp',
  'rule/table_compiler.cpp',
  'rule/transitions.cpp',
  'store/collector.cpp',
  'store/store.cpp',
  'stream/film.cpp',
  'tree/builder.cpp',
  'tree/coding.cpp',
  'tree/digest.cpp',
  'tree/edit.cpp',
  'tree/measure.cpp',
  'tree/outline.cpp',
  'tree/root.cpp',
  'tree/runs.cpp',
  'tree/states.cpp',
  'tree/stencil.cpp',
)

# Compiled one by one: Highway's files include themselves, and the inner loops should not share a budget for inlining.
hot_sources = files(
  'evolve/engine.cpp',
  'evolve/layers.cpp',
  'kernel/kernel.cpp',
  'kernel/soup_kernel.cpp',
  'kernel/tree_walk.cpp',
  'store/table.cpp',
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

hot = static_library('hot', hot_sources,
  include_directories: internal_includes,
  dependencies: core_dependencies,
  override_options: ['unity=off'])

libhashlife = library('hashlife', core_sources,
  objects: hot.extract_all_objects(recursive: false),
  include_directories: internal_includes,
  dependencies: core_dependencies,
  install: true)

# What a program that uses the library sees, and what tests and benchmarks see.
hashlife_dep = declare_dependency(link_with: libhashlife, include_directories: public_includes)
hashlife_internal_dep = declare_dependency(link_with: libhashlife, include_directories: internal_includes,
  dependencies: core_dependencies)

install_subdir('include/hashlife', install_dir: get_option('includedir'))
import('pkgconfig').generate(libhashlife, description: 'Hashlife research engine')
