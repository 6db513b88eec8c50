# The page is built into the program as string literals, so building it needs no Node.
page_entries = []
foreach name : [
  'address.js',
  'camera.js',
  'clipboard.js',
  'dom.js',
  'editor.js',
  'follow.js',
  'frames.js',
  'gestures.js',
  'hexagons.js',
  'icon.svg',
  'index.html',
  'jobs.js',
  'keys.js',
  'lattice.js',
  'main.js',
  'numbers.js',
  'panel.js',
  'paste.js',
  'player.js',
  'plot.js',
  'progress.js',
  'questions.js',
  'saving.js',
  'selection.js',
  'server.js',
  'stage.js',
  'style.css',
  'tools.js',
  'transfer.js',
  'transport.js',
  'viewer.js',
]
  page_entries += '{"' + name + '", R"page(' + import('fs').read('page' / name) + ')page"}'
endforeach

cli_sources += files(
  'answers.cpp',
  'edit_routes.cpp',
  'explorer.cpp',
  'http.cpp',
  'jobs.cpp',
  'journal.cpp',
  'routes.cpp',
  'view.cpp',
  'plot.cpp',
  'rescue.cpp',
)
cli_sources += configure_file(input: 'page_files.cpp.in', output: 'page_files.cpp',
  configuration: {'FILES': ',\n'.join(page_entries)})
cli_dependencies += [dependency('liburiparser'), dependency('threads')]
