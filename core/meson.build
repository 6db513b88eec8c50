# The sources of each folder.
folders = {
  'ash': 'closed_up rewind settle split',
  'base': 'big_int budget counts digests numbers text',
  'circuit': 'circuit features synthesis',
  'collisions': 'enumeration findings findings_text fingerprints flight pieces sieve small_patterns spark sweep'
    + ' sweep_judge synthesis',
  'drive': 'beat_finder bounded chaos_scout device_keeper driver scheduler self_test stream_scout',
  'edit': 'algebra compare editing find metacells metafy moves',
  'events': 'recurrence repeats series tree_survey watch when',
  'formats': 'apgcode bare_rle board byte_source file_rule format life_1x line_reader macrocell_reader'
    + ' macrocell_writer mcell output_file plaintext read reading rle_reader rle_writer wechsler write'
    + ' writing zip_archive',
  'hashing': 'hashlife leap memory_policy recursion sharing steppers wide_recursion',
  'identify': 'growth_fit identify outputs rule_range tape wording',
  'kernel': 'interpreter program wide_step',
  'objects': 'ash fleet groups growth_code names object separation settler shapes standing untangle',
  'opencl': 'api device device_hashlife device_table device_tiles devices ghost_runs kernel_cache kernel_source',
  'parallel': 'worker_pool',
  'pattern': 'access advance board checkpoint pattern placing record saving states universe',
  'period': 'object_facts period primes regime regime_watch',
  'plain': 'plain wide',
  'platform': 'cgroup file machine memory process terminal',
  'render': 'bar_chart encode figure growth_plot panels pixel_sheet raster scheme svg svg_sheet viewport',
  'rule': 'birth_survival decision_tree ghosts grid model names rule spelling table_compiler transitions',
  'rule/families': 'generations history investigator jvn larger_than_life rule_file super two_state wide_neighbourhood'
    + ' wide_spelling',
  'search': 'batch batch_items batch_judge census census_text item_archive item_keys row_file row_text'
    + ' saved_lines search soup_cells soup_growth soup_runner soup_search totals touching',
  'step': 'field',
  'store': 'collector ranking store',
  'stream': 'first_steps',
  'tiles': 'edges fields survey tile_cells tiles trees',
  'tree': 'builder coding convolve digest edit measure outline patches root runs states stencil',
  'verify': 'verify',
  'wide': 'wide_field wide_trees',
  'metacell': 'courses cuts lattice lesson slow_machine slow_recursion stepper ../drive/metacell_scout ../tree/sample',
}
core_sources = []
foreach folder, names : folders
  foreach name : names.split()
    core_sources += files(folder / name + '.cpp')
  endforeach
endforeach
core_sources += files('objects/course.cpp', 'engineering/circuitry.cpp', 'engineering/circuit_parts.cpp',
  'engineering/circuit_runs.cpp', 'engineering/signal_forms.cpp', 'engineering/flyer.cpp', 'engineering/recipe.cpp',
  'engineering/salvo.cpp', 'engineering/salvo_runner.cpp', 'engineering/salvo_search.cpp', 'engineering/salvos_text.cpp')

core_sources += files('rule/isotropic.cpp', 'identify/range_values.cpp', 'objects/object_names.cpp')
foreach name : 'rule_search rule_space rule_space_text rule_survey rule_terms rule_units solution_file'.split()
  core_sources += files('rulespace' / name + '.cpp')
endforeach
core_sources += files('render/callouts.cpp')

# The kernels are built into the library as text, and compiled by the device's driver.
kernel_text = ''
foreach name : ['layout.h', 'memory.cl', 'cells.cl', 'table.cl', 'leap.cl', 'collect.cl', 'tiles.cl']
  kernel_text += import('fs').read('opencl/kernels' / name)
endforeach
core_sources += configure_file(input: 'opencl/kernel_text.cpp.in', output: 'kernel_text.cpp',
  configuration: {'TEXT': kernel_text})

foreach name : 'built_in catalyse catalyses catalyses_text check contacts explorer film form kinds outcome problem trials'.split()
  core_sources += files('catalysts' / name + '.cpp')
endforeach

# Compiled one by one: Highway's files include themselves, and the inner loops should not share a budget for inlining.
hot_sources = files(
  'hashing/operations.cpp',
  'hashing/layers.cpp',
  'kernel/kernel.cpp',
  'kernel/machine_code.cpp',
  'kernel/tree_walk.cpp',
  'store/table.cpp',
  'rulespace/rule_tree.cpp',
)


# Debian's giflib has no pkg-config file, and minizip's gives another include path in each release.
core_dependencies = [
  cpp.find_library('gif', has_headers: 'gif_lib.h'),
  cpp.find_library('minizip', has_headers: 'minizip/unzip.h'),
  dependency('libcrypto', static: true),  # a few kilobytes of it; the shared one adds 2 MB to every run
  dependency('dl'),
  dependency('libpng'),
  dependency('nlohmann_json'),
  dependency('libhwy', version: '>=1.0'),
  dependency('threads'),
  dependency('zlib'),
]

# Only Boost's headers are used, and dependency('boost') wants its libraries too.
assert(cpp.get_define('BOOST_VERSION', prefix: '#include <boost/version.hpp>').to_int() >= 107400,
  'Boost 1.74 or later is needed')

# Only its declarations: the library is looked for at run time.
cpp.has_header('CL/cl.h', required: true)

if host_machine.cpu_family() == 'x86_64'
  cpp.has_header('xbyak/xbyak.h', required: true)
endif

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
