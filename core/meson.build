# The sources of each folder.
folders = {
  'ash': 'closed_up rewind settle split',
  'base': 'big_int budget counts digests numbers text',
  'catalysts': 'built_in catalyse catalyses catalyses_text check contacts explorer film form kinds outcome problem'
    + ' trials',
  'circuit': 'circuit features synthesis',
  'collisions': 'enumeration findings findings_text fingerprints flight pieces sieve small_patterns spark sweep'
    + ' sweep_judge synthesis',
  'drive': 'beat_finder bounded chaos_scout device_keeper driver metacell_scout scheduler self_test stream_scout',
  'edit': 'algebra compare editing find metacells metafy moves',
  'engineering': 'circuit_parts circuit_runs circuitry flyer recipe salvo salvo_runner salvo_search salvos_text'
    + ' signal_forms',
  'events': 'recurrence repeats series tree_survey watch when',
  'formats': 'apgcode bare_rle board byte_source file_rule format life_1x line_reader macrocell_reader'
    + ' macrocell_writer mcell output_file plaintext read reading rle_reader rle_writer wechsler write'
    + ' writing zip_archive',
  'hashing': 'hashlife leap memory_policy recursion sharing steppers thinner wide_recursion',
  'identify': 'growth_fit identify outputs range_values rule_range tape wording',
  'kernel': 'interpreter program wide_step',
  'metacell': 'courses cuts lattice lesson slow_machine slow_recursion stepper',
  'objects': 'ash course fleet groups growth_code names object object_names separation settler shapes standing'
    + ' untangle',
  'opencl': 'api device device_hashlife device_table device_tiles devices ghost_runs kernel_cache kernel_source',
  'parallel': 'worker_pool',
  'pattern': 'access advance board checkpoint pattern placing record saving states universe',
  'period': 'object_facts period primes regime regime_watch',
  'plain': 'plain wide',
  'render': 'bar_chart callouts encode figure growth_plot panels pixel_sheet raster scheme svg svg_sheet viewport',
  'rule': 'birth_survival decision_tree ghosts grid isotropic model names rule spelling table_compiler'
    + ' transitions',
  'rule/families': 'generations history investigator jvn larger_than_life rule_file super two_state wide_neighbourhood'
    + ' wide_spelling',
  'rulespace': 'rule_search rule_space rule_space_text rule_survey rule_terms rule_units solution_file',
  'search': 'batch batch_items batch_judge census census_text item_archive item_keys row_file row_text'
    + ' saved_lines search soup_cells soup_growth soup_runner soup_search totals touching',
  'step': 'field',
  'store': 'collector ranking store',
  'stream': 'first_steps',
  'tiles': 'edges fields survey tile_cells tiles trees',
  'tree': 'builder coding convolve digest edit measure outline patches root runs sample states stencil',
  'verify': 'verify',
  'wide': 'wide_field wide_trees',
}
core_sources = []
foreach folder, names : folders
  foreach name : names.split()
    core_sources += files(folder / name + '.cpp')
  endforeach
endforeach

# The kernels are built into the library as text, and compiled by the device's driver.
kernel_text = ''
foreach name : ['layout.h', 'memory.cl', 'cells.cl', 'table.cl', 'leap.cl', 'collect.cl', 'tiles.cl']
  kernel_text += import('fs').read('opencl/kernels' / name)
endforeach
core_sources += configure_file(input: 'opencl/kernel_text.cpp.in', output: 'kernel_text.cpp',
  configuration: {'TEXT': kernel_text})

# Compiled one by one: Highway's files include themselves, and the inner loops should not share a budget for inlining.
hot_sources = files(
  'hashing/operations.cpp',
  'hashing/layers.cpp',
  'kernel/kernel.cpp',
  'kernel/tree_walk.cpp',
  'store/table.cpp',
  'rulespace/rule_tree.cpp',
)

# What depends on the system or the processor. It is a unit of its own, since their headers take many names.
platform_folder = is_windows ? 'platform/windows' : 'platform/posix'
platform_sources = files('platform/cgroup.cpp', 'platform/signals.cpp', 'platform/thread.cpp',
  'kernel/machine_code.cpp', 'kernel/registers.cpp',
  platform_folder / 'file.cpp', platform_folder / 'process.cpp', platform_folder / 'terminal.cpp')
if is_windows
  platform_sources += files('platform/windows/utf8.cpp')
endif
if is_web
  platform_sources += files('platform/web/memory.cpp')
else
  platform_sources += files(platform_folder / 'machine.cpp', platform_folder / 'memory.cpp')
endif
if host_machine.cpu_family() in ['x86_64', 'aarch64']
  platform_sources += files('kernel/assemble_@0@.cpp'.format(host_machine.cpu_family()))
endif

# zlib is the one library that is linked. Of the others only headers are used, which serve every platform.
core_dependencies = [dependency('zlib'), threads]
if not (is_windows or is_web)
  core_dependencies += dependency('dl')
endif
cpp.has_header('nlohmann/json.hpp', required: true)
assert(cpp.get_define('HWY_MAJOR', prefix: '#include <hwy/highway.h>').to_int() >= 1, 'Highway 1.0 or later is needed')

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
  cpp_args: is_web ? '-O3' : [],  # there the rest is built to be small
  include_directories: internal_includes,
  dependencies: core_dependencies,
  override_options: ['unity=off'])

platform = static_library('platform', platform_sources,
  include_directories: internal_includes,
  dependencies: core_dependencies)

libhashlife = library('hashlife', core_sources,
  objects: [hot.extract_all_objects(recursive: false), platform.extract_all_objects(recursive: false)],
  include_directories: internal_includes,
  dependencies: core_dependencies,
  install: true)

# What a program that uses the library sees, and what tests and benchmarks see.
hashlife_dep = declare_dependency(link_with: libhashlife, include_directories: public_includes)
hashlife_internal_dep = declare_dependency(link_with: libhashlife, include_directories: internal_includes,
  dependencies: core_dependencies)

install_subdir('include/hashlife', install_dir: get_option('includedir'))
import('pkgconfig').generate(libhashlife, description: 'Hashlife research engine')
