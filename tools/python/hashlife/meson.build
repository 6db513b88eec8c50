python_files = '''
  __init__.py _core.pyi algebra.py analyses.py arrays.py batches.py cells.py census.py cluster.py commands.py
  errors.py events.py files.py findings.py handle.py identity.py jumps.py making.py matching.py pattern.py
  pictures.py pieces.py py.typed rule.py saved.py searching.py soups.py sweeps.py synthesis.py universe.py
  values.py
  ranges.py rule_space.py
  circuits.py salvos.py
  catalysts.py
'''.split()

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
python_results = custom_target(output: 'results.py', input: ['../write_results.py', python_module],
  command: [python, '@INPUT@', '@OUTPUT@'],
  install: true, install_dir: python.get_install_dir(pure: false) / 'hashlife', install_tag: 'python-runtime')

# Copies make the build folder importable, with PYTHONPATH=build/tools/python.
foreach name : python_files
  configure_file(input: name, output: name, copy: true)
endforeach
