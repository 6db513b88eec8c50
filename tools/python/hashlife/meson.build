python_files = [
  '__init__.py',
  '_core.pyi',
  '_core_collisions.pyi',
  '_core_events.pyi',
  '_core_figures.pyi',
  '_core_identity.pyi',
  'algebra.py',
  '_core_pieces.pyi',
  'analyses.py',
  'arrays.py',
  'batches.py',
  'cells.py',
  'census.py',
  'cluster.py',
  'commands.py',
  'errors.py',
  'events.py',
  'files.py',
  'findings.py',
  'handle.py',
  'identity.py',
  'jumps.py',
  'making.py',
  'matching.py',
  'pattern.py',
  'pictures.py',
  'pieces.py',
  'py.typed',
  'rule.py',
  'soups.py',
  'sweeps.py',
  'synthesis.py',
  'universe.py',
  'values.py',
]

python_module = python.extension_module('_core', python_sources,
  cpp_args: '-DHASHLIFE_VERSION="@0@"'.format(meson.project_version()),
  include_directories: cli_includes,
  dependencies: [hashlife_dep, pybind11, python_headers],
  # The time goes in the library, and pybind11 is slow to optimise.
  override_options: get_option('optimization') in ['2', '3'] ? ['optimization=1'] : [],
  link_args: '-Wl,--exclude-libs,ALL',
  subdir: 'hashlife',
  install: true)
python.install_sources(python_files, pure: false, subdir: 'hashlife')

# Copies make the build folder importable, with PYTHONPATH=build/tools/python.
foreach name : python_files
  configure_file(input: name, output: name, copy: true)
endforeach
