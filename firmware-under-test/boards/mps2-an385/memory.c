/* What a compiler may call by itself, since the image has no libc. */
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) Word;

void *memset(void *to, int value, size_t count)
{
    uint8_t *byte = to;
    if ((uintptr_t)byte % sizeof(Word) == 0)
        for (; count >= sizeof(Word); count -= sizeof(Word), byte += sizeof(Word))
            *(Word *)byte = (uint8_t)value * 0x01010101u;
    while (count--)
        *byte++ = (uint8_t)value;
    return to;
}

void *memmove(void *to, const void *from, size_t count)
{
    uint8_t *target = to;
    const uint8_t *source = from;
    if (target < source)
        while (count--)
            *target++ = *source++;
    else
        while (count--)
            target[count] = source[count];
    return to;
}

void *memcpy(void *to, const void *from, size_t count) { return memmove(to, from, count); }

/* The run-time ABI for Arm has a form of each for data aligned to 1, 4 and 8 bytes. */
#define AEABI(aligned)                                                                                   \
    void __aeabi_memclr##aligned(void *to, size_t count) { memset(to, 0, count); }                       \
    void __aeabi_memset##aligned(void *to, size_t count, int value) { memset(to, value, count); }        \
    void __aeabi_memcpy##aligned(void *to, const void *from, size_t count) { memmove(to, from, count); } \
    void __aeabi_memmove##aligned(void *to, const void *from, size_t count) { memmove(to, from, count); }
AEABI()
AEABI(4)
AEABI(8)
