cli_sources += files('batch.cpp', 'counter.cpp', 'row_file.cpp', 'row_text.cpp', 'soup.cpp', 'soup_report.cpp')
