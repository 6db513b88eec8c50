# The engine of the viewer that needs no server. tools/dev.d/ports.sh lays the site out round it.
locks = ['self', 'mutex_init', 'mutex_lock', 'mutex_trylock', 'mutex_unlock', 'cond_wait', 'cond_timedwait']
executable('engine', 'engine.cpp', '../../../core/platform/web/turns.cpp', route_sources,
  '../../cli/report.cpp', '../../cli/values.cpp',
  include_directories: cli_includes,
  dependencies: hashlife_dep,
  link_args: [
    '-Wl,--wrap=pthread_' + ',--wrap=pthread_'.join(locks),
    '-sJSPI', '-Wno-experimental', '-sJSPI_EXPORTS=hashlife_answer', '-sEXPORT_ES6', '-sENVIRONMENT=worker', '--no-entry',
    '-sEXPORTED_FUNCTIONS=_hashlife_answer,_malloc,_free,_emscripten_stack_set_limits',
    '-sEXPORTED_RUNTIME_METHODS=HEAPU8,stackSave,stackRestore',
  ])
