find_library(MINIZIP_ARCHIVE libminizip.a REQUIRED)
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
msc_layer(files USES msc_arrays msc_builtins ${MINIZIP_ARCHIVE} ${ZLIB_ARCHIVE})
