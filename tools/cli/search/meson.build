cli_sources += files('batch.cpp', 'soup.cpp')
