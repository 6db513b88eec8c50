# Scripts for Node. Status 77 is a skip. Sanitizers watch the server, so they need no browser.
node = find_program('node', required: false)
view_tests = {'server': ['server', '']}
if get_option('b_sanitize') == 'none'
  view_tests += {'browser': ['browser', 'chromium'], 'firefox': ['browser', 'firefox']}
endif
foreach name, how : view_tests
  if node.found()
    test('view_' + name, node, args: files(how[0] + '_test.js'), depends: cli, timeout: 900,
      env: {'HASHLIFE_PROGRAM': cli.full_path(), 'HASHLIFE_SANITIZERS': get_option('b_sanitize'), 'HASHLIFE_BROWSER': how[1]})
  else
    test('view_' + name, find_program('sh'), args: ['-c', 'echo "SKIPPED: the tests of the viewer need Node"; exit 77'])
  endif
endforeach
