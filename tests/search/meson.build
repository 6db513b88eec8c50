suites += {'search': files('batch_test.cpp', 'census_test.cpp', 'commands_test.cpp', 'soup_test.cpp')}
