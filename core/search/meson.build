core_sources += files(
  'batch.cpp',
  'batch_items.cpp',
  'census.cpp',
  'census_text.cpp',
  'crew.cpp',
  'field.cpp',
  'fleet.cpp',
  'sha256.cpp',
  'soup_cells.cpp',
  'soup_runner.cpp',
  'soup_search.cpp',
  'sorter.cpp',
)
