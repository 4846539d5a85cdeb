# The C that the importer's tests compile: one clang, csmith, the libraries and a font.
debian clang-19 csmith libcsmith-dev libstb-dev libxxhash-dev fonts-dejavu-core
