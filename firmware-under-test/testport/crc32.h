#ifndef CRC32_H
#define CRC32_H

#include <stddef.h>
#include <stdint.h>

/* CRC-32 as in zlib. */
uint32_t crc32_of(const void *bytes, size_t count);

#endif
