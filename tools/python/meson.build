# The tests include the module's. Sanitizers cannot watch a module inside an ordinary interpreter.
python_wanted = get_option('python')
if get_option('b_sanitize') not in ['none', []]
  subdir_done()
elif python_wanted.auto() and get_option('tests').enabled()
  python_wanted = get_option('tests')
endif

# With no name this is the Python that runs Meson, or the one that pip is building for.
python = import('python').find_installation(required: python_wanted)
if not python.found()
  subdir_done()
endif
python_headers = python.dependency(required: python_wanted)
pybind11 = dependency('pybind11', version: '>=2.9', required: python_wanted)
if not (python_headers.found() and pybind11.found())
  subdir_done()
endif

python_sources = files('analyses.cpp', 'figures.cpp', 'module.cpp', 'patterns.cpp', 'results.cpp', 'searches.cpp',
  'rule_space.cpp')
subdir('hashlife')
