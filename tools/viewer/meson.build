# The page is built into the program as string literals, so building it needs no Node.
page_entries = []
foreach name : [
  'address.js',
  'camera.js',
  'dom.js',
  'follow.js',
  'frames.js',
  'gestures.js',
  'icon.svg',
  'index.html',
  'keys.js',
  'main.js',
  'numbers.js',
  'panel.js',
  'player.js',
  'plot.js',
  'selection.js',
  'server.js',
  'stage.js',
  'style.css',
  'transfer.js',
  'viewer.js',
]
  page_entries += '{"' + name + '", R"page(' + import('fs').read('page' / name) + ')page"}'
endforeach

cli_sources += files(
  'explorer.cpp',
  'http.cpp',
  'routes.cpp',
  'view.cpp',
)
cli_sources += configure_file(input: 'page_files.cpp.in', output: 'page_files.cpp',
  configuration: {'FILES': ',\n'.join(page_entries)})
cli_dependencies += [dependency('boost', version: '>=1.74'), dependency('liburiparser'), dependency('threads')]
