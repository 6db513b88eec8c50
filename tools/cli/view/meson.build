cli_sources += files('view.cpp')
