if is_variable('python_module')
  test('python', python,
    args: ['-B', '-m', 'pytest', '--quiet', meson.current_source_dir(), meson.current_source_dir() / '../released'],
    env: {'PYTHONPATH': meson.project_build_root() / 'tools/python', 'HASHLIFE_COMMAND': cli.full_path()} + own_cache,
    depends: [cli, python_module, python_results],
    timeout: 400)
endif
