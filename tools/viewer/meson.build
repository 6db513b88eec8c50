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

route_sources = files(
  'answers.cpp',
  'edit_routes.cpp',
  'explorer.cpp',
  'jobs.cpp',
  'journal.cpp',
  'plot.cpp',
  'request.cpp',
  'routes.cpp',
)
route_sources += configure_file(input: 'page_files.cpp.in', output: 'page_files.cpp',
  configuration: {'FILES': ',\n'.join(page_entries)})
cli_sources += [route_sources, files('rescue.cpp', 'view.cpp')]

# A unit of its own, since the sockets' headers take many names.
sockets = is_windows ? [cpp.find_library('ws2_32'), cpp.find_library('mswsock')] : []
web_server = static_library('web_server', 'http.cpp',
  include_directories: cli_includes,
  dependencies: [cli_dependencies, sockets],
  build_by_default: false)
