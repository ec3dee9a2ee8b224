#include "crc32.h"

/* A CRC is linear, so each entry of the table is the XOR of the entries for its bits. */
#define BIT(n, bit, entry) ((n) >> (bit) & 1 ? (entry) : 0)
#define ENTRY(n)                                                                                     \
    (BIT(n, 0, 0x77073096u) ^ BIT(n, 1, 0xEE0E612Cu) ^ BIT(n, 2, 0x076DC419u) ^ BIT(n, 3, 0x0EDB8832u) ^ \
     BIT(n, 4, 0x1DB71064u) ^ BIT(n, 5, 0x3B6E20C8u) ^ BIT(n, 6, 0x76DC4190u) ^ BIT(n, 7, 0xEDB88320u))
#define ENTRIES_4(n) ENTRY(n), ENTRY(n + 1), ENTRY(n + 2), ENTRY(n + 3)
#define ENTRIES_16(n) ENTRIES_4(n), ENTRIES_4(n + 4), ENTRIES_4(n + 8), ENTRIES_4(n + 12)
#define ENTRIES_64(n) ENTRIES_16(n), ENTRIES_16(n + 16), ENTRIES_16(n + 32), ENTRIES_16(n + 48)

static const uint32_t TABLE[256] = {ENTRIES_64(0), ENTRIES_64(64), ENTRIES_64(128), ENTRIES_64(192)};

uint32_t crc32_of(const void *bytes, size_t count)
{
    const uint8_t *byte = bytes;
    uint32_t crc = 0xFFFFFFFF;
    while (count--)
        crc = TABLE[(crc ^ *byte++) & 0xFF] ^ crc >> 8;
    return ~crc;
}
